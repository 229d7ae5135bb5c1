package ablations

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// The variants of the large model's recorded answers.
var (
	largeAlone   = analysis.Variant{Method: modelAlone, Params: "model=" + llm.LargeModel}
	largeAdvised = analysis.Variant{Method: modelAdvised, Params: "model=" + llm.LargeModel}
)

const modelAlone, modelAdvised = "llm-global", "llm+hyp-ig"

// withLargeModel makes a study score the large model's recorded answers too, unless settings are named.
func withLargeModel(study func(context.Context, Params) (*Report, error)) func(context.Context, Params) (*Report, error) {
	return func(ctx context.Context, p Params) (report *Report, err error) {
		if len(p.Settings) == 0 {
			if p.recorded, err = p.recordedMethods(llm.LargeModel); err != nil {
				return nil, err
			}
		}
		return study(ctx, p)
	}
}

// recordedMethods returns the named recorded models, or all of them, each alone and then with hyp-ig's advice.
// It leaves out a model that is among p's own methods.
func (p Params) recordedMethods(names ...string) ([]analysis.Method, error) {
	models, err := llm.Recorded()
	var methods []analysis.Method
	for _, m := range models {
		own := slices.ContainsFunc(analysis.Variants(p.Methods...), func(v analysis.Variant) bool { return modelOf(v) == m.Name() })
		if !own && (len(names) == 0 || slices.Contains(names, m.Name())) {
			methods = append(methods, m.Alone(llm.GlobalChat), m.WithCSP(analysis.Paper(solver.HypIG)))
		}
	}
	return methods, err
}

// rowsBeside scores methods, and each recorded method in those views of which it answers every question.
// So a recorded method never changes which games and rounds are scored.
func rowsBeside(ctx context.Context, games []*datasets.Game, o analysis.Options, methods, recorded []analysis.Method) ([]analysis.Row, error) {
	if len(recorded) == 0 {
		return analysis.Rows(ctx, games, o, methods...)
	}
	type run struct {
		views   []string
		methods []analysis.Method
	}
	var runs []*run
	byVariants := map[string]*run{}
	for _, view := range viewsOf(games, o.Views) {
		all := slices.Clone(methods)
		for _, m := range recorded {
			var omitted analysis.Omissions
			switch _, err := analysis.Rows(ctx, games, analysis.Options{Views: []string{view}, SampleQuest: o.SampleQuest, Omissions: &omitted}, m); {
			case len(omitted.Notes()) == 0 && err == nil:
				all = append(all, m)
			case err != nil && !errors.Is(err, analysis.ErrNothingScored):
				return nil, err
			}
		}
		key := fmt.Sprint(analysis.Variants(all...))
		if byVariants[key] == nil {
			byVariants[key] = &run{methods: all}
			runs = append(runs, byVariants[key])
		}
		byVariants[key].views = append(byVariants[key].views, view)
	}
	var rows []analysis.Row
	if covered := o.Covered; covered != nil { // It is told once, of all the runs.
		var sum analysis.Coverage
		defer func() { covered(sum) }()
		o.Covered = func(c analysis.Coverage) {
			c.Games, c.Questions, c.Skipped = max(c.Games, sum.Games), c.Questions+sum.Questions, c.Skipped+sum.Skipped
			sum = c
		}
	}
	for _, r := range runs {
		o.Views = r.views
		more, err := analysis.Rows(ctx, games, o, r.methods...)
		if err != nil && !errors.Is(err, analysis.ErrNothingScored) {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

// viewsOf returns the views that are wanted, or else every view of the games.
func viewsOf(games []*datasets.Game, wanted []string) []string {
	views := []string{analysis.Objective}
	for _, g := range games {
		for _, role := range g.Board.Roles {
			views = include(views, role.Name)
		}
	}
	return or(wanted, views...)
}

// recordedNotes returns the notes of those recorded methods that have rows.
func recordedNotes(recorded []analysis.Method, rows []analysis.Row) []string {
	var notes []string
	for _, m := range recorded {
		if v := m.Variants()[0]; slices.ContainsFunc(rows, func(r analysis.Row) bool { return r.Variant == v }) {
			for _, note := range notesOf(m) {
				notes = include(notes, note)
			}
		}
	}
	return notes
}

// whereScored returns the rows of those corpora and views in which v was scored.
func whereScored(rows []analysis.Row, v analysis.Variant) []analysis.Row {
	scored := map[[2]string]bool{}
	for _, r := range analysis.Where(rows, func(r analysis.Row) bool { return r.Variant == v }) {
		scored[[2]string{r.Corpus, r.View}] = true
	}
	return analysis.Where(rows, func(r analysis.Row) bool { return scored[[2]string{r.Corpus, r.View}] })
}
