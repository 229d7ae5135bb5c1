// Package methods is the one list of methods by name, for commands, notebooks and studies.
// A command fills in [Flags], and its [Resolver] then says what the names mean.
package methods

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/pooled"
	"csp4sdg/solver"
)

// The names of two methods besides the paper's five settings.
const (
	Learned = analysis.Learned
	Random  = "random"
)

const (
	inSample     = Learned + "-in-sample"
	largeAdvised = llm.LargeModel + "+" + string(solver.HypIG)
)

// Options holds the parameters of the named methods. The zero value gives their defaults.
type Options struct {
	// Config holds the parameters of the five settings, if they are not the paper's. Its Setting is not used.
	Config solver.Config
	// Learned is the model behind "learned", if not the embedded one.
	Learned *learned.Model

	standIn *learned.Model    // like Learned, but it keeps its name
	own     []analysis.Method // more methods, by their names
}

// others holds the methods besides the five settings.
var others = []struct {
	name string
	make func(Options) (analysis.Method, error)
}{
	{Learned, func(o Options) (analysis.Method, error) { return o.learned().Method(), nil }},
	{inSample, func(o Options) (analysis.Method, error) { return o.learned().InSample(), nil }},
	{Random, func(Options) (analysis.Method, error) { return analysis.Random(), nil }},
	{llm.LargeModel, func(o Options) (analysis.Method, error) { return o.askLarge(string(llm.GlobalChat)) }},
	{largeAdvised, func(o Options) (analysis.Method, error) { return o.askLarge(string(solver.HypIG)) }},
	{pooled.Name, func(o Options) (analysis.Method, error) { return pooled.Large(o.learned()) }},
}

func (o Options) askLarge(way string) (analysis.Method, error) {
	m, err := llm.Open(llm.LargeModel, llm.Options{})
	if err != nil {
		return nil, err
	}
	return o.ask(m, way)
}

func (o Options) learned() *learned.Model {
	switch {
	case o.standIn != nil:
		return o.standIn
	case o.Learned != nil:
		return o.Learned.Named(Learned)
	}
	return learned.Default()
}

func (o Options) config(s solver.Setting) solver.Config {
	c := o.Config
	if c.Reading == "" && c.IG == "" && c.AssertionWeight == 0 {
		return solver.Paper(s)
	}
	c.Setting = s
	return c
}

// Names returns the name of every method, the paper's five settings first.
func Names() []string {
	names := NamesOf(solver.Settings())
	for _, m := range others {
		names = append(names, m.name)
	}
	return names
}

// NamesOf returns the names of some settings.
func NamesOf(settings []solver.Setting) []string {
	var names []string
	for _, s := range settings {
		names = append(names, string(s))
	}
	return names
}

// IsSetting reports whether name is that of one of the paper's five settings.
func IsSetting(name string) bool { return slices.Contains(solver.Settings(), solver.Setting(name)) }

// One returns the named method. The name may be the paper's: see [Typed].
func One(o Options, name string) (analysis.Method, error) {
	if m := find(o.own, name); m != nil {
		return m, nil
	}
	name = Typed(name)
	for _, m := range others {
		if m.name == name {
			return m.make(o)
		}
	}
	if m, err := o.recorded(name); m != nil || err != nil {
		return m, err
	}
	if !IsSetting(name) {
		return nil, fmt.Errorf("unknown setting %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	c := o.config(solver.Setting(name))
	return &analysis.CSP{Configs: []solver.Config{c}}, c.Validate()
}

// Inferrer returns the named method, which must be one that gives a posterior.
func Inferrer(o Options, name string) (analysis.Inferrer, error) {
	m, err := One(o, name)
	if inferrer, ok := m.(analysis.Inferrer); ok && err == nil {
		return inferrer, nil
	}
	return nil, cmp.Or(err, fmt.Errorf("%s gives no posterior over worlds, so it can only be scored", name))
}

// List returns the named methods, in order and each once. Adjacent settings become one method, to share their work.
func List(o Options, names ...string) ([]analysis.Method, error) {
	var list []analysis.Method
	var settings *analysis.CSP // the last of the list, if it is such
	for _, name := range distinct(names) {
		m, err := One(o, name)
		if err != nil {
			return nil, err
		}
		setting, _ := m.(*analysis.CSP)
		if setting != nil && settings != nil {
			settings.Configs = append(settings.Configs, setting.Configs...)
			continue
		}
		list = append(list, m)
		settings = setting
	}
	return list, nil
}

// Notes returns what the methods have to say of themselves: each one's [analysis.Note].
func Notes(methods ...analysis.Method) []string {
	var notes []string
	for _, m := range methods {
		if note := analysis.Note(m); note != "" {
			notes = append(notes, note)
		}
		if p, ok := m.(*pooled.Method); ok {
			notes = append(notes, Notes(p.Guesser())...)
		}
	}
	return distinct(notes)
}

// NotesOn returns [Notes], and then what the methods say of how they scored the corpora: each one's [analysis.NoteOn].
func NotesOn(corpora []string, methods ...analysis.Method) []string {
	notes := Notes(methods...)
	for _, m := range methods {
		for _, corpus := range corpora {
			if note := analysis.NoteOn(m, corpus); note != "" {
				notes = append(notes, note)
			}
		}
	}
	return distinct(notes)
}

func nameOf(m analysis.Method) string { return m.Variants()[0].Method }

// find returns the method of that name, or nil.
func find(methods []analysis.Method, name string) analysis.Method {
	for _, m := range methods {
		if strings.EqualFold(nameOf(m), name) {
			return m
		}
	}
	return nil
}

// distinct returns the words in order, each once.
func distinct(words []string) []string {
	var once []string
	for _, word := range words {
		if !slices.Contains(once, word) {
			once = append(once, word)
		}
	}
	return once
}
