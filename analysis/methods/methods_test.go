package methods_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/methods"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ExampleList() {
	list, _ := methods.List(methods.Options{}, "strict", "hyp-ig", "learned", "strict", "hyp-m")
	for _, m := range list {
		fmt.Println(m.Variants())
	}
	// Output:
	// [strict hyp-ig]
	// [learned]
	// [hyp-m]
}

func TestEveryNameGivesAMethodOfItsOwn(t *testing.T) {
	names := methods.Names()
	if want := []string{"strict", "assert", "hyp-ig", "hyp-m", "turn-ig"}; !slices.Equal(names[:5], want) {
		t.Errorf("the names begin with %v, want %v", names[:5], want)
	}
	shown := map[string]string{
		"large-model":        "llm-global model=large-model",
		"large-model+hyp-ig": "llm+hyp-ig model=large-model",
		"pooled":             "pooled model=large-model",
	}
	variants := analysis.Variants(must(methods.List(methods.Options{}, names...))...)
	if len(variants) != len(names) {
		t.Fatalf("%v give %v", names, variants)
	}
	for i, name := range names {
		if want := cmp.Or(shown[name], name); variants[i].String() != want {
			t.Errorf("%s is shown as %s, want %s", name, variants[i], want)
		}
	}
}

func TestAnUnknownNameListsTheOthers(t *testing.T) {
	_, inList := methods.List(methods.Options{}, "strict", "lerned")
	_, alone := methods.Inferrer(methods.Options{}, "lerned")
	for _, err := range []error{inList, alone} {
		if err == nil || !strings.Contains(err.Error(), `"lerned": choose from `+strings.Join(methods.Names(), ", ")) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAModelsAnswerIsNoPosterior(t *testing.T) {
	if _, err := methods.Inferrer(methods.Options{}, "large-model"); err == nil || !strings.Contains(err.Error(), "can only be scored") {
		t.Errorf("got %v", err)
	}
}

// One of four is the mafia, and Ann says that it is Bo. So Bo's world has wA, and each of the others 1.
func TestASettingTakesTheGivenParameters(t *testing.T) {
	game := must(datasets.Play("mafia", "Ann", "Bo", "Cy", "Di").Say("Ann", "Bo", "mafia").Game())
	light := solver.Paper(solver.TurnIG)
	light.AssertionWeight = 3
	for _, c := range []struct {
		name   string
		config solver.Config
		want   float64
	}{
		{"assert", solver.Config{}, 10000.0 / 10003},
		{"assert", light, 3.0 / 6},
		{"strict", light, 1.0 / 4},
		{"random", light, 1.0 / 4},
	} {
		m := must(methods.Inferrer(methods.Options{Config: c.config}, c.name))
		got := must(analysis.Infer(t.Context(), m, &game.Record, analysis.Knowledge{}))[0].Of("Bo", "mafia")
		if math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s with wA = %v: got %v, want %v", c.name, c.config.AssertionWeight, got, c.want)
		}
	}
}

func TestBadParametersAreRefused(t *testing.T) {
	config := solver.Paper(solver.HypIG)
	config.Lambda = -1
	_, inList := methods.List(methods.Options{Config: config}, "hyp-m")
	_, alone := methods.Inferrer(methods.Options{Config: config}, "hyp-m")
	for _, err := range []error{inList, alone} {
		if err == nil || !strings.Contains(err.Error(), "lambda is -1") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAGivenModelStandsInForLearned(t *testing.T) {
	noVotes, _ := learned.Ablated("vote")
	game := must(datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed").Propose("Ann", "Ann", "Bo").Reject("Cy").Quest(1).Game())
	merlin := func(m analysis.Inferrer) float64 {
		return must(analysis.Infer(t.Context(), m, &game.Record, analysis.Knowledge{}))[0].Of("Cy", "merlin")
	}
	given := must(methods.Inferrer(methods.Options{Learned: noVotes}, "learned"))
	embedded := must(methods.Inferrer(methods.Options{}, "learned"))
	if got, want := merlin(given), merlin(noVotes.Method()); got != want || got == merlin(embedded) {
		t.Errorf("got %v, want %v, and not the embedded model's %v", got, want, merlin(embedded))
	}
}

type noted struct {
	analysis.Method
	note string
}

func (n noted) Note() string { return n.note }

func TestNotesComeOnceEachAndInOrder(t *testing.T) {
	got := methods.Notes(noted{note: "b"}, analysis.Paper(), noted{note: ""}, noted{note: "a"}, noted{note: "b"})
	if !slices.Equal(got, []string{"b", "a"}) {
		t.Errorf("got %q", got)
	}
}
