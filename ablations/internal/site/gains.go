package site

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
)

// A gain is how far one method is ahead of another, paired by game.
type gain struct {
	corpus, view string
	// The verdict goes by the estimate. besides has the gain by each of the other metrics, if the table has those.
	stats.Estimate
	besides map[analysis.Metric]stats.Estimate
}

type gains []gain

var otherMetrics = []analysis.Metric{analysis.MAP, analysis.LogLoss}

// gainOf returns the gain in a row's corpus and view, given the difference in each metric.
func gainOf(row record, difference func(analysis.Metric) stats.Estimate) gain {
	g := gain{row["corpus"], row["view"], inPoints(difference(analysis.Marginal)), map[analysis.Metric]stats.Estimate{}}
	g.besides[analysis.MAP] = inPoints(difference(analysis.MAP))
	g.besides[analysis.LogLoss] = scaled(difference(analysis.LogLoss), -1)
	return g
}

// changeIn returns the gain of a row that has the columns of [study.Changes].
func changeIn(row record) gain {
	return gainOf(row, func(m analysis.Metric) stats.Estimate { return row.estimate(string(m) + "_change") })
}

// lesser returns the lesser of two gains. It is clear only if both are, and a clear loss if either is.
func lesser(a, b gain) gain {
	least := func(a, b stats.Estimate) stats.Estimate {
		return stats.Estimate{Value: min(a.Value, b.Value), Low: min(a.Low, b.Low), High: min(a.High, b.High), N: a.N}
	}
	g := gain{a.corpus, a.view, least(a.Estimate, b.Estimate), map[analysis.Metric]stats.Estimate{}}
	for _, m := range otherMetrics {
		g.besides[m] = least(a.besides[m], b.besides[m])
	}
	return g
}

// scaled returns an estimate in other units. A negative factor turns it round.
func scaled(e stats.Estimate, factor float64) stats.Estimate {
	low, high := factor*e.Low, factor*e.High
	return stats.Estimate{Value: factor * e.Value, Low: min(low, high), High: max(low, high), N: e.N}
}

// inPoints returns a difference of two shares in percentage points.
func inPoints(e stats.Estimate) stats.Estimate { return scaled(e, 100) }

func corpusOf(g gain) string { return label.Corpus(g.corpus) }

func (g gain) place() string { return corpusOf(g) + ", " + label.ShortView(g.view) }

// by returns those gains in one of the other metrics that are known.
func (all gains) by(m analysis.Metric) gains {
	var known []gain
	for _, g := range all {
		if e, ok := g.besides[m]; ok {
			known = append(known, gain{corpus: g.corpus, view: g.view, Estimate: e})
		}
	}
	return withIntervals(known)
}

func (all gains) tally() audit.Tally {
	var t audit.Tally
	for _, g := range all {
		t.Add(g.Estimate)
	}
	return t
}

// answer has the gains' verdict, picture and numbers, and what the other metrics say.
func (all gains) answer(axis string) *answer {
	a := &answer{Verdict: all.tally().Answer(), numbers: table.New("gains", "", "games", "gain")}
	a.panel = &figures.Bars{Y: figures.Axis{Label: axis}, Points: true, Horizontal: true, References: []figures.Reference{{}}}
	a.numbers.Columns[1] = table.Column{Name: "gain", Label: axis, Decimals: 2}
	known := study.Where(otherMetrics, func(m analysis.Metric) bool { return len(all.by(m)) > 0 })
	var besides []string
	for _, m := range known {
		besides = append(besides, fmt.Sprintf("By %s it is %s.", m.InWords(), all.by(m).counts("view")))
		a.numbers.Columns = append(a.numbers.Columns, gainColumns[m])
	}
	a.Besides = strings.Join(besides, " ")
	for _, g := range all {
		a.panel.Add("", g.place(), g.Estimate)
		cells := []any{g.place(), study.Interval(g.Estimate)}
		for _, m := range known {
			cells = append(cells, study.Interval(g.besides[m]))
		}
		a.numbers.Add(cells...)
	}
	return a
}

