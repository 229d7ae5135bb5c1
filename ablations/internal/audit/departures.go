package audit

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// switches is a set of changes to a leak-free run of the paper's equations.
type switches uint32

const (
	bothServants switches = 1 << iota
	partialViews
	firstBystander
	firstBest
	missingIsRight
	pairedDeaths
	sincere
	binaryIG
	noIG
	converterVotes
	avalonPrompt
	mafiaPrompt

	// These are not in the released code. Each tests one explanation of a number.
	noAssassination
	trueVictims
	ownRoleOnly
	mafiaFirst
)

// A departure is a way in which the released code differs from the paper's text or from a leak-free run.
type departure struct {
	switches
	name    string
	corpora []string
	file    string // in the released code
	clause  string // what it does, to go in a sentence
	what    string // and in full
}

const nlu, mafia, logs = datasets.AvalonNLU, datasets.Mafia, datasets.AvalonLogs

var corpora = []string{nlu, mafia, logs}

var departures = []departure{
	{bothServants, "both-servants", []string{nlu}, "avalon_batch_csp_exp.py",
		"a servant knows the other servant", "The servant view fixes the roles of both servants."},
	{partialViews, "partial-views", []string{logs}, "batch_solve_structured.py",
		"a seat knows less than the rules tell it", "A seat knows only that those shown are evil. The assassin neither sees nor is seen, and Percival learns nothing without Morgana."},
	{firstBystander, "first-bystander", []string{mafia}, "mafia_batch_csp_exp.py",
		"only the first bystander is scored", "The bystander view is that of the first bystander listed."},
	{firstBest, "first-best", []string{nlu, mafia}, "avalon_batch_csp_exp.py, mafia_batch_csp_exp.py",
		"MAP breaks ties by the order of the log's players", "MAP is the first of the tied best worlds, with players as the log lists them."},
	{missingIsRight, "missing-is-right", []string{mafia}, "compute_mafia_csp_metrics.py",
		"a true role that is ruled out scores 1", "A true role that the posterior rules out scores 1, as does a round with no feasible world."},
	{pairedDeaths, "paired-deaths", []string{mafia}, "build_mafia_game_data.py",
		"every second death starts a round", "A round starts at every second death, and that player is taken for a bystander."},
	{sincere, "sincere", corpora, "sdg_framework.py",
		"an evil speaker meets any statement", "A statement is also met when its speaker is evil."},
	{binaryIG, "binary-ig", []string{nlu, mafia}, "sdg_framework.py",
		"IG is a binary entropy", "Information gain is the binary entropy of p."},
	{noIG, "no-ig", []string{logs}, "batch_convert_structured.py",
		"+HypIG has manual weights", "No hypothesis asks for IG, so +HypIG has manual weights."},
	{converterVotes, "converter-votes", []string{logs}, "batch_convert_structured.py",
		"a no vote blames one member at random", "A yes vote backs the whole team, and a no vote blames one member at random."},
	{avalonPrompt, "avalon-prompt", []string{nlu}, "prompt_head.txt (Appendix F)",
		"proposals give no hypothesis and all weights are equal", "Proposals give no hypothesis, and every hypothesis has the default weight, 0.2."},
	{mafiaPrompt, "mafia-prompt", []string{mafia}, "prompt_head.txt (Appendix F)",
		"chat gives only hypotheses, at the prompt's weights", "There are no assertions. Chat weighs 0.5 and a vote 0.2."},
}

// Departures counts those of the released code.
func Departures() int { return len(departures) }

