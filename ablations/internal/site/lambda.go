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
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
)

// A shift is the most that λ moves an accuracy in a corpus, in points.
type shift struct {
	metric analysis.Metric
	corpus string
	points float64
	// at has the view, the split and the number of games in which it does, as far as they are known.
	at record
}

func (s shift) String() string {
	if s.points == 0 {
		return "not at all"
	}
	place := []string{s.corpus}
	if view := s.at["view"]; view != "" {
		place = append(place, label.View(view)+" view")
	}
	if games := s.at.count("games"); games > 0 {
		place = append(place, audit.Games(games, s.at["split"]))
	}
	return fmt.Sprintf("by at most %.2f points (%s)", s.points, strings.Join(place, ", "))
}

func lambdaMatters(r results) *answer {
	var shifts []shift
	var searched []string
	for _, row := range study.Where(r.records("audit-claims"), func(row record) bool { return row["claim"] == audit.LambdaSmall }) {
		quantity, corpus, _ := strings.Cut(row["quantity"], ", ")
		metric := analysis.Marginal
		if strings.HasSuffix(quantity, "MAP") {
			metric = analysis.MAP
		}
		shifts = append(shifts, shift{metric, r.corpus(corpus), 100 * row.number("computed"), row})
		views := " (every view, truthful and lie games apart)"
		if corpus == datasets.AvalonLogs {
			views = " (Objective view, each size apart)"
		}
		searched = study.Include(searched, r.corpus(corpus)+views)
	}
	if shifts == nil {
		return nil
	}
	return lambdaAnswer(shifts, narrate.List(searched)+", under +HypM and +HypIG, with λ from 0.25 to 4.")
}

// lambdaMattersInSweep is for a folder with no audit.
func lambdaMattersInSweep(r results) *answer {
	var values []float64
	for _, row := range r.records("lambda") {
		if lambda := row.number("lambda"); !math.IsNaN(lambda) {
			values = study.Include(values, lambda)
		}
	}
	var shifts []shift
	var views, settings []string
	for _, row := range r.records("lambda-change") {
		corpus := label.Corpus(row["corpus"])
		views = study.Include(views, label.View(row["view"]))
		settings = study.Include(settings, label.Method(row["setting"]))
		shifts = append(shifts, shift{analysis.MAP, corpus, row.number("map_points"), row}, shift{analysis.Marginal, corpus, row.number("marginal_points"), row})
	}
	if len(values) < 2 || shifts == nil {
		return nil
	}
	return lambdaAnswer(shifts, fmt.Sprintf("Just %s (%s), under %s, with λ from %g to %g.",
		narrate.Count(len(views), "view"), narrate.List(views), narrate.List(settings), slices.Min(values), slices.Max(values)))
}

// lambdaAnswer says Yes if λ moves both accuracies by more than the paper allows for MAP, and Partly if it moves one so.
func lambdaAnswer(shifts []shift, of string) *answer {
	const allowed = 100 * audit.LambdaShift
	if slices.ContainsFunc(shifts, func(s shift) bool { return math.IsNaN(s.points) }) {
		return nil
	}
	panel := &figures.Bars{Y: figures.Axis{Label: "Largest change, points"}, Horizontal: true, References: []figures.Reference{{Label: "The paper's limit for MAP", Value: allowed}}}
	largest := map[analysis.Metric]shift{}
	for _, s := range shifts {
		if s.points >= largest[s.metric].points {
			largest[s.metric] = s
		}
	}
	for _, bar := range study.Partition(shifts, func(s shift) string { return string(s.metric) + s.corpus }) {
		most := slices.MaxFunc(bar, func(a, b shift) int { return cmp.Compare(a.points, b.points) })
		panel.Add(most.metric.Label(), most.corpus, stats.Estimate{Value: most.points})
	}
	mean, best := largest[analysis.Marginal], largest[analysis.MAP]
	verdict := audit.No
	if min(mean.points, best.points) > allowed {
		verdict = audit.Yes
	} else if max(mean.points, best.points) > allowed {
		verdict = audit.Partly
	}
	return &answer{
		Verdict: verdict,
		Says:    fmt.Sprintf("It moves marginal accuracy %s, and MAP accuracy %s. For λ from 0.25 to 4, the paper's own limit for MAP is %.1f.", mean, best, allowed),
		Of:      of,
		Caveat:  "λ scales all hypotheses alike, so this says nothing of their relative weights.",
		panel:   panel,
	}
}
