package methods

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/pooled"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// ofLargeModel holds the names of the methods that have the large model's recorded answers, by the names in their rows.
var ofLargeModel = map[string]string{"llm-global": llm.LargeModel, "llm+hyp-ig": largeAdvised, pooled.Name: pooled.Name}

// Typed returns a method's name, given that or the paper's name for it, such as "+HypIG" or "GChat".
// A language model is the large one, unless another follows in brackets.
func Typed(name string) string {
	method, backbone := label.TypedMethod(name)
	if large := ofLargeModel[method]; large != "" && (backbone == "" || backbone == llm.LargeModel) {
		return large
	}
	if backbone != "" {
		return strings.TrimSpace(name)
	}
	return method
}

// typed is [Typed], but the user's own methods come first.
func (r *Resolver) typed(name string) string {
	own := find(r.Own, strings.TrimSpace(name))
	method, backbone := label.TypedMethod(name)
	for _, m := range r.Own {
		model := "model=" + backbone
		if own == nil && nameOf(m) == method && (backbone == "" || strings.EqualFold(m.Variants()[0].Params, model)) {
			own = m
		}
	}
	if own == nil {
		return Typed(name)
	}
	return strings.ToLower(nameOf(own))
}

// Typed returns the names of methods as they are spelt inside.
func (r *Resolver) Typed(names ...string) []string {
	var typed []string
	for _, name := range names {
		typed = append(typed, r.typed(name))
	}
	return typed
}

// wayOf returns the way of asking a language model that a name stands for, such as "global" for "GChat".
func wayOf(name string) string {
	method, _ := label.TypedMethod(name)
	method = strings.TrimPrefix(method, "llm-")
	return strings.TrimPrefix(method, "llm+")
}

// recorded returns the method of a name such as "GChat (smollm2-135m)", or nil if that is of no language model.
// It only replays answers, since calls cost money and have flags of their own.
func (o Options) recorded(name string) (analysis.Method, error) {
	method, backbone := label.TypedMethod(name)
	if !strings.HasPrefix(method, "llm") || !slices.Contains(papersWays(), wayOf(method)) {
		return nil, nil
	}
	models, err := llm.Recorded()
	if err != nil {
		return nil, err
	}
	way := wayOf(method)
	for _, m := range models {
		if m.Name() == backbone && (way == string(llm.GlobalChat) || way == string(solver.HypIG)) {
			return o.ask(m, way)
		}
	}
	return nil, fmt.Errorf("no answers are recorded for %s: ask a model, with --backbone NAME --ask %s", label.Method(name), label.Method(method))
}
