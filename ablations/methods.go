package ablations

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/methods"
	"csp4sdg/solver"
)

const learnedName, randomName = methods.Learned, methods.Random

func settingNames() []string {
	var names []string
	for _, s := range solver.Settings() {
		names = append(names, string(s))
	}
	return names
}

// AllMethods returns the methods that p.Settings names, in order, and then p.Methods. The five
// settings take their parameters from base, and adjacent ones share their work.
func (p Params) AllMethods(base solver.Config) ([]analysis.Method, error) {
	named, err := methods.List(methods.Options{Config: base, Learned: p.Learned}, p.Settings...)
	if err != nil {
		return nil, err
	}
	return append(named, p.Methods...), nil
}

// methods is AllMethods with the paper's parameters, and with the defaults if p names no setting.
func (p Params) methods(defaults ...string) ([]analysis.Method, error) {
	p.Settings = or(p.Settings, defaults...)
	return p.AllMethods(solver.Paper(solver.Strict))
}

// configs returns the settings whose parameters a study varies: p's, or else the defaults.
func (p Params) configs(defaults ...solver.Setting) ([]solver.Config, error) {
	settings := defaults
	if len(p.Settings) > 0 {
		settings = nil
		for _, name := range p.Settings {
			if slices.Contains(methods.Names(), name) && !slices.Contains(settingNames(), name) {
				return nil, fmt.Errorf("it varies the solver's settings, and %s is not one: choose from %s", name, strings.Join(settingNames(), ", "))
			}
			settings = append(settings, solver.Setting(name))
		}
	}
	configs := analysis.Paper(settings...).Configs
	for _, c := range configs {
		if err := c.Validate(); err != nil {
			return nil, err
		}
	}
	return configs, nil
}

// notesOf is for the studies, whose own lists of methods hide the package.
var notesOf = methods.Notes

func (p Params) learnedModel() *learned.Model {
	if p.Learned != nil {
		return p.Learned.Named(learnedName)
	}
	return learned.Default()
}

// methodsOrLearned is like methods, with learned among the defaults.
func (p Params) methodsOrLearned(defaults ...string) ([]analysis.Method, error) {
	if len(p.Settings) > 0 {
		return p.methods()
	}
	return p.methodsAndLearned(defaults...)
}

// methodsAndLearned is like methods, but the last one is learned if no other is.
func (p Params) methodsAndLearned(defaults ...string) ([]analysis.Method, error) {
	methods, err := p.methods(defaults...)
	if err != nil || slices.Contains(analysis.Variants(methods...), analysis.Variant{Method: learnedName}) {
		return methods, err
	}
	return append(methods, p.learnedModel().Method()), nil
}
