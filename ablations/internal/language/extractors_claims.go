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

// The labellings that keep a part of a reading. All keep who spoke.
const noLabels, opinionsOnly, claimsOnly = "no labels", "opinions only", "claims and reports only"

// worthOfReading is worthOfParts for the tagger's reading of the English games of a corpus that has no labels.
func worthOfReading(ctx context.Context, r study.Run, source string, games []*datasets.Game, learned analysis.Method) (study.Lines, error) {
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
	return worthOfParts(ctx, r, all, at, learned)
}

// worthOfParts scores learned with no labels, with each part of all[whole], and with each of all. It sets them
// against no labels, and last the whole against its own opinions.
func worthOfParts(ctx context.Context, r study.Run, all []labelling, whole int, learned analysis.Method) (study.Lines, error) {
	games := all[whole].games
	parts := []labelling{part(noLabels, games), part(opinionsOnly, games), part(claimsOnly, games)}
	r.Views = nil
	var lines study.Lines
	for _, l := range slices.Concat(parts, all) {
		line, err := l.score(ctx, r, learned)
		if err != nil || len(line) == 0 {
			return nil, err
		}
		lines = append(lines, line...)
	}
	var changes study.Lines
	for _, l := range lines {
		changes = append(changes, l.Against(lines[0]))
	}
	return append(changes, lines[len(parts)+whole].Against(lines[1])), nil
}

// part returns the labelling of that name, which keeps a part of what was read in games.
func part(name string, games []*datasets.Game) labelling {
	keepsLabel := func(c solver.Constraint) bool {
		if c.Team == 0 && c.Target == c.Speaker {
			return name == claimsOnly
		}
		return name == opinionsOnly
	}
	keepsReport := func(datasets.Report) bool { return name == claimsOnly }
	l := labelling{name: name}
	for _, g := range games {
		kept := *g
		kept.Rounds = slices.Clone(g.Rounds)
		for t, round := range g.Rounds {
			kept.Rounds[t].Labels = study.Where(round.Labels, keepsLabel)
			kept.Rounds[t].Reports = study.Where(round.Reports, keepsReport)
		}
		l.games = append(l.games, &kept)
	}
	return l
}

func addClaims(r study.Run, lines study.Lines) {
	study.Table{Name: "extractors-claims", Title: "Effect of opinions, and of claims and reports, on learned's log-loss",
		Notes: []string{"The objective view, on the games whose chat is in English. change: from the reading under against, paired by game, with a 95% bootstrap interval. " +
			"no labels keeps who spoke, and none does not. The two that say only are parts of the shipped labels or, with none, of the tagger's reading. A claim is any label of its own speaker."},
		Groups: []study.Column{study.Corpus},
		Columns: []study.Column{study.Tagged("extractor"), study.Games,
			study.Named("log_loss", func(l study.Line) any { return l.Mean(analysis.LogLoss) }),
			study.Named("against", func(l study.Line) any { return l.Baseline.Tag }),
			study.Difference(table.Column{Name: "change"})},
	}.AddTo(r, lines.ForEach(analysis.LogLoss))
}
