package features

import (
	"math"
	"math/rand/v2"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// questHistory is what the table remembers of a game of Avalon.
type questHistory struct {
	won, lost      int
	ballots, noes  int
	last           datasets.Proposal
	lastTeam       solver.Seats // of the last quest
	lastDirty      bool         // whether that had a fail card
	onDirtyQuest   solver.Seats
	of             [solver.MaxPlayers]playerHistory
	teams          []solver.Seats // every evil team
	plausibilities []float64      // of each, on the quests alone
}

// playerHistory is one player's record.
type playerHistory struct {
	picked                                        solver.Seats
	noes, backedDirty, opposedDirty, opposedClean int
}

func (o *observer) proposalsAndQuest(round *datasets.Round) {
	h := &o.quests
	if h.teams == nil {
		h.teams = evilTeams(o.players, o.Counts.Count(IsEvil))
		h.plausibilities = slices.Repeat([]float64{1}, len(h.teams))
	}
	required := avalon.FailsRequired(h.won+h.lost+1, o.players)
	if round.Quest != nil {
		required = max(1, round.Quest.Required)
	}
	sent := datasets.Proposal{Leader: solver.Nobody}
	proposals := o.proposals(round)
	for attempt, p := range proposals {
		o.attempt = attempt
		o.ballot(p, attempt, required)
		sent = p
	}
	if round.Quest != nil && !o.without(quest) {
		o.quest(round.Quest, sent, len(proposals))
	}
}

// proposals returns a round's proposals, less what the model is fitted without: no cue may bring that back.
func (o *observer) proposals(round *datasets.Round) []datasets.Proposal {
	noVotes, noLeaders := o.without(Vote), o.without(Proposal)
	switch {
	case noVotes && noLeaders:
		return nil
	case !noVotes && !noLeaders:
		return round.Proposals
	}
	proposals := slices.Clone(round.Proposals)
	for i := range proposals {
		p := &proposals[i]
		if noVotes {
			p.Approved, p.Rejected = 0, 0
		} else {
			p.Leader = solver.Nobody
		}
	}
	return proposals
}

// evilTeams returns every evil team or, where those are too many, a seeded sample of them.
func evilTeams(players, evil int) []solver.Seats {
	if Binomial[players][evil] <= FewWorlds {
		return slices.Collect(Subsets(Everyone(players), evil))
	}
	random, teams := rand.New(rand.NewPCG(0, 0)), make([]solver.Seats, 4096)
	for i := range teams {
		teams[i] = solver.SeatsOf(random.Perm(players)[:evil]...)
	}
	return teams
}

// ballot observes a proposal, each of its picks and each vote on it.
func (o *observer) ballot(p datasets.Proposal, attempt, required int) {
	h := &o.quests
	led := Everyone(o.players).Has(p.Leader)
	if led {
		o.begin(Proposal, "proposes", p.Leader, groups{others: p.Team &^ Seat(p.Leader)})
		o.when("stays at home", !p.Team.Has(p.Leader))
		o.when("rejects own team", p.Rejected.Has(p.Leader))
		o.teamCues(p.Leader, p, attempt, required)
		for target := range (Everyone(o.players) &^ Seat(p.Leader)).All() {
			o.pick(p, target, attempt)
		}
	}
	voters := p.Voters() & Everyone(o.players)
	for voter := range (voters &^ Seat(p.Leader)).All() {
		act, side := either(p.Team.Has(voter), "approves from aboard", "approves from outside"), p.Approved
		if !p.Approved.Has(voter) {
			act, side = either(p.Team.Has(voter), "rejects from aboard", "rejects from outside"), p.Rejected
		}
		o.begin(Vote, act, voter, groups{others: p.Team &^ Seat(voter), leader: Seat(p.Leader), alike: side &^ Seat(voter)})
		o.when("rejected the last proposal", attempt > 0 && h.last.Rejected.Has(voter))
		o.teamCues(voter, p, attempt, required)
	}

	if led {
		h.of[p.Leader].picked |= p.Team
	}
	for voter := range p.Rejected.All() {
		h.of[voter].noes++
	}
	h.ballots++
	h.noes += p.Rejected.Len()
	h.last = p
}

// teamCues gives the circumstances in which actor proposes a team or votes on it.
func (o *observer) teamCues(actor int, p datasets.Proposal, attempt, required int) {
	h, own := &o.quests, &o.quests.of[actor]
	o.scoreCues(required)
	o.when("first attempt", attempt == 0)
	o.by("later attempt", ratio(min(attempt, 4), 2))
	o.when("fifth attempt", attempt >= 4)
	o.by("many ballots so far", math.Log(ratio(h.ballots+1, 4)))

	clean := h.clean(p.Team, Seat(actor))
	o.by("team looks clean", 2*clean-0.6)
	o.when("team cannot be clean", clean == 0)
	kept := p.Team & h.lastTeam
	o.when("keeps the last clean team", h.lastTeam != 0 && !h.lastDirty && (kept == h.lastTeam || kept == p.Team))

	if voters := p.Voters() &^ Seat(actor); voters != 0 {
		o.by("others approve", 2*ratio((voters&p.Approved).Len(), voters.Len())-1)
		o.when("all others approve", voters&p.Rejected == 0)
		o.when("proposal passes", p.Approved.Len() > p.Rejected.Len())
		o.when("another member rejects", voters&p.Rejected&p.Team != 0)
	}

	o.by("actor looks evil", 3*(1-h.clean(Seat(actor), 0)-ratio(o.Counts.Count(IsEvil), o.players)))
	o.when("actor was on a dirty quest", h.onDirtyQuest.Has(actor))
	o.by("actor often rejects", o.rejecting(actor))
	o.by("table often rejects", 3*(ratio(h.noes, o.players)+0.6)/float64(h.ballots+2)-1)
	o.by("actor backed dirty quests", float64(own.backedDirty))
	o.by("actor opposed dirty quests", float64(own.opposedDirty))
	o.by("actor opposed clean quests", float64(own.opposedClean))
}

func (o *observer) scoreCues(required int) {
	h := &o.quests
	o.sharedCues()
	o.when("evil needs one more", h.lost >= 2)
	o.when("good needs one more", h.won >= 2)
	o.when("no quest has failed", h.lost == 0 && h.won > 0)
	o.when("two fails needed", required > 1)
}

func (o *observer) sharedCues() {
	o.by("many players", ratio(max(5, min(o.players, 10))-7, 2))
	// No fit adds this cue, since it lets any remark change what the votes say. A stored file may have it.
	if len(o.heard) == 0 {
		return
	}
	if index := o.vocab.acts[act{o.current, anyAct}]; index != nil {
		o.cue(index, anyAct, talkIsRecorded, 1)
	}
}

func (o *observer) pick(p datasets.Proposal, target, attempt int) {
	h := &o.quests
	o.begin(Pick, either(p.Team.Has(target), "picks", "leaves out"), p.Leader, groups{others: Seat(target)})
	o.sharedCues()
	o.when("quest 1", h.won+h.lost == 0)
	went := h.lastTeam.Has(target)
	o.when("target's last quest was clean", went && !h.lastDirty)
	o.when("target's last quest was dirty", went && h.lastDirty)
	o.when("both were on the last, dirty quest", went && h.lastDirty && h.lastTeam.Has(p.Leader))
	o.by("target looks evil", 3*(1-h.clean(Seat(target), Seat(p.Leader))-ratio(o.Counts.Count(IsEvil), o.players-1)))
	o.when("target was on the rejected team", attempt > 0 && h.last.Team.Has(target))
	o.when("picked target before", h.of[p.Leader].picked.Has(target))
	o.when("target rejects", p.Rejected.Has(target))
	o.by("target often rejects", o.rejecting(target))
}

// rejecting is how much more often a player has voted no than the table has.
func (o *observer) rejecting(player int) float64 {
	h := &o.quests
	return 2 * (float64(h.of[player].noes) - ratio(h.noes, o.players)) / float64(h.ballots+2)
}

func (o *observer) quest(q *datasets.Quest, sent datasets.Proposal, attempts int) {
	h, dirty := &o.quests, q.Failed || q.Fails > 0
	act := [...]string{"no fail card", "one fail card", "two fail cards", "three fail cards"}[max(0, min(q.Fails, 3))]
	if dirty && (q.Uncounted || q.Fails == 0) {
		act = "fails, cards uncounted"
	}
	o.begin(quest, act, solver.Nobody, groups{others: q.Team, leader: Seat(sent.Leader) & q.Team})
	o.scoreCues(q.Required)
	o.when([...]string{"quest 1", "quest 2", "quest 3", "quest 4", "quest 5"}[min(h.won+h.lost, 4)], true)
	o.when("team of two", q.Team.Len() == 2)
	o.when("fifth attempt", attempts >= 5)
	if voters := sent.Voters(); voters != 0 {
		o.by("widely approved", 2*ratio(sent.Approved.Len(), voters.Len())-1.5)
	}

	h.learn(q, dirty)
	for player := range o.players {
		own := &h.of[player]
		switch {
		case dirty && sent.Approved.Has(player) && !q.Team.Has(player):
			own.backedDirty++
		case dirty && sent.Rejected.Has(player):
			own.opposedDirty++
		case sent.Rejected.Has(player):
			own.opposedClean++
		}
	}
}

// learn notes a quest's result. Plausibility is a rough estimate, such as a player would make, and
// only cues use it: evil seldom lets a quest succeed, unless it is the first.
func (h *questHistory) learn(q *datasets.Quest, dirty bool) {
	bluff := 0.25
	if h.won+h.lost == 0 {
		bluff = 0.6
	}
	for i, evil := range h.teams {
		if aboard := (evil & q.Team).Len(); aboard < q.Fails {
			h.plausibilities[i] = 0
		} else if !dirty && aboard >= max(1, q.Required) {
			h.plausibilities[i] *= bluff
		}
	}
	h.lastTeam, h.lastDirty = q.Team, dirty
	if dirty {
		h.onDirtyQuest |= q.Team
	}
	if q.Failed {
		h.lost++
	} else {
		h.won++
	}
}

// clean is how plausible it is that nobody on team is evil, if the seats in good are not.
func (h *questHistory) clean(team, good solver.Seats) float64 {
	var clean, all float64
	for i, evil := range h.teams {
		if evil&good == 0 {
			all += h.plausibilities[i]
			if evil&team == 0 {
				clean += h.plausibilities[i]
			}
		}
	}
	if all == 0 {
		return 0
	}
	return clean / all
}
