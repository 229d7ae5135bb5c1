package service

import (
	"errors"
	"fmt"
	"slices"

	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/avalon"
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
// If Round is set, the place is the end of that round instead.
type Place struct {
	At      int  `json:"at"`
	Replace bool `json:"replace"`
	Round   int  `json:"round"`
}

func (g *game) has(p Place) bool {
	if p.Round > 0 {
		return p.Round <= g.Listed()
	}
	return p.At >= 0 && p.At < len(g.Entries)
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

// Entered is a file with one more entry, and the place for the next, which is nil at the end of the game.
type Entered struct {
	File *File  `json:"file"`
	Next *Place `json:"next"`
}

func (g *game) enter(e gamefile.Entry, p *Place) (entered Entered, err error) {
	switch {
	case p != nil && p.Round > 0:
		entered.File, err = fileOf(refusal(g.whole.Append(p.Round, e)))
		if !g.endsRound(e, p.Round) {
			entered.Next = p
		}
	case p != nil && p.Replace:
		entered.File, err = fileOf(refusal(g.whole.Replace(g.index(p), e)))
	default:
		entered.File, err = fileOf(refusal(g.whole.Insert(g.index(p), e)))
		if p != nil && g.leavesTeamHanging(e, p.At) {
			entered.Next = &Place{At: p.At + 1}
		}
	}
	return entered, err
}

// endsRound reports whether e is the last that a round can be expected to get. After a lynching the card may be shown.
func (g *game) endsRound(e gamefile.Entry, round int) bool {
	return e.Verb == "fails" || e.Verb == "lynched" && len(e.Players) == 0 || g.Game.Rounds[round-1].Lynched != 0
}

// leavesTeamHanging reports whether a team would lack its vote or its quest, if e went before the event of that index.
func (g *game) leavesTeamHanging(e gamefile.Entry, at int) bool {
	next := slices.IndexFunc(g.Entries[at:], func(later gamefile.Placed) bool {
		return slices.Contains([]string{"proposes", "reject", "approve", "fails"}, later.Verb)
	})
	passed := e.Verb == "reject" && avalon.Passes(len(e.Players), len(g.Game.Board.Players))
	return (e.Verb == "proposes" || passed) && (next < 0 || g.Entries[at+next].Verb == "proposes")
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
