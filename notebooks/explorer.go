package notebooks

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"html"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/notebooks/internal/explorer"
	"csp4sdg/solver"
)

// mostGames keeps the explorer's output, which holds every belief, to a few megabytes.
const mostGames = 60

// Explore shows each round's events and chat beside the beliefs, under controls for the game, round,
// view, method, λ and wA. It solves everything first and returns: the controls need no kernel.
// Where no script may run, a picture of their first state stands in.
func Explore(games ...*datasets.Game) { ExploreWith(nil, games...) }

// ExploreWith is [Explore] with methods of your own, besides the five settings and learned.
func ExploreWith(own []analysis.Inferrer, games ...*datasets.Game) {
	if len(games) > mostGames {
		Say("Only the first %d of these %d games are shown.", mostGames, len(games))
		games = games[:mostGames]
	}
	data := Must(explorer.New(context.Background(), games, own))
	const advice = "This is the explorer's default state. For its controls, run the cell in JupyterLab (`make lab`)."
	content, fallback := bundle{}, "<p>"+advice+"</p>"
	f, err := firstState(games[0], data, own)
	plain := fmt.Sprint(err)
	if err == nil {
		var picture bytes.Buffer
		Check(f.Write(&picture, figures.PNG))
		content[protocol.MIMEImagePNG] = picture.Bytes()
		plain = fmt.Sprintf("[figure %s] %s", f.Name, f.Title)
		fallback = fmt.Sprintf(`<img alt="%s" width="930" src="data:image/png;base64,%s">%s`,
			html.EscapeString(f.Title), base64.StdEncoding.EncodeToString(picture.Bytes()), fallback)
	} else {
		fallback = "<pre>" + html.EscapeString(plain) + "</pre>" + fallback
	}
	content[protocol.MIMETextHTML] = Must(data.HTML(fallback))
	display(content, plain+"\n"+advice)
}

// firstState returns a figure of what the explorer shows before any control has moved.
func firstState(game *datasets.Game, data *explorer.Data, own []analysis.Inferrer) (*figures.Figure, error) {
	first := data.Games[0]
	view, name := first.Views[first.View], data.Methods[first.Method]
	if len(own) == 0 {
		own = append(own, Method(name))
	}
	if first.Method < len(solver.Settings()) {
		paper := solver.Paper(solver.Settings()[first.Method])
		name += fmt.Sprintf(", λ = %g, wA = %g", paper.Lambda, paper.AssertionWeight)
	}
	rounds, err := analysis.Infer(context.Background(), own[0], &game.Record, view.Knowledge)
	if err != nil {
		return nil, err
	}
	return roundByRound("explorer", fmt.Sprintf("%s: view %s, %s", first.Name, view.Name, name), game, rounds, first.Round), nil
}
