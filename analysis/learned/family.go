package learned

import (
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A family is a sort of game, with its topics and the roles that their facts tell apart.
type family struct {
	topics     []*topic
	special    map[solver.Power]kind
	day, night *topic
}

var (
	avalonFamily = &family{topics: []*topic{vote, proposal, pick, quest, opinion, naming},
		special: map[solver.Power]kind{solver.Merlin: merlin, solver.Percival: percival, solver.Morgana: morgana,
			solver.Mordred: mordred, solver.Oberon: oberon}}
	mafiaFamily    = &family{topics: []*topic{day, night}, day: day, night: night}
	werewolfFamily = &family{topics: []*topic{village, attack, day}, day: village, night: attack,
		special: map[solver.Power]kind{solver.Seer: seer, solver.Possessed: accomplice, solver.Traitor: accomplice}}
)

// familyOf returns the topics of a game's family.
func familyOf(game *datasets.Record) *family {
	switch game.Family() {
	case solver.Avalon:
		return avalonFamily
	case solver.Werewolf:
		return werewolfFamily
	}
	return mafiaFamily
}

// kindOf goes by a role's power, unless a board has put its card on the other side.
func (f *family) kindOf(r solver.Role) kind {
	if k, ok := f.special[r.Power()]; ok && isEvil.has(k) == r.Evil {
		return k
	}
	if r.Evil {
		return minion
	}
	return servant
}

func (f *family) countKinds(b *solver.Board) (c kindCounts) {
	for _, r := range b.Roles {
		c[f.kindOf(r)] += r.Count
	}
	return c
}

// A boardKey is all of a board that the model tells apart.
type boardKey struct {
	family *family
	counts kindCounts
}

// dealOf returns the world in which each seat has the named role of b.
func (f *family) dealOf(b *solver.Board, roles []string) (d deal) {
	for i, name := range roles {
		d[f.kindOf(b.Roles[b.Role(name)])] |= seat(i)
	}
	return d
}
