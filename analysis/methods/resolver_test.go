package methods_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/methods"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/misuse"
)

func parametersFile(t *testing.T) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "parameters.json")
	if err := atomicfile.Stream(file, learned.Default().Write); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestWhatANameMeansBesideANamedModel(t *testing.T) {
	r := must(methods.Flags{Parameters: []string{"Mine=" + parametersFile(t)}}.Resolver())
	if got := fmt.Sprint(analysis.Variants(must(r.All("mine", "learned"))...)); got != "[learned Mine]" {
		t.Errorf("in a comparison, got %s", got)
	}
	for names, want := range map[string]string{"mine": "Mine", "learned": "Mine", "learned-in-sample": "Mine-in-sample", "learned mine": "learned"} {
		all := strings.Fields(names)
		if got := must(methods.One(must(r.Only(all...)), all[0])).Variants()[0].Method; got != want {
			t.Errorf("the first of %v is %s, want %s", all, got, want)
		}
	}
	if _, err := r.Only("strict"); !misuse.Is(err) {
		t.Errorf("with the model unused, got %v", err)
	}
}

func TestAWayOfAskingUsesTheFlagsOfItsSetting(t *testing.T) {
	var log strings.Builder
	f := methods.Flags{Tuned: []string{"lambda"}, Parameters: []string{parametersFile(t)}, Log: &log,
		Backbones: []string{llm.LargeModel}, Ask: []string{"hyp-m", "pooled"}, Set: &llm.Set{}}
	if all, err := must(f.Resolver()).All("random"); err != nil || len(all) != 3 || log.Len() > 0 {
		t.Errorf("got %d methods, %v and %q", len(all), err, &log)
	}
}

func TestAPooledMethodHasItsGuessersNote(t *testing.T) {
	notes := strings.Join(methods.Notes(must(methods.One(methods.Options{}, "pooled"))), " ")
	if !strings.Contains(notes, "may be in its training data") {
		t.Errorf("the notes are %q", notes)
	}
}
