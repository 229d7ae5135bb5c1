package language

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

const crossValidated = "The tagger reads each game that it learned from with weights fitted without that game (ten folds)."

// Extractors sets no chat, the word patterns, the tagger and the recorded backbones against the shipped labels.
// It also shows what opinions are worth, and claims and reports: the tagger's, on English chat that has no labels, as AIWolf's.
// If the option extractor is set, it names one more labelling, which is Edit's.
func Extractors(ctx context.Context, r study.Run) error {
	methods, err := r.AllMethods(solver.Assert, solver.HypIG)
	if err != nil {
		return err
	}
	plain := r
	if r.Options["extractor"] != "" {
		plain.Edit = nil
	}
	learned := r.Likelihood().Method()
	agreement, halves := agreementTable(), halvesTable()
	var about, effects, losses, claims study.Lines
	sources := append(slices.Clone(study.DialogueCorpora), datasets.AIWolf)
	err = plain.Each(ctx, sources, func(source string, games []*datasets.Game) error {
		if !study.AnyRound(games, study.HasLabels) {
			lines, err := worthOfReading(ctx, r, source, games, learned)
			claims = append(claims, lines...)
			return err
		}
		games = sample(r, games)
		all, err := labellings(ctx, r, games)
		if err != nil {
			return err
		}
		shipped := labelling{name: shippedLabels, games: games}
		effect, err := effectsOf(ctx, r, shipped, all, methods)
		if err != nil {
			return err
		}
		loss, err := learnedLosses(ctx, r, shipped, all, learned)
		if err != nil {
			return err
		}
		parts, err := worthOfParts(ctx, r, []labelling{shipped}, 0, learned)
		if err != nil {
			return err
		}
		claims = append(claims, parts...)
		about = append(about, r.About(games)...)
		effects = append(effects, effect...)
		losses = append(losses, loss...)
		addAgreement(agreement, games, all)
		return addHalves(ctx, r, halves, source, games, all)
	})
	if err != nil {
		return err
	}
	if len(about) > 0 {
		r.AddTable(agreement, about)
		addEffects(r, effects)
		addLosses(r, losses)
		r.AddTable(halves, about)
	}
	if len(claims) > 0 {
		addClaims(r, claims)
	}
	return nil
}

// sample keeps as many games as the option games asks for.
func sample(r study.Run, games []*datasets.Game) []*datasets.Game {
	if n, err := strconv.Atoi(r.Options["games"]); err == nil {
		return llm.Sample(games, n, r.Seed)
	}
	return games
}

// effectsOf returns the lines of each labelling, set against those of the shipped labels on the same games.
func effectsOf(ctx context.Context, r study.Run, shipped labelling, all []labelling, methods []analysis.Method) (study.Lines, error) {
	baselines, err := shipped.score(ctx, r, methods...)
	if err != nil {
		return nil, err
	}
	var effects study.Lines
	for _, l := range all {
		lines, err := l.score(ctx, r, methods...)
		if err != nil && !errors.Is(err, analysis.ErrNothingScored) {
			return nil, err
		}
		for _, line := range lines {
			i := slices.IndexFunc(baselines, func(b study.Line) bool { return b.View == line.View && settingOf(b) == settingOf(line) })
			if i >= 0 {
				effects = append(effects, line.Against(baselines[i]))
			}
		}
	}
	return effects.ForEach(r.Shown()), nil
}

func addEffects(r study.Run, lines study.Lines) {
	t := study.Table{Name: "extractors-accuracy", Title: "Effect of extractors on accuracy",
		Notes: []string{"change: from the shipped labels on the same games, paired, with a 95% bootstrap interval. " +
			"none has no chat. A recorded model read only a seeded sample of the games.", crossValidated},
		Groups: []study.Column{study.Corpus, study.View, study.Named("setting", func(l study.Line) any { return settingOf(l) })},
		Columns: []study.Column{study.Tagged("extractor"), study.Games,
			study.Named(string(r.Shown()), func(l study.Line) any { return l.Mean(l.Metric) }),
			study.Named("with_shipped", func(l study.Line) any { return l.Baseline.Mean(l.Metric) }),
			study.Difference(table.Column{Name: "change"}), study.Wilcoxon.P(table.Column{Name: "wilcoxon_p"})}}
	f := &figures.Figure{Name: "extractors", Title: t.Title, Notes: t.Notes, Columns: 2}
	for _, view := range study.Partition(lines, study.Line.Title) {
		f.Panels = append(f.Panels, study.ChangePanel(view[0].Title(), r.Shown().Label()+", less that with the shipped labels", view, func(l study.Line) (string, string) {
			return label.Method(settingOf(l)), fmt.Sprintf("%s (n = %d)", l.Tag, len(l.Rows))
		}))
	}
	r.AddFigure(f, lines)
	slices.SortStableFunc(lines, func(a, b study.Line) int {
		return cmp.Or(cmp.Compare(a.Corpus, b.Corpus), analysis.CompareViews(a.View, b.View), cmp.Compare(settingOf(a), settingOf(b)))
	})
	t.AddTo(r, lines)
}

// learnedLosses scores learned with each labelling that covers all the games. Each line has that of no chat
// for its baseline, and the lines of all those labellings for its block, with the shipped one last.
func learnedLosses(ctx context.Context, r study.Run, shipped labelling, all []labelling, learned analysis.Method) (study.Lines, error) {
	if all[0].name != noChat {
		return nil, nil
	}
	shipped.games = all[0].among(shipped.games)
	complete := study.Where(all, func(l labelling) bool { return len(l.games) == len(shipped.games) })
	r.Views = nil
	var lines study.Lines
	for _, l := range append(complete, shipped) {
		line, err := l.score(ctx, r, learned)
		if errors.Is(err, analysis.ErrNothingScored) {
			return nil, nil // That is among the omissions.
		}
		if err != nil {
			return nil, err
		}
		lines = append(lines, line...)
	}
	for i, l := range lines {
		l.Block = lines
		lines[i] = l.Against(lines[0])
	}
	return lines, nil
}

func addLosses(r study.Run, lines study.Lines) {
	gain := func(l study.Line) stats.Estimate { return l.Baseline.Against(l).Paired(analysis.LogLoss).Difference }
	kept := func(l study.Line) any {
		whole := gain(l.Block[len(l.Block)-1])
		if !(whole.Low > 0) {
			return nil
		}
		return gain(l).Value / whole.Value
	}
	study.Table{Name: "extractors-learned", Title: "Effect of extractors on learned's log-loss",
		Notes: []string{"The objective view. gain: the fall in log-loss from that with no chat. kept: that gain over the shipped labels', if theirs is clear of 0. " +
			"Intervals are 95% bootstrap intervals over games. learned was fitted to the shipped labels, without the game that it scores.", crossValidated},
		Groups: []study.Column{study.Corpus},
		Columns: []study.Column{study.Tagged("extractor"), study.Games,
			study.Named("log_loss", func(l study.Line) any { return l.Mean(analysis.LogLoss) }),
			study.Named("gain", func(l study.Line) any { return study.Interval(gain(l)) }), study.Named("kept", kept)},
	}.AddTo(r, lines)
}
