package paper

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
)

// A claim says that some variant of a block is ahead of the language model alone.
type claim struct {
	text, question string
	variant        func(block study.Lines) analysis.Variant
}

var claims = []claim{
	{"The best setting beats the model alone", "Does the best setting beat the model alone?", bestSetting},
	{"The solver's advice helps the model", "Does the solver's advice help the model?",
		func(block study.Lines) analysis.Variant { return variantOf(block, study.Advised) }},
	{"learned beats the model alone (not the paper's claim)", "Does learned, which is not the paper's, beat the model alone?",
		func(study.Lines) analysis.Variant { return study.Learned }},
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
	t := study.Table{Name: "audit-model", Title: "The claims about language models, tried on a later model",
		Notes: []string{"The gain is the method's marginal accuracy less that of the model alone, in the truthful games, paired by game, with a 95% bootstrap interval. " +
			"A gain or a loss is clear if its interval leaves out 0. The published model is not rerun. It is an earlier one, so a claim that no longer holds is no fault in CSP4SDG's results."},
		Groups: []study.Column{study.Named("claim", func(l study.Line) any { return l.Tag.(claim).text })},
		Columns: []study.Column{study.Corpus, study.View, study.Games, study.Method,
			study.Headed(table.Column{Name: "published", Decimals: 2}, asPublished),
			study.Difference(table.Column{Name: "computed"}),
			study.Named("holds", func(l study.Line) any { return l.Paired(l.Metric).Difference.Low > 0 }),
			study.Change(analysis.MAP, ""), study.Change(analysis.LogLoss, "")},
	}.Of(lines.ForEach(analysis.Marginal))
	var counts []string
	for _, l := range lines {
		counts = study.Include(counts, fmt.Sprintf("%d of %s", len(l.Rows), label.Corpus(l.Corpus)))
	}
	t.Notes = append(t.Notes, "Games: "+narrate.List(counts)+".")
	t.Printed = answersFirst(lines, asPublished)
	r.AddTable(t, lines)
	// It is the paper's main claim, so it follows the summary.
	if last := len(r.Tables) - 1; r.Tables[last] == t {
		r.Tables = slices.Insert(r.Tables[:last], 1, t)
	}
	return nil
}

// answersFirst heads each claim's lines with its answer, and gives each line's verdict before its numbers.
func answersFirst(lines study.Lines, published func(study.Line) any) *table.Printed {
	p := &table.Printed{Columns: []table.Column{{Label: "view and method"}, {Label: "verdict"}, {Label: "gain here"}, {Label: "published gain", Decimals: 2}}}
	for _, own := range study.Partition(lines, func(l study.Line) string { return l.Tag.(claim).text }) {
		var section table.Section
		var tally audit.Tally
		for _, l := range own {
			gain := l.Paired(analysis.Marginal).Difference
			tally.Add(gain)
			name := fmt.Sprintf("%s, %s, %s", label.Corpus(l.Corpus), label.ShortView(l.View), label.Method(l.Method))
			section.Add(name, verdictOn(gain), study.Interval(gain), published(l))
		}
		section.Heading = fmt.Sprintf("%s %s: of %s, it clearly gains in %d and clearly loses in %d.",
			own[0].Tag.(claim).question, tally.Answer(), narrate.Count(tally.Of, "view"), tally.Above, tally.Below)
		p.Sections = append(p.Sections, section)
	}
	return p
}

func verdictOn(gain stats.Estimate) string {
	switch {
	case gain.Low > 0:
		return "gains"
	case gain.High < 0:
		return "loses"
	}
	return "unclear"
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
