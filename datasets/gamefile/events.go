package gamefile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// An event is written "who verb: what", or "verb: what" if it is nobody's doing. The verb is the
// key's last word, so a player may have any name.
var (
	personal = []string{"proposes", "claims", "accuses", "suspects", "vouches", "trusts", "says", "thinks", "votes", "is",
		"learns", "reports", "examines", "shoots"}
	verbs    = names.Terms("event", slices.Concat(personal, []string{"approve", "reject", "fails", "killed", "dies", diesByDay, "lynched", "note"})...)
	everyone = []string{"everyone", "all"}
	nobody   = []string{"nobody", "none"}
	ballots  = []string{"yes", "no", "approve", "reject"}
)

// diesByDay is the one verb of several words.
const diesByDay = "dies by day"

func (r *reader) events(list node) {
	for n := range list.items() {
		if !n.isMap() && !n.null() {
			r.checkHash(n)
			n.failf(`an event is written "who does: what", with a colon and a space, as in "%s: %s"`,
				yamlText(r.board.Players[0]+" suspects"), yamlText(r.board.Players[len(r.board.Players)-1]))
		}
		for key, value := range n.pairs() {
			r.tell(key, 1)
			r.checkHash(value)
			r.at(key)
			r.event(key, value)
		}
	}
}

// checkHash fails if n is what is left of a player's name once YAML has taken the rest for a comment.
func (r *reader) checkHash(n node) {
	if n.comment == "" || n.isList() || n.isMap() {
		return
	}
	for _, name := range r.board.Players {
		before, after, ok := strings.Cut(names.Fold(name), " #")
		if ok && strings.HasSuffix(names.Fold(n.text()), before) && strings.HasPrefix(names.Fold(n.comment), "#"+after) {
			n.failf(`a # starts a comment in YAML, so quote the name, as in %q: %q`, name+" suspects", name)
		}
	}
}

// tell counts n more events.
func (r *reader) tell(at node, n int) {
	r.told += n
	if r.told > solver.MaxConstraints {
		at.failf("the game is past the limit of %d events", solver.MaxConstraints)
	}
}

func (r *reader) event(key, what node) {
	who, verb := r.action(key)
	if verb == "note" {
		return
	}
	e := Entry{Who: who, Verb: verb}
	switch complements[verb] {
	case somePlayers:
		e.Players = r.board.Names(r.seats(what))
		if verb == "accuses" || verb == "suspects" || verb == "killed" { // Each player makes a constraint.
			r.tell(what, max(0, len(e.Players)-1))
		}
	case onePlayer:
		e.Players = []string{r.board.Players[r.seat(what)]}
	case playerOrNobody:
		e.Players = r.votedFor(who, what)
	case aRole:
		e.What = what.text()
	case aNumber:
		e.What = strconv.Itoa(what.whole("the number of fail cards"))
	case playersWithRoles:
		r.statements(e, what)
		return
	}
	r.enter(key, e)
}

// enter plays the entry that n tells.
func (r *reader) enter(n node, e Entry) {
	if r.log == nil {
		e.Play(r.play)
	} else {
		r.log.play(r.play, e, int(n.line))
	}
	n.check(r.play.Err())
}

// action returns who does what in an event's key.
func (r *reader) action(key node) (who, verb string) {
	who, word := cutVerb(key.text())
	at, err := verbs.Find(word)
	key.check(err)
	verb = verbs.Name(at)
	switch needed := at < len(personal); {
	case needed && who == "" && verb != "proposes":
		key.failf(`say who %s, as in "%s %[1]s"`, verb, r.board.Players[0])
	case !needed && who != "":
		key.failf(`%q takes no name before it: write "%[1]s: ..."`, verb)
	case r.isSeveral(who):
		key.failf(`one player stands before %q: write a line for each, as in "%s %[1]s"`, verb, r.board.Players[0])
	}
	return who, verb
}

// cutVerb splits an event's key before its verb.
func cutVerb(key string) (who, word string) {
	if names.Term(key) == names.Term(diesByDay) {
		return "", key
	}
	before := strings.TrimRightFunc(key, func(r rune) bool { return !unicode.IsSpace(r) })
	return names.Trim(before), key[len(before):]
}

// isSeveral reports whether who is no player's name, but a list or a word for everyone.
func (r *reader) isSeveral(who string) bool {
	_, named := r.names.Players.Lookup(who)
	return !named && (strings.Contains(who, ",") || slices.Contains(everyone, names.Fold(who)))
}

// votedFor returns the player whom a vote is to lynch, or nil for nobody.
func (r *reader) votedFor(who string, what node) []string {
	switch _, named := r.names.Players.Lookup(what.text()); {
	case !named && slices.Contains(ballots, names.Fold(what.text())):
		what.failf(`"votes" takes a player to lynch: for the vote on a team, list who was against it, as in "reject: %s"`, who)
	case !named && slices.Contains(nobody, names.Fold(what.text())):
		return nil
	}
	return []string{what.text()}
}

// statements reads what one player says, thinks or learns that others are, as in {Bo: merlin, Cy: evil}.
func (r *reader) statements(e Entry, what node) {
	if !what.isMap() {
		what.failf(`%q takes players with their roles or sides, as in {%s: evil}`, e.Verb, yamlText(r.board.Players[0]))
	}
	for target, set := range what.pairs() {
		r.tell(target, 1)
		e.Players = []string{target.text()}
		e.What = set.text()
		r.enter(target, e)
	}
}