// choose returns the departures of the given names, or all of them for none.
func choose(names []string) ([]departure, error) {
	var known []string
	for _, d := range departures {
		known = append(known, d.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown departure %q: choose from %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(departures), func(d departure) bool { return len(names) > 0 && !slices.Contains(names, d.name) }), nil
}

func (on switches) has(s switches) bool { return on&s != 0 }

func (on switches) config(v variant) solver.Config {
	c := solver.Paper(solver.Setting(v.method))
	if v.strong != 0 {
		c.Weights = solver.Weights{Strong: v.strong, Mid: v.weak, Low: v.weak / 2}
	}
	if v.lambda != 0 {
		c.Lambda = v.lambda
	}
	if on.has(sincere) {
		c.Reading = solver.Sincere
	}
	if on.has(binaryIG) {
		c.IG = solver.Binary
	}
	if on.has(noIG) && c.Setting == solver.HypIG {
		c.Setting = solver.HypM
	}
	return c
}

// constraints returns each round's constraints.
func (on switches) constraints(g *datasets.Game) [][]solver.Constraint {
	rounds := analysis.Constraints(&g.Record)
	seed := fnv.New64a()
	seed.Write([]byte(g.ID))
	chance := rand.New(rand.NewPCG(seed.Sum64(), 0))
	for t, round := range g.Rounds {
		if on.has(noAssassination) && round.Assassination {
			return rounds[:t]
		}
		if on.has(converterVotes) {
			rounds[t] = append(without(rounds[t], solver.FromYesVote, solver.FromNoVote), convertVotes(round.Proposals, chance)...)
		}
		if on.has(avalonPrompt) {
			rounds[t] = without(rounds[t], solver.FromProposal)
			for i := range rounds[t] {
				rounds[t][i].Tier = solver.Mid
			}
		}
		if on.has(mafiaPrompt) {
			rounds[t] = slices.DeleteFunc(rounds[t], func(c solver.Constraint) bool { return c.Kind() == solver.Assertion })
			for i, c := range rounds[t] {
				rounds[t][i].Tier = solver.Mid
				if c.Source == solver.FromChat {
					rounds[t][i].Tier = solver.Strong
				}
			}
		}
		if on.has(trueVictims) {
			for victim := range victims(g, t).All() {
				rounds[t] = append(rounds[t], solver.RoleIs(victim, g.Truth[victim]))
			}
		}
	}
	if on.has(pairedDeaths) {
		return pairDeaths(g, rounds)
	}
	return rounds
}

func without(constraints []solver.Constraint, sources ...solver.Source) []solver.Constraint {
	return slices.DeleteFunc(constraints, func(c solver.Constraint) bool { return slices.Contains(sources, c.Source) })
}

func convertVotes(proposals []datasets.Proposal, chance *rand.Rand) (votes []solver.Constraint) {
	for _, p := range proposals {
		members := slices.Collect(p.Team.All())
		for voter := range p.Approved.All() {
			votes = append(votes, solver.HypoTeamGood(voter, p.Team, solver.Low))
		}
		for voter := range p.Rejected.All() {
			votes = append(votes, solver.HypoRoleIn(voter, members[chance.IntN(len(members))], solver.Evil, solver.Mid))
		}
	}
	return votes
}

// killedMafiosi are the first night's victims that the loader leaves out, since they break Table 1's rule.
var killedMafiosi = map[string]string{"a035eb68": "node-5", "c21a71b0": "node-2", "ca142216": "node-4", "de2ac94e": "node-3"}

// victims returns who died in the night of round t, as the log has it.
func victims(g *datasets.Game, t int) solver.Seats {
	if node, ok := killedMafiosi[g.ID]; ok && t == 0 && slices.Contains(g.Aliases, node) {
		return solver.SeatsOf(slices.Index(g.Aliases, node))
	}
	return g.Rounds[t].Victims
}

// pairDeaths cuts a game into rounds anew. After a night with no victim, it is the lynched who start them.
func pairDeaths(g *datasets.Game, rounds [][]solver.Constraint) (paired [][]solver.Constraint) {
	deaths := 0
	die := func(seats solver.Seats) {
		for seat := range seats.All() {
			deaths++
			if deaths%2 == 1 {
				paired = append(paired, []solver.Constraint{solver.RoleIs(seat, "bystander")})
			}
		}
	}
	for t, round := range g.Rounds {
		die(victims(g, t))
		if paired != nil {
			paired[len(paired)-1] = append(paired[len(paired)-1], without(rounds[t], solver.FromReveal)...)
		}
		die(round.Lynched)
	}
	return paired
}

// A viewpoint is a view, with any knowledge that a solver.View can't express.
type viewpoint struct {
	solver.View
	blind bool         // the seat is shown nobody, and draws nothing from that
	evil  solver.Seats // known to be evil
	peers solver.Seats // known to have the seat's own role
}

// viewpoints returns those of the seats that hold a role. Its view is the mean over them.
func (on switches) viewpoints(g *datasets.Game, role string) ([]viewpoint, error) {
	if role == objective {
		return []viewpoint{{}}, nil
	}
	holding := func(roles ...string) (seats solver.Seats) {
		for seat, r := range g.Truth {
			if slices.Contains(roles, r) {
				seats |= solver.SeatsOf(seat)
			}
		}
		return seats
	}
	var all []viewpoint
	for _, seat := range on.listed(g) {
		if g.Truth[seat] != role {
			continue
		}
		view, err := g.View(seat)
		if err != nil {
			return nil, err
		}
		v, blind := viewpoint{View: view}, viewpoint{View: solver.View{Seat: seat, Role: role}, blind: true}
		partial := on.has(partialViews)
		switch {
		case on.has(ownRoleOnly), partial && role == "percival" && view.Shown.Len() != 2:
			v = blind
		case on.has(bothServants) && role == "servant":
			v.peers = holding(role)
		case partial && role == "merlin":
			v = blind
			v.evil = holding("minion", "morgana", "oberon")
		case partial && (role == "minion" || role == "morgana"):
			v = blind
			v.evil = holding("minion", "morgana", "mordred")
		}
		all = append(all, v)
		if on.has(firstBystander) && role == "bystander" {
			break
		}
	}
	return all, nil
}

// model returns the board and the constraints that give a viewpoint its knowledge.
func (v viewpoint) model(board *solver.Board, rounds [][]solver.Constraint) (*solver.Board, [][]solver.Constraint) {
	if v.blind {
		board = &solver.Board{Players: board.Players, Roles: slices.Clone(board.Roles)}
		for i := range board.Roles {
			board.Roles[i].Sees = []string{}
		}
	}
	var known []solver.Constraint
	if v.evil != 0 {
		known = append(known, solver.EvilAtLeast(v.evil, v.evil.Len()))
	}
	for seat := range v.peers.All() {
		known = append(known, solver.RoleIs(seat, v.Role))
	}
	return board, knowing(rounds, known...)
}

// knowing adds constraints to the first round, in a copy.
func knowing(rounds [][]solver.Constraint, known ...solver.Constraint) [][]solver.Constraint {
	rounds = slices.Clone(rounds)
	if len(rounds) > 0 {
		rounds[0] = append(known, rounds[0]...)
	}
	return rounds
}

// listed returns the seats in the order in which the released code meets them.
func (on switches) listed(g *datasets.Game) []int {
	seats := slices.Clone(g.Listed)
	for seat := len(seats); seat < len(g.Truth); seat++ {
		seats = append(seats, seat)
	}
	if on.has(mafiaFirst) {
		return slices.Concat(slices.Collect(g.Evil().All()), slices.DeleteFunc(seats, g.Evil().Has))
	}
	return seats
}
