package gamefile_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

func TestSimulatedGamesSurviveAFile(t *testing.T) {
	for _, name := range corpus.Names() {
		t.Run(name, func(t *testing.T) {
			c, err := new(corpus.Library).Load(t.Context(), datasets.SimulatedPrefix+name)
			if err != nil {
				t.Fatal(err)
			}
			checkBeliefs(t, sample(c, 4))
			checkReadBackWhole(t, sample(c, 150))
			checkDrafts(t, sample(c, 20))
		})
	}
}

func TestFullRealGamesSurviveAFile(t *testing.T) {
	for _, name := range corpus.AllNames() {
		t.Run(name, func(t *testing.T) {
			c := realdata.Corpus(t, name)
			checkBeliefs(t, sample(c, 4))
			checkReadBackWhole(t, sample(c, 150))
			checkDrafts(t, sample(c, 20))
		})
	}
}

// sample returns about n games of a corpus, and those with a fault.
func sample(c *corpus.Corpus, n int) (games []*datasets.Game) {
	for i, g := range c.Games {
		if i%(1+len(c.Games)/n) == 0 || len(g.Faults) > 0 {
			games = append(games, g)
		}
	}
	return games
}

// beliefs returns the marginals of each named method after each round, objectively and for the
// first player who has a private result.
func beliefs(t *testing.T, g *datasets.Game, names ...string) (all []float64) {
	t.Helper()
	views := []analysis.Knowledge{{}}
	if len(g.Findings) > 0 {
		view, _ := g.View(g.Findings[0].Player)
		views = append(views, analysis.Knowledge{View: view, Private: g.Private(view.Seat)})
	}
	for _, name := range names {
		method, err := methods.Inferrer(methods.Options{}, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, k := range views {
			posteriors, err := analysis.Infer(t.Context(), method, &g.Record, k)
			if err != nil {
				t.Fatalf("game %s: %v", g.ID, err)
			}
			for _, p := range posteriors {
				all = append(all, slices.Concat(p.Marginals...)...)
			}
		}
	}
	return all
}

// checkBeliefs wants an exported game to give the beliefs of its log.
func checkBeliefs(t *testing.T, games []*datasets.Game) {
	var settings []string
	for _, s := range solver.Settings() {
		settings = append(settings, string(s))
	}
	for _, g := range games {
		if len(g.Board.Players) > 9 && g.Corpus == datasets.AIWolf {
			continue // slow, and they are read back whole below
		}
		want, learned := beliefs(t, g, settings...), beliefs(t, g, methods.Learned)
		for form, file := range map[string]*datasets.Game{"events": g, "events by seat": g.Wordless(), "constraints": analysis.AsConstraints(g)} {
			back := parse(t, "g.json", string(marshal(t, file)))
			if !near(beliefs(t, back, settings...), want) {
				t.Errorf("game %s as %s gives other beliefs by Eq. 1", g.ID, form)
			}
			if form != "constraints" && !near(beliefs(t, back, methods.Learned), learned) {
				t.Errorf("game %s as %s gives other beliefs by learned", g.ID, form)
			}
		}
	}
}

func near(got, want []float64) bool { return floats.EqualApprox(got, want, 1e-12) }

func checkReadBackWhole(t *testing.T, games []*datasets.Game) {
	for _, g := range games {
		text := marshal(t, g)
		back := parse(t, "g.json", string(text))
		if string(marshal(t, back)) != string(text) || back.Ending() != g.Ending() || back.Ruleset() != g.Ruleset() ||
			!reflect.DeepEqual(back.Board, g.Board) || !reflect.DeepEqual(back.Findings, g.Findings) || len(back.Rounds) != len(g.Rounds) {
			t.Fatalf("game %s changed", g.ID)
		}
		for i := range g.Rounds {
			if got, want := fmt.Sprint(plain(back.Rounds[i])), fmt.Sprint(plain(g.Rounds[i])); got != want {
				t.Fatalf("game %s, round %d:\n got %s\nwant %s", g.ID, i+1, got, want)
			}
		}
		if paper := strings.Contains(string(text), `"rules": "paper"`); paper != (g.Ruleset() == datasets.PaperRules) {
			t.Errorf("game %s has the rules %s, but its file does not say so", g.ID, g.Ruleset())
		}
		for _, w := range back.Warnings {
			// In Mafia the dead do vote, and one of them speaks.
			theirs := strings.Contains(w.Text, "is dead, yet votes") || g.ID == "1c69552e" && strings.Contains(w.Text, "is dead, yet speaks")
			if len(g.Faults) == 0 && !theirs {
				t.Errorf("game %s is legal, but got %s", g.ID, w)
			}
		}
	}
}

// checkDrafts holds a draft to the game that it was opened on, and its public copy to that game's record.
func checkDrafts(t *testing.T, games []*datasets.Game) {
	for _, g := range games {
		d := must(t)(gamefile.Open("g.json", marshal(t, g)))
		public := must(t)(d.Public())
		if !bytes.Equal(marshal(t, d.Game), marshal(t, g)) || !bytes.Equal(marshal(t, public.Game), marshal(t, &datasets.Game{Record: g.Record})) {
			t.Errorf("game %s changed", g.ID)
		}
	}
}

// plain returns a round in a form that prints with no pointer.
func plain(r datasets.Round) []any {
	quest := r.Quest
	r.Quest = nil
	if quest == nil {
		return []any{r}
	}
	return []any{r, *quest}
}
