package advice

import (
	"context"
	"errors"
	"fmt"

	"csp4sdg/analysis"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// Mix returns how the seat that knows k makes a move. The objective view plays as a good onlooker.
func (m *Moment) Mix(ctx context.Context, k analysis.Knowledge, move Move) (Mix, error) {
	if move == Shoot {
		p, err := m.adviser.At(ctx, m.record, k)
		if err != nil {
			return nil, err
		}
		return p.shoot()
	}
	own, err := m.belief(ctx, k)
	if err != nil {
		return nil, err
	}
	mix, _, err := m.seat(k, own).mix(ctx, move)
	return mix, err
}

// A player is one seat at one moment.
type player struct {
	*Moment
	solver.View
	private []solver.Stated
	self    solver.Seats
	evil    bool
	// hides is set if the seat knows what it should not show. Percival does, since his play would point at Merlin.
	hides bool
	// exposed is set if the table knows that the seat is evil.
	exposed bool
	// own is what the seat believes, and pose what a servant in that seat would.
	own, pose splits
}

func (m *Moment) seat(k analysis.Knowledge, own splits) *player {
	p := &player{Moment: m, View: k.View, private: k.Private, own: own}
	p.evil = isEvil(m.record.Board, p.Role)
	p.hides = p.evil || p.Shown != 0 && m.merlinIsSecret()
	if !p.Objective() {
		p.self = 1 << p.Seat
	}
	return p
}

func (p *player) mix(ctx context.Context, move Move) (mix Mix, why ground, err error) {
	switch {
	case p.standing.TeamSize == 0:
		return nil, 0, errors.New("the game has no quest to come")
	case move != Propose && move != Vote && move != Quest:
		return nil, 0, fmt.Errorf("a game of quests has no move %q", move)
	case move != Propose && p.pending.Team == 0:
		return nil, 0, errors.New("no team has been proposed for this quest")
	}
	if err := p.pretend(ctx); err != nil {
		return nil, 0, err
	}
	switch move {
	case Vote:
		return p.vote(ctx)
	case Quest:
		return p.quest(ctx)
	}
	mix, why = p.propose()
	return mix, why, nil
}

// mustSave reports whether the seat is good and hides, and another failed quest would lose the game.
func (p *player) mustSave() bool {
	return p.hides && !p.evil && p.standing.Failed == avalon.QuestsToWin-1
}

// manner is the ground of playing on pose.
func (p *player) manner() ground {
	if p.hides {
		return asServant
	}
	return openly
}

// ServantsView returns the view of a plain good player at seat, if the board has such a role.
func ServantsView(b *solver.Board, seat int) (solver.View, bool) {
	plain := b.WithPower(solver.NoPower)
	if plain < 0 {
		return solver.View{}, false
	}
	return solver.View{Seat: seat, Role: b.Roles[plain].Name}, true
}

// pretend sets pose. Where the seat cannot be a servant, it is the table's belief if the seat is good.
func (p *player) pretend(ctx context.Context) (err error) {
	if !p.hides {
		p.pose = p.own
		return nil
	}
	if view, ok := ServantsView(p.record.Board, p.Seat); ok {
		// A servant would have had the Lady's results too. Evil need not own to them.
		k := analysis.Knowledge{View: view, Private: p.private}
		if p.evil {
			k.Private = p.assumed
		}
		p.pose, err = p.belief(ctx, k)
		if _, impossible := errors.AsType[*solver.ConflictError](err); !impossible && !errors.Is(err, solver.ErrNoScore) {
			return err
		}
	}
	public, err := p.public(ctx)
	p.pose = public.ifGood(p.self)
	p.exposed = public.fewerThan(1, p.self) == 0
	return err
}

// looks returns how safe a team is to a servant. It is never quite 0, so that some team can always be picked.
func (p *player) looks(team solver.Seats) float64 { return max(p.safe(p.pose, team), 1e-6) }

// serves returns the probability that a team can bring about the result that the seat's side wants.
func (p *player) serves(team solver.Seats) float64 {
	if p.evil {
		return 1 - p.safe(p.own, team)
	}
	return p.safe(p.own, team)
}

func (p *player) teamMix(chances []float64) (mix Mix) {
	for i, team := range p.teams {
		if chances[i] > 0 {
			mix = append(mix, Choice{Move: Propose, Seats: team, Chance: chances[i]})
		}
	}
	return mix
}

func (p *player) yesOrNo(move Move, yes float64) (mix Mix) {
	if yes > 0 {
		mix = append(mix, Choice{Move: move, Seats: p.pending.Team, Yes: true, Chance: yes})
	}
	if yes < 1 {
		mix = append(mix, Choice{Move: move, Seats: p.pending.Team, Chance: 1 - yes})
	}
	return mix
}
