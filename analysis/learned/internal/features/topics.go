package features

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/solver"
)

// A Fact is something that a world may make true of an event: its actor is of certain kinds, and
// at least so many of a group of seats are of certain others. It needs no more of a world than that.
type Fact struct {
	name    string
	Actor   Kinds
	Among   group
	Holders Kinds
	Least   int
}

// Anyone is the actor of a fact that does not ask who acted.
const Anyone Kinds = 0

// Holds reports whether the deal makes f true of e.
func (f *Fact) Holds(e *Observation, d *Deal) bool {
	return (f.Actor == Anyone || d.Seats(f.Actor).Has(e.Actor)) && (e.Groups[f.Among]&d.Seats(f.Holders)).Len() >= f.Least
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

// A Topic is a sort of event, with the facts that bear on it.
type Topic struct {
	Name  string
	Facts []Fact
	// main is how many of the facts, from the first, have weights that vary with the cues.
	main int
	// Prior is the precision of the normal prior on an act's own weights.
	Prior float64
	// acts and cues are the names that its events may have. A file with any other is refused.
	acts, cues []string
}

const MaxFacts = 32

var aboutTeam = []Fact{
	{"is evil", Anyone, self, IsEvil, 1},
	{"is Merlin", Anyone, self, isMerlin, 1},
	{"is Percival", Anyone, self, isPercival, 1},
	{"is good, evil aboard", IsGood, others, IsEvil, 1},
	{"is Merlin, sees evil aboard", isMerlin, others, IsShownToMerlin, 1},
	{"is evil, sees an ally aboard", isAlly, others, isAlly, 1},
	{"is Morgana", Anyone, self, isMorgana, 1},
	{"is Mordred", Anyone, self, isMordred, 1},
	{"is Oberon", Anyone, self, isOberon, 1},
	{"is good, two evil aboard", IsGood, others, IsEvil, 2},
	{"is Merlin, sees two evil aboard", isMerlin, others, IsShownToMerlin, 2},
	{"is Merlin, evil aboard", isMerlin, others, IsEvil, 1},
	{"is Merlin, Percival aboard", isMerlin, others, isPercival, 1},
	{"is Percival, evil aboard", isPercival, others, IsEvil, 1},
	{"is Percival, Merlin aboard", isPercival, others, isMerlin, 1},
	{"is Percival, Morgana aboard", isPercival, others, isMorgana, 1},
	{"is Percival, Merlin and Morgana aboard", isPercival, others, isShownToPercival, 2},
	{"is evil, evil aboard", IsEvil, others, IsEvil, 1},
	{"is evil, sees two allies aboard", isAlly, others, isAlly, 2},
	{"Merlin aboard", Anyone, others, isMerlin, 1},
	{"Percival aboard", Anyone, others, isPercival, 1},
}

var aboutTarget = []Fact{
	{"target is evil", Anyone, others, IsEvil, 1},
	{"is good, target is evil", IsGood, others, IsEvil, 1},
	{"is Merlin, sees target", isMerlin, others, IsShownToMerlin, 1},
	{"is evil, sees target", isAlly, others, isAlly, 1},
	{"is Percival, target is Merlin", isPercival, others, isMerlin, 1},
	{"is Percival, target is Morgana", isPercival, others, isMorgana, 1},
	{"is evil", Anyone, self, IsEvil, 1},
	{"is Merlin", Anyone, self, isMerlin, 1},
	{"is Percival", Anyone, self, isPercival, 1},
	{"target is Merlin", Anyone, others, isMerlin, 1},
	{"target is Percival", Anyone, others, isPercival, 1},
	{"target is Morgana", Anyone, others, isMorgana, 1},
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
	opinionCues = []string{saidBefore, "asserted", "of a team"}
	dayActs     = []string{"votes against", "speaks", "stays silent"}
	dayCues     = []string{"target is lynched", "target voted against actor", "more than others", bandwagon}
	nightActs   = []string{"play goes on among the living", "the victim had voted against them"}
)

// Avalon's topics.
var (
	Vote = &Topic{Name: "vote", main: 6, Prior: 10,
		Facts: slices.Concat(aboutTeam, []Fact{
			{"is good, leader is evil", IsGood, leader, IsEvil, 1},
			{"is Merlin, sees leader", isMerlin, leader, IsShownToMerlin, 1},
			{"is evil, sees leader", isAlly, leader, isAlly, 1},
			{"is Percival, leader is Merlin", isPercival, leader, isMerlin, 1},
			{"is Percival, leader is Morgana", isPercival, leader, isMorgana, 1},
			{"leader is Merlin", Anyone, leader, isMerlin, 1},
			{"leader is Percival", Anyone, leader, isPercival, 1},
			{"is Percival, Merlin agrees", isPercival, alike, isMerlin, 1},
			{"is Percival, Morgana agrees", isPercival, alike, isMorgana, 1},
			{"is evil, an ally agrees", isAlly, alike, isAlly, 1},
			{"is good, evil agrees", IsGood, alike, IsEvil, 1},
		}),
		acts: []string{"approves from aboard", "approves from outside", "rejects from aboard", "rejects from outside"},
		cues: slices.Concat(teamCues, []string{"rejected the last proposal"}),
	}
	Proposal = &Topic{Name: "proposal", main: 6, Prior: 10, Facts: aboutTeam,
		acts: []string{"proposes"},
		cues: slices.Concat(teamCues, []string{"stays at home", "rejects own team"}),
	}
	Pick = &Topic{Name: "pick", main: 6, Prior: 10, Facts: aboutTarget,
		acts: []string{"picks", "leaves out"},
		cues: []string{"many players", "quest 1", "target's last quest was clean", "target's last quest was dirty",
			"both were on the last, dirty quest", "target looks evil", "target was on the rejected team",
			"picked target before", "target rejects", "target often rejects"},
	}
	quest = &Topic{Name: "quest", main: 2, Prior: 10,
		Facts: []Fact{
			{"evil aboard", Anyone, others, IsEvil, 1},
			{"two evil aboard", Anyone, others, IsEvil, 2},
			{"three evil aboard", Anyone, others, IsEvil, 3},
			{"evil other than Oberon aboard", Anyone, others, isAlly, 1},
			{"two allies aboard", Anyone, others, isAlly, 2},
			{"Oberon aboard", Anyone, others, isOberon, 1},
			{"Mordred aboard", Anyone, others, isMordred, 1},
			{"Morgana aboard", Anyone, others, isMorgana, 1},
			{"Merlin aboard", Anyone, others, isMerlin, 1},
			{"Percival aboard", Anyone, others, isPercival, 1},
			{"leader is evil and aboard", Anyone, leader, IsEvil, 1},
		},
		acts: []string{"no fail card", "one fail card", "two fail cards", "three fail cards", "fails, cards uncounted"},
		cues: slices.Concat(scoreCues, []string{"quest 1", "quest 2", "quest 3", "quest 4", "quest 5", "team of two", "fifth attempt", "widely approved"}),
	}
	opinion = &Topic{Name: "opinion", main: 4, Prior: 30, Facts: aboutTarget, acts: opinionActs, cues: opinionCues}
	// Naming a role is rare and says much, hence the weak prior.
	naming = &Topic{Name: "naming", Prior: 1,
		Facts: []Fact{
			{"target is evil", Anyone, others, IsEvil, 1},
			{"target is Merlin", Anyone, others, isMerlin, 1},
			{"target is Percival", Anyone, others, isPercival, 1},
			{"target is Morgana", Anyone, others, isMorgana, 1},
		},
		acts: []string{"claims to be good", "claims to be Merlin", "claims to be Percival", "claims to be evil",
			"calls another Merlin", "calls another Percival"},
	}
)

// Mafia's topics. Werewolf shares what is said by day.
var (
	day = &Topic{Name: "day", main: 3, Prior: 10,
		Facts: []Fact{
			{"is evil", Anyone, self, IsEvil, 1},
			{"is good, target is evil", IsGood, others, IsEvil, 1},
			{"is evil, target is evil", IsEvil, others, IsEvil, 1},
			{"is evil, evil agrees", IsEvil, alike, IsEvil, 1},
		},
		acts: slices.Concat(dayActs, opinionActs, []string{"claims to be good", "claims to be evil"}),
		cues: slices.Concat(dayCues, opinionCues, []string{"joins earlier votes", "lynched roles are shown", "Werewolf"}),
	}
	night = &Topic{Name: "night", Prior: 1,
		Facts: []Fact{
			{"one of them is evil", Anyone, others, IsEvil, 1},
			{"two of them are evil", Anyone, others, IsEvil, 2},
		},
		acts: nightActs,
		cues: []string{"lynched roles are shown"},
	}
)

// Werewolf's own topics: its days and nights.
var (
	village = &Topic{Name: "village", main: 3, Prior: 10,
		Facts: []Fact{
			{"is a werewolf", Anyone, self, isWerewolf, 1},
			{"target is a werewolf", Anyone, others, isWerewolf, 1},
			{"is a werewolf, target is a werewolf", isWerewolf, others, isWerewolf, 1},
			{"is a werewolf, a werewolf agrees", isWerewolf, alike, isWerewolf, 1},
			{"is an accomplice", Anyone, self, isAccomplice, 1},
			{"is an accomplice, target is a werewolf", isAccomplice, others, isWerewolf, 1},
			{"is the seer", Anyone, self, isSeer, 1},
			{"is the seer, target is a werewolf", isSeer, others, isWerewolf, 1},
			{"target is an accomplice", Anyone, others, isAccomplice, 1},
			{"target is the seer", Anyone, others, isSeer, 1},
			{"is a werewolf, target is the seer", isWerewolf, others, isSeer, 1},
			{"is an accomplice, target is the seer", isAccomplice, others, isSeer, 1},
		},
		acts: dayActs,
		cues: slices.Concat(dayCues, []string{"many players"}),
	}
	attack = &Topic{Name: "attack", Prior: 1,
		Facts: []Fact{
			{"one of them is a werewolf", Anyone, others, isWerewolf, 1},
			{"two of them are werewolves", Anyone, others, isWerewolf, 2},
			{"one of them is the seer", Anyone, others, isSeer, 1},
			{"one of them is an accomplice", Anyone, others, isAccomplice, 1},
		},
		acts: slices.Concat(nightActs, []string{"is killed"}),
		cues: []string{blind},
	}
)

// Topics holds all of them.
var Topics = []*Topic{Vote, Proposal, Pick, quest, opinion, naming, day, night, village, attack}

// TopicNames returns the name of each.
func TopicNames(topics []*Topic) []string {
	var names []string
	for _, t := range topics {
		names = append(names, t.Name)
	}
	return names
}

// TopicNamed finds a topic.
func TopicNamed(name string) (*Topic, error) {
	if i := slices.Index(TopicNames(Topics), name); i >= 0 {
		return Topics[i], nil
	}
	return nil, fmt.Errorf("unknown topic %q: choose from %s", name, strings.Join(TopicNames(Topics), ", "))
}
