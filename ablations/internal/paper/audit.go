package paper

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/figures"
)

// Audit sets the published numbers beside ours. It takes corpora, and in the option "departures" those of the
// released code to switch on. The paper's tables fix the views, settings and splits.
func Audit(ctx context.Context, r study.Run) error {
	if len(r.Views)+len(r.Settings)+len(r.Methods) > 0 || r.Split != "" {
		return errors.New("the paper's tables fix the views, settings and splits: choose only corpora and departures")
	}
	a := audit.Audit{
		Games: map[string][]*datasets.Game{}, Skipped: map[string][]string{}, Progress: r.Progress,
		Departures: strings.Fields(strings.ToLower(strings.ReplaceAll(r.Options["departures"], ",", " "))),
	}
	err := r.Each(ctx, corpus.Names(), func(source string, games []*datasets.Game) error {
		whole, err := r.Corpus(ctx, source)
		if err != nil {
			return err
		}
		name := strings.TrimPrefix(whole.Name, datasets.SimulatedPrefix)
		if !slices.Contains(corpus.Names(), name) {
			return fmt.Errorf("the paper has no numbers on %s: choose from %s", source, strings.Join(corpus.Names(), ", "))
		}
		a.Games[name] = games
		a.Skipped[name] = nil
		for _, skip := range whole.Skipped {
			a.Skipped[name] = append(a.Skipped[name], skip.Game)
		}
		return nil
	})
	if err != nil {
		return err
	}
	tables, figure, err := a.Run(ctx)
	if err != nil {
		return err
	}
	r.Tables = tables
	r.Figures = []*figures.Figure{figure}
	r.Observe = nil // The audit's own beliefs can't be given, so none are.
	return tryClaims(ctx, r, a.Games)
}
