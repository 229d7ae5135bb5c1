package advice

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"

	"csp4sdg/analysis/table"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// The most teams that are ranked, and the most steps that are spent on it.
const (
	maxTeams = 1_000_000
	maxSteps = 1e9
)

// A Team is a choice of players, with what it promises.
type Team struct {
	Seats solver.Seats
	// Clean is the probability that nobody on it is evil, and AtMostOne that no more than one is.
	Clean, AtMostOne float64
	// Reveals is the entropy, in bits, of the number of evil on it. That is what its quest would
	// teach the view if every evil player failed it, and an upper bound if they may hold back.
	Reveals float64
}

// A Ranking holds every team of one size, in two orders.
// Teams that tie on both counts are in seat order.
type Ranking struct {
	// Cleanest is by Clean and then by Reveals, and MostRevealing the other way round.
	Cleanest, MostRevealing []Team

	position *Position
}

// NextSize returns the size of the team for the next quest. It is 1 if the game has no quests or
// none is left, so that single players are ranked.
func (p *Position) NextSize() int { return max(1, p.record.Standing().TeamSize) }

// Teams ranks the teams of the given size. In a game of nights they are of the living, but for the viewer.
func (p *Position) Teams(size int) (*Ranking, error) {
	seats := slices.Collect(p.record.Board.Everyone().All())
	who := "player"
	if p.hasNights() {
		seats = slices.Collect(p.others().All())
		who = "living player"
	}
	if size < 1 || size > len(seats) {
		return nil, fmt.Errorf("a team of %d cannot be picked from %s", size, narrate.Count(len(seats), who))
	}
	teams := combin.GeneralizedBinomial(float64(len(seats)), float64(size))
	distribution, steps := p.splits().counter(len(p.record.Board.Players), size, teams)
	if teams > maxTeams || steps > maxSteps {
		return nil, fmt.Errorf("the %.3g teams of %d are past the limit of %d teams for this game", teams, size, min(maxTeams, maxSteps/len(p.splits())))
	}
	r := &Ranking{position: p}
	evil, picks := make([]float64, size+1), make([]int, size) // evil[k] is the probability of k evil
	for choices := combin.NewCombinationGenerator(len(seats), size); choices.Next(); {
		var team solver.Seats
		for _, i := range choices.Combination(picks) {
			team |= 1 << seats[i]
		}
		distribution(team, evil)
		r.Cleanest = append(r.Cleanest, Team{team, rounded(evil[0]), rounded(evil[0] + evil[1]), max(0, rounded(stat.Entropy(evil)/math.Ln2))})
	}
	slices.SortStableFunc(r.Cleanest, func(a, b Team) int {
		return cmp.Or(cmp.Compare(b.Clean, a.Clean), cmp.Compare(b.Reveals, a.Reveals))
	})
	r.MostRevealing = slices.Clone(r.Cleanest)
	slices.SortStableFunc(r.MostRevealing, func(a, b Team) int { return cmp.Compare(b.Reveals, a.Reveals) })
	return r, nil
}

// Tables returns the first n teams in each order, or all if n is 0. Before a quest that takes two
// fail cards, a third table ranks them by AtMostOne.
func (r *Ranking) Tables(n int) []*table.Table {
	p, teams := r.position, fmt.Sprint("The teams of ", r.Cleanest[0].Seats.Len())
	revealing := r.table("revealing", teams+" that would reveal most", first(r.MostRevealing, n))
	bits := "Bits are what the quest would teach if every evil player on it played a fail card."
	if p.hasNights() {
		bits = "Bits are what it would teach to learn how many of them are evil."
	}
	revealing.Notes = append(revealing.Notes, bits)
	tables := []*table.Table{r.table("cleanest", teams+" that are likeliest to be clean", first(r.Cleanest, n)), revealing}
	if p.record.Standing().FailsRequired == 2 {
		safest := slices.Clone(r.Cleanest)
		slices.SortStableFunc(safest, func(a, b Team) int { return cmp.Compare(b.AtMostOne, a.AtMostOne) })
		tables = append(tables, r.table("safest", teams+" that are safest, since this quest takes two fail cards", first(safest, n)))
	}
	return tables
}

func (r *Ranking) table(name, title string, teams []Team) *table.Table {
	t := r.position.newTable(name, title, "team", "clean", "at_most_one_evil", "reveals_bits")
	t.Columns[2].Label, t.Columns[3].Label = "at most one evil", "reveals (bits)"
	for _, team := range teams {
		t.Add(strings.Join(r.position.record.Board.Names(team.Seats), ", "), team.Clean, team.AtMostOne, team.Reveals)
	}
	return t
}
