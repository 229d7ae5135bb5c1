package narrate

import (
	"errors"
	"fmt"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Constraint says what c states.
func Constraint(b *solver.Board, c solver.Constraint) string {
	who, team := player(b, c.Speaker), List(b.Names(c.Team))
	switch c.Type {
	case solver.TypeCustom:
		return b.Describe(c)
	case solver.TypeEvilAtLeast:
		return fmt.Sprintf("there is at least %d evil among %s", c.Min, team)
	case solver.TypeAssertTeamGood:
		return fmt.Sprintf("%s vouched for %s", who, team)
	case solver.TypeHypoTeamGood:
		return fmt.Sprintf("%s trusted %s", who, team)
	}
	target := b.Players[c.Target]
	switch {
	case c.Type == solver.TypeRoleIs:
		return fmt.Sprintf("%s is %s", target, c.Set)
	case c.Type == solver.TypeRoleNot:
		return fmt.Sprintf("%s is not %s", target, c.Set)
	case c.Kind() == solver.Assertion && c.Speaker == c.Target:
		return fmt.Sprintf("%s claimed to be %s", who, c.Set)
	case c.Kind() == solver.Assertion:
		return fmt.Sprintf("%s said that %s is %s", who, target, c.Set)
	case c.Set == solver.Good:
		return fmt.Sprintf("%s trusted %s", who, target)
	case c.Set == solver.Evil && c.Tier == solver.Strong:
		return fmt.Sprintf("%s accused %s", who, target)
	case c.Set == solver.Evil:
		return fmt.Sprintf("%s suspected %s", who, target)
	}
	return fmt.Sprintf("%s thought that %s is %s", who, target, c.Set)
}

// Statement is the sentence of [Constraint], with a hypothesis's tier.
func Statement(b *solver.Board, c solver.Constraint) string {
	clause := Constraint(b, c)
	if c.Kind() == solver.Hypothesis {
		clause += fmt.Sprintf(" (%v)", c.Tier)
	}
	return Sentence(clause)
}

// Learned is the sentence of a private result.
func Learned(b *solver.Board, seat int, fact solver.Constraint) string {
	return Sentence(b.Players[seat] + " learned in private that " + Constraint(b, fact))
}

// Cause says which event of a round gave c or, if none did, what c states.
func Cause(b *solver.Board, round *datasets.Round, c solver.Constraint) string {
	target := solver.SeatsOf(c.Target)
	switch {
	case c.Source == solver.FromRules:
		return "play went on, so neither side had won"
	case c.Source == solver.FromQuest && c.Type == solver.TypeEvilAtLeast:
		quest := &datasets.Quest{Fails: c.Min, Uncounted: round.Quest != nil && round.Quest.Uncounted}
		return Event(b, datasets.Event{Type: datasets.Quested, Seats: c.Team, Quest: quest})
	case c.Source == solver.FromReveal && c.Type == solver.TypeRoleIs && round.Victims.Has(c.Target):
		return fmt.Sprintf("%s was killed, and was %s", b.Players[c.Target], c.Set)
	case c.Source == solver.FromReveal && c.Type == solver.TypeRoleIs:
		return Event(b, datasets.Event{Type: datasets.Revealed, Seats: target, Role: c.Set})
	case c.Source == solver.FromReveal && c.Type == solver.TypeRoleNot && round.Killed.Has(c.Target):
		return fmt.Sprintf("%s was killed, and so was no %s", b.Players[c.Target], strings.Join(b.Killers(), " or "))
	case c.Source == solver.FromProposal && c.Type == solver.TypeHypoTeamGood:
		return Event(b, datasets.Event{Type: datasets.Proposed, Actor: c.Speaker, Seats: c.Team})
	case c.Source == solver.FromDayVote && c.Type == solver.TypeHypoRoleIn:
		return Event(b, datasets.Event{Type: datasets.Voted, Actor: c.Speaker, Seats: target})
	case c.Source == solver.FromYesVote && c.Type == solver.TypeHypoRoleIn:
		return player(b, c.Speaker) + " approved " + votedOn(b, round, c)
	case c.Source == solver.FromNoVote && c.Type == solver.TypeHypoRoleIn:
		return player(b, c.Speaker) + " rejected " + votedOn(b, round, c)
	}
	return Constraint(b, c)
}

func votedOn(b *solver.Board, round *datasets.Round, c solver.Constraint) string {
	if c.Ref < 0 || c.Ref >= len(round.Proposals) { // An exported file keeps the constraint alone.
		return "a team with " + b.Players[c.Target]
	}
	return List(b.Names(round.Proposals[c.Ref].Team))
}

// Conflict returns err, with any [solver.ConflictError] in it told in the words of the game and with the lines of its file.
func Conflict(g *datasets.Game, err error) error {
	conflict, ok := errors.AsType[*solver.ConflictError](err)
	if !ok {
		return err
	}
	var clauses []string
	if !conflict.View.Objective() {
		clauses = append(clauses, View(g.Board, conflict.View))
	}
	for _, c := range conflict.Conflict {
		round := new(datasets.Round)
		if c.Round <= len(g.Rounds) {
			round = &g.Rounds[c.Round-1]
		}
		place := fmt.Sprint("round ", c.Round)
		if line := g.Line(c.Constraint); line > 0 && c.Source != solver.Assumed {
			place = fmt.Sprint("line ", line)
		}
		clauses = append(clauses, fmt.Sprintf("%s (%s)", Cause(g.Board, round, c.Constraint), place))
	}
	told := "no world is feasible: on this board it cannot be that " + strings.Join(clauses, ", and that ")
	return retold{err, strings.Replace(err.Error(), conflict.Error(), told, 1)}
}

// A retold error has another text.
type retold struct {
	error
	text string
}

func (e retold) Error() string { return e.text }
func (e retold) Unwrap() error { return e.error }
