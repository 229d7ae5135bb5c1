package service

import (
	"errors"
	"fmt"

	"csp4sdg/datasets/gamefile"
)

// A game is a file as the page may show it.
type game struct {
	// Draft is the public one while secrets are hidden, so that nothing shown can depend on them.
	*gamefile.Draft
	whole  *gamefile.Draft
	hidden bool
}

func open(f File, hidden bool) (*game, error) {
	whole, err := gamefile.Reopen(f.Name, f.Text)
	if err != nil {
		return nil, err
	}
	g := &game{Draft: whole, whole: whole, hidden: hidden}
	if hidden {
		g.Draft, err = whole.Public()
	}
	return g, err
}

// A Place is one of the events that are shown, by its index. An entry goes before it, or replaces it.
type Place struct {
	At      int  `json:"at"`
	Replace bool `json:"replace"`
}

// index returns where a place is among all the entries, shown or not.
func (g *game) index(p *Place) int {
	shown := 0
	for i, e := range g.whole.Entries {
		if p == nil || g.hidden && e.Private() {
			continue
		}
		if shown == p.At {
			return i
		}
		shown++
	}
	return len(g.whole.Entries)
}

func (g *game) enter(e gamefile.Entry, p *Place) (*gamefile.Draft, error) {
	if p != nil && p.Replace {
		return refusal(g.whole.Replace(g.index(p), e))
	}
	return refusal(g.whole.Insert(g.index(p), e))
}

func (g *game) remove(p *Place) (*gamefile.Draft, error) { return refusal(g.whole.Remove(g.index(p))) }

// refusal says why an edit was not made. It names no line, since that would be of a file that nobody has seen.
func refusal(d *gamefile.Draft, err error) (*gamefile.Draft, error) {
	if err != nil {
		return nil, fmt.Errorf("nothing was changed, since the events would not fit together: %w", cause(err))
	}
	return d, nil
}

func cause(err error) error {
	if inFile, ok := errors.AsType[*gamefile.Error](err); ok {
		return inFile.Err
	}
	return err
}
