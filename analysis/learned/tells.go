package learned

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A Tell is how much a kind of move gives Merlin away to someone who knows the evil team.
type Tell struct {
	// Act is a proposal or a kind of vote, and Dirty whether Merlin would see evil among the rest
	// of its team.
	Act   string
	Dirty bool
	// Moves counts those by good players, and ByMerlin those of them that Merlin made.
	Moves, ByMerlin int
	// Odds is the model's factor on the odds that the mover is Merlin rather than a servant, as a
	// geometric mean over the moves. That of a proposal includes its picks.
	Odds float64
}

// Tells sums up the model's weights over the moves in games that have a Merlin and recorded roles.
// Single weights overlap, and mean little alone. The most telling move comes first.
func (m *Model) Tells(games []*datasets.Game) ([]Tell, error) {
	var tells []Tell // with the sum of log odds in Odds, until the end
	for _, g := range games {
		if !g.HasTruth() || slices.ContainsFunc(g.Truth, func(role string) bool { return g.Board.Role(role) < 0 }) {
			return nil, fmt.Errorf("game %s: every player needs a recorded role of the board", g.ID)
		}
		truth := features.AvalonFamily.DealOf(g.Board, g.Truth)
		if truth[features.Merlin] == 0 {
			continue
		}
		opened, err := m.open(&g.Record)
		if err != nil {
			return nil, fmt.Errorf("game %s: %w", g.ID, err)
		}
		weights := m.weightsFor(opened.Record)
		at := 0 // the index of the move under way
		for _, e := range slices.Concat(opened.Events...) {
			if e.Topic != features.Vote && e.Topic != features.Proposal && e.Topic != features.Pick || !truth.Seats(features.IsGood).Has(e.Actor) {
				continue
			}
			if e.Topic != features.Pick { // which follows its proposal
				move := Tell{Act: e.Act, Dirty: e.About()&truth.Seats(features.IsShownToMerlin) != 0}
				at = slices.IndexFunc(tells, func(t Tell) bool { return t.Act == move.Act && t.Dirty == move.Dirty })
				if at < 0 {
					at = len(tells)
					tells = append(tells, move)
				}
				tells[at].Moves++
				tells[at].ByMerlin += (truth[features.Merlin] & solver.SeatsOf(e.Actor)).Len()
			}
			tells[at].Odds += e.AsMerlin(truth, weights)
		}
	}
	for i := range tells {
		tells[i].Odds = math.Exp(tells[i].Odds / float64(tells[i].Moves))
	}
	slices.SortStableFunc(tells, func(a, b Tell) int { return cmp.Compare(b.Odds, a.Odds) })
	return tells, nil
}
