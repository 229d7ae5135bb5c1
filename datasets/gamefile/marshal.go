package gamefile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

var errCustom = errors.New("a custom constraint is code, and cannot be written to a game file")

// Marshal returns g as JSON that [Parse] reads back, with one event, message or constraint a line.
// A round's stated constraints come back sorted into the four kinds, and a board's roles into the
// order of tables. A custom constraint is code, and cannot be written.
func Marshal(g *datasets.Game) ([]byte, error) {
	w := writer{Board: g.Board}
	file, err := w.game(g)
	if err != nil {
		return nil, err
	}
	w.print(file, "\n")
	if w.err != nil {
		return nil, w.err
	}
	return append(w.out.Bytes(), '\n'), nil
}

func (w *writer) game(g *datasets.Game) (fields, error) {
	if err := g.Board.Validate(); err != nil {
		return nil, err
	}
	if _, err := names.Clash(g.Board.Players); err != nil {
		return nil, err
	}
	rules := g.Rules
	if g.Ruleset() == datasets.PaperRules {
		rules = datasets.PaperRules
	}
	var ends datasets.Ending
	unit := "quest"
	if g.Family() != solver.Avalon {
		ends = g.Ending()
		unit = "day"
	}
	file := fields{{"version", version}}.with("id", g.ID).with("corpus", g.Corpus).with("rules", string(rules)).
		with("ends", string(ends)).with("setting", g.Setting).with("split", g.Split).with("players", w.players(g)).with("schema", w.schema())
	if !g.Me.Objective() {
		file = file.with("me", w.me(g.Me))
	}
	rounds := lines{}
	learned := make([]lines, len(g.Rounds)+1) // by round, and last what was learned since
	for _, f := range g.Findings {
		t := min(max(f.Round-1, 0), len(g.Rounds))
		learned[t] = append(learned[t], w.result("learns", f.Result))
	}
	for t := range g.Rounds {
		// What a kill shows is not written, or it would stay true when a person deletes the kill.
		round := g.Rounds[t]
		implied := g.ShownByKill(round.Killed)
		round.Reveals = slices.DeleteFunc(slices.Clone(round.Reveals), func(r datasets.Reveal) bool { return slices.Contains(implied, r) })
		rounds = append(rounds, w.round(fields{{unit, t + 1}}, &round, learned[t]))
	}
	file = append(file, field{unit + "s", rounds}).with("events", learned[len(g.Rounds)])
	if g.Shot != nil {
		file = file.with("shot", fields{{"assassins", w.team(g.Shot.Assassins)}, {"target", w.name(g.Shot.Target)}})
	}
	var guesses, faults lines
	for _, u := range g.Guesses {
		guesses = append(guesses, fields{{"player", w.name(u.Player)}, {"about", w.name(u.About)}, {"role", u.Role}, {"round", u.Round}})
	}
	for _, fault := range g.Faults {
		faults = append(faults, fault)
	}
	return file.with("guesses", guesses).with("faults", faults), w.err
}

// A writer turns the parts of a game into fields, and prints them. It keeps its first error.
type writer struct {
	*solver.Board
	out bytes.Buffer
	err error
	// editable is whether labels are written as events.
	editable bool
}

func (w *writer) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// name returns the name of the player at seat, or nil for nobody.
func (w *writer) name(seat int) any {
	if !w.Everyone().Has(seat) {
		if seat != solver.Nobody {
			w.fail(fmt.Errorf("there is no seat %d", seat))
		}
		return nil
	}
	return w.Players[seat]
}

func (w *writer) team(seats solver.Seats) []any {
	team := []any{}
	for seat := range seats.All() {
		team = append(team, w.name(seat))
	}
	return team
}

func (w *writer) players(g *datasets.Game) lines {
	var players lines
	for seat, name := range w.Players {
		p := fields{{"name", name}}
		if seat < len(g.Truth) {
			p = p.with("role", g.Truth[seat])
		}
		if seat < len(g.Aliases) {
			p = p.with("alias", g.Aliases[seat])
		}
		players = append(players, p)
	}
	return players
}

func (w *writer) me(v solver.View) fields {
	return fields{{"name", w.name(v.Seat)}, {"role", v.Role}, {"shown", w.team(v.Shown)}}
}

