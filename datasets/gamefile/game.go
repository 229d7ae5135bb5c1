package gamefile

import (
	"cmp"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/datasets/internal/seating"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

var (
	gameKeys = keys("version", "id", "corpus", "board", "players", "schema", "me", "quests", "days", "rounds",
		"events", "shot", "guesses", "faults", "setting", "rules", "ends", "split")
	roundsKeys = []string{"quests", "days", "rounds"}
	rulesets   = names.Terms("rules", string(datasets.PaperRules), string(datasets.TableRules))
	endings    = names.Terms("ending", string(datasets.Parity), string(datasets.Elimination))
	meKeys     = keys("name", "role", "shown")
	shotKeys   = keys("assassins", "target")
	guessKeys  = keys("player", "about", "role", "round")
	// The authors' Mafia files have the four lists in the round itself.
	roundKeys = keys(slices.Concat([]string{"quest", "day", "round", "constraints", "events", "result",
		"assassination", "chat", "labels"}, lists)...)
	listKeys    = keys(lists...)
	resultKeys  = keys("team", "fails", "required", "failed", "uncounted")
	messageKeys = keys("id", "speaker", "text", "team")
)

// A reader reads what follows once a file's board is known.
type reader struct {
	board *solver.Board
	names *names.Board
	play  *datasets.Builder
	// How many of each have been read so far.
	constraints, told int
	// aliases holds the names that a label file may use, by seat.
	aliases []string
	// tierOf, if not nil, gives the tier of a hypothesis that names none. Else that is mid.
	tierOf func(solver.Constraint) solver.Tier
	// log, if not nil, collects the events.
	log *log
}

// at returns the builder, ready for an event that n tells.
func (r *reader) at(n node) *datasets.Builder { return r.play.At(int(n.line)) }

func readGame(top node, id string, events *log) *datasets.Game {
	file := fileOf(top)
	players := readPlayers(file.need("players"))
	setup, warnings := readBoard(file, players)
	r, err := seated(file, players, setup.Board)
	if err != nil && file.get("schema").object(schemaKeys).get("good_roles").given() {
		// The file may be from before its roles were standard cards.
		if older, olderErr := seated(file, players, evilSeesEvil(setup.Board)); olderErr == nil {
			r, err = older, nil
			warnings = append(warnings, datasets.Warning{Line: int(file.get("me").line),
				Text: `"me" fits only if evil sees evil and masons see nobody, so that is assumed: say who sees whom under "sees" in "schema"`})
		}
	}
	if err != nil {
		panic(*err)
	}
	r.log = events
	house := houseRules(file, setup)
	r.play.Under(house.Ruleset()).Ends(house.Ending())
	g := r.playOut(top, inOrder(file.get(roundsKeys...)), file.get("events"))
	g.ID = cmp.Or(file.get("id").text(), id)
	g.Corpus, g.Rules, g.Ends = house.Corpus, house.Rules, house.Ends
	g.Aliases = players.aliases
	g.Split = file.get("split").flag()
	if n := file.get("setting"); !n.null() {
		g.Setting = n.text()
	}
	g.Warnings = append(warnings, g.Warnings...)
	r.secrets(file, g)
	return g
}

// playOut returns the game of a file's rounds, and of the events that follow them.
func (r *reader) playOut(top node, rounds []numbered, events node) *datasets.Game {
	for _, round := range rounds {
		o := round.object(roundKeys)
		r.play.Round(func() {
			r.events(o.get("events"))
			r.round(o)
		})
	}
	r.events(events)

	g, failure := r.play.Game()
	top.check(failure)
	if seating.Implied(g) > solver.MaxConstraints {
		top.check(errTooMany)
	}
	return g
}

// houseRules returns a record with the file's corpus, and its rules and ending where they are not that corpus's.
func houseRules(file object, setup datasets.Setup) datasets.Record {
	house := datasets.Record{Corpus: file.get("corpus").text()}
	if n := file.get("rules"); !n.null() {
		if rules := datasets.Ruleset(rulesets.Name(n.oneOf(rulesets))); rules != house.Ruleset() {
			house.Rules = rules
		}
	}
	ends := setup.Ends
	if n := file.get("ends"); !n.null() {
		ends = datasets.Ending(endings.Name(n.oneOf(endings)))
	}
	if ends != house.Ending() {
		house.Ends = ends
	}
	return house
}

// seated returns a reader that has dealt the players' roles on board and read the writer's view.
func seated(file object, p players, board *solver.Board) (r *reader, m *mistake) {
	r = &reader{board: board, names: names.Of(board), play: datasets.PlayOn(board)}
	return r, attempt(func() { r.me(file.get("me"), r.deal(p)) })
}

// checkVersion comes before all else, since a newer file may have keys that are unknown here.
func checkVersion(top node) {
	for key, value := range top.pairs() {
		if strings.EqualFold(key.text(), "version") && value.whole("the version") != version {
			value.failf("the file is of version %s, but this program reads version %d", value.text(), version)
		}
	}
}

// A numbered is a round with its number, and its index in the file's list.
type numbered struct {
	node
	number, index int
}

// inOrder returns rounds sorted by their numbers. One with no number follows the one before it.
func inOrder(rounds node) []numbered {
	var all []numbered
	number, taken := 0, map[int]bool{}
	for round := range rounds.items() {
		if len(all) == solver.MaxConstraints {
			round.failf("the game is past the limit of %d rounds", solver.MaxConstraints)
		}
		number++
		if n := round.object(roundKeys).get("quest", "day", "round"); n.given() {
			number = n.whole("the round's number")
		}
		if taken[number] {
			round.failf("two rounds have the number %d", number)
		}
		all = append(all, numbered{round, number, len(all)})
		taken[number] = true
	}
	slices.SortFunc(all, func(a, b numbered) int { return a.number - b.number })
	return all
}

// deal returns the players' recorded roles, or nil if none has one.
func (r *reader) deal(p players) []string {
	var truth []string
	for seat, role := range p.roles {
		if role.given() {
			if truth == nil {
				truth = make([]string, len(p.roles))
			}
			truth[seat] = r.role(role)
			role.check(r.play.Deal(truth...).Err())
		}
	}
	return truth
}

// me reads the writer's view. What it leaves out is taken from the recorded roles.
func (r *reader) me(n node, truth []string) {
	name, role, shown := n, node{}, node{}
	if n.isMap() {
		o := n.object(meKeys)
		name, role, shown = o.need("name"), o.get("role"), o.get("shown")
	}
	seat := r.seatOrNobody(name)
	if seat == solver.Nobody {
		return
	}
	known := datasets.Game{Record: datasets.Record{Board: r.board}, Truth: make([]string, len(r.board.Players))}
	copy(known.Truth, truth)
	if role.given() {
		known.Truth[seat] = r.role(role)
	}
	view, err := known.View(seat)
	switch {
	case known.Truth[seat] == "":
		n.failf(`"me" needs a role, as in {name: %s, role: %s}`, r.board.Players[seat], r.board.Roles[0].Name)
	case shown.given():
		view.Shown = r.seats(shown)
	case err != nil:
		n.failf(`"me" needs "shown": the players that %s was shown`, r.board.Players[seat])
	}
	n.check(r.play.Me(r.board.Players[seat], known.Truth[seat], r.board.Names(view.Shown)...).Err())
}

// round reads all of a round but its events.
func (r *reader) round(o object) {
	nested := o.get("constraints").object(listKeys)
	for kind, list := range lists {
		for _, holder := range []object{nested, o} {
			for n := range holder.get(list).items() {
				c := r.constraint(n.object(constraintKeys), solver.Given, nil)
				if k := c.Kind(); k != solver.Kind(kind) && (!k.Hard() || !solver.Kind(kind).Hard()) {
					n.failf("%s belongs in %q, not in %q", c.Type, lists[k], list)
				}
				r.at(n).Give(c)
			}
		}
	}
	for n := range o.get("labels").items() {
		label := r.constraint(n.object(constraintKeys), solver.FromChat, nil)
		r.at(n).Log(datasets.Round{Labels: []solver.Constraint{label}})
	}
	chat := r.chat(o.get("chat"))
	r.at(o.node).Log(datasets.Round{Chat: chat, Assassination: o.get("assassination").flag()})
	if n := o.get("result"); !n.null() {
		r.at(n).Log(datasets.Round{Quest: r.result(n.object(resultKeys))})
	}
}

func (r *reader) result(o object) *datasets.Quest {
	q := &datasets.Quest{Team: r.seats(o.need("team")), Fails: o.need("fails").whole("fails"),
		Required: 1, Uncounted: o.get("uncounted").flag()}
	if q.Fails > q.Team.Len() {
		o.failf("a team of %d cannot play %d fail cards", q.Team.Len(), q.Fails)
	}
	if n := o.get("required"); n.given() {
		q.Required = n.whole("required")
	}
	q.Failed = q.Fails >= q.Required
	if n := o.get("failed"); n.given() {
		q.Failed = n.flag()
	}
	return q
}

// secrets reads what a corpus knows of a game besides its roles.
func (r *reader) secrets(file object, g *datasets.Game) {
	if n := file.get("shot"); !n.null() {
		o := n.object(shotKeys)
		g.Shot = &datasets.Shot{Assassins: r.seats(o.get("assassins")), Target: r.seat(o.need("target"))}
	}
	for n := range file.get("guesses").items() {
		o := n.object(guessKeys)
		role, err := r.names.Set(o.need("role").text())
		if err != nil { // a player may guess a role that is not in play
			role = o.need("role").text()
		}
		g.Guesses = append(g.Guesses, datasets.Guess{Player: r.seat(o.need("player")), About: r.seat(o.need("about")),
			Role: role, Round: o.need("round").whole("the round")})
	}
	for n := range file.get("faults").items() {
		r.tell(n, 1)
		g.Faults = append(g.Faults, n.text())
	}
}

func (r *reader) seat(n node) int {
	if seat := slices.IndexFunc(r.aliases, func(alias string) bool { return alias == names.Fold(n.text()) }); seat >= 0 {
		return seat
	}
	return n.oneOf(r.names.Players)
}

func (r *reader) seatOrNobody(n node) int {
	if _, named := r.names.Players.Lookup(n.text()); !named && n.null() {
		return solver.Nobody
	}
	return r.seat(n)
}

// seats reads players: a list, or one value with commas in it, or "everyone" or "nobody".
// A player of such a name comes first.
func (r *reader) seats(n node) solver.Seats {
	if n.given() && !n.isList() {
		if seat, ok := r.names.Players.Lookup(n.text()); ok {
			return 1 << seat
		}
		switch word := names.Fold(n.text()); {
		case slices.Contains(everyone, word):
			return r.board.Everyone()
		case slices.Contains(nobody, word):
			return 0
		case word == "" || n.null():
			n.failf(`expected players, or "nobody"`)
		}
	}
	var seats solver.Seats
	for item := range n.several() {
		seat := r.seat(item)
		if seats.Has(seat) {
			item.failf("%s is listed twice", r.board.Players[seat])
		}
		seats |= 1 << seat
	}
	return seats
}

func (r *reader) role(n node) string {
	role, err := r.names.Role(n.text())
	n.check(err)
	return role
}

func (r *reader) set(n node) string {
	set, err := r.names.Set(n.text())
	n.check(err)
	return set
}
