package simulate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"csp4sdg/datasets"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// A Turn is all that a player is given to decide on.
type Turn struct {
	// Record is the public game so far, with the round in progress. It is valid only during the call,
	// and must not be changed. It is a new pointer whenever the game has moved on.
	Record *datasets.Record
	// View is the player's seat, card and whom it was shown.
	View solver.View
}

// A Player holds one seat in one game of Avalon.
type Player interface {
	// Propose picks a team of the given size.
	Propose(ctx context.Context, t Turn, size int) (solver.Seats, error)
	// Vote reports whether the player approves team, which is the record's last proposal.
	Vote(ctx context.Context, t Turn, team solver.Seats) (approve bool, err error)
	// Fail reports whether the player plays a fail card. Only the evil members of a team are asked.
	Fail(ctx context.Context, t Turn, team solver.Seats) (fail bool, err error)
	// Shoot returns the seat that the assassin takes for Merlin.
	Shoot(ctx context.Context, t Turn) (target int, err error)
}

// A Listener is a [Player] that is told of each event as it happens.
type Listener interface {
	Hear(ctx context.Context, t Turn, e Event) error
}

// An EventType says what has happened.
type EventType string

// The types of event, with the fields that each sets.
const (
	Started  EventType = "start"    // Leader, who is the first
	Proposed EventType = "proposed" // Leader, Team
	Voted    EventType = "voted"    // Approved
	Quested  EventType = "quested"  // Team, Fails
	Ended    EventType = "end"      // Winner, Roles
)

// An Event is something that the whole table sees.
type Event struct {
	Type           EventType
	Leader         int
	Team, Approved solver.Seats
	Fails          int
	Winner         string
	Roles          []string
}

// A SeatError is a player's failure to answer, or an answer that is against the rules.
type SeatError struct {
	Seat int
	Err  error
}

func (e *SeatError) Error() string { return fmt.Sprintf("seat %d: %v", e.Seat, e.Err) }
func (e *SeatError) Unwrap() error { return e.Err }

// Avalon referees one game, in which players[i] is dealt roles[i]. The lead passes to the next seat
// after every proposal. [datasets.Game.Standing] says who won. A player's fault is a [*SeatError].
//
// start gives the game's corpus, name and board, which must be for 5 to 10 players. If the board
// has a Merlin, the assassin shoots once three quests succeed; with no assassin, a minion does, or
// else the first evil role.
func Avalon(ctx context.Context, start datasets.Record, roles []string, leader int, players []Player) (*datasets.Game, error) {
	r := &referee{game: &datasets.Game{Record: start, Truth: roles}, players: players}
	if err := r.play(ctx, leader); err != nil {
		return nil, err
	}
	return r.game, nil
}

// A referee knows the deal and the rules, and asks the players for all else.
type referee struct {
	game    *datasets.Game
	players []Player
	views   []solver.View
	score   avalon.Score
	public  *datasets.Record // as of the last event
	// talk, if not nil, is called as each round starts, and pitch before each vote.
	talk  func()
	pitch func(leader int, team solver.Seats)
}

func (r *referee) seat(leader int) error {
	b := r.game.Board
	switch n := len(b.Players); {
	case avalon.TeamSize(1, n) == 0:
		return fmt.Errorf("a game of Avalon takes 5 to 10 players, not %d", n)
	case len(r.players) != n || leader < 0 || leader >= n:
		return fmt.Errorf("a board of %d cannot seat %d players with seat %d to lead", n, len(r.players), leader)
	}
	if err := datasets.PlayOn(b).Deal(r.game.Truth...).Err(); err != nil {
		return err
	}
	for seat := range r.players {
		view, err := b.View(seat, r.game.Truth)
		if err != nil {
			return err
		}
		r.views = append(r.views, view)
	}
	return nil
}

func (r *referee) play(ctx context.Context, leader int) error {
	if err := r.seat(leader); err != nil {
		return err
	}
	r.game.Rounds = nil
	if err := r.announce(ctx, Event{Type: Started, Leader: leader}); err != nil {
		return err
	}
	for ; !r.game.Record.Standing().Over; leader = (leader + 1) % len(r.players) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.lead(ctx, leader); err != nil {
			return err
		}
	}
	if r.game.Record.Standing().ShotDue {
		if err := r.shoot(ctx); err != nil {
			return err
		}
	}
	return r.announce(ctx, Event{Type: Ended, Winner: r.game.Standing().Winner, Roles: slices.Clone(r.game.Truth)})
}

