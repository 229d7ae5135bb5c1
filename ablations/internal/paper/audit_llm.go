package paper

import (
	"cmp"
	"context"
	"slices"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
)

// A claim says that some variant of a block is ahead of the language model alone.
type claim struct {
	text    string
	variant func(block study.Lines) analysis.Variant
}

var claims = []claim{
	{"The best setting beats the model alone", bestSetting},
	{"The solver's advice helps the model", func(block study.Lines) analysis.Variant { return variantOf(block, study.Advised) }},
	{"learned beats the model alone (not the paper's claim)", func(study.Lines) analysis.Variant { return study.Learned }},
}

// tryClaims tries the paper's two claims about language models on the large model's recorded answers, in the
// truthful games. It adds no table if those answers cover none of the games.
func tryClaims(ctx context.Context, r study.Run, games map[string][]*datasets.Game) error {
	cited, err := audit.Published(2)
	if err != nil {
		return err
	}
	if r.Unasked, err = study.LargeModel(); err != nil {
		return err
	}
	r.Views = []string{analysis.All}
	r.SampleQuest = false
	methods := []analysis.Method{analysis.Paper(), r.Likelihood().Method()}
	var blocks []study.Lines
	for _, corpus := range study.DialogueCorpora {
		truthful := study.Where(games[corpus], func(g *datasets.Game) bool { return analysis.Split(g) == analysis.Truth })
		if len(truthful) == 0 {
			continue
		}
		rows, err := r.ScoreGames(ctx, truthful, methods...)
		if err != nil {
			return err
		}
		blocks = append(blocks, study.Blocks(rows, study.BySplit)...)
	}
	var lines study.Lines
	for _, c := range claims {
		for _, block := range blocks {
			lines = append(lines, c.in(block).Tag(c)...)
		}
	}

	citedBlocks := study.Blocks(cited, study.BySplit)
	asPublished := func(l study.Line) any {
		for _, block := range citedBlocks {
			if pair := l.Tag.(claim).in(block); len(pair) > 0 && pair[0].Title() == l.Title() {
				return pair[0].Mean(analysis.Marginal) - pair[0].Baseline.Mean(analysis.Marginal)
			}
		}
		return nil
	}
	study.Table{Name: "audit-model", Title: "The claims about language models, tried on a later model",
		Notes: []string{"The method's marginal accuracy less that of the model alone, in the truthful games, paired by game, with a 95% bootstrap interval. " +
			"holds: the interval is above 0. The published model is an earlier one, so a claim that no longer holds is no fault in CSP4SDG's results."},
		Groups: []study.Column{study.Named("claim", func(l study.Line) any { return l.Tag.(claim).text })},
		Columns: []study.Column{study.Corpus, study.View, study.Games, study.Method,
			study.Headed(table.Column{Name: "published", Decimals: 2}, asPublished),
			study.Difference(table.Column{Name: "computed"}),
			study.Named("holds", func(l study.Line) any { return l.Paired(l.Metric).Difference.Low > 0 })},
	}.AddTo(r, lines.ForEach(analysis.Marginal))
	return nil
}

// in returns the line that the claim is about, if the block has both it and the model alone.
func (c claim) in(block study.Lines) study.Lines {
	return block.Pair(c.variant(block), variantOf(block, study.Alone))
}

// variantOf returns the block's first variant of a method, whichever backbone it has.
func variantOf(block study.Lines, method string) analysis.Variant {
	for _, l := range block {
		if l.Method == method {
			return l.Variant
		}
	}
	return analysis.Variant{}
}

// bestSetting returns that one of the paper's settings which has the highest marginal accuracy in the block.
func bestSetting(block study.Lines) analysis.Variant {
	settings := study.Where(block, func(l study.Line) bool { return methods.IsSetting(l.Method) })
	return slices.MaxFunc(settings, func(a, b study.Line) int { return cmp.Compare(a.Mean(analysis.Marginal), b.Mean(analysis.Marginal)) }).Variant
}
