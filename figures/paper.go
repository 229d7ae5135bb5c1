package figures

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
)

// QuestTrend is the paper's Figure 2: marginal and MAP accuracy quest by quest, a curve for each method,
// with the games behind each point, and 95% bootstrap bands for three methods at most.
// Quest 6 is the assassination.
//
// The rows must be by round or by seat. Each corpus and view gets a pair of panels, over all the games
// given. With no views it shows the servant's, or else the bystander's, or else the first there is.
func QuestTrend(rows []analysis.Row, views ...string) (*Figure, error) {
	if len(rows) == 0 || slices.ContainsFunc(rows, func(r analysis.Row) bool { return r.Round == 0 }) {
		return nil, errors.New("a quest trend needs rows by round: set Options.By to analysis.ByRound")
	}
	f := ofRows("quest-trend", "Accuracy round by round", rows)
	f.Columns = 2
	f.Notes = []string{"Bands are 95% bootstrap intervals over games for the bold lines, and n is the number of games that reach a round.", "Methods are drawn slightly apart."}
	if slices.ContainsFunc(rows, func(r analysis.Row) bool { return r.Assassination }) {
		f.Notes = append(f.Notes, "Quest 6 is the assassination, whenever it comes.")
	}
	corpora, byCorpus := analysis.GroupBy(rows, func(r analysis.Row) string { return r.Corpus })
	shown := map[string]bool{}
	for _, corpus := range corpora {
		present, byView := analysis.GroupBy(byCorpus[corpus], func(r analysis.Row) string { return r.View })
		wanted := views
		if len(views) == 0 {
			wanted = []string{present[max(slices.Index(present, "servant"), slices.Index(present, "bystander"), 0)]}
		}
		for _, view := range wanted {
			if rows := byView[view]; rows != nil {
				shown[view] = true
				f.Panels = append(f.Panels, trend(rows, analysis.Marginal), trend(rows, analysis.MAP))
			}
		}
	}
	for _, view := range views {
		if !shown[view] {
			return nil, fmt.Errorf("a quest trend was asked for the view %q, which no row has", view)
		}
	}
	f.ShareY = len(f.Panels) == 2
	return f, nil
}

func trend(rows []analysis.Row, metric analysis.Metric) *Lines {
	panel := &Lines{Title: fmt.Sprintf("%s, %s view", about(rows), label.View(rows[0].View)), X: Axis{Label: "quest"}, Y: Axis{Label: metric.Label()}}
	if strings.TrimPrefix(rows[0].Corpus, datasets.SimulatedPrefix) == datasets.Mafia {
		panel.X.Label = "day"
	}
	games := map[int][]int{} // by quest, for each method
	variants, byVariant := analysis.GroupBy(rows, func(r analysis.Row) analysis.Variant { return r.Variant })
	panel.Dodge, panel.Focus = min(0.05, 0.28/float64(len(variants))), focusOf(variants)
	for _, v := range variants {
		quests, byQuest := analysis.GroupBy(byVariant[v], analysis.Row.Quest)
		for quest := slices.Min(quests); quest <= slices.Max(quests); quest++ {
			_, values := byGame(byQuest[quest], metric)
			panel.Add(v.Label(), float64(quest), stats.Mean(values))
			games[quest] = append(games[quest], len(values))
		}
	}
	for _, quest := range slices.Sorted(maps.Keys(games)) {
		tick := fmt.Sprintf("%d\nn=%d", quest, slices.Min(games[quest]))
		if most := slices.Max(games[quest]); most > slices.Min(games[quest]) {
			tick += fmt.Sprintf("–%d", most)
		}
		panel.X.Ticks = append(panel.X.Ticks, Tick{float64(quest), tick})
	}
	return panel
}

// mostBands is how many bands can be told apart where they overlap.
const mostBands = 3

