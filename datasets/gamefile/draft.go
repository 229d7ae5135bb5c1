package gamefile

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A Draft is a game file that is being edited. An edit returns a new draft, which still has whatever was not
// edited: chat, stated constraints, recorded roles, notes and comments. If the file could not be read
// after the edit, that is an error.
type Draft struct {
	Name string
	// Text is the file, in the format that it came in, with each event on a line of its own.
	Text    string
	Game    *datasets.Game
	Entries []Placed
}

// Open is [Parse], for editing.
func Open(name string, data []byte) (*Draft, error) {
	g, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	text, _ := decode(data)
	t := treeOf(text)
	t.tellResults(g)
	t.spellOut()
	return t.draft(name)
}

// Reopen is a quicker [Open], for the Name and Text of a draft.
func Reopen(name, text string) (*Draft, error) {
	events := log{cut: -1}
	g, err := parseLogging(name, []byte(text), &events)
	if err != nil {
		return nil, err
	}
	return &Draft{Name: name, Text: text, Game: g, Entries: events.spelt(g)}, nil
}

func (t tree) draft(name string) (*Draft, error) {
	text, err := t.text()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return Reopen(name, text)
}

// Before returns the game as it stood before entry i, or the whole game if there is no such entry.
func (d *Draft) Before(i int) *datasets.Game {
	if i < 0 || i >= len(d.Entries) {
		return d.Game
	}
	events := log{cut: i}
	_, _ = parseLogging(d.Name, []byte(d.Text), &events) // It has been read before.
	return events.before
}

// Listed returns how many rounds the file lists one by one. Any others come of the events after those.
func (d *Draft) Listed() int { return len(treeOf(d.Text).rounds()) }

// Append puts e at the end of one of the listed rounds, which count from 1, or for 0 at the end of the game.
func (d *Draft) Append(round int, e Entry) (*Draft, error) {
	t := treeOf(d.Text)
	pair, err := d.pair(e)
	if err != nil {
		return nil, err
	}
	holders := append([]*yaml.Node{t.top}, t.rounds()...)
	if round < 0 || round >= len(holders) {
		return nil, fmt.Errorf("the file lists no round %d", round)
	}
	own := valueOf(t.top, "events")
	if round == 0 && len(holders) > 1 && (own == nil || len(own.Content) == 0) && d.continues(e) {
		round = len(holders) - 1
	}
	list := eventsOf(holders[round])
	list.Content = append(list.Content, &yaml.Node{Kind: yaml.MappingNode, Content: pair})
	t.spellOut()
	return t.draft(d.Name)
}

// Insert puts e before entry i, or after the last if i is their number.
func (d *Draft) Insert(i int, e Entry) (*Draft, error) {
	if i == len(d.Entries) {
		return d.Append(0, e)
	}
	return d.put(i, e, func(list *yaml.Node, at int, pair []*yaml.Node) {
		list.Content = slices.Insert(list.Content, at, &yaml.Node{Kind: yaml.MappingNode, Content: pair})
	})
}

// Replace puts e in the place of entry i.
func (d *Draft) Replace(i int, e Entry) (*Draft, error) {
	return d.put(i, e, func(list *yaml.Node, at int, pair []*yaml.Node) {
		replace(list.Content[at].Content[0], pair[0])
		replace(list.Content[at].Content[1], pair[1])
	})
}

// put has write add the key and value of e to the list in which entry i is at.
func (d *Draft) put(i int, e Entry, write func(list *yaml.Node, at int, pair []*yaml.Node)) (*Draft, error) {
	t := treeOf(d.Text)
	pair, err := d.pair(e)
	if err != nil {
		return nil, err
	}
	list, at, err := d.find(t, i)
	if err != nil {
		return nil, err
	}
	write(list, at, pair)
	return t.draft(d.Name)
}

// Remove takes entry i out. A team takes its vote and its quest with it, which would else fall to another team.
func (d *Draft) Remove(i int) (*Draft, error) {
	t := treeOf(d.Text)
	for _, j := range append(d.outcome(i), i) {
		list, at, err := d.find(t, j)
		if err != nil {
			return nil, err
		}
		t.cut(list, at, at+1)
	}
	return t.draft(d.Name)
}

// outcome returns the entries that tell what became of entry i, if that is a team.
func (d *Draft) outcome(i int) (entries []int) {
	if i < 0 || i >= len(d.Entries) || d.Entries[i].Verb != "proposes" {
		return nil
	}
	for j := i + 1; j < len(d.Entries) && d.Entries[j].Verb != "proposes"; j++ {
		if slices.Contains([]string{"approve", "reject", "fails"}, d.Entries[j].Verb) {
			entries = append(entries, j)
		}
	}
	return entries
}

// find returns the list that holds entry i, and its place there.
func (d *Draft) find(t tree, i int) (*yaml.Node, int, error) {
	if i >= 0 && i < len(d.Entries) {
		holds := func(item *yaml.Node) (found bool) {
			walk(item, func(n *yaml.Node) { found = found || n.Line == d.Entries[i].Line })
			return found
		}
		for _, list := range t.eventLists() {
			if at := slices.IndexFunc(list.Content, holds); at >= 0 {
				return list, at, nil
			}
		}
	}
	return nil, 0, fmt.Errorf("the game has no event %d", i+1)
}

// continues reports whether e belongs to the game's last round. One that states constraints is taken to be whole.
func (d *Draft) continues(e Entry) bool {
	t := len(d.Game.Rounds)
	r := &d.Game.Rounds[t-1]
	lynched := slices.ContainsFunc(d.Entries, func(p Placed) bool { return p.Round == t && p.Verb == "lynched" })
	stated := slices.ContainsFunc(r.Given, func(c solver.Constraint) bool { return c.Source != solver.FromReveal })
	// A day of nothing but talk may still lack the night before it.
	nightIsPast := r.DayPlayed() || r.DayBegun() && (r.Victims != 0 || r.QuietNight)
	nextNight := (e.Verb == "killed" || e.Verb == "dies") && nightIsPast
	return r.Quest == nil && !lynched && !stated && !nextNight
}