func (w *writer) schema() fields {
	var counts, sees fields
	good, kills := []any{}, lines{}
	for _, role := range w.Roles {
		counts = append(counts, field{role.Name, role.Count})
		if !role.Evil {
			good = append(good, role.Name)
		}
		if role.Kills {
			kills = append(kills, role.Name)
		}
		if role.Sees != nil {
			sees = append(sees, field{role.Name, role.Sees})
		}
	}
	return fields{{"role_counts", counts}, {"good_roles", good}}.with("sees", sees).with("kills", kills)
}

func (w *writer) round(round fields, r *datasets.Round, learned lines) fields {
	chat, labels, reports := w.chat(r)
	rest := *r
	rest.Reports = reports
	round = round.with("assassination", r.Assassination).with("events", append(learned, w.events(&rest)...))
	if q := r.Quest; q != nil {
		result := fields{{"team", w.team(q.Team)}, {"fails", q.Fails}, {"required", q.Required}, {"failed", q.Failed}}
		round = round.with("result", result.with("uncounted", q.Uncounted))
	}
	byKind := make([]lines, len(lists))
	for _, c := range r.Given {
		byKind[c.Kind()] = append(byKind[c.Kind()], w.constraint(c, solver.Given))
	}
	var given fields
	for kind, list := range lists {
		given = append(given, field{list, byKind[kind]})
	}
	// A round of events alone has no use for four empty lists.
	round = round.with("chat", chat).with("labels", labels)
	if len(r.Given) > 0 || len(round) == 1 {
		round = round.with("constraints", given)
	}
	return round
}

// verbOf holds the word in a file for each type of event. A quest and the assassination have keys of their own.
var verbOf = map[datasets.EventType]string{datasets.Killed: "killed", datasets.Died: "dies", datasets.DiedByDay: diesByDay,
	datasets.Lynched: "lynched", datasets.Examined: "examines", datasets.Voted: "votes", datasets.Proposed: "proposes", datasets.Reported: "reports"}

// EventType returns the type of event that a verb tells, if it tells one with the same players.
func EventType(verb string) (datasets.EventType, bool) {
	for t, word := range verbOf {
		if word == verb {
			return t, true
		}
	}
	return "", false
}

func (w *writer) events(r *datasets.Round) lines {
	var events lines
	add := func(who int, verb string, what any) {
		if name := w.name(who); name != nil {
			verb = fmt.Sprint(name, " ", verb)
		}
		events = append(events, fields{{verb, what}})
	}
	for _, e := range r.Events() {
		switch e.Type {
		case datasets.Quested, datasets.Assassination:
		case datasets.Revealed:
			add(e.Seats.First(), "is", e.Role)
		case datasets.Reported:
			add(e.Actor, verbOf[e.Type], fields{{fmt.Sprint(w.name(e.Seats.First())), e.Role}})
		case datasets.Examined, datasets.Voted:
			add(e.Actor, verbOf[e.Type], w.name(e.Seats.First()))
		default:
			add(e.Actor, verbOf[e.Type], w.team(e.Seats))
		}
		if p := e.Proposal; p != nil && p.Voters() != 0 {
			add(solver.Nobody, "approve", w.team(p.Approved))
			add(solver.Nobody, "reject", w.team(p.Rejected))
		}
	}
	return events
}

func (w *writer) result(verb string, r datasets.Result) fields {
	return fields{{fmt.Sprint(w.name(r.Player), " ", verb), fields{{fmt.Sprint(w.name(r.Target)), r.Words()}}}}
}

// constraint writes c, with its source unless that is the usual one.
func (w *writer) constraint(c solver.Constraint, usual solver.Source) fields {
	if c.Type == solver.TypeCustom {
		w.fail(errCustom)
		return nil
	}
	if err := w.Check(c); err != nil {
		w.fail(err)
		return nil
	}
	all := fields{{"speaker", w.name(c.Speaker)}, {"player", w.name(c.Target)}, {"target", w.name(c.Target)},
		{"team", w.team(c.Team)}, {"role", c.Set}, {"set", c.Set}, {"min", c.Min}}
	own := slices.DeleteFunc(all, func(f field) bool { _, ok := args[c.Type].Lookup(f.key); return !ok })
	out := fields{{"type", c.Type.String()}, {"args", own}}
	if c.Kind() == solver.Hypothesis {
		out = out.with("tier", c.Tier.String())
		if c.Weight != nil {
			out = out.with("weight", *c.Weight)
		}
	}
	if c.Source != usual && c.Source <= solver.FromChat {
		out = out.with("source", sources.Name(int(c.Source)))
	}
	if c.Source == solver.FromChat {
		return out.with("message", c.Ref)
	}
	return out.with("ref", c.Ref)
}
