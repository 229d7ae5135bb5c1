package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/methods"
	"csp4sdg/datasets"
)

// The methods of a language model alone, and with hyp-ig's advice.
const Alone, Advised = "llm-global", "llm+hyp-ig"

// The variants of the large model's recorded answers.
var (
	LargeAlone   = analysis.Variant{Method: Alone, Params: "model=" + llm.LargeModel}
	LargeAdvised = analysis.Variant{Method: Advised, Params: "model=" + llm.LargeModel}
)

// LargeModel returns the methods of [LargeAlone] and [LargeAdvised].
func LargeModel() ([]analysis.Method, error) {
	return methods.List(methods.Options{}, llm.LargeModel, llm.LargeModel+"+hyp-ig")
}

// completeViews returns those of o's views in which a method answers every question.
func completeViews(ctx context.Context, m analysis.Method, games []*datasets.Game, o analysis.Options) ([]string, error) {
	views := ViewsIn(games, o.Views)
	// One game at a time, so that a large corpus with no answers costs little.
	for _, g := range games {
		one := []*datasets.Game{g}
		for _, view := range Where(views, func(view string) bool { return slices.Contains(analysis.ViewNames(one), view) }) {
			var omitted analysis.Omissions
			_, err := analysis.Rows(ctx, one, analysis.Options{Views: []string{view}, SampleQuest: o.SampleQuest, Omissions: &omitted}, m)
			if err != nil && !errors.Is(err, analysis.ErrNothingScored) {
				return nil, err
			}
			if omitted.Unanswered() {
				views = Where(views, func(other string) bool { return other != view })
			}
		}
	}
	return views, nil
}

// noteLostViews names the views that a recorded method would have in the games as their corpus has them.
// A prompt holds the chat, and for LLM+CSP the solver's advice, so other labels or constraints change it.
func (r Run) noteLostViews(ctx context.Context, m analysis.Method, games []*datasets.Game, o analysis.Options, kept []string) error {
	edited := map[gameKey]*datasets.Game{}
	for _, g := range games {
		edited[keyOf(&g.Record)] = g
	}
	var originals []*datasets.Game
	for _, c := range r.Read {
		originals = append(originals, Where(c.Games, func(g *datasets.Game) bool {
			copied := edited[keyOf(&g.Record)]
			return copied != nil && copied != g
		})...)
	}
	if len(originals) == 0 {
		return nil
	}
	views, err := completeViews(ctx, m, originals, o)
	lost := Where(views, func(view string) bool { return !slices.Contains(kept, view) })
	if len(lost) > 0 {
		where := games[0].Corpus
		if len(kept) > 0 {
			where = analysis.ViewsOf(lost, where)
		}
		r.Omissions.Add(fmt.Sprintf("%s in %s", m.Variants()[0], where), "its recorded answers are to prompts with other chat or other advice")
	}
	return err
}

// inViews is a method that answers only in some views.
type inViews struct {
	analysis.Method
	views []string
}

func (m inViews) Open(record *datasets.Record) (analysis.Guesser, error) {
	guesser, err := m.Method.Open(record)
	return func(ctx context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		if !slices.Contains(m.views, cmp.Or(q.View.Role, analysis.Objective)) {
			return analysis.Unasked
		}
		return guesser(ctx, q, report)
	}, err
}

// BackboneOf returns the name of the language model behind a variant, or "".
func BackboneOf(v analysis.Variant) string {
	name, ok := strings.CutPrefix(v.Params, "model=")
	if !ok {
		return ""
	}
	name, _, _ = strings.Cut(name, " ")
	return name
}
