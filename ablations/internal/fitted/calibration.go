package fitted

import (
	"context"
	"fmt"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/calibration"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
)

const (
	thinBin  = 5 // the number of games below which a bin is left out of the diagram, as noise
	diagonal = "perfect"
)

// Calibration asks whether each method's probabilities mean what they say.
func Calibration(ctx context.Context, r study.Run) error {
	if len(r.Settings) == 0 {
		r = r.WithLearned()
	}
	methods, err := r.AllMethods(study.PaperMethods()...)
	if err != nil {
		return err
	}
	c := newReliability()
	var about study.Lines
	err = r.Each(ctx, corpus.Names(), func(_ string, games []*datasets.Game) error {
		o := r.Scoring(games)
		o.Views = study.Include(nil, study.Or(r.Views, analysis.Objective)...)
		byView, err := calibration.ByView(ctx, games, o, methods...)
		var scored []analysis.Variant
		for _, view := range o.Views {
			c.add(games[0].Corpus, view, byView[view])
			for _, result := range byView[view] {
				scored = append(scored, result.Variant)
			}
		}
		about = append(about, study.Where(r.About(games, analysis.Having(scored, methods...)...), func(l study.Line) bool {
			return slices.Contains(scored, l.Variant)
		})...)
		return err
	})
	if err != nil {
		return err
	}
	r.AddTable(c.scores, about)
	r.AddTable(c.bins, about)
	r.AddFigure(c.figure, about)
	return nil
}

// reliability holds the study's tables and figure.
type reliability struct {
	scores, bins *table.Table
	figure       *figures.Figure
}

func newReliability() reliability {
	scores := table.New("calibration", "Calibration", "corpus", "view", "games", "setting")
	scores.GroupBy = 3
	scores.Columns = append(scores.Columns, study.Head(analysis.LogLoss), study.Head(analysis.Brier),
		table.Column{Name: "ece", Label: "ECE, all roles", Best: table.Lowest},
		table.Column{Name: "ece_top", Label: "ECE, likeliest role", Best: table.Lowest})
	scores.Notes = []string{study.IntervalNote + " ECE has ten equal bins. Noise adds to it, so with few games it lies too high, " +
		"and it rewards saying little: the prior is calibrated. Judge by log-loss first."}
	bins := table.New("calibration-bins", "The bins of the reliability diagrams", "corpus", "view", "setting", "games", "weight", "forecast", "frequency")
	bins.GroupBy = 3
	figure := &figures.Figure{Name: "reliability", Title: "Reliability: a calibrated method follows the diagonal", Columns: 2, PanelHeight: 2.2,
		Notes: []string{fmt.Sprintf("Every probability given to a seat having a role, in ten bins, with 95%% bootstrap intervals over games. "+
			"Bins of fewer than %d games are left out.", thinBin)}}
	return reliability{scores, bins, figure}
}

func (c reliability) add(corpus, view string, results []calibration.Result) {
	if len(results) == 0 {
		return
	}
	given := figures.Axis{Label: "Probability given", Max: 1}
	diagram := &figures.Lines{Title: label.Corpus(corpus) + ", " + label.View(view), X: given, Y: figures.Axis{Label: "Share true", Max: 1}}
	gap := &figures.Lines{Title: "distance from the diagonal", X: given, Y: figures.Axis{Label: "Share true - given"}, References: []figures.Reference{{}}}
	diagram.Add(diagonal, 0, stats.Estimate{})
	diagram.Add(diagonal, 1, stats.Estimate{Value: 1})
	for _, result := range results {
		name := ours(result.Variant)
		c.scores.Add(corpus, view, result.LogLoss.N, name,
			study.Interval(result.LogLoss), study.Interval(result.Brier), study.Interval(result.All.ECE), study.Interval(result.Top.ECE))
		for _, bin := range result.All.Bins {
			f := bin.Frequency
			c.bins.Add(corpus, view, name, f.N, bin.Weight, bin.Forecast, study.Interval(f))
			if f.N >= min(thinBin, result.LogLoss.N) {
				diagram.Add(label.Method(name), bin.Forecast, stats.Estimate{Value: f.Value})
				gap.Add(label.Method(name), bin.Forecast, stats.Estimate{Value: f.Value - bin.Forecast, Low: f.Low - bin.Forecast, High: f.High - bin.Forecast, N: f.N})
			}
		}
	}
	c.figure.Panels = append(c.figure.Panels, diagram, gap)
}
