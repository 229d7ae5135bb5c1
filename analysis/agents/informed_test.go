package agents

import (
	"math"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

func informedBelief(t *testing.T, record *datasets.Record) *solver.Posterior {
	t.Helper()
	rounds, err := analysis.Infer(t.Context(), &informed{theirs: advice.Adviser{Method: learned.Default().Method()}}, record, analysis.Knowledge{})
	if err != nil {
		t.Fatal(err)
	}
	return rounds[len(rounds)-1]
}

// Before any quest can decide the game all propose and vote alike, so only the cards tell.
func TestInformedIsBayesRule(t *testing.T) {
	g, err := datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed").Propose("Ann", "Ann", "Bo").Reject("Cy", "Di").Quest(0).Game()
	if err != nil {
		t.Fatal(err)
	}
	pass, allyPasses := (1-floor)*0.15+floor/2, 1-floor/2
	both := pass * allyPasses
	// Of the 10 evil pairs, 3 are off the team, 3 have Ann alone on it, 3 Bo alone, and 1 both.
	want := (3*pass + both) / (3 + 6*pass + both)
	if got := informedBelief(t, &g.Record).Of("Ann", solver.Evil); math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

// If its likelihood is the true one, it is as often right as it is sure, and no other method does better.
func TestInformedIsCalibratedOnThePolicysGames(t *testing.T) {
	board, err := datasets.StandardBoard("avalon")
	if err != nil {
		t.Fatal(err)
	}
	const games = 150
	m := learned.Default().Method()
	var loss, entropy, learnedLoss float64
	err = Match{Board: board, Good: On(m), Evil: On(m), Games: games}.Play(t.Context(), func(r Result) error {
		for _, s := range informedBelief(t, &r.Record).Splits() {
			entropy -= s.Probability * math.Log(s.Probability) / games
			if s.Evil == r.Evil() {
				loss -= math.Log(s.Probability) / games
			}
		}
		splitsFrom, err := m.Splits(&r.Record)
		for _, s := range splitsFrom(solver.View{}) {
			if s.Evil == r.Evil() {
				learnedLoss -= math.Log(s.Probability) / games
			}
		}
		return err
	})
	if err != nil || !(math.Abs(loss-entropy) < 0.15) || loss > learnedLoss-0.2 {
		t.Errorf("the log-loss is %.2f, the entropy %.2f, and learned's log-loss %.2f: %v", loss, entropy, learnedLoss, err)
	}
}
