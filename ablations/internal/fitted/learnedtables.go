package fitted

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/paper"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
)

// Tables reruns the paper's results with learned. They stand apart from the paper's own,
// which are of all AvalonLogs games and not only of the test games.
func Tables(ctx context.Context, r study.Run) error {
	// So learned comes last, and each part gets a method of its own, whose note is of that part's games.
	r.Settings = study.Where(r.Settings, func(name string) bool { return name != methods.Learned })
	if err := paper.Tables(ctx, r.WithLearned()); err != nil {
		return err
	}
	tables := r.Tables
	r.Tables = nil
	addViewGains(r, r.Rows)
	addPaperGains(r, r.Rows)
	own := len(r.Tables)
	r.Tables = append(r.Tables, tables...)
	r.Rows = nil // They would only repeat those of the paper's tables.
	if len(r.Corpora) == 0 {
		for _, figure := range []study.Func{paper.QuestTrend, paper.Perspectives} {
			if err := figure(ctx, r.WithLearned()); err != nil {
				return err
			}
		}
	}
	for _, t := range r.Tables[own:] {
		t.Name = "learned-" + t.Name
		t.Title += ", with the learned likelihood"
		for i, aside := range t.Asides {
			t.Asides[i] = strings.ReplaceAll(aside, `"means"`, `"learned-means"`)
		}
	}
	for i, name := range r.Unmade {
		r.Unmade[i] = "learned-" + name
	}
	for _, f := range r.Figures {
		f.Name = "learned-" + f.Name
	}
	return nil
}

// addPaperGains sets learned against the paper's method, in each view where that is not always right.
func addPaperGains(r study.Run, rows []analysis.Row) {
	lines := study.Pairs(study.Blocks(rows, study.ByCorpus), study.Learned, study.HypIG)
	lines = study.Where(lines, func(l study.Line) bool { return l.Baseline.Mean(analysis.Marginal) < 1 })
	if len(lines) == 0 {
		return
	}
	study.Table{Name: "learned-gains", Title: "The learned likelihood against +HypIG, in each view",
		Notes:  []string{"Changes from +HypIG, paired by game, with 95% bootstrap intervals over games. A view that is always right is left out."},
		Groups: []study.Column{study.Corpus}, Columns: study.Changes(study.View, study.Games),
	}.AddTo(r, lines)
}

// addViewGains sets learned against the first method in each view.
func addViewGains(r study.Run, rows []analysis.Row) {
	lines := study.Pairs(study.Blocks(rows, study.ByCorpus), study.Learned, rows[0].Variant)
	for i, l := range lines {
		if sizes := l.BySize(); len(sizes) > 0 && l.Rows[0].Group().Players > 0 {
			lines[i].Tag = slices.MaxFunc(sizes, func(a, b study.Line) int { return cmp.Compare(lossChange(a).Value, lossChange(b).Value) })
		}
	}
	// The tag is the size of game at which learned gains least.
	least := func(name, heading string, cell func(study.Line) any) study.Column {
		return study.Headed(table.Column{Name: name, Label: heading, Group: "Least gain in log-loss"}, func(l study.Line) any {
			if l.Tag == nil {
				return nil
			}
			return cell(l.Tag.(study.Line))
		})
	}
	study.Table{Name: "learned-views", Title: "What the learned likelihood changes in each view",
		Notes:  []string{fmt.Sprintf("Changes from %s, paired by game, with 95%% bootstrap intervals over games.", rows[0].Label())},
		Groups: []study.Column{study.Corpus},
		Columns: append(study.Changes(study.View, study.Games),
			least("worst_players", "players", func(l study.Line) any { return l.Size() }),
			least("worst_games", "games", func(l study.Line) any { return len(l.Rows) }),
			least("worst_change", "change", func(l study.Line) any { return study.Interval(lossChange(l)) })),
	}.AddTo(r, lines)
}

func lossChange(l study.Line) stats.Estimate { return l.Paired(analysis.LogLoss).Difference }
