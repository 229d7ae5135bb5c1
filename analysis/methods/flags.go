package methods

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/exchange"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/pooled"
	"csp4sdg/internal/misuse"
	"csp4sdg/solver"
)

// Flags holds what a command line says of methods, besides the names that it runs.
type Flags struct {
	// Config holds the parameters of Eq. 1, and Tuned the names of the flags that set any.
	Config solver.Config
	Tuned  []string
	// Parameters holds files from "csp4sdg fit", as FILE or NAME=FILE. Predictions holds files of beliefs, as NAME=FILE.
	Parameters, Predictions []string
	// Backbones names language models, which Set opens. Ask holds the ways of asking them, if not the default ones.
	Backbones, Ask []string
	Set            *llm.Set
	// Log, if not nil, is warned of flags that no method uses.
	Log io.Writer
}

// Resolver reads the files that the flags name, and opens the backbones.
func (f Flags) Resolver() (*Resolver, error) {
	f.Log = cmp.Or(f.Log, io.Discard)
	r := &Resolver{flags: f, Options: Options{Config: f.Config}, fitted: map[string]*learned.Model{}}
	if err := r.config(solver.HypIG).Validate(); err != nil {
		return nil, misuse.Mark(err)
	}
	for _, value := range f.Predictions {
		if err := r.addPredictions(value); err != nil {
			return nil, err
		}
	}
	for _, value := range f.Parameters {
		if err := r.addParameters(value); err != nil {
			return nil, err
		}
	}
	for _, name := range f.Backbones {
		if err := r.addBackbone(name); err != nil {
			return nil, err
		}
	}
	if len(f.Ask) > 0 && len(f.Backbones) == 0 {
		fmt.Fprintln(f.Log, "warning: --ask is not used, since no --backbone is named")
	}
	return r, nil
}

func (r *Resolver) addPredictions(value string) error {
	name, file, _ := strings.Cut(value, "=")
	name = strings.TrimSpace(name)
	if name == "" || file == "" {
		return misuse.Errorf("--predictions takes NAME=FILE, as in mine=mine.csv, not %q", value)
	}
	predictions, err := exchange.ReadPredictions(name, file)
	if err != nil {
		return err
	}
	r.Own = append(r.Own, predictions)
	return nil
}

// addParameters makes one more method of a model with a name. One with none stands in for learned.
func (r *Resolver) addParameters(value string) error {
	if value == "" {
		return nil
	}
	name, file, named := strings.Cut(value, "=")
	if _, err := os.Stat(value); !named || err == nil { // A file's own name may hold "=".
		name, file = "", value
	}
	model, err := learned.Read(file)
	if err != nil {
		return err
	}
	model = model.Named(cmp.Or(name, model.Name()))
	if err := CheckModelName(model.Name()); err != nil {
		return err
	}
	if r.fitted[model.Name()] != nil {
		return misuse.Errorf("two models are both named %q: name one, as in --parameters NAME=%s", model.Name(), file)
	}
	r.fitted[model.Name()] = model
	if model.Name() == Learned {
		r.Learned = model
	} else {
		r.Own = append(r.Own, model.Method())
	}
	return nil
}

// CheckModelName refuses a fitted model's name if another method has it.
func CheckModelName(name string) error {
	if name != Learned && slices.Contains(Names(), name) {
		return misuse.Errorf("a model cannot be named %q, which is a setting", name)
	}
	return nil
}

func (r *Resolver) addBackbone(name string) error {
	m, err := r.flags.Set.Open(name)
	if err != nil {
		return err
	}
	for _, way := range r.flags.ways() {
		method, err := r.ask(m, way)
		if err != nil {
			return err
		}
		r.Own = append(r.Own, method)
	}
	r.Workers = max(r.Workers, m.Concurrency())
	return nil
}

// papersWays returns the paper's ways of asking a language model: alone, or with a setting's advice.
func papersWays() []string {
	return append([]string{string(llm.GlobalChat), string(llm.TurnChat)}, NamesOf(solver.Settings())...)
}

// ways returns the ways in which the backbones are asked, each once.
func (f Flags) ways() []string {
	if len(f.Backbones) == 0 {
		return nil
	}
	if len(f.Ask) == 0 {
		return []string{string(llm.GlobalChat), string(solver.HypIG)}
	}
	var ways []string
	for _, way := range f.Ask {
		if way = wayOf(way); way == analysis.All {
			ways = append(ways, papersWays()...)
		} else {
			ways = append(ways, way)
		}
	}
	return distinct(ways)
}

// ask returns the method that asks a language model in one way.
func (o Options) ask(m *llm.Model, way string) (analysis.Method, error) {
	switch {
	case way == pooled.Name:
		return pooled.New(m.Alone(llm.GlobalChat), o.learned(), nil)
	case IsSetting(way):
		return m.WithCSP(analysis.CSP{Configs: []solver.Config{o.config(solver.Setting(way))}}), nil
	case slices.Contains(papersWays(), way):
		return m.Alone(llm.Chat(way)), nil
	}
	return nil, misuse.Errorf("--ask %s: choose from %s, all or pooled", way, strings.Join(papersWays(), ", "))
}
