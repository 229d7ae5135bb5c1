package paper

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
)

// Tables gives Tables 2, 3, 6, 7 and 8, and every mean with its SD and interval.
func Tables(ctx context.Context, r study.Run) error {
	methods, err := r.AllMethods(study.PaperMethods()...)
	if err != nil {
		return err
	}
	r.Views = study.Or(r.Views, analysis.All)
	if r.Rows, err = r.Score(ctx, corpus.Names(), methods...); err != nil {
		return err
	}
	lines := study.LinesOf(r.Rows, analysis.Row.Group)
	slices.SortStableFunc(lines, func(a, b study.Line) int { return a.Compare(b.Group) })
	var cited study.Lines
	if r.Unasked != nil {
		rows, err := audit.Published("2", "3")
		if err != nil {
			return err
		}
		cited = study.LinesOf(rows, analysis.Row.Group)
	}

	truthful := study.Where(lines, func(l study.Line) bool { return l.Split != analysis.Lie && l.Players == 0 })
	lying := study.Where(lines, func(l study.Line) bool { return l.Split == analysis.Lie })
	sized := study.Where(lines, func(l study.Line) bool { return l.Players > 0 })
	sixAndNine := study.Where(sized, func(l study.Line) bool {
		return l.Corpus == sized[0].Corpus && (l.Players == 6 || l.Players == 9) && slices.Contains(table3Views, l.View)
	})
	games := "AvalonLogs"
	if slices.ContainsFunc(sized, func(l study.Line) bool { return !strings.HasSuffix(l.Corpus, datasets.AvalonLogs) }) {
		games = "Games"
	}
	byCorpusAndView.add(r, "table-2", "Table 2. Dialogue corpora, truthful good players", truthful, cited)
	bySizeAndView.add(r, "table-3", "Table 3. "+games+" at six and nine players", sixAndNine, cited)
	byCorpusAndView.add(r, "table-6", "Table 6. Dialogue corpora, truthful good players (T)", truthful, nil)
	byCorpusAndView.add(r, "table-7", "Table 7. Dialogue corpora, lying good players (L)", lying, nil)
	byView.add(r, "table-8", "Table 8. "+games+" by number of players", sized, nil)
	everyMean().AddTo(r, lines)
	return nil
}

// table3Views holds the views that the paper's Table 3 has room for.
var table3Views = []string{analysis.Objective, "merlin", "percival", "servant", "morgana", "minion"}

// A layout is the shape of some of the paper's tables. Each has a row for each variant.
type layout struct {
	note string
	head func(l study.Line, games int) table.Column
	cell func(study.Line) any
	// sizesDown repeats the rows for each number of players.
	sizesDown bool
}

var (
	byCorpusAndView = layout{
		note: "Marginal / MAP accuracy, as means over games.",
		head: func(l study.Line, games int) table.Column {
			return table.Column{Name: l.Corpus + "_" + l.View, Label: l.View, Decimals: 2, Best: table.Highest, Group: fmt.Sprintf("%s (n = %d)", l.Corpus, games)}
		},
		cell: study.Accuracies,
	}
	bySizeAndView = layout{
		note: "Marginal accuracy, as means over games.",
		head: func(l study.Line, games int) table.Column {
			return table.Column{Name: fmt.Sprintf("players_%d_%s", l.Players, l.View), Label: l.View, Best: table.Highest,
				Group: fmt.Sprintf("%s, %d players (n = %d)", l.Corpus, l.Players, games)}
		},
		cell: marginal,
	}
	byView = layout{
		note: "Marginal accuracy, as means over the games that have the role.",
		head: func(l study.Line, _ int) table.Column {
			return table.Column{Name: l.View, Decimals: 4, Best: table.Highest}
		},
		cell:      marginal,
		sizesDown: true,
	}
)

func marginal(l study.Line) any { return l.Mean(analysis.Marginal) }

const published = "(published)"

// add adds a table of the measured lines. It ends with those cited lines that it has a column for.
func (y layout) add(r study.Run, name, title string, measured, cited study.Lines) {
	lines := slices.Clone(measured)
	for _, l := range cited {
		if slices.ContainsFunc(measured, func(m study.Line) bool { return m.Group == l.Group && m.View == l.View }) {
			l.Params = published
			lines = append(lines, l)
		}
	}
	games := map[analysis.Group]int{}
	for _, l := range measured {
		games[l.Group] = max(games[l.Group], len(l.Rows))
	}
	rows, columns := study.Spread(lines, y.row, func(l study.Line) table.Column { return y.head(l, games[l.Group]) }, y.cell)

	spec := study.Table{Name: name, Title: title, Notes: []string{y.note}, Columns: append([]study.Column{study.Setting}, columns...)}
	if y.sizesDown {
		spec.Groups = []study.Column{study.Corpus,
			study.Named("players", func(l study.Line) any { return l.Players }),
			study.Named("games", func(l study.Line) any { return games[l.Group] })}
	}
	if _, ok := rows.Find(study.Random); ok {
		spec.Notes = append(spec.Notes, "random is the view's prior.")
	}
	if slices.ContainsFunc(r.Rows, func(row analysis.Row) bool { return row.Failed > 0 }) {
		spec.Columns = append(spec.Columns, y.failed(measured))
		spec.Notes = append(spec.Notes, "failed: the share of replies that stayed invalid, and were scored as the view's prior.")
	}
	t := spec.Of(rows)
	t.Asides = []string{`The table "means" has each mean's SD and interval.`}
	t.Quoted = len(study.Where(rows, func(l study.Line) bool { return l.Params == published }))
	if t.Quoted > 0 {
		t.Notes = append(t.Notes, "published: the figures that CSP4SDG's authors give for their language model, with their own prompts, games and splits. They were not rerun.")
	}
	r.AddTable(t, measured)
}

// row names the row that a line belongs to.
func (y layout) row(l study.Line) string {
	if y.sizesDown {
		return fmt.Sprint(l.Group, l.Variant)
	}
	return l.String()
}

func (y layout) failed(measured study.Lines) study.Column {
	return study.Named(string(analysis.Failed), func(row study.Line) any {
		return study.Where(measured, func(l study.Line) bool { return y.row(l) == y.row(row) }).Merged().Mean(analysis.Failed)
	})
}

func everyMean() study.Table {
	t := study.Table{Name: "means", Title: "Accuracy and log-loss by corpus, view and setting", Notes: []string{study.IntervalNote + " SDs are over games too."},
		Groups: []study.Column{study.Corpus, study.Split, study.Players, study.View, study.Games}, Columns: []study.Column{study.Setting}}
	for _, m := range study.Headline {
		name := strings.TrimSuffix(string(m), "_accuracy") + "_sd" // as "csp4sdg eval" has it
		sd := study.Headed(table.Column{Name: name, Label: "SD"}, func(l study.Line) any { return stat.StdDev(m.Values(l.Rows), nil) })
		t.Columns = append(t.Columns, study.MeanBeside(m, sd)...)
	}
	return t
}
