package datasets

import (
	"errors"
	"fmt"
	"slices"

	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// A Builder writes a game down as it is played, one call an event, with players by name in any
// letter case. A quest or a lynching ends its round, and a round in progress counts.
//
// The first mistake is kept, later calls do nothing, and [Builder.Game] returns it.
type Builder struct {
	game  Game
	names *names.Board
	err   error

	open  bool // whether the last round takes more events
	whole bool // whether Round is running, so that no event ends the round
	// Which sides of the vote on the last proposal have been given.
	approved, rejected bool
	dead               solver.Seats

	checker
}

// Play starts a game on the [StandardBoard] of that name.
func Play(board string, players ...string) *Builder {
	s, err := standardSetup(board, players)
	if err != nil {
		return &Builder{err: err}
	}
	b := PlayOn(s.Board).Ends(s.Ends)
	b.warn(anyGame, s.Caveat)
	return b
}

// PlayOn starts a game on any board. If it has nights, it ends by [Elimination].
func PlayOn(board *solver.Board) *Builder {
	return &Builder{game: Game{Record: Record{Board: board}}, names: names.Of(board), err: board.Validate(), checker: newChecker()}
}

// Under sets the rules that the game is read by, in place of those of the table. It comes before any event.
func (b *Builder) Under(rules Ruleset) *Builder {
	b.game.Rules = rules
	return b
}

// Ends sets when evil wins a game of nights.
func (b *Builder) Ends(ending Ending) *Builder {
	b.game.Ends = ending
	return b
}

// Err returns the first mistake so far.
func (b *Builder) Err() error { return b.err }

// Rounds returns how many rounds have begun.
func (b *Builder) Rounds() int { return len(b.game.Rounds) }

// Game returns the game so far. Later events don't change it.
func (b *Builder) Game() (*Game, error) {
	if b.err != nil {
		return nil, b.err
	}
	g := b.game
	g.Rounds = slices.Clone(g.Rounds)
	for t := range g.Rounds {
		g.Rounds[t] = g.Rounds[t].Clone()
	}
	g.Record = *g.Until(len(g.Rounds)) // which settles its family
	g.Findings = slices.Clone(g.Findings)
	b.review(&g)
	return &g, nil
}

// Deal records each player's true role, in seat order, or "" where it is not known.
// Inference never sees them: they are for scoring, and for each player's view.
func (b *Builder) Deal(roles ...string) *Builder {
	return b.do(func() {
		board := b.game.Board
		if len(roles) != len(board.Players) {
			b.fail(fmt.Errorf("%d roles are dealt to %d players", len(roles), len(board.Players)))
			return
		}
		truth, dealt := make([]string, len(roles)), map[string]int{}
		for seat, role := range roles {
			if role != "" {
				truth[seat] = b.role(role)
				dealt[truth[seat]]++
			}
		}
		for _, role := range board.Roles {
			if dealt[role.Name] > role.Count {
				b.fail(fmt.Errorf("the role %s is dealt to %d of the players, but the board has %d of it", role.Name, dealt[role.Name], role.Count))
			}
		}
		b.game.Truth = truth
		b.checkMe()
	})
}

// Me records whose game this is: "I am player, my role is role, and I was shown these players".
func (b *Builder) Me(player, role string, shown ...string) *Builder {
	return b.do(func() {
		b.game.Me = solver.View{Seat: b.seat(player), Role: b.role(role), Shown: b.seats(shown)}
		b.checkMe()
	})
}

// checkMe holds the writer's view against the board and the deal.
func (b *Builder) checkMe() {
	board, me := b.game.Board, b.game.Me
	if b.err != nil || me.Objective() {
		return
	}
	mine := board.Role(me.Role)
	due := board.ShownTo(mine)
	switch name := board.Players[me.Seat]; {
	case board.Roles[mine].Count == 0:
		b.fail(fmt.Errorf("the board has no %s", me.Role))
	case me.Shown.Has(me.Seat):
		b.fail(fmt.Errorf("%s can only be shown other players", name))
	case me.Shown.Len() != due:
		b.fail(fmt.Errorf("on this board %s is shown %d of the players, but %s was shown %d", me.Role, due, name, me.Shown.Len()))
	}
	for seat, role := range b.game.Truth {
		if role != "" && (seat == me.Seat && role != me.Role || seat != me.Seat && me.Shown.Has(seat) != board.Sees(mine, board.Role(role))) {
			b.fail(fmt.Errorf("%s's view as %s does not fit %s's role, %s", board.Players[me.Seat], me.Role, board.Players[seat], role))
		}
	}
}

// Round makes one round of all the events that play adds, whatever they are.
func (b *Builder) Round(play func()) *Builder {
	return b.do(func() {
		b.open, b.whole = false, true
		b.round()
		play()
		b.open, b.whole = false, false
	})
}

// Give adds constraints to the round as they are, with players by seat.
func (b *Builder) Give(constraints ...solver.Constraint) *Builder {
	return b.do(func() {
		for _, c := range constraints {
			b.fail(b.game.Board.Check(c))
			if c.Kind().Hard() {
				b.proves(c)
			}
			if c.Source == solver.FromChat {
				b.spoke(c.Speaker)
			}
		}
		r := b.round()
		r.Given = append(r.Given, constraints...)
	})
}

// Log adds to the round what a log holds as it is: the chat, labels and reports of from, and its quest and
// its mark of the assassination if it has them.
func (b *Builder) Log(from Round) *Builder {
	return b.do(func() {
		r := b.round()
		if q := from.Quest; q != nil {
			r.Quest = q
			b.last = b.line
			b.proves(solver.EvilAtLeast(q.Team, q.Fails))
		}
		if from.Assassination {
			r.Assassination = true
			b.last = b.line
		}
		for _, c := range from.Labels {
			b.spoke(c.Speaker)
		}
		for _, report := range from.Reports {
			b.spoke(report.Player)
		}
		r.Chat = append(r.Chat, from.Chat...)
		r.Labels = append(r.Labels, from.Labels...)
		r.Reports = append(r.Reports, from.Reports...)
	})
}

// spoke warns if the player at seat was dead before the round's day. A log does not say when in the day they spoke.
func (b *Builder) spoke(seat int) {
	if r := b.round(); !(r.Lynched | r.DayDeaths).Has(seat) {
		b.acts(seat, "speaks")
	}
}

func (b *Builder) do(event func()) *Builder {
	if b.err == nil {
		event()
	}
	return b
}

func (b *Builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// round returns the round in progress, and starts one if need be.
func (b *Builder) round() *Round {
	if !b.open {
		b.game.Rounds = append(b.game.Rounds, Round{})
		b.open = true
	}
	return &b.game.Rounds[len(b.game.Rounds)-1]
}

func (b *Builder) endRound() { b.open = b.whole }

func (b *Builder) seat(player string) int {
	seat, err := b.names.Players.Find(player)
	b.fail(err)
	return seat
}

func (b *Builder) seats(players []string) solver.Seats {
	seats, err := b.names.Seats(players...)
	b.fail(err)
	return seats
}

// some is seats for an event that needs at least one player.
func (b *Builder) some(players []string) solver.Seats {
	if len(players) == 0 {
		b.fail(errors.New("this event needs at least one player"))
	}
	return b.seats(players)
}

func (b *Builder) role(name string) string {
	role, err := b.names.Role(name)
	b.fail(err)
	return role
}

// set reads a role or a side, which may have "not" before it.
func (b *Builder) set(name string) (set string, not bool) {
	set, not, err := b.names.Negatable(name)
	b.fail(err)
	return set, not
}

// plainSet is set where a role cannot be denied.
func (b *Builder) plainSet(name string) string {
	set, not := b.set(name)
	if not {
		b.fail(fmt.Errorf(`only "reports", "learns" and "is" can say %q: name a role or a side`, name))
	}
	return set
}
