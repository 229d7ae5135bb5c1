package learned

import (
	"slices"

	"csp4sdg/solver"
)

// A fact is something that a world may make true of an event: its actor is of certain kinds, and
// at least so many of a group of seats are of certain others. It needs no more of a world than that.
type fact struct {
	name    string
	actor   kinds
	among   group
	holders kinds
	least   int
}

// anyone is the actor of a fact that does not ask who acted.
const anyone kinds = 0

func (f *fact) holds(e *event, d *deal) bool {
	return (f.actor == anyone || d.seats(f.actor).Has(e.actor)) && (e.groups[f.among]&d.seats(f.holders)).Len() >= f.least
}

// A group is a set of seats that an event singles out.
type group uint8

const (
	self   group = iota
	others       // those whom the event is about: a team less the actor, or a target
	leader
	alike // the others who voted as the actor did
	numGroups
)

type groups [numGroups]solver.Seats

// A topic is a sort of event, with the facts that bear on it.
type topic struct {
	name  string
	facts []fact
	// main is how many of the facts, from the first, have weights that vary with the cues.
	main int
	// prior is the precision of the normal prior on an act's own weights.
	prior float64
}

const maxFacts = 32

var aboutTeam = []fact{
	{"is evil", anyone, self, isEvil, 1},
	{"is Merlin", anyone, self, isMerlin, 1},
	{"is Percival", anyone, self, isPercival, 1},
	{"is good, evil aboard", isGood, others, isEvil, 1},
	{"is Merlin, sees evil aboard", isMerlin, others, isSeen, 1},
	{"is evil, sees an ally aboard", isPlotter, others, isPlotter, 1},
	{"is Morgana", anyone, self, isMorgana, 1},
	{"is Mordred", anyone, self, isMordred, 1},
	{"is Oberon", anyone, self, isOberon, 1},
	{"is good, two evil aboard", isGood, others, isEvil, 2},
	{"is Merlin, sees two evil aboard", isMerlin, others, isSeen, 2},
	{"is Merlin, evil aboard", isMerlin, others, isEvil, 1},
	{"is Merlin, Percival aboard", isMerlin, others, isPercival, 1},
	{"is Percival, evil aboard", isPercival, others, isEvil, 1},
	{"is Percival, Merlin aboard", isPercival, others, isMerlin, 1},
	{"is Percival, Morgana aboard", isPercival, others, isMorgana, 1},
	{"is Percival, Merlin and Morgana aboard", isPercival, others, isWizard, 2},
	{"is evil, evil aboard", isEvil, others, isEvil, 1},
	{"is evil, sees two allies aboard", isPlotter, others, isPlotter, 2},
	{"Merlin aboard", anyone, others, isMerlin, 1},
	{"Percival aboard", anyone, others, isPercival, 1},
}

var aboutTarget = []fact{
	{"target is evil", anyone, others, isEvil, 1},
	{"is good, target is evil", isGood, others, isEvil, 1},
	{"is Merlin, sees target", isMerlin, others, isSeen, 1},
	{"is evil, sees target", isPlotter, others, isPlotter, 1},
	{"is Percival, target is Merlin", isPercival, others, isMerlin, 1},
	{"is Percival, target is Morgana", isPercival, others, isMorgana, 1},
	{"is evil", anyone, self, isEvil, 1},
	{"is Merlin", anyone, self, isMerlin, 1},
	{"is Percival", anyone, self, isPercival, 1},
	{"target is Merlin", anyone, others, isMerlin, 1},
	{"target is Percival", anyone, others, isPercival, 1},
	{"target is Morgana", anyone, others, isMorgana, 1},
}

// Avalon's topics.
var (
	vote = &topic{"vote", slices.Concat(aboutTeam, []fact{
		{"is good, leader is evil", isGood, leader, isEvil, 1},
		{"is Merlin, sees leader", isMerlin, leader, isSeen, 1},
		{"is evil, sees leader", isPlotter, leader, isPlotter, 1},
		{"is Percival, leader is Merlin", isPercival, leader, isMerlin, 1},
		{"is Percival, leader is Morgana", isPercival, leader, isMorgana, 1},
		{"leader is Merlin", anyone, leader, isMerlin, 1},
		{"leader is Percival", anyone, leader, isPercival, 1},
		{"is Percival, Merlin agrees", isPercival, alike, isMerlin, 1},
		{"is Percival, Morgana agrees", isPercival, alike, isMorgana, 1},
		{"is evil, an ally agrees", isPlotter, alike, isPlotter, 1},
		{"is good, evil agrees", isGood, alike, isEvil, 1},
	}), 6, 10}
	proposal = &topic{"proposal", aboutTeam, 6, 10}
	pick     = &topic{"pick", aboutTarget, 6, 10}
	quest    = &topic{"quest", []fact{
		{"evil aboard", anyone, others, isEvil, 1},
		{"two evil aboard", anyone, others, isEvil, 2},
		{"three evil aboard", anyone, others, isEvil, 3},
		{"evil other than Oberon aboard", anyone, others, isPlotter, 1},
		{"two allies aboard", anyone, others, isPlotter, 2},
		{"Oberon aboard", anyone, others, isOberon, 1},
		{"Mordred aboard", anyone, others, isMordred, 1},
		{"Morgana aboard", anyone, others, isMorgana, 1},
		{"Merlin aboard", anyone, others, isMerlin, 1},
		{"Percival aboard", anyone, others, isPercival, 1},
		{"leader is evil and aboard", anyone, leader, isEvil, 1},
	}, 2, 10}
	opinion = &topic{"opinion", aboutTarget, 4, 30}
	// Naming a role is rare and says much, hence the weak prior.
	naming = &topic{"naming", []fact{
		{"target is evil", anyone, others, isEvil, 1},
		{"target is Merlin", anyone, others, isMerlin, 1},
		{"target is Percival", anyone, others, isPercival, 1},
		{"target is Morgana", anyone, others, isMorgana, 1},
	}, 0, 1}
)

// Mafia's topics.
var (
	day = &topic{"day", []fact{
		{"is evil", anyone, self, isEvil, 1},
		{"is good, target is evil", isGood, others, isEvil, 1},
		{"is evil, target is evil", isEvil, others, isEvil, 1},
		{"is evil, evil agrees", isEvil, alike, isEvil, 1},
	}, 3, 10}
	night = &topic{"night", []fact{
		{"one of them is evil", anyone, others, isEvil, 1},
		{"two of them are evil", anyone, others, isEvil, 2},
	}, 0, 1}
)

var (
	avalonTopics = []*topic{vote, proposal, pick, quest, opinion, naming}
	mafiaTopics  = []*topic{day, night}
	topics       = slices.Concat(avalonTopics, mafiaTopics)
)
