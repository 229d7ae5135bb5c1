package advice

import (
	"context"

	"csp4sdg/internal/avalon"
)

// questMixes returns the moves that the view may be asked for next, as an agent on the same method mixes
// them: the vote on a pending team, its card if the view is evil and on it, the team to propose
// if none is pending, or the shot.
func (p *Position) questMixes(ctx context.Context) (mixes []Mix, err error) {
	m := p.adviser.Moment(p.record)
	m.assumed = p.assumptions()
	var moves []Move
	switch {
	case m.standing.ShotDue && len(p.Suspects()) > 0:
		mix, err := p.shoot()
		return []Mix{mix}, err
	case m.standing.TeamSize == 0:
	case m.pending.Team == 0 || !avalon.Passes(m.pending.Rejected.Len(), len(p.record.Board.Players)):
		moves = []Move{Propose}
	default:
		if m.pending.Voters() == 0 {
			moves = []Move{Vote}
		}
		if p.evil() && m.pending.Team.Has(p.view.Seat) {
			moves = append(moves, Quest)
		}
	}
	for _, move := range moves {
		mix, err := m.seat(p.knowledge(), p.splits()).advise(ctx, move)
		if err != nil {
			return nil, err
		}
		mixes = append(mixes, mix)
	}
	return mixes, nil
}
