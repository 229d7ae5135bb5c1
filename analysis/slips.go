package analysis

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/internal/slip"
	"csp4sdg/solver"
)

// This file calls the functions that users write, and makes a [slip.Error] of whatever goes wrong in them.

// log is r.Log. Its slips go on as a panic to the solver, which adds the round and returns them.
func (r *Rule) log(sofar *SoFar, w solver.World) float64 {
	defer func() {
		if cause := recover(); cause != nil {
			panic(withHint(slip.Of(cause, fmt.Sprintf("the rule %q", r.Name), r.Log), sofar.Record))
		}
	}()
	log := r.Log(sofar, w)
	if !(log <= math.MaxFloat64) {
		panic(slip.Wrong(r.Log, "the rule %q gave %v where %v are evil, but must give a number or -Inf", r.Name, log, sofar.Board.Names(w.Evil())))
	}
	return log
}

// edit is r.Edit. Its slips go on as a panic to [CSP.Model].
func (r Rules) edit(sofar *datasets.Record, round []solver.Constraint) []solver.Constraint {
	defer func() {
		if cause := recover(); cause != nil {
			panic(withHint(slip.Of(cause, "Rules.Edit", r.Edit), sofar).In(len(sofar.Rounds)))
		}
	}()
	return r.Edit(sofar, round)
}

// call is m.guess, with its slips as errors.
func (m funcMethod) call(sofar *datasets.Record, view solver.View) (belief solver.Belief, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = withHint(slip.Of(cause, fmt.Sprintf("the method %q", m.name), m.guess), sofar).In(len(sofar.Rounds))
		}
	}()
	belief, err = m.guess(sofar, view)
	seat := slices.IndexFunc(belief.Marginals, func(row []float64) bool { return slices.ContainsFunc(row, math.IsNaN) })
	if err == nil && seat >= 0 {
		err = slip.Wrong(m.guess, "the method %q gave seat %d the probability NaN", m.name, seat).In(len(sofar.Rounds))
	}
	return belief, err
}

// withHint names the likeliest cause of a nil pointer: few games have a quest in every round.
func withHint(e *slip.Error, sofar *datasets.Record) *slip.Error {
	t := slices.IndexFunc(sofar.Rounds, func(r datasets.Round) bool { return r.Quest == nil })
	if t >= 0 && strings.HasSuffix(e.What, "nil pointer dereference") {
		e.What += fmt.Sprintf(" (round %d has no quest, so its Quest is nil)", t+1)
	}
	return e
}
