package ablations

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

func notesIn(r *Report, table string) string { return strings.Join(r.Table(table).Notes, " ") }

func TestWhatIsLeftOutIsNamedOnce(t *testing.T) {
	for _, name := range []string{"lambda", "sources", "grid", "calibration", "quest-trend"} {
		var log strings.Builder
		p := firstGames(3)
		p.Corpora = []string{datasets.AvalonNLU, datasets.Mafia}
		p.Views = []string{"merlin"}
		p.Progress = &log
		r := runStudy(t, name, p)
		const cause = ", since it has no merlin view"
		if notes := notesIn(r, r.Tables[0].Name); strings.Count(log.String(), "simulated-mafia"+cause) != 1 || strings.Count(notes, "simulated Mafia-UCB"+cause) != 1 {
			t.Errorf("%s warns %q, and notes %q", name, &log, notes)
		}
	}
}

// partial answers only in the objective view.
var partial = analysis.MethodFunc("partial", func(g *datasets.Record, view solver.View) (solver.Belief, error) {
	if !view.Objective() {
		return solver.Belief{}, analysis.NoAnswer("it knows only the objective view")
	}
	posteriors, err := solver.Infer(g.Board, nil, view, solver.Paper(solver.Strict))
	return posteriors[0].Belief, err
})

// A method that answers only in the objective view is left out of the others, in every study that scores.
func TestAMethodWithFewViewsTakesNoneFromTheOthers(t *testing.T) {
	for _, s := range studies {
		if s.reads&readsScoring != readsScoring || s.Name == "significance" {
			continue
		}
		p := firstGames(3)
		p.Corpora = []string{datasets.Mafia}
		p.Views = []string{analysis.Objective, "bystander"}
		p.Methods = []analysis.Method{partial}
		var text strings.Builder
		for _, tab := range runStudy(t, s.Name, p).Tables {
			if err := tab.Write(&text, table.Text); err != nil {
				t.Fatal(err)
			}
		}
		if !regexp.MustCompile(`Bystander .*\d\.\d|Obj +BYS`).MatchString(text.String()) || !strings.Contains(text.String(), "it knows only the objective view") {
			t.Errorf("%s has no bystander view, or no note:\n%s", s.Name, &text)
		}
	}
}

func TestNotesFollowFromTheRows(t *testing.T) {
	p := firstGames(30)
	p.SampleQuest = true
	r := runStudy(t, "tables", p)
	const sampled = "simulated AvalonLogs is scored on one quest"
	if strings.Contains(notesIn(r, "table-2"), sampled) || !strings.Contains(notesIn(r, "table-8"), sampled) {
		t.Errorf("Table 2 has %q, and Table 8 %q", notesIn(r, "table-2"), notesIn(r, "table-8"))
	}
	for name, r := range everyReport(t) {
		for _, tab := range r.Tables {
			notes := notesIn(r, tab.Name)
			if name != "backbones" && (strings.Contains(notes, "shipped chat") || strings.Contains(notes, "large-model")) {
				t.Errorf("%s is of simulated games, but has %q", tab.Name, notes)
			}
		}
	}
}

func TestFullNotesFollowFromTheRows(t *testing.T) {
	p := Params{Library: realdata.Library(t), Settings: []string{"strict"}, Views: []string{analysis.Objective}, Progress: io.Discard}
	p.Corpora = corpus.Names()
	r := runStudy(t, "learned-tables", p)
	for words, table := range map[string]string{"model-labelled": "learned-table-2", "On Mafia-UCB": "learned-table-2", "games of AvalonLogs": "learned-table-8"} {
		for _, name := range []string{"learned-table-2", "learned-table-8"} {
			if strings.Contains(notesIn(r, name), words) != (name == table) {
				t.Errorf("only %s should have %q, but %s has %q", table, words, name, notesIn(r, name))
			}
		}
	}
}

func TestBeliefsAreSaidToBeUnusedOnlyIfTheyAre(t *testing.T) {
	for name, used := range map[string]bool{"learned-sources": true, "corpora": false} {
		var log strings.Builder
		observed := false
		p := firstGames(2)
		p.Progress = &log
		p.Observe = func(analysis.Observation) error {
			observed = true
			return nil
		}
		runStudy(t, name, p)
		if observed != used || strings.Contains(log.String(), "--beliefs") == used {
			t.Errorf("%s: observed: %v, with the warnings %q", name, observed, &log)
		}
	}
}

func TestAViewThatAMethodLacksIsNamed(t *testing.T) {
	p := firstGames(3)
	p.Corpora = []string{datasets.Mafia}
	p.Views = []string{analysis.Objective, "bystander"}
	p.Methods = []analysis.Method{partial}
	notes := notesIn(runStudy(t, "calibration", p), "calibration")
	if !strings.Contains(notes, "partial in the bystander view of simulated Mafia-UCB") {
		t.Errorf("got %q", notes)
	}
}

// fittedToSimulated is a method that says that it was.
type fittedToSimulated struct{ analysis.Method }

func (fittedToSimulated) Simulated() bool { return true }

func TestAMethodFittedToSimulatedGamesStampsTheReport(t *testing.T) {
	p := firstGames(3)
	p.Corpora = []string{datasets.Mafia}
	first := p.Edit
	p.Edit = func(ctx context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
		games, err := first(ctx, games)
		var recorded []*datasets.Game
		for _, g := range games {
			g = new(*g)
			g.Corpus = "club"
			recorded = append(recorded, g)
		}
		return recorded, err
	}
	for _, name := range []string{"learned", "lambda", "calibration", "extractors"} {
		for stamped, m := range map[bool]analysis.Method{false: partial, true: fittedToSimulated{partial}} {
			p.Methods = []analysis.Method{m}
			for _, tab := range runStudy(t, name, p).Tables {
				if tab.Simulated != stamped {
					t.Errorf("%s: simulated is %v", tab.Name, tab.Simulated)
				}
			}
		}
	}
}
