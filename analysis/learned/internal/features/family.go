package features

import (
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A Family is a sort of game, with its topics and the roles that their facts tell apart.
type Family struct {
	Topics     []*Topic
	special    map[solver.Power]Kind
	day, night *Topic
}

var (
	AvalonFamily = &Family{Topics: []*Topic{Vote, Proposal, Pick, quest, opinion, naming},
		special: map[solver.Power]Kind{solver.Merlin: Merlin, solver.Percival: Percival, solver.Morgana: Morgana,
			solver.Mordred: Mordred, solver.Oberon: Oberon}}
	mafiaFamily    = &Family{Topics: []*Topic{day, night}, day: day, night: night}
	werewolfFamily = &Family{Topics: []*Topic{village, attack, day}, day: village, night: attack,
		special: map[solver.Power]Kind{solver.Seer: Seer, solver.Possessed: Accomplice, solver.Traitor: Accomplice}}
)

// FamilyOf returns the topics of a game's family.
func FamilyOf(game *datasets.Record) *Family {
	switch game.Family() {
	case solver.Avalon:
		return AvalonFamily
	case solver.Werewolf:
		return werewolfFamily
	}
	return mafiaFamily
}

// KindOf goes by a role's power, unless a board has put its card on the other side.
func (f *Family) KindOf(r solver.Role) Kind {
	if k, ok := f.special[r.Power()]; ok && IsEvil.Has(k) == r.Evil {
		return k
	}
	if r.Evil {
		return Minion
	}
	return Servant
}

// A BoardKey is all of a board that the model tells apart.
type BoardKey struct {
	Family *Family
	Counts KindCounts
}

// DealOf returns the world in which each seat has the named role of b.
func (f *Family) DealOf(b *solver.Board, roles []string) (d Deal) {
	for i, name := range roles {
		d[f.KindOf(b.Roles[b.Role(name)])] |= Seat(i)
	}
	return d
}
