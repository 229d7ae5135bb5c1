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
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
)

// A gain is how far one method is ahead of another, paired by game, and its place in a picture.
type gain struct {
	series, category string
	stats.Estimate
}

type gains []gain

// scaled returns an estimate in other units. A negative factor turns it round.
func scaled(e stats.Estimate, factor float64) stats.Estimate {
	low, high := factor*e.Low, factor*e.High
	return stats.Estimate{Value: factor * e.Value, Low: min(low, high), High: max(low, high), N: e.N}
}

// inPoints returns a difference of two shares in percentage points.
func inPoints(e stats.Estimate) stats.Estimate { return scaled(e, 100) }

func (all gains) tally() audit.Tally {
	var t audit.Tally
	for _, g := range all {
		t.Add(g.Estimate)
	}
	return t
}

// answer has the gains' verdict and picture.
func (all gains) answer(axis string) *answer {
	panel := &figures.Bars{Y: figures.Axis{Label: axis}, Points: true, Horizontal: true, References: []figures.Reference{{}}}
	for _, g := range all {
		panel.Add(g.series, g.category, g.Estimate)
	}
	return &answer{Verdict: all.tally().Answer(), panel: panel}
}

// byView returns gains whose series are corpora and whose categories are views, with a row of the picture for each.
func (all gains) byView() gains {
	rows := make(gains, len(all))
	for i, g := range all {
		rows[i] = gain{"", g.series + ", " + label.ShortView(label.TypedView(g.category)), g.Estimate}
	}
	return rows
}

// counts says how often the gain is clear, either way: "clearly ahead in 2 of 7 views, and clearly behind in 1".
func (all gains) counts(noun string) string {
	t := all.tally()
	of := narrate.Count(t.Of, noun)
	switch {
	case t.Above == 0 && t.Below == 0:
		return "clearly ahead or behind in none of " + of
	case t.Above == 0:
		return fmt.Sprintf("clearly behind in %d of %s, and clearly ahead in none", t.Below, of)
	case t.Below == 0:
		return fmt.Sprintf("clearly ahead in %d of %s", t.Above, of)
	}
	return fmt.Sprintf("clearly ahead in %d of %s, and clearly behind in %d", t.Above, of, t.Below)
}

// span gives the least gain and the greatest: "−3.9 to +1.5".
func (all gains) span(decimals int) string {
	byValue := func(a, b gain) int { return cmp.Compare(a.Value, b.Value) }
	least := signed(slices.MinFunc(all, byValue).Value, decimals)
	most := signed(slices.MaxFunc(all, byValue).Value, decimals)
	if least == most {
		return least
	}
	return least + " to " + most
}

func signed(x float64, decimals int) string {
	return strings.Replace(fmt.Sprintf("%+.*f", decimals, x), "-", "−", 1)
}

// scope names the games and views of gains whose series are corpora and whose categories are views.
func (all gains) scope() string {
	corpora, byCorpus := analysis.GroupBy(all, func(g gain) string { return g.series })
	var parts []string
	for _, corpus := range corpora {
		own := byCorpus[corpus]
		views := narrate.Count(len(own), "view")
		if len(own) == 1 {
			views = own[0].category + " view"
		}
		most := slices.MaxFunc(own, func(a, b gain) int { return cmp.Compare(a.N, b.N) })
		parts = append(parts, fmt.Sprintf("%s (%s, %s)", corpus, narrate.Count(most.N, "game"), views))
	}
	return narrate.List(parts)
}

// pairedGains sets one setting against another, game by game, in each group that the place of a row names.
// The gains are in points of marginal accuracy. A group in which the baseline is always right is left out.
func pairedGains(rows []record, setting, baseline string, place func(record) (series, category string)) []gain {
	places, byPlace := analysis.GroupBy(rows, func(r record) [2]string {
		series, category := place(r)
		return [2]string{series, category}
	})
	var all []gain
	for _, at := range places {
		base := map[string]float64{}
		for _, r := range where(byPlace[at], "setting="+baseline) {
			base[r["game"]] = r.number(marginal)
		}
		var differences []float64
		perfect := true
		for _, r := range where(byPlace[at], "setting="+setting) {
			if b, ok := base[r["game"]]; ok {
				differences = append(differences, r.number(marginal)-b)
				perfect = perfect && b == 1
			}
		}
		if !perfect {
			all = append(all, gain{at[0], at[1], inPoints(stats.Mean(differences))})
		}
	}
	return all
}

// withIntervals keeps the gains that can have a verdict.
func withIntervals(all []gain) gains {
	return study.Where(all, func(g gain) bool { return !math.IsNaN(g.Value + g.Low + g.High) })
}

func byCorpusAndView(r record) (corpus, view string) {
	return label.Corpus(r["corpus"]), label.View(r["view"])
}
