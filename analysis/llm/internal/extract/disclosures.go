package extract

import (
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Disclosures is what the players of a round say of their own powers: their claims, and the results that they report.
type Disclosures struct {
	Claims  []Statement
	Reports []datasets.Report
	// Strays holds the claims to roles that are not on the board.
	Strays []Statement

	// covered holds, for each message, the players of whom it gives a claim or a result.
	covered []solver.Seats
}

// Disclosed returns the disclosures of a game's last round. Earlier rounds say who has claimed to get results.
func Disclosed(sofar *datasets.Record) Disclosures {
	l := listener{cast: newCast(sofar.Board), quests: sofar.Family() == solver.Avalon, speakers: map[int]*speaker{}}
	for _, round := range sofar.Rounds {
		l.Disclosures = Disclosures{covered: make([]solver.Seats, len(round.Chat))}
		for _, s := range l.speakers {
			s.due, s.checked = false, 0
		}
		for i, m := range OwnWords(round.Chat) {
			l.hear(i, m)
		}
	}
	return l.Disclosures
}

// With returns the claims, and what statements say besides: the words of a claim or a result are no opinion as well.
func (d Disclosures) With(statements []Statement) []Statement {
	all := slices.Clone(d.Claims)
	for _, s := range statements {
		covered := d.covered[s.Message]
		// To back a team is more than to repeat a result.
		if s.Stance != Support {
			s.Players &^= covered
		}
		if s.Players != 0 {
			all = append(all, s)
		}
	}
	return all
}

// A speaker is what one player has disclosed so far.
type speaker struct {
	// claimant is whether they have claimed to get results, and due whether their last message promised one.
	claimant, due bool
	// checked holds whom they say they have checked, with no result yet.
	checked solver.Seats
	results []datasets.Result
}

// A listener follows the messages of a game.
type listener struct {
	cast
	Disclosures
	quests   bool
	speakers map[int]*speaker
	// reported holds the players on whom anyone has given a result.
	reported solver.Seats
}

// A turn is the state of one message, as far as it has been heard.
type turn struct {
	datasets.Message
	*speaker
	index int
	// announcing is whether a plain verdict is a result now, and hearsay whether it would be another's.
	announcing, hearsay bool
	// promised is whether the message has a claim or a cue, and delivered whether it has a result.
	promised, delivered bool
	// opinion is the last verdict that was not taken for a result.
	opinion verdictOn
}

// longestMessage is the most words of a message that are heard, which bounds the work on a pasted page.
const longestMessage = 1000

func (l *listener) hear(index int, m datasets.Message) {
	if l.speakers[m.Speaker] == nil {
		l.speakers[m.Speaker] = &speaker{}
	}
	t := &turn{Message: m, speaker: l.speakers[m.Speaker], index: index}
	t.announcing = t.due
	var phrases []phrase
	words := 0
	for _, s := range l.Sentences(m.Text) {
		if words += len(s.Words); words <= longestMessage {
			phrases = append(phrases, phraseOf(s))
		}
	}
	for _, p := range phrases {
		l.hearClaim(t, p)
	}
	if !l.quests && !l.mayGetResults() || !t.claimant && !t.due && t.checked == 0 && !containsAny(m.Text, keyWords...) {
		return
	}
	for _, p := range phrases {
		l.hearResults(t, p)
	}
	t.due = t.promised && !t.delivered && t.checked == 0 && !slices.ContainsFunc(phrases, func(p phrase) bool { return notYet.MatchString(p.text) })
	if !t.promised {
		t.checked = 0
	}
	// The Lady of the Lake passes on.
	t.claimant = t.claimant && !l.quests
}

func (l *listener) hearClaim(t *turn, p phrase) {
	role := l.roles[p.claimed()]
	claim := Statement{Message: t.index, Players: solver.SeatsOf(t.Speaker), Set: role, Stance: Flat}
	switch {
	case l.hasPower(role):
		l.Claims = append(l.Claims, claim)
		l.covered[t.index] |= claim.Players
	case role != "" && !l.dealt(role) && solver.CardOf(role).Power != solver.NoPower:
		l.Strays = append(l.Strays, claim)
	}
	// A claim that is only repeated promises no new result.
	if getsResults(role) && !l.quests && !t.claimant {
		t.claimant, t.announcing, t.promised = true, true, true
	}
}

// hearResults goes through a phrase word by word, and takes each cue and each verdict where it starts.
func (l *listener) hearResults(t *turn, p phrase) {
	for _, at := range inverted.FindAllStringSubmatchIndex(p.text, -1) {
		if word := p.text[at[2]:at[3]]; p.affirms(at[0], at[1]) && (!everyday[word] || t.claimant || strings.Contains(p.text[at[3]:at[4]], "check")) {
			l.report(t, verdictOn{players: seats(p.text[at[4]:at[5]]), word: word})
		}
	}
	cues := p.cues()
	var heard, theirs int // where the last verdict ends, and the last cue of another's results
	for from := range len(p.text) - 1 {
		for ; len(cues) > 0 && cues[0].from == from; cues = cues[1:] {
			if c := cues[0]; c.others {
				t.hearsay, t.checked = true, 0
				theirs = c.to - 1
			} else if c.backward && p.affirms(c.from, c.to) {
				l.report(t, t.opinion)
			} else if from >= theirs && t.take(p, c) {
				p.start = c.object
			}
		}
		if p.text[from] != ' ' || from < max(heard, p.start) {
			continue
		}
		rest := p.text[from:]
		if rest[1] != '@' && (t.checked == 0 || from > 0 && !pronoun.MatchString(rest)) {
			continue
		}
		if v, to, ok := p.verdictAt(from); ok {
			heard = to - 1
			l.judge(t, v)
		}
	}
}

// take follows a cue of the speaker's own results, and reports whether it is meant.
func (t *turn) take(p phrase, c cueAt) bool {
	if c.weak && (!t.claimant || t.hearsay) || !p.affirms(c.from, c.to) {
		return false
	}
	t.hearsay, t.promised = false, true
	t.announcing = c.players == 0 || several.MatchString(p.text[c.from:c.to])
	t.checked = c.players
	return true
}

// judge reports a verdict if it is a result, and no mere opinion.
func (l *listener) judge(t *turn, v verdictOn) {
	if v.players == 0 {
		v.players = t.checked
	}
	cameBack := returned.MatchString(v.link)
	switch {
	case t.hearsay:
		return
	case v.players&^t.checked == 0, l.repeats(t, v):
	case v.inferred, v.open, !l.plain(v.word):
		return
	case t.announcing:
	case t.claimant && (cameBack || jargon[v.word] || dated.MatchString(v.link) || !copula.MatchString(v.link) && t.delivered):
	case cameBack && v.players&l.reported == 0 && !l.quests: // or else it is an echo of another's result
	default:
		t.opinion = v
		return
	}
	l.report(t, v)
}

// repeats reports whether the speaker has given that very result before.
func (l *listener) repeats(t *turn, v verdictOn) bool {
	results := l.results(t.Speaker, v)
	return len(results) > 0 && !slices.ContainsFunc(results, func(r datasets.Result) bool { return !slices.Contains(t.results, r) })
}

func (l *listener) report(t *turn, v verdictOn) {
	for _, result := range l.results(t.Speaker, v) {
		report := datasets.Report{Result: result, Read: true, Message: t.ID}
		if !slices.Contains(l.Reports, report) {
			l.Reports = append(l.Reports, report)
		}
		if !slices.Contains(t.results, result) {
			t.results = append(t.results, result)
		}
		target := solver.SeatsOf(result.Target)
		l.covered[t.index] |= target
		l.reported |= target
		t.checked &^= target
		t.claimant, t.delivered = true, true
	}
}

// results returns what a verdict says that a power showed. The Lady of the Lake shows a side. A power of the
// night shows who kills, so that "human" leaves room for a traitor.
func (l *listener) results(player int, v verdictOn) []datasets.Result {
	b, role := l.board, l.roles[v.word]
	killers := b.Killers()
	guilty := black[v.word] || solver.CardOf(role).Evil || l.dealt(role) && Side(b, role) == solver.Evil
	plain := l.plain(v.word)
	var shown []datasets.Result
	switch {
	case !plain && (!l.dealt(role) || v.not):
	case !plain && !l.quests:
		shown = []datasets.Result{{Set: role}}
	case guilty != v.not && (l.quests || len(killers) != 1):
		shown = []datasets.Result{{Set: solver.Evil}}
	case guilty != v.not:
		shown = []datasets.Result{{Set: killers[0]}}
	case l.quests:
		shown = []datasets.Result{{Set: solver.Good}}
	default:
		for _, killer := range killers {
			shown = append(shown, datasets.Result{Set: killer, Not: true})
		}
	}
	var all []datasets.Result
	for target := range (v.players &^ solver.SeatsOf(player)).All() {
		for _, result := range shown {
			result.Player, result.Target = player, target
			all = append(all, result)
		}
	}
	return all
}
