package ablations

import (
	"cmp"
	"context"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// auditModel tries the paper's two claims about language models on the large model's recorded answers, in the
// truthful games. It returns no table if those answers cover none of the games.
func auditModel(ctx context.Context, p Params, games map[string][]*datasets.Game) ([]*table.Table, error) {
	recorded, err := p.recordedMethods(llm.LargeModel)
	if err != nil {
		return nil, err
	}
	var rows []analysis.Row
	for _, corpus := range dialogueCorpora {
		truthful := slices.DeleteFunc(slices.Clone(games[corpus]), func(g *datasets.Game) bool { return analysis.Split(g) != analysis.Truth })
		more, err := rowsBeside(ctx, truthful, analysis.Options{}, []analysis.Method{analysis.Paper(), p.learnedModel().Method()}, recorded)
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	if rows = whereScored(whereScored(rows, largeAlone), largeAdvised); len(rows) == 0 {
		return nil, nil
	}

	t := table.New("audit-model", "The claims about language models, tried on a later model", "claim", "corpus", "view", "games", "method", "published", "computed", "holds")
	t.GroupBy, t.Columns[5].Decimals = 1, 2
	t.Notes = append([]string{"The method's marginal accuracy less that of the model alone, in the truthful games, paired by game, with a 95% bootstrap interval. " +
		"holds: the interval is above 0. The published model is an earlier one, so a claim that no longer holds is no fault in CSP4SDG's results."}, notesOf(recorded...)...)
	for _, claim := range []struct {
		text      string
		method    func(block) analysis.Variant
		published []float64 // the paper's Table 2
	}{
		{"The best setting beats the model alone", block.bestSetting, publishedBestSetting},
		{"The solver's advice helps the model", func(block) analysis.Variant { return largeAdvised }, publishedTable2.marginals(modelAdvised)},
		{"learned beats the model alone (not the paper's claim)", func(block) analysis.Variant { return analysis.Variant{Method: "learned"} }, nil},
	} {
		for _, b := range blocks(rows, true) {
			c, err := b.compare(claim.method(b), largeAlone, analysis.Marginal)
			if err != nil {
				return nil, err
			}
			var published any
			if i := slices.Index(publishedTable2.columns, b.corpus+"_"+b.view); i >= 0 && claim.published != nil {
				published = claim.published[i] - publishedTable2.marginals(modelAlone)[i]
			}
			t.Add(claim.text, b.corpus, b.view, b.games(), claim.method(b).Method, published, interval(c.Difference), c.Difference.Low > 0)
		}
	}
	return []*table.Table{t}, nil
}

// bestSetting returns that one of the paper's settings which has the highest marginal accuracy in the block.
func (b block) bestSetting() analysis.Variant {
	settings := slices.DeleteFunc(slices.Clone(b.variants), func(v analysis.Variant) bool { return !slices.Contains(solver.Settings(), solver.Setting(v.Method)) })
	return slices.MaxFunc(settings, func(v, w analysis.Variant) int {
		return cmp.Compare(mean(b.rows[v], analysis.Marginal), mean(b.rows[w], analysis.Marginal))
	})
}