func (r *referee) round() *datasets.Round { return &r.game.Rounds[len(r.game.Rounds)-1] }

func (r *referee) turn(seat int) Turn { return Turn{Record: r.public, View: r.views[seat]} }

// publish copies the record out of the game, which also holds the deal.
func (r *referee) publish() { r.public = r.game.Until(len(r.game.Rounds)) }

func (r *referee) announce(ctx context.Context, e Event) error {
	r.publish()
	for seat, player := range r.players {
		if listener, ok := player.(Listener); ok {
			if err := listener.Hear(ctx, r.turn(seat), e); err != nil {
				return &SeatError{seat, err}
			}
		}
	}
	return nil
}

// lead plays one proposal, its vote, and its quest if it passes.
func (r *referee) lead(ctx context.Context, leader int) error {
	if r.score.Rejections == 0 {
		r.game.Rounds = append(r.game.Rounds, datasets.Round{})
		if r.talk != nil {
			r.talk()
		}
		r.publish()
	}
	team, err := r.propose(ctx, leader)
	if err != nil {
		return err
	}
	passed, err := r.vote(ctx, team)
	r.score = r.score.AfterVote(passed)
	if err != nil || !passed {
		return err
	}
	return r.quest(ctx, team)
}

func (r *referee) propose(ctx context.Context, leader int) (solver.Seats, error) {
	size := avalon.TeamSize(len(r.game.Rounds), len(r.players))
	team, err := r.players[leader].Propose(ctx, r.turn(leader), size)
	if err == nil && (team.Len() != size || team&^r.game.Board.Everyone() != 0) {
		err = fmt.Errorf("the team %v is illegal: it is not %d different seats from 0 to %d", slices.Collect(team.All()), size, len(r.players)-1)
	}
	if err != nil {
		return 0, &SeatError{leader, err}
	}
	r.round().Proposals = append(r.round().Proposals, datasets.Proposal{Leader: leader, Team: team})
	if r.pitch != nil {
		r.pitch(leader, team)
	}
	return team, r.announce(ctx, Event{Type: Proposed, Leader: leader, Team: team})
}

// vote records no ballot until all are cast.
func (r *referee) vote(ctx context.Context, team solver.Seats) (passed bool, err error) {
	var approved solver.Seats
	for seat, player := range r.players {
		approve, err := player.Vote(ctx, r.turn(seat), team)
		if err != nil {
			return false, &SeatError{seat, err}
		}
		if approve {
			approved |= 1 << seat
		}
	}
	p := &r.round().Proposals[r.score.Rejections]
	p.Approved, p.Rejected = approved, r.game.Board.Everyone()&^approved
	return avalon.Passes(p.Rejected.Len(), len(r.players)), r.announce(ctx, Event{Type: Voted, Approved: approved})
}

func (r *referee) quest(ctx context.Context, team solver.Seats) error {
	q := &datasets.Quest{Team: team, Required: avalon.FailsRequired(len(r.game.Rounds), len(r.players))}
	for seat := range (team & r.game.Evil()).All() {
		fail, err := r.players[seat].Fail(ctx, r.turn(seat), team)
		if err != nil {
			return &SeatError{seat, err}
		}
		if fail {
			q.Fails++
		}
	}
	q.Failed = q.Fails >= q.Required
	r.round().Quest, r.score = q, r.score.AfterQuest(q.Failed)
	return r.announce(ctx, Event{Type: Quested, Team: team, Fails: q.Fails})
}

func (r *referee) shoot(ctx context.Context) error {
	cards := []string{"assassin", "mordred_assassin", "minion"}
	for _, role := range r.game.Board.Roles {
		if role.Evil {
			cards = append(cards, role.Name)
		}
	}
	at := slices.IndexFunc(cards, func(card string) bool { return slices.Contains(r.game.Truth, card) })
	if at < 0 {
		return errors.New("the board has no evil role to shoot at Merlin")
	}
	assassin := slices.Index(r.game.Truth, cards[at])
	target, err := r.players[assassin].Shoot(ctx, r.turn(assassin))
	if err == nil && (target < 0 || target >= len(r.players) || target == assassin) {
		err = fmt.Errorf("the target %d is illegal: it is no other player's seat from 0 to %d", target, len(r.players)-1)
	}
	if err != nil {
		return &SeatError{assassin, err}
	}
	r.game.Shot = &datasets.Shot{Assassins: 1 << assassin, Target: target}
	return nil
}
