package ablations

import (
	"bytes"
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"csp4sdg/ablations/internal/study/studytest"
	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

// exported writes each game's constraints as "csp4sdg export" does, and returns their folder.
func exported(t *testing.T, games []*datasets.Game, edit func(*datasets.Game)) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "mine")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, g := range games {
		stated := analysis.AsConstraints(g)
		if edit != nil {
			edit(stated)
		}
		data, err := gamefile.Marshal(stated)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, g.ID+".json"), data, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func gamesOf(t *testing.T, p Params, source string) []*datasets.Game {
	t.Helper()
	games, err := p.Games(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func csvOf(t *testing.T, tab *table.Table) string {
	t.Helper()
	var out bytes.Buffer
	if err := tab.Write(&out, table.CSV); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// checkRoundTrip holds the exported constraints of the games that p chooses to the rows and the grid of those games.
func checkRoundTrip(t *testing.T, p Params, source string) {
	t.Helper()
	p.Corpora, p.Views = []string{source}, []string{analysis.All}
	games := gamesOf(t, p, source)
	own := p
	own.Edit = nil // The folder chooses the games.
	own.Constraints = exported(t, games, nil)

	want, got := runStudy(t, "tables", p).Rows, runStudy(t, "tables", own).Rows
	if !slices.Equal(got, want) || len(want) < 6*len(games) {
		t.Errorf("the %d rows of the exported constraints are not the corpus's %d", len(got), len(want))
	}
	t.Logf("%d rows of %d games", len(got), len(games))
	wantGrid, gotGrid := runStudy(t, "grid", p), runStudy(t, "grid", own)
	for _, name := range []string{"table-9", "grid", "grid-winner"} {
		if got, want := csvOf(t, gotGrid.Table(name)), csvOf(t, wantGrid.Table(name)); got != want {
			t.Errorf("%s of the exported constraints is\n%s\nwant\n%s", name, got, want)
		}
	}
}

// every returns an edit that keeps about one game in n, whichever others there are.
func every(n int) func(context.Context, []*datasets.Game) ([]*datasets.Game, error) {
	return func(_ context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
		return slices.DeleteFunc(slices.Clone(games), func(g *datasets.Game) bool {
			sum := 0
			for _, c := range g.ID {
				sum = (31*sum + int(c)) % 1_000_003
			}
			return sum%n != 0
		}), nil
	}
}

func TestExportedConstraintsGiveTheCorpussRows(t *testing.T) {
	for source, n := range map[string]int{datasets.AvalonNLU: 2, datasets.Mafia: 4, datasets.AvalonLogs: 20} {
		t.Run(source, func(t *testing.T) {
			p := firstGames(0)
			p.Edit = every(n)
			checkRoundTrip(t, p, source)
		})
	}
}

func TestFullExportedConstraintsGiveTheCorpussRows(t *testing.T) {
	for source, n := range map[string]int{datasets.AvalonNLU: 1, datasets.Mafia: 1, datasets.AvalonLogs: 40, datasets.LLMafia: 1, datasets.AIWolf: 10} {
		t.Run(source, func(t *testing.T) {
			realdata.Corpus(t, source)
			checkRoundTrip(t, Params{Library: realdata.Library(t), Progress: io.Discard, Edit: every(n)}, source)
		})
	}
}

// withoutHypotheses gives other advice than the corpus's own constraints do.
func withoutHypotheses(g *datasets.Game) {
	for t := range g.Rounds {
		g.Rounds[t].Given = slices.DeleteFunc(g.Rounds[t].Given, func(c solver.Constraint) bool { return c.Kind() == solver.Hypothesis })
	}
}

func TestFullRecordedAnswersReplayBesideOwnConstraints(t *testing.T) {
	p := Params{Library: realdata.Library(t), Progress: io.Discard, Corpora: []string{datasets.AvalonNLU},
		Views: []string{analysis.Objective}, Methods: []analysis.Method{learned.Default().Method()}}
	of := func(r *Report, method string) []analysis.Row {
		return slices.DeleteFunc(slices.Clone(r.Rows), func(row analysis.Row) bool { return row.Method != method })
	}
	plain := runStudy(t, "tables", p)
	p.Constraints = exported(t, gamesOf(t, p, datasets.AvalonNLU), withoutHypotheses)
	own := runStudy(t, "tables", p)
	for method, same := range map[string]bool{"llm-global": true, "learned": true, "hyp-ig": false} {
		if got := of(own, method); len(got) != 20 || slices.Equal(got, of(plain, method)) != same {
			t.Errorf("%s has %d rows; that they are the corpus's should be %v", method, len(got), same)
		}
	}
	if len(of(own, "llm+hyp-ig")) > 0 {
		t.Error("answers to other advice were replayed")
	}
	const shipped = "The shipped chat constraints"
	notes := strings.Join(own.Table("means").Notes, "\n")
	if strings.Contains(notes, shipped) || !strings.Contains(notes, "other chat or other advice") || !strings.Contains(notes, "for learned on Avalon-NLU") {
		t.Errorf("the notes are\n%s", notes)
	}
	if !strings.Contains(strings.Join(plain.Table("means").Notes, "\n"), "model-labelled") {
		t.Error("the corpus's own rows lack their note")
	}
}

func TestGridScoresOwnConstraintsAsTheSolverDoes(t *testing.T) {
	p := firstGames(4)
	p.Corpora, p.Split, p.Views = []string{datasets.AvalonNLU}, analysis.NoSplit, []string{analysis.All}
	games := gamesOf(t, p, datasets.AvalonNLU)
	p.Constraints = exported(t, games, func(g *datasets.Game) {
		first := g.Rounds[0].Given
		first[slices.IndexFunc(first, func(c solver.Constraint) bool { return c.Kind() == solver.Hypothesis })].Weight = new(3.0)
		// Merlin's view has no world in one game, and none from the second round on in another.
		if round := slices.IndexFunc(games[:2], func(h *datasets.Game) bool { return h.ID == g.ID }); round >= 0 {
			g.Rounds[round].Given = append(g.Rounds[round].Given, solver.RoleNot(slices.Index(g.Truth, "merlin"), "merlin"))
		}
	})
	var log bytes.Buffer
	p.Progress = &log
	p.Settings = []string{"hyp-m"}
	means := runStudy(t, "tables", p).Table("means")
	p.Strong, p.Mid, p.Low = []float64{0.5}, []float64{0.2}, []float64{0.1}
	grid := runStudy(t, "grid", p).Table("grid")
	for view, games := range map[string]float64{analysis.Objective: 4, "merlin": 3} {
		for _, column := range []string{"games", "marginal_accuracy", "map_accuracy", "log_loss"} {
			got, want := studytest.LookUp(t, grid, column, view), studytest.LookUp(t, means, column, view)
			if math.Abs(got-want) > 1e-9 || column == "games" && got != games {
				t.Errorf("%s in the %s view is %v in the grid, and %v by the solver", column, view, got, want)
			}
		}
	}
	for _, want := range []string{"warning: 4 of the", "have a weight of their own", "leave no world there", "the recorded roles contradict"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("no warning has %q:\n%s", want, &log)
		}
	}
}

func TestEveryStudyHonoursOwnConstraintsOrSaysThatItDoesNot(t *testing.T) {
	p := firstGames(3)
	dirs := map[string]string{}
	for _, source := range []string{datasets.AvalonNLU, datasets.AvalonLogs} {
		dirs[source] = exported(t, gamesOf(t, p, source), nil)
	}
	for _, s := range Studies() {
		t.Run(s.Name, func(t *testing.T) {
			source := datasets.AvalonNLU
			if s.Name == "learned" {
				source = datasets.AvalonLogs
			}
			p := p
			p.Corpora, p.Constraints = []string{source}, dirs[source]
			if slices.Contains(p.unused(s.reads), "Constraints (--constraints)") {
				return
			}
			if s.reads&readsSplit != 0 {
				p.Split = analysis.NoSplit
			}
			report := runStudy(t, s.Name, p)
			stored := func(note string) bool { return strings.Contains(note, "stored scores") }
			whose := func(note string) bool { return strings.Contains(note, "only the constraints that were supplied") }
			if notes := slices.Concat(report.Tables[0].Notes, report.Tables[0].Asides); slices.ContainsFunc(notes, whose) == slices.ContainsFunc(notes, stored) {
				t.Errorf("the notes of %s are %q", report.Tables[0].Name, notes)
			}
		})
	}
}

func TestNoSplitGivesOneGroupOfAllGames(t *testing.T) {
	p := firstGames(44)
	p.Corpora, p.Views = []string{datasets.Mafia}, []string{analysis.Objective}
	sizes, splits := map[int]bool{}, map[string]bool{}
	for _, g := range gamesOf(t, p, datasets.Mafia) {
		sizes[len(g.Truth)], splits[analysis.Split(g)] = true, true
	}
	if len(sizes) < 2 || len(splits) < 2 {
		t.Fatalf("the games have the sizes %v and the splits %v, which tests nothing", sizes, splits)
	}
	p.Split = analysis.NoSplit
	for name, tab := range map[string]string{"tables": "means", "significance": "table-5", "perspectives": "figure-3-means",
		"quest-trend": "figure-2-points", "grid": "grid", "assertion-weight": "assertion-weight", "lambda": "lambda"} {
		report := runStudy(t, name, p)
		if games := studytest.LookUp(t, report.Table(tab), "games", analysis.All); games != 44 {
			t.Errorf("%s has a first line of %v games", tab, games)
		}
		for _, tab := range report.Tables {
			if csv := csvOf(t, tab); strings.Contains(csv, ",truth,") || strings.Contains(csv, ",lie,") {
				t.Errorf("%s is split:\n%s", tab.Name, csv)
			}
		}
		for _, row := range report.Rows {
			if group := row.Group(); group.Split != analysis.All || group.Players != 0 {
				t.Fatalf("a row of %s is in the group %v", name, group)
			}
		}
	}
}
