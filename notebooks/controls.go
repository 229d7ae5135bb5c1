package notebooks

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/comms"
	"github.com/janpfeifer/gonb/gonbui/dom"
	"github.com/janpfeifer/gonb/gonbui/widgets"

	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// patience is how long a front end has to answer. GoNB's widgets would wait for ever, and some
// editors that use a Jupyter server run none of their scripts.
const patience = 30 * time.Second

// controls are the explorer's widgets, and the choice that they stand at.
type controls struct {
	id    string // of the element that holds them
	round *widgets.SliderBuilder
	view  *widgets.SelectBuilder
	done  <-chan int

	mu     sync.Mutex
	choice choice
	moved  chan struct{} // holds one signal, so that moves made during a redraw cost one more redraw
}

// operate runs the explorer until it is closed, and reports whether a front end was there to do so.
func operate(games []*datasets.Game, shown choice) bool {
	c := &controls{id: dom.CreateTransientDiv(), choice: shown, moved: make(chan struct{}, 1)}
	built := make(chan struct{})
	go func() {
		c.build(games, shown)
		close(built)
	}()
	select {
	case <-built:
	case <-time.After(patience):
		return false
	}
	screen := "explorer-" + gonbui.UniqueId()
	for {
		gonbui.UpdateHTML(screen, frame(games, shown))
		select {
		case <-c.done:
			dom.Remove(c.id)
			return true
		case <-c.moved:
		}
		c.mu.Lock()
		before := shown.game
		if c.choice.game != before {
			c.choice.round = len(games[c.choice.game].Rounds)
		}
		c.choice = c.choice.within(games)
		shown = c.choice
		c.mu.Unlock()
		if shown.game != before {
			c.fit(games[shown.game], shown)
		}
	}
}

func (c *controls) build(games []*datasets.Game, start choice) {
	// place adds a label, and returns its id for a widget to go in.
	place := func(label string) string {
		id := gonbui.UniqueId()
		dom.Append(c.id, fmt.Sprintf(`<label id="%s" data-control="%s" style="display:inline-flex;align-items:center;gap:.5em;margin:.3em 1.5em .3em 0">%[2]s</label>`, id, label))
		return id
	}
	slider := func(label string, last, value int, field *int) *widgets.SliderBuilder {
		w := widgets.Slider(0, last, value).AppendTo(place(label)).Done()
		c.follow(w.Address(), field)
		return w
	}
	menu := func(label string, options []string, value int, field *int) *widgets.SelectBuilder {
		for i := range options {
			options[i] = html.EscapeString(options[i]) // GoNB writes them as they are
		}
		w := widgets.Select(options).SetDefault(value).AppendTo(place(label)).Done()
		c.follow(w.Address(), field)
		return w
	}
	var gameNames, settings []string
	for i := range games {
		gameNames = append(gameNames, gameName(games, i))
	}
	for _, s := range solver.Settings() {
		settings = append(settings, string(s))
	}

	menu("game", gameNames, start.game, &c.choice.game)
	// GoNB panics at a choice past the options that a menu was made with, so there is one for any seat.
	c.view = menu("view", make([]string, 1+solver.MaxPlayers), start.view, &c.choice.view)
	menu("setting", settings, start.setting, &c.choice.setting)
	dom.Append(c.id, "<br>")
	c.round = slider("round", len(games[start.game].Rounds), start.round, &c.choice.round)
	slider("λ", len(lambdas)-1, start.lambda, &c.choice.lambda)
	slider("wA", len(assertionWeights)-1, start.wA, &c.choice.wA)
	c.done = widgets.Button("Done").AppendTo(c.id).Done().Listen().C
	// JupyterLab's shortcuts would take the arrow keys.
	dom.TransientJavascript(fmt.Sprintf(`document.getElementById(%q).querySelectorAll("input, select, button").forEach(w => w.dataset.lmSuppressShortcuts = "")`, c.id))
	c.fit(games[start.game], start)
}

// follow keeps a field of the choice at the value of the widget that has the address.
func (c *controls) follow(address string, field *int) {
	comms.Subscribe(address, func(_ string, value int) {
		c.mu.Lock()
		*field = value
		c.mu.Unlock()
		select {
		case c.moved <- struct{}{}:
		default:
		}
	})
}

// fit gives the round and view controls the range of a game.
func (c *controls) fit(g *datasets.Game, at choice) {
	var options strings.Builder
	_, names := views(g)
	for i, name := range names {
		fmt.Fprintf(&options, `<option value="%d">%s</option>`, i, html.EscapeString(name))
	}
	dom.SetInnerHtml(c.view.HtmlId(), options.String())
	dom.TransientJavascript(fmt.Sprintf(`document.getElementById(%q).value = %d; Object.assign(document.getElementById(%q), {max: %d, value: %d})`,
		c.view.HtmlId(), at.view, c.round.HtmlId(), len(g.Rounds), at.round))
	// The widgets send only what they take to be a change, so they too must learn the new values.
	// As text, because GoNB's front end drops the 0 that SetValue would send.
	comms.Send(c.view.Address(), strconv.Itoa(at.view))
	comms.Send(c.round.Address(), strconv.Itoa(at.round))
}

// frame returns the figure of a choice as HTML, or why there is none. SVG is the quickest to draw.
func frame(games []*datasets.Game, c choice) string {
	var svg bytes.Buffer
	f, err := c.draw(games)
	if err == nil {
		err = f.Write(&svg, figures.SVG)
	}
	if err != nil {
		return "<pre>" + html.EscapeString(err.Error()) + "</pre>"
	}
	return fmt.Sprintf(`<img class="csp4sdg-explorer" alt="%s" width="930" src="data:image/svg+xml;base64,%s">`,
		html.EscapeString(f.Title), base64.StdEncoding.EncodeToString(svg.Bytes()))
}
