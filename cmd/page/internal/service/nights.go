package service

import (
	"slices"

	"csp4sdg/solver"
)

var deaths = []string{"killed", "dies", "dies by day", "lynched"}

// nightOffers returns what can happen next in Mafia or Werewolf, and which of it to start on.
func (m moment) nightOffers() (offers []Offer, opening int) {
	const night, vote, lynching = 0, 1, 2
	due := []Offer{night: m.offer("killed"), vote: m.offer("votes"), lynching: m.offer("lynched")}
	switch phase := m.latest("killed", "dies", "votes", "lynched").Verb; {
	case m.Standing().Over:
		due = nil
		opening = -1
	case phase == "" || phase == "lynched":
		opening = night
	case m.nextVoter() == nil:
		opening = lynching
	default:
		opening = vote
	}
	death := m.latest(append(deaths, "is", "votes")...)
	if slices.Contains(deaths, death.Verb) && len(death.Players) == 1 && death.Round == len(m.Rounds) {
		if opening >= 0 && m.showsTheDead() {
			opening = len(due)
		}
		due = append(due, m.shown(death))
	}
	if solver.CardOf(m.Me.Role).Checks && m.Alive().Has(m.Me.Seat) && opening >= 0 {
		check := m.offer("learns")
		check.Label = "Check"
		due = append(due, check)
	}
	return m.list(due, "dies", "dies by day", "killed", "votes", "lynched"), opening
}

// showsTheDead reports whether this table has turned a dead player's card over before.
func (m moment) showsTheDead() bool {
	shown := m.latest("is").Who
	return shown != "" && m.Dead().Has(m.Board.Seat(shown))
}

// ballots returns whom each player has last voted for since the last night or lynching, by seat. It is solver.Nobody for an abstention.
func (m moment) ballots() map[int]int {
	ballots := map[int]int{}
	for _, e := range m.entries {
		switch e.Verb {
		case "killed", "dies", "lynched":
			clear(ballots)
		case "votes":
			ballots[m.Board.Seat(e.Who)] = solver.Nobody
			if len(e.Players) > 0 {
				ballots[m.Board.Seat(e.Who)] = m.Board.Seat(e.Players[0])
			}
		}
	}
	return ballots
}

// nextVoter returns the next living player around the table who has yet to vote.
func (m moment) nextVoter() []string {
	waiting := m.Alive()
	for voter := range m.ballots() {
		waiting &^= solver.SeatsOf(voter)
	}
	return m.after(m.Board.Seat(m.latest("votes").Who), waiting)
}

func (m moment) mostVoted() (players []string) {
	votes := make([]int, len(m.Board.Players))
	for _, target := range m.ballots() {
		if target != solver.Nobody {
			votes[target]++
		}
	}
	for seat, n := range votes {
		if n > 0 && n == slices.Max(votes) {
			players = append(players, m.Board.Players[seat])
		}
	}
	return players
}
