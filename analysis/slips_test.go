package analysis_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// friday has no quest yet in its second round.
func friday(t *testing.T) *datasets.Game {
	g, err := datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed").Deal("percival", "assassin", "servant", "merlin", "morgana").
		Propose("Ann", "Ann", "Bo").Reject("Di").Quest(1).Propose("Bo", "Bo", "Cy", "Ed").Reject("Ann", "Di", "Cy").Game()
	check(t, err)
	g.ID = "Friday"
	return g
}

// isSlip checks that err is three lines: what went wrong in Friday's second round, and the line that ends in "// slip".
func isSlip(t *testing.T, err error, what string) {
	t.Helper()
	want := regexp.MustCompile(`^game Friday: round 2: .*` + what + `.*\n\t.*slips_test\.go:\d+\n\t.* // slip$`)
	if err == nil || !want.MatchString(err.Error()) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func lastFails(sofar *datasets.Record) int {
	return sofar.Rounds[len(sofar.Rounds)-1].Quest.Fails // slip
}

func slippingInferrers() map[string]analysis.Inferrer {
	rule := func(log func(*analysis.SoFar, solver.World) float64) analysis.Rule {
		return analysis.Rule{Name: "mine", Log: log}
	}
	scheme := func(s solver.Scheme) analysis.CSP {
		m := analysis.Paper(solver.HypIG)
		m.Configs[0].Scheme = s
		return m
	}
	edit := func(f func(*datasets.Record, []solver.Constraint) []solver.Constraint) analysis.CSP {
		m := analysis.Paper(solver.HypIG)
		m.Rules.Edit = f
		return m
	}
	custom := func(kind solver.Kind, name string) analysis.CSP {
		return edit(func(sofar *datasets.Record, round []solver.Constraint) []solver.Constraint {
			return append(round, solver.Custom(kind, name, func(solver.World) bool { return lastFails(sofar) > 0 }))
		})
	}
	return map[string]analysis.Inferrer{
		`the rule "mine" failed: .*nil pointer.*round 2 has no quest`: rule(func(sofar *analysis.SoFar, _ solver.World) float64 {
			return float64(lastFails(sofar.Record))
		}),
		`the rule "mine" failed: combin: `: rule(func(sofar *analysis.SoFar, _ solver.World) float64 {
			return float64(combin.Binomial(1, len(sofar.Rounds))) // slip
		}),
		`the rule "mine" gave NaN where \[\w+ \w+\] are evil`: rule(func(sofar *analysis.SoFar, _ solver.World) float64 { // slip
			return math.Log(1.5 - float64(len(sofar.Rounds)))
		}),
		`the scheme failed: index out of range`: scheme(func(_ solver.Constraint, _ float64, age int) float64 {
			return []float64{1}[age] // slip
		}),
		`the scheme gave .* the weight NaN`: scheme(func(_ solver.Constraint, _ float64, age int) float64 { // slip
			return math.Pow(0.5-float64(age), 0.3)
		}),
		`Rules.Edit failed: `: edit(func(sofar *datasets.Record, round []solver.Constraint) []solver.Constraint {
			return round[:lastFails(sofar)]
		}),
		`the constraint "hard" failed: `:     custom(solver.Evidence, "hard"),
		`the constraint "asserted" failed: `: custom(solver.Assertion, "asserted"),
		`the constraint "supposed" failed: `: custom(solver.Hypothesis, "supposed"),
	}
}

func TestASlipIsOneMessage(t *testing.T) {
	g := friday(t)
	for what, m := range slippingInferrers() {
		t.Run(what, func(t *testing.T) {
			_, err := analysis.Rows(t.Context(), []*datasets.Game{g}, analysis.Options{}, m)
			isSlip(t, err, what)
			_, err = analysis.Infer(t.Context(), m, &g.Record, analysis.Knowledge{})
			isSlip(t, err, what)
			for _, algorithm := range []solver.Algorithm{solver.Exact, solver.MCMC} {
				_, err = advice.Adviser{Method: m, Engine: solver.Engine{Algorithm: algorithm}}.At(t.Context(), &g.Record, analysis.Knowledge{})
				isSlip(t, err, what)
			}
		})
	}
}

func TestASlipInAMethodFunc(t *testing.T) {
	for what, guess := range map[string]func(*datasets.Record, solver.View) (solver.Belief, error){
		`the method "mine" failed: `: func(sofar *datasets.Record, _ solver.View) (solver.Belief, error) {
			return solver.Belief{}, analysis.NoAnswer(strings.Repeat("no", lastFails(sofar)))
		},
		`the method "mine" gave seat 0 the probability NaN`: func(sofar *datasets.Record, _ solver.View) (solver.Belief, error) { // slip
			if len(sofar.Rounds) == 1 {
				return solver.Belief{}, analysis.NoAnswer("it is early")
			}
			return solver.Belief{Marginals: [][]float64{{math.NaN()}}}, nil
		},
	} {
		_, err := analysis.Rows(t.Context(), []*datasets.Game{friday(t)}, analysis.Options{}, analysis.MethodFunc("mine", guess))
		isSlip(t, err, what)
	}
}

func TestASlipInACue(t *testing.T) {
	for what, strength := range map[string]func(learned.Event) float64{
		`the cue "mine" failed: `: func(e learned.Event) float64 { return float64(lastFails(e.SoFar)) },
		`the cue "mine" is not a number`: func(e learned.Event) float64 { // slip
			return math.Log(1.5 - float64(len(e.SoFar.Rounds)))
		},
	} {
		options := learned.Options{Cues: []learned.Cue{{Topic: "vote", Name: "mine", Strength: strength}}}
		_, err := learned.Fit(t.Context(), learned.Training{Options: options, Avalon: []*datasets.Game{friday(t)}})
		isSlip(t, err, what)
	}
}

func TestAPanicOutsideARuleIsNoSlip(t *testing.T) {
	model, err := analysis.NewModel(&friday(t).Record, analysis.Knowledge{}, solver.Paper(solver.Strict))
	check(t, err)
	defer func() {
		if cause := recover(); cause != "boom" {
			t.Errorf("the panic became %v", cause)
		}
	}()
	t.Error(model.Solve(solver.View{}, func(int, int, *solver.Posterior) { panic("boom") }))
}

func TestAMisspeltRoleIsASlipAndAnAbsentOneIsNot(t *testing.T) {
	infer := func(role string) error {
		rule := analysis.Rule{Name: "mine", Log: func(_ *analysis.SoFar, w solver.World) float64 { return float64(w.Holding(role).Len()) }}
		_, err := analysis.Infer(t.Context(), rule, &friday(t).Record, analysis.Knowledge{})
		return err
	}
	check(t, infer("oberon"))
	if err := infer("merlyn"); err == nil || !strings.Contains(err.Error(), `"merlyn"): no such role`) {
		t.Errorf("got %v", err)
	}
}
