package likelihood

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

// weighted reads a game, with random weights for all that it has.
func weighted(t testing.TB, g *datasets.Game) (*features.Game, []float64) {
	vocabulary := new(features.Vocabulary).Prefix(0)
	read, err := features.Read(&g.Record, features.Design{}, &vocabulary)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	weights := make([]float64, vocabulary.Size)
	for i := range weights {
		weights[i] = random.NormFloat64() / 10
	}
	return read, weights
}

// someWorlds returns about 20 of a board's worlds, evenly spaced.
func someWorlds(t testing.TB, b *solver.Board) (some []solver.World) {
	all, err := b.Worlds(solver.View{})
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(all); i += 1 + len(all)/20 {
		some = append(some, all[i])
	}
	return some
}

func factorOf(t testing.TB, g *features.Game, weights []float64) solver.Factor {
	f, err := g.Board.Factor(Terms(g, weights))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// sumOfFacts is the log score of a world after a round, as package learned defines it.
func sumOfFacts(g *features.Game, weights []float64, round int, d features.Deal) (sum float64) {
	for _, e := range slices.Concat(g.Events[:round+1]...) {
		w, _ := e.Weigh(weights)
		for j, f := range e.Topic.Facts {
			if f.Holds(&e, &d) {
				sum += w[j]
			}
		}
	}
	return sum
}

func simulated(t testing.TB, like string, n int) []*datasets.Game {
	games, err := simulate.Games(simulate.Options{Like: like, Games: n})
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func TestTermsGiveTheSumOfTheFactsThatHold(t *testing.T) {
	wolves, err := datasets.Play("werewolf-8").Deal("seer", "doctor", "villager", "villager", "villager", "villager", "traitor", "werewolf").
		Vote("P1", "P8").Vote("P7", "P2").Vote("P8", "P2").Lynch("P2").Kill("P1").Accuse("P3", "P7").Vote("P3", "P7").Game()
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range slices.Concat(simulated(t, datasets.AvalonLogs, 6), simulated(t, datasets.AvalonNLU, 2), simulated(t, datasets.Mafia, 3), []*datasets.Game{wolves}) {
		read, weights := weighted(t, g)
		factor, dealer := factorOf(t, read, weights), read.Dealer()
		for _, w := range someWorlds(t, g.Board) {
			for round := range read.Events {
				if got, want := factor.Log(round, w), sumOfFacts(read, weights, round, dealer.Deal(w)); math.Abs(got-want) > 1e-9 {
					t.Errorf("%s, round %d: the terms give %v, want %v", g.ID, round+1, got, want)
				}
			}
		}
	}
}

func TestAFactWithNoWeightTellsNoRoleApart(t *testing.T) {
	read, weights := weighted(t, simulated(t, datasets.AvalonLogs, 1)[0])
	if roles := factorOf(t, read, weights).Roles; !slices.Contains(roles, "merlin") {
		t.Errorf("with weights, the roles are %v", roles)
	}
	clear(weights)
	if roles := factorOf(t, read, weights).Roles; len(roles) > 0 {
		t.Errorf("with none, the roles are %v", roles)
	}
}

// BenchmarkLogScore is the cost of one world at the end of a game of seven.
func BenchmarkLogScore(b *testing.B) {
	read, weights := weighted(b, simulated(b, datasets.AvalonLogs, 3)[2])
	worlds, last := someWorlds(b, read.Board), len(read.Events)-1
	factor, dealer := factorOf(b, read, weights), read.Dealer()
	for name, logScore := range map[string]func(solver.World){
		"facts":  func(w solver.World) { sumOfFacts(read, weights, last, dealer.Deal(w)) },
		"tables": func(w solver.World) { factor.Log(last, w) },
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				logScore(worlds[i%len(worlds)])
			}
		})
	}
}
