// Package datasets holds the one shape that every game takes, whatever corpus, file or simulator it
// came from. A [Record] is what the whole table saw and heard; a [Game] adds what was secret.
// Methods are handed only the record.
//
// Package corpus loads the public corpora, gamefile reads and writes single games, and simulate
// invents them.
package datasets

import (
	"errors"
	"fmt"
	"slices"
	"unicode"

	"csp4sdg/solver"
)

// A Record is the public part of a game, and depends on nothing secret. Players are given by seat, from 0.
type Record struct {
	Corpus string
	ID     string
	Board  *solver.Board
	Rounds []Round
	// Rules, if set, overrides the rules of the game's corpus. See [Record.Ruleset].
	Rules Ruleset
	// Ends, if set, overrides the ending of the game's corpus. See [Record.Ending].
	Ends Ending
	// OwnFrom names where the game's constraints come from, if they are one's own. See [Game.WithOwn].
	OwnFrom string

	family solver.Family // of the whole game, if this is part of one and its board does not show it
}

// A Round is a quest with all that led to it, a night with the day after it, or the assassination.
// [Round.Events] lists it in order.
type Round struct {
	// Proposals holds the teams that were put to a vote, in order.
	Proposals []Proposal
	// Quest is nil if none was played.
	Quest *Quest

	// Examinations holds each passing of the Lady of the Lake.
	Examinations []Examination

	// Victims holds whoever died in the night, and Lynched whoever was voted out by day.
	Victims, Lynched solver.Seats
	// Killed holds the victims who are known to be the killers' work.
	Killed solver.Seats
	// DayDeaths holds whoever else died by day, as by a hunter's shot.
	DayDeaths solver.Seats
	// QuietNight marks a night in which nobody was killed, and QuietDay a day in which nobody
	// was lynched, or nobody yet. Either shows that play went on.
	QuietNight, QuietDay bool
	// Votes holds the day's votes to lynch, in order.
	Votes []Vote

	// Reveals holds the roles shown to all: a night victim's, or the assassin's and Merlin's.
	Reveals []Reveal
	// Assassination marks the extra round in which the assassin shoots.
	Assassination bool

	// Chat holds the public messages, in order.
	Chat []Message
	// Labels holds the assertions and hypotheses that players voiced. Each one's Ref is the ID of
	// its message, if it has one.
	Labels []solver.Constraint
	// Reports holds the results that players said they got, in order.
	Reports []Report
	// Given holds constraints that a game file states outright. Each one counts, as it is.
	Given []solver.Constraint
	// Own holds all the round's constraints if [Record.HasOwn]. Only the solver sees them.
	Own []solver.Constraint
}

// Clone returns a copy of r whose lists can be changed.
func (r Round) Clone() Round {
	r.Proposals = slices.Clone(r.Proposals)
	r.Examinations = slices.Clone(r.Examinations)
	r.Votes = slices.Clone(r.Votes)
	r.Reveals = slices.Clone(r.Reveals)
	r.Chat = slices.Clone(r.Chat)
	r.Labels = slices.Clone(r.Labels)
	r.Reports = slices.Clone(r.Reports)
	r.Given = slices.Clone(r.Given)
	r.Own = slices.Clone(r.Own)
	return r
}

// A Proposal is a leader's team and the vote on it.
type Proposal struct {
	// Leader is solver.Nobody if the log does not say.
	Leader int
	Team   solver.Seats
	// Approved and Rejected hold those who voted yes and no. Both are empty before the vote.
	Approved, Rejected solver.Seats
}

// Voters returns whoever voted on p.
func (p Proposal) Voters() solver.Seats { return p.Approved | p.Rejected }

// A Quest is a team that went, and how it did.
type Quest struct {
	Team solver.Seats
	// Fails is the number of fail cards, or its least possible value if Uncounted is set.
	Fails     int
	Uncounted bool
	Failed    bool
	// Required is the number of fail cards that it takes to fail this quest.
	Required int
}

// A Vote is one player's vote to lynch another.
type Vote struct{ Voter, Target int }

// A Reveal is a role that was shown to all.
type Reveal struct {
	Seat int
	Role string
}

// A Message is a line of public chat. Its speaker is always a player.
type Message struct {
	ID      int
	Speaker int
	Text    string
	// Team is the team that was up for a vote when it was written, if the log says.
	Team solver.Seats
}

// A Game is a record with its secrets, which only scorers may see.
type Game struct {
	Record
	// Truth holds each seat's role. It is nil, or has empty strings, where roles are not known.
	Truth []string
	// Me is the view of whoever wrote the game down, if they gave it.
	Me solver.View
	// Findings holds the results that players got in private. See [Game.Private].
	Findings []Finding
	// Shot is the assassination, if the log says who was shot.
	Shot *Shot
	// Guesses holds what players said in private that they believed.
	Guesses []Guess
	// Aliases holds the name that a label file uses for each seat, where that is not the player's.
	Aliases []string
	// Listed holds the seats in the order in which the log lists them, where that is not seat order.
	// It gives roles away, and serves the audit alone.
	Listed []int
	// Faults says what was left out because the log contradicts itself.
	Faults []string
	// Warnings says what is against the rules or the recorded roles, and was kept all the same.
	Warnings []Warning
	// EndLine is the line of the game's file on which the game ends, or 0. See [Game.Standing].
	EndLine int
	// Lines holds the line of the game's file that gave each hard constraint. See [Game.Line].
	Lines map[solver.Constraint]int
	// Setting names the method that the game's file asks for, such as "learned", if it asks for one.
	Setting string
	// Split asks for results to be given apart if a good player lies. See [Game.SplitByLies].
	Split bool
	// FiledUnder is "truth" or "lie" if the game was put in that split, whatever is claimed in it.
	FiledUnder string
}

