package paper

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/ablations/internal/printed"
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

	truthful := study.Where(lines, func(l study.Line) bool { return l.Split == analysis.Truth })
	together := study.Where(lines, func(l study.Line) bool { return l.Split == analysis.All && l.Players == 0 })
	lying := study.Where(lines, func(l study.Line) bool { return l.Split == analysis.Lie })
	sized := study.Where(lines, func(l study.Line) bool { return l.Players > 0 })
	sixAndNine := study.Where(sized, func(l study.Line) bool {
		return l.Corpus == sized[0].Corpus && (l.Players == 6 || l.Players == 9) && slices.Contains(table3Views, l.View)
	})
	games := "AvalonLogs"
	if slices.ContainsFunc(sized, func(l study.Line) bool { return !strings.HasSuffix(l.Corpus, datasets.AvalonLogs) }) {
		games = "Games"
	}
	err = errors.Join(
		byCorpusAndView.add(r, 2, "Dialogue corpora, truthful good players", truthful),
		byCorpusAndView.add(r, 2, "Dialogue corpora, truthful and lying good players together (T+L)", together),
		bySizeAndView.add(r, 3, games+" at six and nine players", sixAndNine),
		byCorpusAndView.add(r, 6, "Dialogue corpora, truthful good players (T)", truthful),
		byCorpusAndView.add(r, 7, "Dialogue corpora, lying good players (L)", lying),
		byView.add(r, 8, games+" by number of players", sized))
	everyMean().AddTo(r, lines)
	return err
}

// table3Views holds the views that the paper's Table 3 has room for.
var table3Views = []string{analysis.Objective, "merlin", "percival", "servant", "morgana", "minion"}

// A layout is the shape that some of the paper's tables have in CSV and JSON. Each has a row for each variant.
type layout struct {
	column func(study.Line) table.Column
	cell   func(study.Line) any
	// sizesDown repeats the rows for each number of players.
	sizesDown bool
}

var (
	byCorpusAndView = layout{
		column: func(l study.Line) table.Column { return table.Column{Name: l.Corpus + "_" + l.View, Group: l.Corpus} },
		cell:   study.Accuracies,
	}
	bySizeAndView = layout{
		column: func(l study.Line) table.Column {
			return table.Column{Name: fmt.Sprintf("players_%d_%s", l.Players, l.View), Group: l.Size()}
		},
		cell: marginal,
	}
	byView = layout{
		column:    func(l study.Line) table.Column { return table.Column{Name: l.View} },
		cell:      marginal,
		sizesDown: true,
	}
)

func marginal(l study.Line) any { return l.Mean(analysis.Marginal) }

// add adds the paper's table of that number, if there are lines for it.
func (y layout) add(r study.Run, number int, title string, lines study.Lines) error {
	name := fmt.Sprint("table-", number)
	if len(lines) == 0 {
		r.Unmade = append(r.Unmade, name)
		return nil
	}
	var cited study.Lines
	var err error
	if number <= 3 && r.Unasked != nil {
		if cited, err = printed.Cited(number, lines); err != nil {
			return err
		}
	}
	t := y.table(r, lines, cited)
	t.Name = name
	t.Title = fmt.Sprintf("Table %d. %s", number, title)
	t.Asides = []string{`The table "means" has every setting and view, with SDs and intervals.`}
	switch number {
	case 3:
		err = printed.SixAndNine(t, printed.InLogTables(lines, r.Params))
	case 8:
		err = printed.BySize(t, printed.InLogTables(lines, r.Params))
	default:
		err = printed.Dialogue(t, number, lines)
	}
	r.AddTable(t, lines)
	return err
}

// table returns a table of the measured lines. It ends with those cited lines that it has a column for.
func (y layout) table(r study.Run, measured, cited study.Lines) *table.Table {
	lines := slices.Clone(measured)
	for _, l := range cited {
		if slices.ContainsFunc(measured, func(m study.Line) bool { return m.Group == l.Group && m.View == l.View }) {
			l.Params = "(published)"
			lines = append(lines, l)
		}
	}
	rows, columns := study.Spread(lines, y.row, y.column, y.cell)
	spec := study.Table{Columns: append([]study.Column{study.Setting}, columns...)}
	if y.sizesDown {
		games := map[analysis.Group]int{}
		for _, l := range measured {
			games[l.Group] = max(games[l.Group], len(l.Rows))
		}
		spec.Groups = []study.Column{study.Corpus,
			study.Named("players", func(l study.Line) any { return l.Players }),
			study.Named("games", func(l study.Line) any { return games[l.Group] })}
	}
	if slices.ContainsFunc(r.Rows, func(row analysis.Row) bool { return row.Failed > 0 }) {
		spec.Columns = append(spec.Columns, y.failed(measured))
	}
	return spec.Of(rows)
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
