package learned

import (
	"fmt"
	"slices"
	"strings"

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

func (f *fact) holds(e *observation, d *deal) bool {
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
	// acts and cues are the names that its events may have. A file with any other is refused.
	acts, cues []string
}

const maxFacts = 32

var aboutTeam = []fact{
	{"is evil", anyone, self, isEvil, 1},
	{"is Merlin", anyone, self, isMerlin, 1},
	{"is Percival", anyone, self, isPercival, 1},
	{"is good, evil aboard", isGood, others, isEvil, 1},
	{"is Merlin, sees evil aboard", isMerlin, others, isShownToMerlin, 1},
	{"is evil, sees an ally aboard", isAlly, others, isAlly, 1},
	{"is Morgana", anyone, self, isMorgana, 1},
	{"is Mordred", anyone, self, isMordred, 1},
	{"is Oberon", anyone, self, isOberon, 1},
	{"is good, two evil aboard", isGood, others, isEvil, 2},
	{"is Merlin, sees two evil aboard", isMerlin, others, isShownToMerlin, 2},
	{"is Merlin, evil aboard", isMerlin, others, isEvil, 1},
	{"is Merlin, Percival aboard", isMerlin, others, isPercival, 1},
	{"is Percival, evil aboard", isPercival, others, isEvil, 1},
	{"is Percival, Merlin aboard", isPercival, others, isMerlin, 1},
	{"is Percival, Morgana aboard", isPercival, others, isMorgana, 1},
	{"is Percival, Merlin and Morgana aboard", isPercival, others, isShownToPercival, 2},
	{"is evil, evil aboard", isEvil, others, isEvil, 1},
	{"is evil, sees two allies aboard", isAlly, others, isAlly, 2},
	{"Merlin aboard", anyone, others, isMerlin, 1},
	{"Percival aboard", anyone, others, isPercival, 1},
}

var aboutTarget = []fact{
	{"target is evil", anyone, others, isEvil, 1},
	{"is good, target is evil", isGood, others, isEvil, 1},
	{"is Merlin, sees target", isMerlin, others, isShownToMerlin, 1},
	{"is evil, sees target", isAlly, others, isAlly, 1},
	{"is Percival, target is Merlin", isPercival, others, isMerlin, 1},
	{"is Percival, target is Morgana", isPercival, others, isMorgana, 1},
	{"is evil", anyone, self, isEvil, 1},
	{"is Merlin", anyone, self, isMerlin, 1},
	{"is Percival", anyone, self, isPercival, 1},
	{"target is Merlin", anyone, others, isMerlin, 1},
	{"target is Percival", anyone, others, isPercival, 1},
	{"target is Morgana", anyone, others, isMorgana, 1},
}

// The acts and cues that several topics share.
var (
	scoreCues = []string{"many players", "evil needs one more", "good needs one more", "no quest has failed", "two fails needed"}
	teamCues  = slices.Concat(scoreCues, []string{"first attempt", "later attempt", "fifth attempt", "many ballots so far",
		"team looks clean", "team cannot be clean", "keeps the last clean team",
		"others approve", "all others approve", "proposal passes", "another member rejects",
		"actor looks evil", "actor was on a dirty quest", "actor often rejects", "table often rejects",
		"actor backed dirty quests", "actor opposed dirty quests", "actor opposed clean quests"})
	opinionActs = []string{"accuses", "vouches for"}
	opinionCues = []string{"said before", "asserted", "of a team"}
	dayActs     = []string{"votes against", "speaks", "stays silent"}
	dayCues     = []string{"target is lynched", "target voted against actor", "more than others"}
	nightActs   = []string{"play goes on among the living", "the victim had voted against them"}
)

// Avalon's topics.
var (
	vote = &topic{name: "vote", main: 6, prior: 10,
		facts: slices.Concat(aboutTeam, []fact{
			{"is good, leader is evil", isGood, leader, isEvil, 1},
			{"is Merlin, sees leader", isMerlin, leader, isShownToMerlin, 1},
			{"is evil, sees leader", isAlly, leader, isAlly, 1},
			{"is Percival, leader is Merlin", isPercival, leader, isMerlin, 1},
			{"is Percival, leader is Morgana", isPercival, leader, isMorgana, 1},
			{"leader is Merlin", anyone, leader, isMerlin, 1},
			{"leader is Percival", anyone, leader, isPercival, 1},
			{"is Percival, Merlin agrees", isPercival, alike, isMerlin, 1},
			{"is Percival, Morgana agrees", isPercival, alike, isMorgana, 1},
			{"is evil, an ally agrees", isAlly, alike, isAlly, 1},
			{"is good, evil agrees", isGood, alike, isEvil, 1},
		}),
		acts: []string{"approves from aboard", "approves from outside", "rejects from aboard", "rejects from outside"},
		cues: slices.Concat(teamCues, []string{"rejected the last proposal"}),
	}
	proposal = &topic{name: "proposal", main: 6, prior: 10, facts: aboutTeam,
		acts: []string{"proposes"},
		cues: slices.Concat(teamCues, []string{"stays at home", "rejects own team"}),
	}
	pick = &topic{name: "pick", main: 6, prior: 10, facts: aboutTarget,
		acts: []string{"picks", "leaves out"},
		cues: []string{"many players", "quest 1", "target's last quest was clean", "target's last quest was dirty",
			"both were on the last, dirty quest", "target looks evil", "target was on the rejected team",
			"picked target before", "target rejects", "target often rejects"},
	}
	quest = &topic{name: "quest", main: 2, prior: 10,
		facts: []fact{
			{"evil aboard", anyone, others, isEvil, 1},
			{"two evil aboard", anyone, others, isEvil, 2},
			{"three evil aboard", anyone, others, isEvil, 3},
			{"evil other than Oberon aboard", anyone, others, isAlly, 1},
			{"two allies aboard", anyone, others, isAlly, 2},
			{"Oberon aboard", anyone, others, isOberon, 1},
			{"Mordred aboard", anyone, others, isMordred, 1},
			{"Morgana aboard", anyone, others, isMorgana, 1},
			{"Merlin aboard", anyone, others, isMerlin, 1},
			{"Percival aboard", anyone, others, isPercival, 1},
			{"leader is evil and aboard", anyone, leader, isEvil, 1},
		},
		acts: []string{"no fail card", "one fail card", "two fail cards", "three fail cards", "fails, cards uncounted"},
		cues: slices.Concat(scoreCues, []string{"quest 1", "quest 2", "quest 3", "quest 4", "quest 5", "team of two", "fifth attempt", "widely approved"}),
	}
	opinion = &topic{name: "opinion", main: 4, prior: 30, facts: aboutTarget, acts: opinionActs, cues: opinionCues}
	// Naming a role is rare and says much, hence the weak prior.
	naming = &topic{name: "naming", prior: 1,
		facts: []fact{
			{"target is evil", anyone, others, isEvil, 1},
			{"target is Merlin", anyone, others, isMerlin, 1},
			{"target is Percival", anyone, others, isPercival, 1},
			{"target is Morgana", anyone, others, isMorgana, 1},
		},
		acts: []string{"claims to be good", "claims to be Merlin", "claims to be Percival", "claims to be evil",
			"calls another Merlin", "calls another Percival"},
	}
)

// Mafia's topics. Werewolf shares what is said by day.
var (
	day = &topic{name: "day", main: 3, prior: 10,
		facts: []fact{
			{"is evil", anyone, self, isEvil, 1},
			{"is good, target is evil", isGood, others, isEvil, 1},
			{"is evil, target is evil", isEvil, others, isEvil, 1},
			{"is evil, evil agrees", isEvil, alike, isEvil, 1},
		},
		acts: slices.Concat(dayActs, opinionActs, []string{"claims to be good", "claims to be evil"}),
		cues: slices.Concat(dayCues, opinionCues, []string{"joins earlier votes", "lynched roles are shown", "Werewolf"}),
	}
	night = &topic{name: "night", prior: 1,
		facts: []fact{
			{"one of them is evil", anyone, others, isEvil, 1},
			{"two of them are evil", anyone, others, isEvil, 2},
		},
		acts: nightActs,
		cues: []string{"lynched roles are shown"},
	}
)

// Werewolf's own topics: its days and nights.
var (
	village = &topic{name: "village", main: 3, prior: 10,
		facts: []fact{
			{"is a werewolf", anyone, self, isWerewolf, 1},
			{"target is a werewolf", anyone, others, isWerewolf, 1},
			{"is a werewolf, target is a werewolf", isWerewolf, others, isWerewolf, 1},
			{"is a werewolf, a werewolf agrees", isWerewolf, alike, isWerewolf, 1},
			{"is an accomplice", anyone, self, isAccomplice, 1},
			{"is an accomplice, target is a werewolf", isAccomplice, others, isWerewolf, 1},
			{"is the seer", anyone, self, isSeer, 1},
			{"is the seer, target is a werewolf", isSeer, others, isWerewolf, 1},
			{"target is an accomplice", anyone, others, isAccomplice, 1},
			{"target is the seer", anyone, others, isSeer, 1},
			{"is a werewolf, target is the seer", isWerewolf, others, isSeer, 1},
			{"is an accomplice, target is the seer", isAccomplice, others, isSeer, 1},
		},
		acts: dayActs,
		cues: slices.Concat(dayCues, []string{"many players"}),
	}
	attack = &topic{name: "attack", prior: 1,
		facts: []fact{
			{"one of them is a werewolf", anyone, others, isWerewolf, 1},
			{"two of them are werewolves", anyone, others, isWerewolf, 2},
			{"one of them is the seer", anyone, others, isSeer, 1},
			{"one of them is an accomplice", anyone, others, isAccomplice, 1},
		},
		acts: slices.Concat(nightActs, []string{"is killed"}),
	}
)

// topics holds all of them.
var topics = []*topic{vote, proposal, pick, quest, opinion, naming, day, night, village, attack}

// topicNames returns the name of each.
func topicNames(topics []*topic) []string {
	var names []string
	for _, t := range topics {
		names = append(names, t.name)
	}
	return names
}

// topicNamed finds a topic.
func topicNamed(name string) (*topic, error) {
	if i := slices.Index(topicNames(topics), name); i >= 0 {
		return topics[i], nil
	}
	return nil, fmt.Errorf("unknown topic %q: choose from %s", name, strings.Join(topicNames(topics), ", "))
}
