package language

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// The names of two labellings.
const noChat, shippedLabels = "none", "shipped"

// A labelling is the games of a corpus that an extractor could read, with its labels.
type labelling struct {
	name   string
	games  []*datasets.Game
	unread int // games
}

// among returns those of games that l has read.
func (l labelling) among(games []*datasets.Game) []*datasets.Game {
	return study.Where(games, func(g *datasets.Game) bool {
		return slices.ContainsFunc(l.games, func(h *datasets.Game) bool { return h.ID == g.ID })
	})
}

// score returns the lines of methods, tagged with l's name. Their variants say whose labels they had.
func (l labelling) score(ctx context.Context, r study.Run, methods ...analysis.Method) (study.Lines, error) {
	if len(l.games) == 0 {
		return nil, nil
	}
	var named []analysis.Method
	for _, m := range methods {
		var params []string
		for _, v := range m.Variants() {
			params = append(params, strings.TrimSpace(v.Params+" labels="+l.name))
		}
		named = append(named, study.WithParams(m, params...))
	}
	rows, err := r.ScoreGames(ctx, l.games, named...)
	return study.LinesOf(rows, study.ByCorpus).Tag(l.name), err
}

// settingOf names the variant of a labelling's line, whatever its labels.
func settingOf(l study.Line) string {
	return strings.TrimSuffix(l.String(), fmt.Sprint(" labels=", l.Tag))
}

func labellings(ctx context.Context, r study.Run, games []*datasets.Game) ([]labelling, error) {
	recorded, err := llm.Recorded()
	if err != nil {
		return nil, err
	}
	extractors := []llm.Extractor{llm.None(), llm.Rules(), llm.DefaultTagger()}
	for _, backbone := range recorded {
		extractors = append(extractors, backbone)
	}
	var all []labelling
	own := r.Options["extractor"]
	for _, e := range extractors {
		l, err := labelWith(ctx, e, games)
		if err != nil {
			return nil, err
		}
		if len(l.games)+l.unread > 0 && (l.name != own || own == noChat) {
			all = append(all, l)
		}
	}
	if own != "" && own != noChat && r.Edit != nil {
		edited, err := r.Edit(ctx, slices.Clone(games))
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

func labelWith(ctx context.Context, e llm.Extractor, games []*datasets.Game) (labelling, error) {
	l := labelling{name: e.Name()}
	for _, g := range games {
		read, err := llm.Relabel(ctx, e, g)
		switch {
		case err != nil:
			return l, err
		case analysis.IsNoAnswer(read[0].Unread):
		case read[0].Unread != nil:
			l.unread++
		case slices.ContainsFunc(g.Rounds, func(r datasets.Round) bool { return len(r.Chat) > 0 }):
			l.games = append(l.games, read[0].Game)
		}
	}
	return l, nil
}

func agreementTable() *table.Table {
	t := table.New("extractors", "Agreement of extractors with the shipped labels",
		"corpus", "extractor", "games", "unread", "found", "shipped", "exact_f1", "precision", "recall", "f1")
	t.GroupBy = 1
	t.Notes = []string{"The shipped labels are not truth. found and shipped count constraints, and exact F1 " +
		"matches them by message, type and arguments. The last three columns match only that a message puts a player on a side. " +
		"unread: games left out because a reply stayed invalid.", crossValidated}
	return t
}

func addAgreement(t *table.Table, shipped []*datasets.Game, all []labelling) {
	for _, l := range all {
		if l.name != noChat {
			exact, gist := llm.Agreement(l.games, l.among(shipped))
			t.Add(shipped[0].Corpus, l.name, len(l.games), l.unread, exact.Found, exact.Reference, exact.F1(), gist.Precision(), gist.Recall(), gist.F1())
		}
	}
}

func halvesTable() *table.Table {
	t := table.New("extractors-tagger", "The tagger on the games that its design was and was not chosen on",
		"corpus", "part", "games", "precision", "recall", "f1", "assertions", "side_agrees")
	t.GroupBy = 1
	t.Notes = []string{"The features, word lists and thresholds were chosen on every second game of each corpus (design). " +
		"The others (held back) had no part in those choices. side agrees: the share of assertions whose side the shipped labels give too.", crossValidated}
	return t
}

// addHalves scores the tagger on each half of a corpus that it learned from.
func addHalves(ctx context.Context, r study.Run, t *table.Table, source string, shipped []*datasets.Game, all []labelling) error {
	tagger := llm.DefaultTagger()
	at := slices.IndexFunc(all, func(l labelling) bool { return l.name == tagger.Name() })
	c, err := r.Corpus(ctx, source)
	if err != nil || at < 0 || !slices.Contains(study.DialogueCorpora, source) || c.Simulated() {
		return err
	}
	for half, part := range []string{"design", "held back", analysis.All} {
		l := labelling{games: slices.DeleteFunc(slices.Clone(all[at].games), func(g *datasets.Game) bool {
			return part != analysis.All && slices.IndexFunc(c.Games, func(h *datasets.Game) bool { return h.ID == g.ID })%2 != half
		})}
		if len(l.games) == 0 {
			continue
		}
		reference := l.among(shipped)
		both, items := make([]float64, len(l.games)), make([]float64, len(l.games))
		for i := range l.games {
			_, gist := llm.Agreement(l.games[i:i+1], reference[i:i+1])
			both[i] = float64(2 * gist.Both)
			items[i] = float64(gist.Found + gist.Reference)
		}
		_, gist := llm.Agreement(l.games, reference)
		_, asserted := llm.Agreement(assertionsOf(l.games), reference)
		t.Add(c.Name, part, len(l.games), gist.Precision(), gist.Recall(), study.Interval(stats.Ratio(both, items)), asserted.Found, asserted.Precision())
	}
	return nil
}

// assertionsOf returns copies of games with no label but their assertions.
func assertionsOf(games []*datasets.Game) []*datasets.Game {
	copies := make([]*datasets.Game, len(games))
	for i, g := range games {
		copies[i] = &datasets.Game{Record: g.Record}
		copies[i].Rounds = slices.Clone(g.Rounds)
		for t, round := range g.Rounds {
			copies[i].Rounds[t].Labels = slices.DeleteFunc(slices.Clone(round.Labels), func(c solver.Constraint) bool { return c.Kind() != solver.Assertion })
		}
	}
	return copies
}