// A Shot is the assassin's try at Merlin. Assassins holds whoever the log marks as entitled to it.
type Shot struct {
	Assassins solver.Seats
	Target    int
}

// A Guess is a player's belief, during the given round (from 1), that About has Role, which may be a side.
type Guess struct {
	Player, About int
	Role          string
	Round         int
}

// InEnglish reports whether most letters of the chat are those of English. It tells scripts apart,
// not languages.
func (r *Record) InEnglish() bool {
	lead := 0
	for t := range r.Rounds {
		for _, m := range r.Rounds[t].Chat {
			for _, c := range m.Text {
				if unicode.IsLetter(c) && c <= unicode.MaxASCII {
					lead++
				} else if unicode.IsLetter(c) {
					lead--
				}
			}
		}
	}
	return lead > 0
}

// Until returns the record as it stood after n rounds.
func (r *Record) Until(n int) *Record {
	early := *r
	early.Rounds = r.Rounds[:n:n]
	if r.Board.Family() == "" {
		early.family = r.Family()
	}
	return &early
}

// HasTruth reports whether every seat's role is known.
func (g *Game) HasTruth() bool {
	return len(g.Truth) == len(g.Board.Players) && !slices.Contains(g.Truth, "")
}

// RecordedRoles returns each role that is known, as evidence.
func (g *Game) RecordedRoles() []solver.Constraint {
	var roles []solver.Constraint
	for seat, role := range g.Truth {
		if role != "" {
			roles = append(roles, solver.RoleIs(seat, role))
		}
	}
	return roles
}

// Evil returns the seats whose recorded role is evil.
func (g *Game) Evil() solver.Seats {
	var evil solver.Seats
	for seat, name := range g.Truth {
		if r := g.Board.Role(name); r >= 0 && g.Board.Roles[r].Evil {
			evil |= 1 << seat
		}
	}
	return evil
}

// View returns what the player at seat knew before play. It needs the recorded role of that seat,
// and of everyone whom that role is shown.
func (g *Game) View(seat int) (solver.View, error) {
	b := g.Board
	switch {
	case !g.Me.Objective() && g.Me.Seat == seat:
		return g.Me, nil
	case g.HasTruth():
		return b.View(seat, g.Truth)
	case seat < 0 || seat >= len(g.Truth) || b.Role(g.Truth[seat]) < 0:
		return solver.View{}, errors.New("a view needs its player's role, which the game does not give")
	}
	view, me := solver.View{Seat: seat, Role: g.Truth[seat]}, b.Role(g.Truth[seat])
	for r, role := range b.Roles {
		if !b.Sees(me, r) {
			continue
		}
		var holders solver.Seats
		for other, name := range g.Truth {
			if name == role.Name {
				holders |= 1 << other
			}
		}
		if holders.Len() != role.Count {
			return solver.View{}, fmt.Errorf("%s is shown the %s, but the game does not say who has that role", view.Role, role.Name)
		}
		view.Shown |= holders &^ (1 << seat)
	}
	return view, nil
}

// RevealLynched returns a copy of g in which the role of each lynched player is shown to all.
func (g *Game) RevealLynched() *Game {
	shown := *g
	shown.Rounds = slices.Clone(g.Rounds)
	for t := range shown.Rounds {
		round := &shown.Rounds[t]
		for seat := range round.Lynched.All() {
			if seat >= len(g.Truth) || g.Truth[seat] == "" {
				continue
			}
			round.Reveals = append(slices.Clip(round.Reveals), Reveal{seat, g.Truth[seat]})
			if g.HasOwn() {
				fact := solver.RoleIs(seat, g.Truth[seat])
				fact.Source = solver.FromReveal
				round.Own = append(slices.Clip(round.Own), fact)
			}
		}
	}
	return &shown
}

// Anonymous returns a copy of g with players named by seat, as "P1", and with no chat, which may name them.
func (g *Game) Anonymous() *Game {
	plain := *g
	plain.Board = &solver.Board{Players: make([]string, len(g.Board.Players)), Roles: g.Board.Roles}
	for seat := range plain.Board.Players {
		plain.Board.Players[seat] = fmt.Sprintf("P%d", seat+1)
	}
	plain.Rounds = slices.Clone(g.Rounds)
	for t := range plain.Rounds {
		plain.Rounds[t].Chat = nil
	}
	return &plain
}

// Silent returns a copy of g in which nothing was said: it has no chat, labels or reports, and states
// no constraint whose source is chat.
func (g *Game) Silent() *Game {
	fromChat := func(c solver.Constraint) bool { return c.Source == solver.FromChat }
	silent := *g
	silent.Rounds = slices.Clone(g.Rounds)
	for t := range silent.Rounds {
		round := &silent.Rounds[t]
		round.Chat = nil
		round.Labels = nil
		round.Reports = nil
		round.Given = slices.DeleteFunc(slices.Clone(round.Given), fromChat)
		round.Own = slices.DeleteFunc(slices.Clone(round.Own), fromChat)
	}
	return &silent
}

// Wordless is [Game.Anonymous], but keeps who spoke when, with no text.
func (g *Game) Wordless() *Game {
	plain := g.Anonymous()
	for t, round := range g.Rounds {
		for _, m := range round.Chat {
			m.Text = ""
			plain.Rounds[t].Chat = append(plain.Rounds[t].Chat, m)
		}
	}
	return plain
}
