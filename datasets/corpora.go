package datasets

import (
	"slices"
	"strings"
)

// The names of the public corpora: the paper's three, and two that it never saw.
const (
	AvalonLogs = "avalonlogs"
	AvalonNLU  = "avalon-nlu"
	Mafia      = "mafia"
	AIWolf     = "aiwolf"
	LLMafia    = "llmafia"
)

// SimulatedPrefix starts the corpus name of every simulated game.
const SimulatedPrefix = "simulated-"

// corpora holds what the games of a corpus, or of its simulated twin, have in common.
var corpora = map[string]struct {
	rules Ruleset
	split bool
}{
	AvalonLogs: {rules: PaperRules},
	AvalonNLU:  {rules: PaperRules, split: true},
	Mafia:      {rules: PaperRules, split: true},
	AIWolf:     {rules: TableRules},
	LLMafia:    {rules: TableRules},
}

// FromCorpus reports whether the game is from a public corpus, or simulated.
func (r *Record) FromCorpus() bool {
	_, public := corpora[r.Corpus]
	return public || r.Simulated()
}

// Corpora returns the corpora that the games are from, in the order in which they first appear.
func Corpora(games []*Game) []string {
	var names []string
	for _, g := range games {
		if !slices.Contains(names, g.Corpus) {
			names = append(names, g.Corpus)
		}
	}
	return names
}

// A Ruleset says what the events of a game are taken to prove.
type Ruleset string

// The rulesets.
const (
	// PaperRules is the paper's Table 1, by which a night's victim is good.
	PaperRules Ruleset = "paper"
	// TableRules knows that a night's victim is only no killer, and that play goes on only while
	// neither side has won.
	TableRules Ruleset = "table"
)

// Ruleset returns r.Rules if that is set. Else the paper's corpora and simulated games have the
// paper's rules, and all other games those of the table.
func (r *Record) Ruleset() Ruleset {
	switch {
	case r.Rules != "":
		return r.Rules
	case r.Simulated() || corpora[r.Corpus].rules == PaperRules:
		return PaperRules
	}
	return TableRules
}

// Under returns a copy of g that is read by the given rules.
func (g *Game) Under(rules Ruleset) *Game {
	ruled := *g
	ruled.Rules = rules
	return &ruled
}

// An Ending says when evil wins a game of nights, and so what it proves that play went on.
type Ending string

// The endings. Good wins when the last killer dies.
const (
	// Parity ends the game once the killers outnumber the rest, if not before.
	Parity Ending = "parity"
	// Elimination lets it go on for as long as a killer lives.
	Elimination Ending = "elimination"
	// Anytime takes going on to prove nothing. It is for asking what that clue adds, and no file can say it.
	Anytime Ending = "anytime"
)

// Ending returns r.Ends if that is set. Else it is [Parity] in the public corpora, in simulated games
// and under the paper's rules, and [Elimination] in any other game.
func (r *Record) Ending() Ending {
	_, public := corpora[r.Corpus]
	switch {
	case r.Ends != "":
		return r.Ends
	case public || r.Simulated() || r.Ruleset() == PaperRules:
		return Parity
	}
	return Elimination
}

// Simulated reports whether the game was invented by the simulator.
func (r *Record) Simulated() bool { return strings.HasPrefix(r.Corpus, SimulatedPrefix) }

// SplitByLies reports whether results are given apart for the games in which a good player lies:
// if the game asks for that, or its corpus does.
func (g *Game) SplitByLies() bool {
	return g.Split || corpora[strings.TrimPrefix(g.Corpus, SimulatedPrefix)].split
}
