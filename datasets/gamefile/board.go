package gamefile

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

var (
	playerKeys = keys("name", "role", "alias")
	schemaKeys = keys("role_counts", "good_roles", "sees", "kills")
)

// players is a file's list of players, by seat.
type players struct {
	names   []string
	roles   []node   // missing where the role is not known
	aliases []string // nil if nobody has one
}

func readPlayers(list node) players {
	var p players
	var nodes []node
	for n := range list.several() {
		if len(nodes) == solver.MaxPlayers {
			n.failf("the game is past the limit of %d players", solver.MaxPlayers)
		}
		name, role, alias := n, node{}, node{}
		if n.isMap() {
			o := n.object(playerKeys)
			name, role, alias = o.need("name"), o.get("role"), o.get("alias")
		}
		// The authors' converter writes "unknown" for a role that the log lacks.
		if role.null() || role.text() == "" || role.text() == "unknown" {
			role = node{}
		}
		nodes = append(nodes, n)
		p.names = append(p.names, name.text())
		p.roles = append(p.roles, role)
		p.aliases = append(p.aliases, alias.text())
	}
	if len(nodes) == 0 {
		list.failf("the game has no players")
	}
	seat, err := names.Clash(p.names)
	nodes[seat].check(err)
	if slices.Max(p.aliases) == "" {
		p.aliases = nil
	}
	return p
}

// readBoard takes the cards from a standard board, a list, the schema's counts or the players' roles.
func readBoard(file object, p players) (datasets.Setup, []datasets.Warning) {
	schema := file.get("schema").object(schemaKeys)
	named, counts := file.get("board"), schema.get("role_counts")
	d := deck{Board: solver.Board{Players: p.names}}
	var setup datasets.Setup
	source, spell := named, names.Standard
	if schema.get("good_roles").given() {
		spell = names.Own
	}
	switch {
	case named.given() && counts.given():
		named.failf(`give "board" or "role_counts", not both`)
	case named.isList() || strings.ContainsFunc(named.text(), names.IsComma):
		for card := range named.several() {
			d.add(card, spell, 1)
		}
	case named.given():
		var err error
		setup, err = datasets.SetUp(named.text(), p.names...)
		named.check(err)
		d.Board = *setup.Board
	case counts.given():
		source = counts
		d.addCounts(counts, spell)
	case slices.ContainsFunc(p.roles, func(role node) bool { return !role.given() }):
		file.failf(`the roles in play are not given: add a "board", such as avalon, or a "schema" with "role_counts"`)
	default: // as in the authors' files for the dialogue corpora
		source = file.get("players")
		for _, card := range p.roles {
			d.add(card, names.Logged, 1)
		}
	}
	source.check(d.Validate())
	if good := schema.get("good_roles"); good.given() {
		d.takeSides(good)
	} else if d.custom.given() {
		d.custom.failf(`%q is not a standard role: if it is meant, list the good roles under "good_roles" in "schema"%s`,
			d.custom.text(), hint(d.custom.text()))
	}
	d.readSees(schema.get("sees"))
	d.readKills(schema.get("kills"))
	var warnings []datasets.Warning
	for _, doubt := range append(d.doubts(schema), setup.Caveat) {
		if doubt != "" {
			warnings = append(warnings, datasets.Warning{Line: int(source.line), Text: doubt})
		}
	}
	names.Sort(d.Roles)
	setup.Board = &d.Board
	return setup, warnings
}

func (d *deck) readKills(list node) {
	known := names.Of(&d.Board)
	for n := range list.several() {
		name, err := known.Role(n.text())
		n.check(err)
		role := &d.Roles[d.Role(name)]
		if role.Kills {
			n.failf("%s is listed twice", name)
		}
		role.Kills = true
	}
}

