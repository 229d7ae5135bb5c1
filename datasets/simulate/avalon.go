package simulate

import (
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// evilCards is by the number of players, less five.
var evilCards = [][]string{{"morgana", "minion"}, {"morgana", "minion"}, {"morgana", "minion", "oberon"},
	{"morgana", "minion", "minion"}, {"morgana", "minion", "mordred"}, {"morgana", "minion", "mordred", "oberon"}}

func (t *table) avalon(players int, chat bool) {
	cards := append([]string{"merlin", "percival"}, evilCards[players-5]...)
	if chat {
		cards[3] = "assassin"
	}
	shooter := cards[3]
	t.deal(append(cards, slices.Repeat([]string{"servant"}, players-len(cards))...))

	leader, won, lost := t.IntN(players), 0, 0
	for quest := 0; won < 3 && lost < 3; quest++ {
		if chat {
			t.talk(quest)
		}
		var p datasets.Proposal
		for attempt := 1; p.Approved.Len() <= p.Rejected.Len(); attempt++ {
			p = t.propose(leader, avalon.TeamSize(quest+1, players), attempt == 5, chat)
			leader = (leader + 1) % players
		}
		if t.quest(p.Team, avalon.FailsRequired(quest+1, players)) {
			won++
		} else {
			lost++
		}
		t.endRound()
	}
	if won == 3 {
		t.shoot(slices.Index(t.Truth, shooter), chat)
	}
}

func (t *table) talk(quest int) {
	for seat, role := range t.Truth {
		switch {
		case quest != 1:
		case role == "percival" && t.chance(0.5), role == "morgana" && t.chance(0.2), role == "merlin" && t.fibber:
			t.claim(seat, "percival")
		case role == "servant" && t.chance(0.2):
			t.claim(seat, role)
		}
		if quest > 0 && !t.evil.Has(seat) && t.chance(0.5) {
			ranked := t.ranked(seat, t.Board.Everyone())
			t.Guesses = append(t.Guesses, datasets.Guess{Player: seat, About: ranked[len(ranked)-1], Role: solver.Evil, Round: quest + 1})
		}
	}
	t.gossip(t.Board.Everyone(), solver.Good, solver.Evil, solver.Low)
}

// propose puts a team to the vote. The fifth always passes, since refusing it loses the game.
func (t *table) propose(leader, size int, last, chat bool) datasets.Proposal {
	everyone := t.Board.Everyone()
	p := datasets.Proposal{Leader: leader, Team: solver.SeatsOf(t.ranked(leader, everyone)[:size]...)}
	if chat && t.chance(0.3) {
		t.say(solver.HypoTeamGood(leader, p.Team, solver.Low), "I like the team of %s.", strings.Join(t.Board.Names(p.Team), ", "))
	}
	for voter := range everyone.All() {
		approval := 0.9
		if t.evil.Has(voter) {
			if p.Team&(t.shown[voter]|1<<voter) == 0 {
				approval = 0.35
			}
		} else if doubts := t.ranked(voter, everyone)[len(t.Truth)-2:]; p.Team&solver.SeatsOf(doubts...) != 0 {
			approval = 0.35
		}
		if last || voter == leader || t.chance(approval) {
			p.Approved |= 1 << voter
		}
	}
	p.Rejected = everyone &^ p.Approved
	t.round.Proposals = append(t.round.Proposals, p)
	return p
}

// quest sends the team, and reports whether it succeeds.
func (t *table) quest(team solver.Seats, required int) bool {
	q := &datasets.Quest{Team: team, Required: required}
	for range (team & t.evil).Len() {
		if t.chance(min(0.9, 0.3+0.2*float64(len(t.Rounds)))) {
			q.Fails++
		}
	}
	q.Failed, t.round.Quest = q.Fails >= required, q
	for seat := range team.All() {
		t.suspicion[seat] += (float64(2*q.Fails) - 0.6) / float64(team.Len())
	}
	return !q.Failed
}

// shoot has the assassin pick the good player who most often refused a team with evil on it.
func (t *table) shoot(assassin int, scored bool) {
	target, most := 0, -1.0
	for seat := range (t.Board.Everyone() &^ t.evil).All() {
		sharpness := 3 * t.Float64()
		for _, round := range t.Rounds {
			for _, p := range round.Proposals {
				if p.Rejected.Has(seat) && p.Team&t.evil != 0 {
					sharpness++
				}
			}
		}
		if sharpness > most {
			target, most = seat, sharpness
		}
	}
	t.Shot = &datasets.Shot{Assassins: 1 << assassin, Target: target}
	if !scored {
		return
	}
	t.round = datasets.Round{Assassination: true, Reveals: []datasets.Reveal{{Seat: assassin, Role: "assassin"}}}
	if t.Truth[target] == "merlin" {
		t.round.Reveals = append(t.round.Reveals, datasets.Reveal{Seat: target, Role: "merlin"})
	}
	t.endRound()
}
