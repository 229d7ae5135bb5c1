package extract

import (
	"cmp"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Disclosures is what the players of a round say of their own powers: their claims, and the results that they report.
type Disclosures struct {
	// Statements holds the claims and, on a board where no role gets results, the opinions that results then are.
	Statements []Statement
	Reports    []datasets.Report

	// covered holds, for each message, the players of whom its words are about a power: a claim, a check or a protection.
	covered []solver.Seats
}

// Disclosed returns the disclosures of each round of a game. None depends on a later round.
func Disclosed(game *datasets.Record) []Disclosures {
	l := listener{cast: newCast(game.Board), quests: game.Family() == solver.Avalon, speakers: map[int]*speaker{}}
	var rounds []Disclosures
	for _, round := range game.Rounds {
		l.Disclosures = Disclosures{covered: make([]solver.Seats, len(round.Chat))}
		for _, s := range l.speakers {
			s.due, s.checked, s.latest = false, 0, nil
		}
		for i, m := range OwnWords(round.Chat) {
			l.hear(i, m)
		}
		rounds = append(rounds, l.Disclosures)
	}
	return rounds
}

// With returns d's statements, and what statements say besides: the words of a claim or a result are no opinion as well.
func (d Disclosures) With(statements []Statement) []Statement {
	all := slices.Clone(d.Statements)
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
	// latest holds the reports of their last message that had any, whose index in the round is latestAt.
	latest   []datasets.Report
	latestAt int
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
	// unchecked holds whom the message says that its speaker has not checked.
	unchecked solver.Seats
	// sheriff is whether it claims that card, whose result for the guilty is "suspicious".
	sheriff bool
	// firstHand is whether its last cue says "I" or "my".
	firstHand bool
	// opinion is the last verdict that was not taken for a result.
	opinion verdictOn
}

func (l *listener) hear(index int, m datasets.Message) {
	if l.speakers[m.Speaker] == nil {
		l.speakers[m.Speaker] = &speaker{}
	}
	t := &turn{Message: m, speaker: l.speakers[m.Speaker], index: index}
	t.announcing = t.due
	phrases := l.phrases(m.Text)
	for _, p := range phrases {
		l.hearClaim(t, p)
		l.hearProtection(t, p)
		l.changeSubject(t, seats(p.text))
	}
	if !t.claimant && !t.due && t.checked == 0 && !containsAny(m.Text, keyWords...) {
		return
	}
	for _, p := range phrases {
		for _, g := range unchecked.FindAllStringSubmatch(p.text, -1) {
			t.unchecked |= cmp.Or(seats(g[1]), l.board.Everyone())
		}
	}
	for _, p := range phrases {
		if g := relayed.FindStringSubmatch(p.text); g != nil && getsResults(l.roles[g[1]]) && !t.claimant {
			t.hearsay = true
		}
		if reads.MatchString(p.text) {
			break
		}
		l.hearSetForms(t, p)
		l.hearResults(t, p)
		if corrected.MatchString(p.text) || starred.MatchString(m.Text) && onlyCorrection.MatchString(p.text) {
			l.withdraw(t)
		}
	}
	t.due = t.promised && !t.delivered && t.checked == 0 && !slices.ContainsFunc(phrases, func(p phrase) bool { return notYet.MatchString(p.text) })
	if !t.promised {
		t.checked = 0
	}
	// The Lady of the Lake passes on.
	t.claimant = t.claimant && !l.quests
}

func (l *listener) hearClaim(t *turn, p phrase) {
	word, meant := p.claimed()
	role := l.roles[word]
	if l.hasPower(role) {
		self := solver.SeatsOf(t.Speaker)
		// What only looks like a claim must not become one by the looser patterns of opinions.
		l.covered[t.index] |= self
		if meant {
			l.Statements = append(l.Statements, Statement{Message: t.index, Players: self, Set: role, Stance: Flat})
		}
	}
	// A claim that is only repeated promises no new result.
	if meant && getsResults(role) && !l.quests && !t.claimant {
		t.claimant, t.announcing, t.promised = true, true, true
		t.sheriff = containsAny(t.Text, "sheriff")
	}
}

// changeSubject ends the wait for the others' results once a third player is named, since "he" may then be anyone.
func (l *listener) changeSubject(t *turn, named solver.Seats) {
	for seat, s := range l.speakers {
		if seat != t.Speaker && named&^(s.checked|solver.SeatsOf(seat)) != 0 {
			s.checked = 0
		}
	}
}

// hearProtection keeps "I protected Bo" from being read as an opinion of Bo.
func (l *listener) hearProtection(t *turn, p phrase) {
	if !containsAny(p.text, "protected", "saved", "healed", "guarded") {
		return
	}
	for _, g := range protected.FindAllStringSubmatch(p.text, -1) {
		l.covered[t.index] |= seats(g[1])
	}
}

// hearSetForms takes the results whose few words hold the cue, the players and the verdict.
func (l *listener) hearSetForms(t *turn, p phrase) {
	for _, at := range inverted.FindAllStringSubmatchIndex(p.text, -1) {
		word := p.text[at[2]:at[3]]
		isVerdict := l.plain(word) && (!everyday[word] || t.claimant || strings.Contains(p.text[at[3]:at[4]], "check"))
		if isVerdict && word != "suspicious" && p.affirms(at[0], at[1]) {
			l.report(t, verdictOn{players: seats(p.text[at[4]:at[5]]), word: word})
			if g := andOn.FindStringSubmatch(p.text[at[1]-1:]); g != nil && l.plain(g[1]) {
				l.report(t, verdictOn{players: seats(g[2]), word: g[1]})
			}
		}
	}
	ends := func(at []int) bool { return p.affirms(at[0], at[1]) && verdictEnds.MatchString(p.text[at[1]-1:]) }
	if at := shorthand.FindStringSubmatchIndex(p.text); at != nil && ends(at) && l.owns(t) {
		l.report(t, verdictOn{players: seats(p.text[at[4]:at[5]]), word: p.text[at[2]:at[3]]})
	}
	if at := showedMe.FindStringSubmatchIndex(p.text); at != nil && ends(at) && l.quests {
		l.report(t, verdictOn{players: seats(p.text[at[2]:at[3]]), word: p.text[at[4]:at[5]]})
	}
}

// owns reports whether results with no owner must be the speaker's: they get results, or nobody has said so.
func (l *listener) owns(t *turn) bool {
	for _, s := range l.speakers {
		if s.claimant {
			return t.claimant
		}
	}
	return t.claimant || !t.hearsay
}

// withdraw takes back the speaker's latest reports, if they are near. What was meant instead is not guessed.
func (l *listener) withdraw(t *turn) {
	if t.index-t.latestAt > retractionReach {
		return
	}
	for _, wrong := range t.latest {
		l.Reports = slices.DeleteFunc(l.Reports, func(r datasets.Report) bool { return r == wrong })
		t.results = slices.DeleteFunc(t.results, func(r datasets.Result) bool { return r == wrong.Result })
	}
}

// hearResults goes through a phrase word by word, and takes each cue and each verdict where it starts.
func (l *listener) hearResults(t *turn, p phrase) {
	cues := p.cues()
	var heard, theirs int // where the last verdict ends, and the last cue of another's results
	for from := range len(p.text) - 1 {
		for ; len(cues) > 0 && cues[0].from == from; cues = cues[1:] {
			c := cues[0]
			if !c.weak {
				l.covered[t.index] |= c.players
			}
			if c.others {
				t.hearsay, t.checked = true, 0
				theirs = c.to - 1
			} else if c.backward && p.affirms(c.from, c.to) {
				l.report(t, t.opinion)
			} else if from >= theirs && (!c.unowned || l.owns(t)) && t.take(p, c) {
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
			l.judge(t, p, v)
		}
	}
}

// take follows a cue of the speaker's own results, and reports whether it is meant.
func (t *turn) take(p phrase, c cueAt) bool {
	// Anyone may check on a friend.
	weak := c.weak || casual.MatchString(p.text[c.from:c.to])
	if weak && (!t.claimant || t.hearsay) || !p.affirms(c.from, c.to) {
		return false
	}
	t.firstHand = firstPerson.MatchString(p.text[c.from:c.to])
	// In "Ann is the seer. Checked Bo", it was Ann who did.
	if t.hearsay && !t.claimant && !t.firstHand {
		return false
	}
	t.hearsay, t.promised = false, true
	t.announcing = c.players == 0 || several.MatchString(p.text[c.from:c.to])
	t.checked = c.players
	return true
}

// judge reports a verdict if it is a result, and no mere opinion.
func (l *listener) judge(t *turn, p phrase, v verdictOn) {
	if v.players == 0 {
		v.players = t.checked
	}
	cameBack, checked := v.cameBack(), v.players&^t.checked == 0
	switch {
	case t.hearsay, v.open:
		return
	// The Lady shows a player once, so "the Lady says Bo is good" repeats whoever has said so.
	case l.quests && !t.firstHand && v.players&^l.reported == 0 && !l.repeats(t, v):
		l.covered[t.index] |= v.players
		return
	case v.unclear && v.players.Len() > 1:
		t.checked &^= v.players
		return
	case v.word == "suspicious" && !t.sheriff && !cameBack && (!checked || !v.not):
		return
	case checked, l.repeats(t, v):
	case v.inferred, !l.plain(v.word), v.players&t.unchecked != 0:
		return
	case t.announcing:
	case t.claimant && (cameBack || jargon[v.word] || dated.MatchString(v.link) || !copula.MatchString(v.link) && t.delivered):
	case cameBack && flipped.MatchString(p.text):
		l.covered[t.index] |= v.players
		return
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
		if !l.quests && !l.mayGetResults() {
			l.Statements = append(l.Statements, l.opinionOf(result, t.index))
		} else if !slices.Contains(l.Reports, report) {
			l.Reports = append(l.Reports, report)
		}
		if t.latestAt != t.index {
			t.latest, t.latestAt = nil, t.index
		}
		t.latest = append(t.latest, report)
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

// opinionOf returns a result as the hunch that it is from somebody who can't have got one.
func (l *listener) opinionOf(r datasets.Result, message int) Statement {
	side := Side(l.board, r.Set)
	if r.Not {
		side = Opposite(side)
	}
	return Statement{Message: message, Players: solver.SeatsOf(r.Target), Set: side, Stance: Hunch}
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
