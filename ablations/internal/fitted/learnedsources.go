package fitted

import (
	"context"
	"fmt"
	"strings"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// Sources scores the learned likelihood as it was refitted without each source of evidence.
func Sources(ctx context.Context, r study.Run) (err error) {
	methods := []analysis.Method{analysis.Paper(solver.Strict), learned.Default().Method()}
	for _, without := range [][]string{{"vote"}, {"proposal"}, {"vote", "proposal"}, {"quest"}} {
		refitted, ok := learned.Ablated(without...)
		if !ok {
			return fmt.Errorf("there is no stored fit without %v", without)
		}
		methods = append(methods, explained{refitted.Named("without " + strings.Join(without, "s, ") + "s").Method()})
	}
	if r.Rows, err = r.Score(ctx, []string{datasets.AvalonLogs}, methods...); err != nil {
		return err
	}
	t := study.Table{Name: "learned-sources", Title: "The learned likelihood, refitted without each source of evidence",
		Notes: []string{study.IntervalNote + " Changes are paired by game. Gain kept is the share of learned's gain on Strict. " +
			"Each variant was refitted to the same games, with no event of its source and no cue made of one. " +
			"All keep the hard constraints, so a fail card still proves an evil member."},
		Groups: []study.Column{study.Corpus, study.View, study.Games}, Columns: []study.Column{study.Setting}}
	for _, m := range judged {
		t.Columns = append(t.Columns, study.MeanBeside(m, study.Change(m, "from learned"), gainKept(m))...)
	}
	f := &figures.Figure{Name: t.Name, Title: t.Title, Columns: len(judged), Notes: []string{study.IntervalNote}}
	var lines study.Lines
	for _, block := range study.Blocks(r.Rows, study.ByCorpus) {
		lines = append(lines, block.Against(study.Learned)...)
		for _, m := range judged {
			f.Panels = append(f.Panels, study.MeanPanel(block[0].Title(), m, block, func(l study.Line) (string, string) { return l.Label(), l.Label() }))
		}
	}
	t.AddTo(r, lines)
	r.AddFigure(f, lines)
	return nil
}

func gainKept(m analysis.Metric) study.Column {
	return study.Headed(table.Column{Name: string(m) + "_share", Label: "gain kept", Decimals: 2}, func(l study.Line) any {
		strict := l.Block[0].Mean(m)
		whole, scored := l.Block.Find(study.Learned)
		if !scored || l.Variant == study.Strict || whole.Mean(m) == strict {
			return nil
		}
		return (l.Mean(m) - strict) / (whole.Mean(m) - strict)
	})
}
