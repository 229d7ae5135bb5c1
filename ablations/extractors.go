package ablations

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// A labelling is the games of a corpus that an extractor could read, with its labels.
type labelling struct {
	name   string
	games  []*datasets.Game
	unread int // games
}

// among returns those of games that l has read.
func (l labelling) among(games []*datasets.Game) []*datasets.Game {
	return slices.DeleteFunc(slices.Clone(games), func(g *datasets.Game) bool {
		return !slices.ContainsFunc(l.games, func(h *datasets.Game) bool { return h.ID == g.ID })
	})
}

// extractors sets no chat, the rules, the tagger and the recorded models against the shipped labels. If Options["extractor"]
// is set, it names one more labelling, which is p.Edit's.
func extractors(ctx context.Context, p Params) (*Report, error) {
	methods, err := p.methods(string(solver.Assert), string(solver.HypIG))
	if err != nil {
		return nil, err
	}
	metric := cmp.Or(p.Metric, analysis.Marginal)
	agreement := table.New("extractors", "Agreement of extractors with the shipped labels",
		"corpus", "extractor", "games", "unread", "found", "shipped", "exact_f1", "precision", "recall", "f1")
	agreement.GroupBy, agreement.Notes = 1, []string{"The shipped labels are model-labelled, not truth. found and shipped count constraints, and exact_f1 " +
		"matches them by message, type and arguments. The last three columns match only that a message puts a player on a side. " +
		"unread: games left out because a reply stayed invalid.", crossValidated}
	effect := table.New("extractors-accuracy", "Effect of extractors on accuracy",
		"corpus", "view", "setting", "extractor", "games", string(metric), "with_shipped", "change", "wilcoxon_p")
	effect.GroupBy, effect.Notes = 3, []string{"change: from the shipped labels on the same games, paired, with a 95% bootstrap interval. " +
		"none has no chat. A recorded model read only a seeded sample of the games.", crossValidated}
	kept, halves := keptTable(), halvesTable()
	f := figures.New("extractors", "Effect of extractors on accuracy")
	f.Columns, f.Notes = 2, effect.Notes

	for _, source := range p.sources(ctx, dialogueCorpora...) {
		plain := p
		if p.Options["extractor"] != "" {
			plain.Edit = nil
		}
		shipped, err := plain.Games(ctx, source)
		if err != nil {
			return nil, err
		}
		if n, err := strconv.Atoi(p.Options["games"]); err == nil {
			shipped = llm.Sample(shipped, n, p.Seed)
		}
		all, err := labellings(ctx, p, shipped)
		if err != nil {
			return nil, err
		}
		corpus := shipped[0].Corpus
		agreement.Simulated = agreement.Simulated || shipped[0].Simulated()
		if err := addKept(ctx, kept, p, shipped, all); err != nil {
			return nil, err
		}
		if err := addHalves(ctx, halves, p, source, shipped, all); err != nil {
			return nil, err
		}
		panels := map[string]*figures.Bars{}
		for _, l := range all {
			reference := l.among(shipped)
			if exact, gist := llm.Agreement(l.games, reference); l.name != noChat {
				agreement.Add(corpus, l.name, len(l.games), l.unread, exact.Found, exact.Reference, exact.F1(), gist.Precision(), gist.Recall(), gist.F1())
			}
			options := p.options(shipped, analysis.ByGame, analysis.Objective)
			ours, err := analysis.Rows(ctx, l.games, options, methods...)
			if err != nil {
				return nil, err
			}
			theirs, err := analysis.Rows(ctx, reference, options, methods...)
			if err != nil {
				return nil, err
			}
			base := blocks(theirs, false)
			for i, b := range blocks(ours, false) {
				if panels[b.view] == nil {
					panels[b.view] = &figures.Bars{Title: b.title(), Y: figures.Axis{Label: metric.Label() + ", less that with the shipped labels"},
						Points: true, Horizontal: true, References: []figures.Reference{{}}}
					f.Panels = append(f.Panels, panels[b.view])
				}
				for _, v := range b.variants {
					c, err := stats.Compare(metric.Values(b.rows[v]), metric.Values(base[i].rows[v]))
					if err != nil {
						return nil, err
					}
					effect.Add(corpus, b.view, v.String(), l.name, b.games(), mean(b.rows[v], metric), mean(base[i].rows[v], metric), interval(c.Difference), table.P(c.Wilcoxon.P))
					panels[b.view].Add(v.String(), fmt.Sprintf("%s (n = %d)", l.name, b.games()), c.Difference)
				}
			}
		}
	}
	slices.SortStableFunc(effect.Rows, func(a, b []table.Cell) int {
		return cmp.Or(cmp.Compare(a[0].String(), b[0].String()), analysis.CompareViews(a[1].String(), b[1].String()), cmp.Compare(a[2].String(), b[2].String()))
	})
	tables := []*table.Table{agreement, effect}
	for _, t := range []*table.Table{kept, halves} {
		if t.Simulated = agreement.Simulated; len(t.Rows) > 0 {
			tables = append(tables, t)
		}
	}
	return &Report{Tables: tables, Figures: []*figures.Figure{f}}, nil
}

const noChat = "none"

// deaf is the extractor that finds nothing.
type deaf struct{}

func (deaf) Name() string { return noChat }

func (deaf) Extract(context.Context, *datasets.Record) ([]solver.Constraint, error) { return nil, nil }

func labellings(ctx context.Context, p Params, games []*datasets.Game) ([]labelling, error) {
	recorded, err := llm.Recorded()
	if err != nil {
		return nil, err
	}
	extractors := []llm.Extractor{deaf{}, llm.Rules(), llm.DefaultTagger()}
	for _, m := range recorded {
		extractors = append(extractors, m)
	}
	var all []labelling
	own := p.Options["extractor"]
	for _, e := range extractors {
		l := labelling{name: e.Name()}
		for _, g := range games {
			switch read, err := llm.Relabel(ctx, e, g); {
			case err != nil:
				return nil, err
			case analysis.IsNoAnswer(read[0].Unread):
			case read[0].Unread != nil:
				l.unread++
			case slices.ContainsFunc(g.Rounds, func(r datasets.Round) bool { return len(r.Chat) > 0 }):
				l.games = append(l.games, read[0].Game)
			}
		}
		if len(l.games)+l.unread > 0 && l.name != own {
			all = append(all, l)
		}
	}
	if own != "" && p.Edit != nil {
		edited, err := p.Edit(ctx, slices.Clone(games))
		if err != nil {
			return nil, err
		}
		all = append(all, labelling{own, edited, len(games) - len(edited)})
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no chat", games[0].Corpus)
	}
	return all, nil
}