// focusOf picks the methods that get bands: first any that the paper lacks, then the two that it
// compares, a language model alone and hyp-ig, and then strict.
func focusOf(variants []analysis.Variant) []string {
	paper := []string{"llm-global", "hyp-ig", "strict", "llm+hyp-ig", "llm-turn", "assert", "hyp-m", "turn-ig", "random"}
	ranked := slices.SortedStableFunc(slices.Values(variants), func(a, b analysis.Variant) int {
		return slices.Index(paper, a.Method) - slices.Index(paper, b.Method)
	})
	var focus []string
	for _, v := range ranked[:min(len(ranked), mostBands)] {
		if len(ranked) <= mostBands || slices.Index(paper, v.Method) <= slices.Index(paper, "strict") || focus == nil {
			focus = append(focus, v.Label())
		}
	}
	return focus
}

// Perspectives is the paper's Figure 3: for each method, box plots of the games' accuracy from good views
// (blue), evil views (red) and the objective view (grey). A point is a game: the mean over its views of
// that side. Each corpus gets a panel for each metric, which is marginal accuracy if none is given.
func Perspectives(rows []analysis.Row, metrics ...analysis.Metric) (*Figure, error) {
	if len(rows) == 0 {
		return nil, errors.New("a distribution of perspectives needs rows")
	}
	if len(metrics) == 0 {
		metrics = []analysis.Metric{analysis.Marginal}
	}
	f := ofRows("perspectives", "Accuracy by perspective", rows)
	f.Columns = min(len(metrics), 2)
	f.Width = 7
	f.Notes = []string{"A point is a game: the mean over its rounds and over the views of that side. Boxes span the quartiles."}
	corpora, byCorpus := analysis.GroupBy(rows, func(r analysis.Row) string { return r.Corpus })
	for _, corpus := range corpora {
		for _, metric := range metrics {
			if metric.Label() == "" {
				return nil, fmt.Errorf("unknown metric %q", metric)
			}
			f.Panels = append(f.Panels, perspectives(byCorpus[corpus], metric))
		}
	}
	return f, nil
}

func perspectives(rows []analysis.Row, metric analysis.Metric) *Boxes {
	panel := &Boxes{Title: about(rows), Y: Axis{Label: metric.Label()}}
	variants, byVariant := analysis.GroupBy(rows, func(r analysis.Row) analysis.Variant { return r.Variant })
	for _, v := range variants {
		_, bySide := analysis.GroupBy(byVariant[v], func(r analysis.Row) string {
			switch {
			case r.View == analysis.Objective:
				return analysis.Objective
			case r.Evil:
				return "evil"
			}
			return "good"
		})
		for _, side := range []string{"good", "evil", analysis.Objective} {
			games, values := byGame(bySide[side], metric)
			for i, game := range games {
				panel.Add(side, strings.Replace(v.Label(), " (", "\n(", 1), game, values[i])
			}
		}
	}
	return panel
}

// byGame returns each game's mean. Its views count alike, however many seats hold each.
func byGame(rows []analysis.Row, metric analysis.Metric) (games []string, values []float64) {
	games, grouped := analysis.GroupBy(rows, func(r analysis.Row) string { return r.Game })
	for _, game := range games {
		views, byView := analysis.GroupBy(grouped[game], func(r analysis.Row) string { return r.View })
		sum := 0.0
		for _, view := range views {
			sum += stat.Mean(metric.Values(byView[view]), nil)
		}
		values = append(values, sum/float64(len(views)))
	}
	return games, values
}

func ofRows(name, title string, rows []analysis.Row) *Figure {
	return &Figure{Name: name, Title: title, Simulated: slices.ContainsFunc(rows, analysis.Row.Simulated)}
}

// about names the games of one corpus's rows: with their split or size, if they are all of one.
func about(rows []analysis.Row) string {
	g := rows[0].Group()
	corpus := label.Corpus(g.Corpus)
	switch {
	case slices.ContainsFunc(rows, func(r analysis.Row) bool { return r.Group() != g }):
		return corpus
	case g.Split != analysis.All:
		return fmt.Sprintf("%s (%s)", corpus, label.Split(g.Split))
	case g.Players > 0:
		return fmt.Sprintf("%s, %d players", corpus, g.Players)
	}
	return corpus
}
