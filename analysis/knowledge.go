package analysis

import (
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Knowledge is what one seat knows beyond the record. The zero value is the objective view.
// It is the only way by which a secret reaches a method.
type Knowledge struct {
	View solver.View
	// Private holds what the seat has learned or supposed since the deal, each from its round on.
	Private []solver.Stated
}

// KnowledgeOf returns what the player at seat knows in a game, or the objective view for solver.Nobody.
func KnowledgeOf(g *datasets.Game, seat int) (Knowledge, error) {
	if seat == solver.Nobody {
		return Knowledge{}, nil
	}
	view, err := g.View(seat)
	return Knowledge{View: view, Private: g.Private(seat)}, err
}

// Alters reports whether k may change the constraints of a game. If not, the objective view's model serves k too.
func (k Knowledge) Alters(game *datasets.Record) bool {
	return len(k.Private) > 0 || game.Ruleset() == datasets.TableRules && game.Family() != solver.Avalon
}

// join returns the constraints of a game's rounds as k sees them. A private one from before play
// joins the first round, and one from after the last is not known yet.
func (k Knowledge) join(b *solver.Board, rounds [][]solver.Constraint) [][]solver.Constraint {
	for _, c := range k.Private {
		if c.Round > len(rounds) {
			continue
		}
		if len(rounds) == 0 {
			rounds = append(rounds, nil)
		}
		t := max(c.Round, 1) - 1
		rounds[t] = append(slices.Clip(rounds[t]), c.Constraint)
	}
	withdrawOvertime(b, k.View, rounds)
	return rounds
}

// withdrawOvertime removes the constraints that play went on, from the first that the view knows to be
// false: that table played past the end. A what-if is not known, and so removes none.
func withdrawOvertime(b *solver.Board, view solver.View, rounds [][]solver.Constraint) {
	var certain, presumed []solver.Constraint
	for _, round := range rounds {
		for i := range round {
			if round[i].Source == solver.FromRules {
				presumed = append(presumed, round[i])
			}
		}
	}
	if presumed == nil {
		return
	}
	for _, c := range slices.Concat(rounds...) {
		if c.Source != solver.FromRules && c.Source != solver.Assumed {
			certain = append(certain, c)
		}
	}
	withdrawn := presumed[b.Tenable(view, certain, presumed):]
	for t := range rounds {
		rounds[t] = slices.DeleteFunc(rounds[t], func(c solver.Constraint) bool { return slices.Contains(withdrawn, c) })
	}
}
