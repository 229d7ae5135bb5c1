package ablations

import (
	"context"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/calibration"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/figures"
)

func calibrationStudy(ctx context.Context, p Params) (*Report, error) {
	methods, err := p.methodsOrLearned(append(settingNames(), randomName)...)
	if err != nil {
		return nil, err
	}
	r := newCalibrationReport()
	for _, source := range p.sources(ctx, corpus.Names()...) {
		games, err := p.Games(ctx, source)
		if err != nil {
			return nil, err
		}
		if err := r.measure(ctx, p, games, methods); err != nil {
			return nil, err
		}
	}
	if len(r.scores.Rows) == 0 {
		return nil, fmt.Errorf("no game could be scored in the views %v", p.Views)
	}
	r.scores.Notes, r.figure.Notes = append(r.scores.Notes, notesOf(methods...)...), append(r.figure.Notes, notesOf(methods...)...)
	return &Report{Tables: []*table.Table{r.scores, r.bins}, Figures: []*figures.Figure{r.figure}}, nil
}

type calibrationReport struct {
	scores, bins *table.Table
	figure       *figures.Figure
}

const (
	thinBin  = 5 // the number of games below which a bin is left out of the diagram, as noise
	diagonal = "perfect"
)

func newCalibrationReport() calibrationReport {
	r := calibrationReport{
		table.New("calibration", "Calibration", "corpus", "view", "games", "setting"),
		table.New("calibration-bins", "The bins of the reliability diagrams", "corpus", "view", "setting", "games", "weight", "forecast", "frequency"),
		figures.New("reliability", "Reliability: a calibrated method follows the diagonal"),
	}
	r.scores.GroupBy, r.bins.GroupBy, r.figure.Columns, r.figure.PanelHeight = 3, 3, 2, 2.2
	for _, c := range [][2]string{{string(analysis.LogLoss), analysis.LogLoss.Label()}, {string(analysis.Brier), analysis.Brier.Label()},
		{"ece", "ECE, all roles"}, {"ece_top", "ECE, likeliest role"}} {
		r.scores.Columns = append(r.scores.Columns, table.Column{Name: c[0], Label: c[1], Best: table.Lowest})
	}
	r.scores.Notes = []string{intervalNote + " ECE has ten equal bins. Noise adds to it, so with few games it lies too high, " +
		"and it rewards saying little: the prior is calibrated. Judge by log-loss first."}
	r.figure.Notes = []string{fmt.Sprintf("Every probability given to a seat having a role, in ten bins, with 95%% bootstrap intervals over games. "+
		"Bins of fewer than %d games are left out.", thinBin)}
	return r
}

// measure adds the games of one corpus, in each view that p names.
func (r calibrationReport) measure(ctx context.Context, p Params, games []*datasets.Game, methods []analysis.Method) error {
	if slices.ContainsFunc(games, (*datasets.Game).Simulated) {
		r.scores.Simulated = true
	}
	name := games[0].Corpus
	for _, view := range or(p.Views, analysis.Objective) {
		p.Views = []string{view}
		results, err := calibration.Measure(ctx, games, p.options(games, analysis.ByGame), methods...)
		if err != nil {
			return err
		}
		if len(results) == 0 {
			continue
		}
		given := figures.Axis{Label: "Probability given", Max: 1}
		diagram := &figures.Lines{Title: name + ", " + view, X: given, Y: figures.Axis{Label: "Share true", Max: 1}}
		gap := &figures.Lines{Title: "distance from the diagonal", X: given, Y: figures.Axis{Label: "Share true - given"}, References: []figures.Reference{{}}}
		diagram.Add(diagonal, 0, stats.Estimate{})
		diagram.Add(diagonal, 1, stats.Estimate{Value: 1})
		for _, c := range results {
			r.scores.Add(name, view, c.LogLoss.N, ours(c.Variant), interval(c.LogLoss), interval(c.Brier), interval(c.All.ECE), interval(c.Top.ECE))
			for _, b := range c.All.Bins {
				r.bins.Add(name, view, ours(c.Variant), b.Frequency.N, b.Weight, b.Forecast, interval(b.Frequency))
				if f := b.Frequency; f.N >= min(thinBin, c.LogLoss.N) {
					diagram.Add(ours(c.Variant), b.Forecast, stats.Estimate{Value: f.Value})
					gap.Add(ours(c.Variant), b.Forecast, stats.Estimate{Value: f.Value - b.Forecast, Low: f.Low - b.Forecast, High: f.High - b.Forecast, N: f.N})
				}
			}
		}
		r.figure.Panels = append(r.figure.Panels, diagram, gap)
	}
	return nil
}
