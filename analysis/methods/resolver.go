package methods

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/pooled"
	"csp4sdg/internal/misuse"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A Resolver says which methods a command's names mean, given its [Flags]. Names are as [Resolver.Typed] gives them.
type Resolver struct {
	Options
	// Own holds the methods that the flags add: predictions, fitted models with a name, and backbones.
	Own []analysis.Method
	// Workers is how many calls the backbones take at once, or 0 if there are none.
	Workers int

	flags  Flags
	fitted map[string]*learned.Model // by name
}

// All is for a command that compares any number of methods. It returns the named ones, and then r.Own.
func (r *Resolver) All(names ...string) ([]analysis.Method, error) {
	named, err := List(r.Options, r.BuiltIn(names)...)
	if err != nil {
		return nil, misuse.Mark(err)
	}
	if len(named)+len(r.Own) == 0 {
		return nil, misuse.Errorf("--setting names no setting")
	}
	return append(named, r.Own...), r.checkUse(slices.Concat(names, r.flags.ways()))
}

// BuiltIn returns the names, less those that only r.Own has.
func (r *Resolver) BuiltIn(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return find(r.Own, name) != nil && !slices.Contains(Names(), name)
	})
}

// Spare returns the name of the first of r.Own that is not taken, or "". It is the default of a
// command that runs one method.
func (r *Resolver) Spare(taken ...string) string {
	if spare := r.besides(taken); len(spare) > 0 {
		return strings.ToLower(nameOf(spare[0]))
	}
	return ""
}

// Only is for a command that runs just the named methods. It returns the options under which [One] and
// [Inferrer] find them. A fitted model that is not asked for by its own name stands in for learned, and keeps that name.
func (r *Resolver) Only(names ...string) (Options, error) {
	o := r.Options
	o.own = r.Own
	unused := r.besides(names)
	if len(unused) == 1 && o.Learned == nil && slices.ContainsFunc(names, usesLearned) {
		o.standIn = r.fitted[nameOf(unused[0])]
	}
	if len(unused) > 0 && o.standIn == nil {
		return o, misuse.Errorf("only %s would be run, so %v would go unused", strings.Join(distinct(names), " and "), analysis.Variants(unused...))
	}
	return o, r.checkUse(names)
}

// besides returns those of r.Own that have none of the names.
func (r *Resolver) besides(names []string) []analysis.Method {
	return slices.DeleteFunc(slices.Clone(r.Own), func(m analysis.Method) bool {
		return slices.Contains(names, strings.ToLower(nameOf(m)))
	})
}

// checkUse speaks up about a flag that none of the named methods uses.
func (r *Resolver) checkUse(names []string) error {
	if r.Learned != nil && !slices.ContainsFunc(names, usesLearned) {
		return misuse.Errorf("--parameters needs --setting learned, or a name for the model: --parameters NAME=FILE")
	}
	for _, flag := range r.flags.Tuned {
		users := settingsWith[flag]
		uses := func(name string) bool {
			return slices.Contains(users, solver.Setting(name)) || name == largeAdvised && slices.Contains(users, solver.HypIG)
		}
		if !slices.ContainsFunc(names, uses) {
			fmt.Fprintf(r.flags.Log, "warning: --%s is not used, since it is a parameter of %s, and not of %s\n",
				flag, narrate.List(NamesOf(users)), strings.Join(distinct(names), " or "))
		}
	}
	return nil
}

// settingsWith says which settings each flag of Eq. 1 bears on.
var settingsWith = map[string][]solver.Setting{
	"reading":          {solver.Assert, solver.HypIG, solver.HypM, solver.TurnIG},
	"assertion-weight": {solver.Assert, solver.HypIG, solver.HypM, solver.TurnIG},
	"lambda":           {solver.HypIG, solver.HypM, solver.TurnIG},
	"ig":               {solver.HypIG, solver.TurnIG},
	"beta":             {solver.HypIG, solver.TurnIG},
	"weights":          {solver.HypM},
}

func usesLearned(name string) bool { return name == Learned || name == inSample || name == pooled.Name }