var gainColumns = map[analysis.Metric]table.Column{
	analysis.MAP:     {Name: "map", Label: "in MAP accuracy, points", Decimals: 2},
	analysis.LogLoss: {Name: "fall", Label: "fall in log-loss", Decimals: 3},
}

// counts says how often the gain is clear, either way: "clearly ahead in 2 of 7 views, and clearly behind in 1".
func (all gains) counts(noun string) string {
	t := all.tally()
	of := narrate.Count(t.Of, noun)
	switch {
	case t.Above == 0 && t.Below == 0:
		return "neither clearly ahead nor behind, in " + of
	case t.Above == 0:
		return fmt.Sprintf("clearly behind in %d of %s, and clearly ahead in none", t.Below, of)
	case t.Below == 0:
		return fmt.Sprintf("clearly ahead in %d of %s", t.Above, of)
	}
	return fmt.Sprintf("clearly ahead in %d of %s, and clearly behind in %d", t.Above, of, t.Below)
}

// span gives the least gain and the greatest, in points: "−3.9 to +1.5".
func (all gains) span() string {
	byValue := func(a, b gain) int { return cmp.Compare(a.Value, b.Value) }
	least := signed(slices.MinFunc(all, byValue).Value)
	most := signed(slices.MaxFunc(all, byValue).Value)
	if least == most {
		return least
	}
	return least + " to " + most
}

func signed(points float64) string {
	return strings.Replace(fmt.Sprintf("%+.1f", points), "-", "−", 1)
}

// objective puts the gains from the objective view into a sentence, or is empty if there are none.
func (all gains) objective(sentence string, games func(gain) string) string {
	var parts []string
	for _, g := range all {
		if g.view == analysis.Objective {
			parts = append(parts, signed(g.Value)+" on "+games(g))
		}
	}
	if parts == nil {
		return ""
	}
	return fmt.Sprintf(sentence, narrate.List(parts))
}

// scope names the games and the views.
func (all gains) scope() string {
	var parts []string
	for _, own := range study.Partition(all, corpusOf) {
		views := narrate.Count(len(own), "view")
		if len(own) == 1 {
			views = label.View(own[0].view) + " view"
		}
		most := slices.MaxFunc(own, func(a, b gain) int { return cmp.Compare(a.N, b.N) })
		parts = append(parts, fmt.Sprintf("%s (%s, %s)", corpusOf(most), narrate.Count(most.N, "game"), views))
	}
	return narrate.List(parts)
}

// byPlace parts rows by their corpus and view.
func byPlace(rows []record) [][]record {
	return study.Partition(rows, func(r record) [2]string { return [2]string{r["corpus"], r["view"]} })
}

// pairedGains sets one setting against another, game by game, in each corpus and view where the baseline is not always right.
func pairedGains(rows []record, setting, baseline string) gains {
	var all []gain
	for _, own := range byPlace(rows) {
		base := map[string]record{}
		perfect := true
		for _, r := range where(own, "setting="+baseline) {
			base[r["game"]] = r
			perfect = perfect && r.number(marginal) == 1
		}
		if perfect {
			continue
		}
		paired := study.Where(where(own, "setting="+setting), func(r record) bool { return base[r["game"]] != nil })
		all = append(all, gainOf(own[0], func(m analysis.Metric) stats.Estimate {
			var differences []float64
			for _, r := range paired {
				differences = append(differences, r.number(string(m))-base[r["game"]].number(string(m)))
			}
			return stats.Mean(differences)
		}))
	}
	return study.Where(all, func(g gain) bool { return g.N > 0 })
}

// withIntervals keeps the gains that can have a verdict.
func withIntervals(all []gain) gains {
	return study.Where(all, func(g gain) bool { return !math.IsNaN(g.Value + g.Low + g.High) })
}