// doubts returns what a board of the file's own may not mean as it is read.
func (d *deck) doubts(schema object) []string {
	var doubts []string
	killers := d.Killers()
	for _, role := range d.Roles {
		if _, standard := names.Standard(role.Name); !standard && role.Evil && role.Count > 0 &&
			!slices.Contains(killers, role.Name) && !schema.get("kills").given() {
			doubts = append(doubts, fmt.Sprintf(`only %s is taken to kill, and not %s: list the killers under "kills" in "schema"`,
				strings.Join(killers, " and "), role.Name))
		}
	}
	return doubts
}

// hint offers the standard roles in place of one that is not.
func hint(name string) string {
	var standard []string
	for _, card := range solver.Cards() {
		standard = append(standard, card.Name)
	}
	_, err := names.Terms("role", standard...).Find(name)
	return "; if not, it is an " + err.Error()
}

// A deck is a board that is being read.
type deck struct {
	solver.Board
	custom node // the first role whose side only the file can tell
	cards  int
}

func (d *deck) add(card node, spell func(string) (solver.Role, bool), count int) {
	role, standard := spell(card.text())
	card.check(names.Check("role", role.Name))
	if !standard && !d.custom.given() {
		d.custom = card
	}
	term := names.Term(role.Name)
	r := slices.IndexFunc(d.Roles, func(other solver.Role) bool { return names.Term(other.Name) == term })
	if r < 0 {
		r, d.Roles = len(d.Roles), append(d.Roles, role)
	}
	d.Roles[r].Count += count
	d.cards++
	if d.cards > solver.MaxRoles {
		card.failf("the game is past the limit of %d roles", solver.MaxRoles)
	}
}

func (d *deck) addCounts(counts node, spell func(string) (solver.Role, bool)) {
	seen := map[string]bool{}
	for role, count := range counts.pairs() {
		term := names.Term(role.text())
		if seen[term] {
			role.failf("the role %q is given twice", role.text())
		}
		seen[term] = true
		d.add(role, spell, count.whole("the count of "+role.text()))
	}
}

func (d *deck) takeSides(good node) {
	known := names.Of(&d.Board)
	for r := range d.Roles {
		d.Roles[r].Evil = true
	}
	seen := map[string]bool{} // the authors' files list a role once for each player who has it
	for n := range good.several() {
		if seen[n.text()] {
			continue
		}
		seen[n.text()] = true
		if len(seen) > 2*solver.MaxRoles {
			n.failf("the game is past the limit of %d roles", solver.MaxRoles)
		}
		role, err := known.Role(n.text())
		if _, standard := names.Standard(n.text()); err != nil && standard {
			continue // a list that is made for any board
		}
		n.check(err)
		d.Roles[d.Role(role)].Evil = false
	}
}

func (d *deck) readSees(sees node) {
	known, seen := names.Of(&d.Board), map[string]bool{}
	for key, list := range sees.pairs() {
		name, err := known.Role(key.text())
		key.check(err)
		if seen[name] {
			key.failf("the role %q is given twice", name)
		}
		seen[name] = true
		role := &d.Roles[d.Role(name)]
		role.Sees = []string{}
		for n := range list.several() {
			set, err := known.Set(n.text())
			n.check(err)
			if slices.Contains(role.Sees, set) {
				n.failf("%s is listed twice", set)
			}
			role.Sees = append(role.Sees, set)
		}
	}
}

// evilSeesEvil returns b with no sight of their own for werewolves' helpers and masons.
func evilSeesEvil(b *solver.Board) *solver.Board {
	plain := &solver.Board{Players: b.Players, Roles: slices.Clone(b.Roles)}
	for r, me := range b.Roles {
		if me.Sees != nil || me.Name == "percival" {
			continue
		}
		plain.Roles[r].Sees = []string{}
		for _, them := range b.Roles {
			if them.Evil && (me.Name == "merlin" && them.Name != "mordred" || me.Evil && me.Name != "oberon" && them.Name != "oberon") {
				plain.Roles[r].Sees = append(plain.Roles[r].Sees, them.Name)
			}
		}
	}
	return plain
}
