package language

import (
	"context"
	"fmt"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// The labellings that keep a part of the tagger's reading. All keep who spoke.
const noLabels, opinionsOnly, claimsOnly = "no labels", "opinions only", "claims and reports only"

// worthOfClaims scores learned on the English games of a corpus that has no labels. Each reading is set against
// no labels, and last the tagger's against its own opinions.
func worthOfClaims(ctx context.Context, r study.Run, source string, games []*datasets.Game, learned analysis.Method) (study.Lines, error) {
	english := study.Where(games, func(g *datasets.Game) bool { return g.InEnglish() })
	if len(english) == 0 {
		const cause = "has no chat constraints to judge the extractors by, and no chat in English"
		r.Omissions.Add(source, "it "+cause)
		return nil, fmt.Errorf("%w: %s %s", analysis.ErrNothingScored, source, cause)
	}
	r.Omissions.AddGames(len(games)-len(english), games, "the chat there is not in English")
	english = sample(r, english)
	all, err := labellings(ctx, r, english)
	if err != nil {
		return nil, err
	}
	all = study.Where(all, func(l labelling) bool { return len(l.games) == len(english) })
	at := slices.IndexFunc(all, func(l labelling) bool { return l.name == llm.DefaultTagger().Name() })
	tagged := all[at].games
	parts := []labelling{{name: noLabels, games: english}, {name: opinionsOnly, games: keep(tagged, false)}, {name: claimsOnly, games: keep(tagged, true)}}

	r.Views = nil
	var lines study.Lines
	for _, l := range slices.Concat(parts, all) {
		line, err := l.score(ctx, r, learned)
		if err != nil {
			return nil, err
		}
		lines = append(lines, line...)
	}
	var changes study.Lines
	for _, l := range lines {
		changes = append(changes, l.Against(lines[0]))
	}
	return append(changes, lines[len(parts)+at].Against(lines[1])), nil
}

// keep returns copies of games with only what was read of claims and reports, or else with only the other labels.
func keep(games []*datasets.Game, claims bool) []*datasets.Game {
	copies := make([]*datasets.Game, len(games))
	for i, g := range games {
		part := *g
		part.Rounds = slices.Clone(g.Rounds)
		for t, round := range g.Rounds {
			part.Rounds[t].Labels = study.Where(round.Labels, func(c solver.Constraint) bool { return (c.Team == 0 && c.Target == c.Speaker) == claims })
			part.Rounds[t].Reports = study.Where(round.Reports, func(r datasets.Report) bool { return claims || !r.Read })
		}
		copies[i] = &part
	}
	return copies
}

func addClaims(r study.Run, lines study.Lines) {
	study.Table{Name: "extractors-claims", Title: "Effect of claims and reports on learned's log-loss",
		Notes: []string{"The objective view, on the games whose chat is in English. change: from the reading under against, paired by game, with a 95% bootstrap interval. " +
			"no labels keeps who spoke, and none does not. The two that say only are parts of the tagger's reading, in which a claim is any label of its own speaker."},
		Groups: []study.Column{study.Corpus},
		Columns: []study.Column{study.Tagged("extractor"), study.Games,
			study.Named("log_loss", func(l study.Line) any { return l.Mean(analysis.LogLoss) }),
			study.Named("against", func(l study.Line) any { return l.Baseline.Tag }),
			study.Difference(table.Column{Name: "change"})},
	}.AddTo(r, lines.ForEach(analysis.LogLoss))
}
