package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/internal/label"
)

// A Line is one variant's scores in one view of a group of games, with a row for each game.
type Line struct {
	analysis.Group
	View string
	analysis.Variant
	Rows []analysis.Row
	// Block holds the lines of all variants in the same group and view. They are of the same games.
	Block Lines
	// Baseline, if not nil, is what the line is set against, on the same games.
	Baseline *Line
	// Metric is what the columns of paired tests are of.
	Metric analysis.Metric
	// Tag holds what else tells a study's lines apart.
	Tag any

	paired map[analysis.Metric]stats.Comparison // with Baseline, so far; many columns ask for the same one
}

// Lines are the lines of a table, in order.
type Lines []Line

// ByCorpus groups rows by their corpus alone.
func ByCorpus(r analysis.Row) analysis.Group {
	return analysis.Group{Corpus: r.Corpus, Split: analysis.All}
}

// BySplit groups rows by corpus and split.
func BySplit(r analysis.Row) analysis.Group { return analysis.Group{Corpus: r.Corpus, Split: r.Split} }

// Grouping returns [BySplit] if one split is asked for, which tables must then name, and else [ByCorpus].
func (p Params) Grouping() func(analysis.Row) analysis.Group {
	if p.Split == analysis.Truth || p.Split == analysis.Lie {
		return BySplit
	}
	return ByCorpus
}

// Blocks returns the lines of each group and view. Corpora and variants keep the order of the rows.
func Blocks(rows []analysis.Row, group func(analysis.Row) analysis.Group) []Lines {
	type key struct {
		analysis.Group
		view string
	}
	keys, byKey := analysis.GroupBy(rows, func(r analysis.Row) key { return key{group(r), r.View} })
	corpora, _ := analysis.GroupBy(keys, func(k key) string { return k.Corpus })
	slices.SortFunc(keys, func(a, b key) int {
		return cmp.Or(slices.Index(corpora, a.Corpus)-slices.Index(corpora, b.Corpus), a.Compare(b.Group), analysis.CompareViews(a.view, b.view))
	})
	var blocks []Lines
	for _, k := range keys {
		variants, byVariant := analysis.GroupBy(byKey[k], func(r analysis.Row) analysis.Variant { return r.Variant })
		block := make(Lines, len(variants))
		for i, v := range variants {
			block[i] = Line{Group: k.Group, View: k.view, Variant: v, Rows: byVariant[v], Block: block}
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// LinesOf returns the lines of all [Blocks], one after another.
func LinesOf(rows []analysis.Row, group func(analysis.Row) analysis.Group) Lines {
	return slices.Concat(Blocks(rows, group)...)
}

// Partition sorts items into parts by key, in the order in which the keys first appear.
func Partition[S ~[]E, E any, K comparable](items S, key func(E) K) []S {
	keys, byKey := analysis.GroupBy(items, key)
	var parts []S
	for _, k := range keys {
		parts = append(parts, byKey[k])
	}
	return parts
}

// Title names the line's corpus, split and view.
func (l Line) Title() string { return l.CorpusAndSplit() + ", " + label.View(l.View) }

// CorpusAndSplit names the line's corpus, with its split if it has one.
func (l Line) CorpusAndSplit() string {
	if l.Split == analysis.All {
		return label.Corpus(l.Corpus)
	}
	return fmt.Sprintf("%s (%s)", label.Corpus(l.Corpus), label.Split(l.Split))
}

// Mean returns the mean over games.
func (l Line) Mean(m analysis.Metric) float64 { return stat.Mean(m.Values(l.Rows), nil) }

// Estimate returns the mean over games, with its interval.
func (l Line) Estimate(m analysis.Metric) stats.Estimate { return stats.Mean(m.Values(l.Rows)) }

// Find returns the first line of a variant.
func (lines Lines) Find(v analysis.Variant) (Line, bool) {
	i := slices.IndexFunc(lines, func(l Line) bool { return l.Variant == v })
	if i < 0 {
		return Line{}, false
	}
	return lines[i], true
}

// Against returns a block in which every other line is set against that of one variant, if it has one.
func (lines Lines) Against(v analysis.Variant) Lines {
	block := slices.Clone(lines)
	baseline, found := block.Find(v)
	for i, l := range block {
		if found && l.Variant != v {
			block[i] = l.Against(baseline)
		}
	}
	return block
}

// Pair returns the line of x in a block, set against that of y. It returns none if either has no scores there.
func (lines Lines) Pair(x, y analysis.Variant) Lines {
	return Where(lines.Against(y), func(l Line) bool { return l.Variant == x && l.Baseline != nil })
}

// Pairs returns [Lines.Pair] of each block.
func Pairs(blocks []Lines, x, y analysis.Variant) Lines {
	var pairs Lines
	for _, block := range blocks {
		pairs = append(pairs, block.Pair(x, y)...)
	}
	return pairs
}

// ForEach returns each line once for each metric.
func (lines Lines) ForEach(metrics ...analysis.Metric) Lines {
	var all Lines
	for _, l := range lines {
		for _, m := range metrics {
			l.Metric = m
			all = append(all, l)
		}
	}
	return all
}

// Against returns the line set against a baseline, which may have more games.
func (l Line) Against(baseline Line) Line {
	if !slices.EqualFunc(l.Rows, baseline.Rows, func(a, b analysis.Row) bool { return a.Game == b.Game }) {
		_, byGame := analysis.GroupBy(baseline.Rows, func(r analysis.Row) string { return r.Game })
		baseline.Rows = nil
		for _, row := range l.Rows {
			baseline.Rows = append(baseline.Rows, byGame[row.Game]...)
		}
	}
	l.Baseline = &baseline
	l.paired = map[analysis.Metric]stats.Comparison{}
	return l
}

// Paired compares the line with its baseline, game by game. All is NaN if their games cannot be paired.
func (l Line) Paired(m analysis.Metric) stats.Comparison {
	if c, ok := l.paired[m]; ok {
		return c
	}
	c, err := stats.Compare(m.Values(l.Rows), m.Values(l.Baseline.Rows))
	if err != nil {
		none := stats.Test{P: math.NaN(), Effect: math.NaN()}
		c = stats.Comparison{Difference: stats.Mean(nil), T: none, Wilcoxon: none}
	}
	l.paired[m] = c
	return c
}

// BySize returns a line for each number of players, if the games are of more than one.
func (l Line) BySize() Lines {
	sizes, bySize := analysis.GroupBy(l.Rows, func(r analysis.Row) int { return r.Players })
	if len(sizes) == 1 {
		return nil
	}
	var parts Lines
	for _, size := range slices.Sorted(slices.Values(sizes)) {
		part := l
		part.Players = size
		part.Rows = bySize[size]
		if l.Baseline != nil {
			part = part.Against(*l.Baseline)
		}
		parts = append(parts, part)
	}
	return parts
}

// Tag returns the lines with a tag.
func (lines Lines) Tag(tag any) Lines {
	tagged := slices.Clone(lines)
	for i := range tagged {
		tagged[i].Tag = tag
	}
	return tagged
}

// Merged returns a line with the rows of all the lines, and no name.
func (lines Lines) Merged() Line {
	var merged Line
	for _, l := range lines {
		merged.Rows = append(merged.Rows, l.Rows...)
	}
	return merged
}
