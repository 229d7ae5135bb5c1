package ablations

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/solver"
)

// named holds the methods, besides the five settings, that have a name.
var named = map[string]func() (analysis.Method, error){
	"random": func() (analysis.Method, error) { return analysis.Random(), nil },
}

// MethodNames returns the names that [Methods] knows.
func MethodNames() []string { return append(settingNames(), slices.Sorted(maps.Keys(named))...) }

func settingNames() []string {
	var names []string
	for _, s := range solver.Settings() {
		names = append(names, string(s))
	}
	return names
}

// Methods returns the named methods, in order. The settings take their parameters from base, and
// adjacent ones share their work.
func Methods(base solver.Config, names ...string) ([]analysis.Method, error) {
	var methods []analysis.Method
	var settings *analysis.CSP
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			continue
		}
		if base.Setting = solver.Setting(name); slices.Contains(solver.Settings(), base.Setting) {
			if err := base.Validate(); err != nil {
				return nil, err
			}
			if settings == nil {
				settings = &analysis.CSP{}
				methods = append(methods, settings)
			}
			settings.Configs = append(settings.Configs, base)
			continue
		}
		open, ok := named[name]
		if !ok {
			return nil, fmt.Errorf("unknown setting %q: choose from %s", name, strings.Join(MethodNames(), ", "))
		}
		m, err := open()
		if err != nil {
			return nil, err
		}
		methods, settings = append(methods, m), nil
	}
	return methods, nil
}

// methods returns those that p names, or else the defaults, and then p's own.
func (p Params) methods(defaults ...string) ([]analysis.Method, error) {
	methods, err := Methods(solver.Paper(solver.Strict), or(p.Settings, defaults...)...)
	return append(methods, p.Methods...), err
}

// configs returns the settings whose parameters a study varies: p's, or else the defaults.
func (p Params) configs(defaults ...solver.Setting) ([]solver.Config, error) {
	settings := defaults
	if len(p.Settings) > 0 {
		settings = nil
		for _, name := range p.Settings {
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

// Notes returns what the methods have to say of themselves: each one's Note() string, if it has one.
func Notes(methods ...analysis.Method) []string {
	var notes []string
	for _, m := range methods {
		if noted, ok := m.(interface{ Note() string }); ok && noted.Note() != "" {
			notes = append(notes, noted.Note())
		}
	}
	return notes
}
