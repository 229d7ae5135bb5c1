package ablations

import (
	"cmp"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
)

// headline holds the metrics that every table gives.
var headline = []analysis.Metric{analysis.Marginal, analysis.MAP, analysis.LogLoss}

const intervalNote = "Means over games, with 95% bootstrap intervals over games."

// A block is the games of one corpus and split in one view, as each variant scored them.
type block struct {
	blockKey
	variants []analysis.Variant
	rows     map[analysis.Variant][]analysis.Row // the same games, in the same order, for each
}

type blockKey struct{ corpus, split, view string }

// blocks groups rows by game. Games of all sizes are pooled, and so are the splits unless bySplit.
func blocks(rows []analysis.Row, bySplit bool) []block {
	keys, groups := analysis.GroupBy(rows, func(r analysis.Row) blockKey {
		if bySplit {
			return blockKey{r.Corpus, r.Split, r.View}
		}
		return blockKey{r.Corpus, analysis.All, r.View}
	})
	firstOf := func(corpus string) int {
		return slices.IndexFunc(keys, func(k blockKey) bool { return k.corpus == corpus })
	}
	sorted := slices.SortedFunc(slices.Values(keys), func(a, b blockKey) int {
		return cmp.Or(cmp.Compare(firstOf(a.corpus), firstOf(b.corpus)), -cmp.Compare(a.split, b.split), analysis.CompareViews(a.view, b.view))
	})
	all := make([]block, len(sorted))
	for i, k := range sorted {
		all[i].blockKey = k
		all[i].variants, all[i].rows = analysis.GroupBy(groups[k], func(r analysis.Row) analysis.Variant { return r.Variant })
	}
	return all
}

// bySplit reports whether p asks for one split, which tables must then name.
func (p Params) bySplit() bool { return p.Split == analysis.Truth || p.Split == analysis.Lie }

func (k blockKey) title() string {
	if k.split == analysis.All {
		return fmt.Sprintf("%s, %s", k.corpus, k.view)
	}
	return fmt.Sprintf("%s (%s), %s", k.corpus, k.split, k.view)
}

func (b block) games() int { return len(b.rows[b.variants[0]]) }

// cells returns the cells that start each of the block's lines in a [blockTable], and then more.
func (b block) cells(more ...any) []any {
	return append([]any{b.corpus, b.split, b.view, b.games()}, more...)
}

func (b block) mean(v analysis.Variant, m analysis.Metric) stats.Estimate {
	return stats.Mean(m.Values(b.rows[v]))
}

// means returns a cell for each headline metric.
func (b block) means(v analysis.Variant) []any {
	var cells []any
	for _, m := range headline {
		cells = append(cells, interval(b.mean(v, m)))
	}
	return cells
}

func (b block) compare(x, y analysis.Variant, m analysis.Metric) (stats.Comparison, error) {
	return stats.Compare(m.Values(b.rows[x]), m.Values(b.rows[y]))
}

func interval(e stats.Estimate) table.Cell { return table.Interval(e.Value, e.Low, e.High) }

// blockTable returns a table whose lines are grouped by block.
func blockTable(name, title string, simulated bool, columns ...string) *table.Table {
	t := table.New(name, title, append([]string{"corpus", "split", "view", "games"}, columns...)...)
	t.GroupBy, t.Simulated = 4, simulated
	return t
}

// addMetrics adds a column for each headline metric, with its best cells in bold.
func addMetrics(t *table.Table) {
	for _, m := range headline {
		t.Columns = append(t.Columns, table.Column{Name: string(m), Label: m.Label(), Best: best(m)})
	}
	t.Notes = append(t.Notes, intervalNote)
}

func best(m analysis.Metric) table.Best {
	if m == analysis.Marginal || m == analysis.MAP {
		return table.Highest
	}
	return table.Lowest
}

// sizes returns the numbers of players in the block's games, if they are wanted and differ.
func (b block) sizes(wanted bool) []int {
	sizes, _ := analysis.GroupBy(b.rows[b.variants[0]], func(r analysis.Row) int { return r.Players })
	if slices.Sort(sizes); !wanted || len(sizes) == 1 {
		return nil
	}
	return sizes
}

// ofSize returns the block's games of that many players, or all of them for 0.
func (b block) ofSize(players int) block {
	part := block{b.blockKey, b.variants, map[analysis.Variant][]analysis.Row{}}
	for v, rows := range b.rows {
		part.rows[v] = analysis.Where(rows, func(r analysis.Row) bool { return players == 0 || r.Players == players })
	}
	return part
}
