package likelihood

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"csp4sdg/analysis/learned/internal/features"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
)

// weighted reads a game, with random weights for all that it has and some random deals.
func weighted(t testing.TB, g *datasets.Game) (*features.Game, []float64, []features.Deal) {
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
	var deals []features.Deal
	roles := slices.Clone(g.Truth)
	for range 20 {
		random.Shuffle(len(roles), func(i, j int) { roles[i], roles[j] = roles[j], roles[i] })
		deals = append(deals, read.Family.DealOf(g.Board, roles))
	}
	return read, weights, deals
}

func simulated(t testing.TB, like string, n int) []*datasets.Game {
	games, err := simulate.Games(simulate.Options{Like: like, Games: n})
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func TestTablesAndTermsGiveTheSumOfTheFactsThatHold(t *testing.T) {
	wolves, err := datasets.Play("werewolf-8").Deal("seer", "doctor", "villager", "villager", "villager", "villager", "traitor", "werewolf").
		Vote("P1", "P8").Vote("P7", "P2").Vote("P8", "P2").Lynch("P2").Kill("P1").Accuse("P3", "P7").Vote("P3", "P7").Game()
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range slices.Concat(simulated(t, datasets.AvalonLogs, 6), simulated(t, datasets.AvalonNLU, 2), simulated(t, datasets.Mafia, 3), []*datasets.Game{wolves}) {
		read, weights, deals := weighted(t, g)
		tables, terms := byTables(read, weights), byTerms(read, weights)
		for _, d := range deals {
			want := 0.0
			for round, events := range read.Events {
				for _, e := range events {
					w, _ := e.Weigh(weights)
					for j, f := range e.Topic.Facts {
						if f.Holds(&e, &d) {
							want += w[j]
						}
					}
				}
				if math.Abs(tables(round, d)-want) > 1e-9 || math.Abs(terms(round, d)-want) > 1e-9 {
					t.Errorf("%s, round %d: tables give %v and terms %v, want %v", g.ID, round+1, tables(round, d), terms(round, d), want)
				}
			}
		}
	}
}

// BenchmarkLogScore is the cost of one world at the end of a game of seven.
func BenchmarkLogScore(b *testing.B) {
	read, weights, deals := weighted(b, simulated(b, datasets.AvalonLogs, 3)[2])
	for name, logScore := range map[string]func(int, features.Deal) float64{"terms": byTerms(read, weights), "tables": byTables(read, weights)} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				logScore(len(read.Events)-1, deals[i%len(deals)])
			}
		})
	}
}
