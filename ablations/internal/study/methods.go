package study

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/methods"
	"csp4sdg/solver"
)

// The variants that studies look for.
var (
	Learned = analysis.Variant{Method: methods.Learned}
	Random  = analysis.Variant{Method: methods.Random}
	HypIG   = analysis.Variant{Method: string(solver.HypIG)}
	Strict  = analysis.Variant{Method: string(solver.Strict)}
)

// PaperMethods returns the five settings and random.
func PaperMethods() []solver.Setting { return append(solver.Settings(), methods.Random) }

// AllMethods returns the methods that Settings names, or else the defaults, and then the given ones.
func (p Params) AllMethods(defaults ...solver.Setting) ([]analysis.Method, error) {
	named, err := methods.List(methods.Options{Learned: p.Learned}, Or(p.Settings, methods.NamesOf(defaults)...)...)
	if err != nil {
		return nil, err
	}
	return p.WithGiven(named...), nil
}

// WithGiven returns a study's own methods, and then the given ones, which are scored as they are.
func (p Params) WithGiven(own ...analysis.Method) []analysis.Method {
	return slices.Concat(own, p.Methods)
}

// Configs returns the settings whose parameters a study varies: those in Settings, or else the defaults.
func (p Params) Configs(defaults ...solver.Setting) ([]solver.Config, error) {
	var configs []solver.Config
	for _, name := range Or(p.Settings, methods.NamesOf(defaults)...) {
		if !methods.IsSetting(name) {
			return nil, fmt.Errorf("it varies the solver's settings, and %s is not one: choose from %s", name, strings.Join(methods.NamesOf(solver.Settings()), ", "))
		}
		configs = append(configs, solver.Paper(solver.Setting(name)))
	}
	return configs, nil
}

// Likelihood returns what is behind the method "learned".
func (p Params) Likelihood() *learned.Model {
	if p.Learned != nil {
		return p.Learned.Named(methods.Learned)
	}
	return learned.Default()
}

// WithLearned returns the run with learned as its last method, unless it has that already.
func (r Run) WithLearned() Run {
	if !slices.Contains(r.Settings, methods.Learned) && !slices.Contains(analysis.Variants(r.Methods...), Learned) {
		r.Methods = append(slices.Clip(r.Methods), r.Likelihood().Method())
	}
	return r
}

// Vary returns the method with a variant for each setting and, within it, each value.
func Vary[T any](settings []solver.Config, values []T, set func(*solver.Config, T)) analysis.CSP {
	var m analysis.CSP
	for _, c := range settings {
		for _, value := range values {
			set(&c, value)
			m.Configs = append(m.Configs, c)
		}
	}
	return m
}

// WithParams returns a method whose variants have other parameters in their names. They take the
// given ones in turn, and start again if there are more variants.
func WithParams(m analysis.Method, params ...string) analysis.Method { return renamed{m, params} }

type renamed struct {
	analysis.Method
	params []string
}

func (m renamed) Variants() []analysis.Variant {
	variants := slices.Clone(m.Method.Variants())
	for i := range variants {
		variants[i].Params = m.params[i%len(m.params)]
	}
	return variants
}

func (m renamed) Note() string { return strings.Join(methods.Notes(m.Method), " ") }

func (m renamed) Simulated() bool { return analysis.Simulated(m.Method) }

func (m renamed) NoteOn(corpus string) string { return analysis.NoteOn(m.Method, corpus) }
