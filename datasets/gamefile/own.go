package gamefile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

// ParseFor reads a file about a game that is known: a list of the paper's Appendix F objects, one a round, or
// a game file. It returns the rounds that the file tells, as a game with the board, roles and rules of g. What a
// file says of one player's knowledge is not read. The result is nil if the file names another corpus.
//
// A hypothesis with no tier gets that of the paper's Table 1. The error is an [*Error].
func ParseFor(g *datasets.Game, name string, data []byte) (*datasets.Game, error) {
	return parse(name, asList(data), func(top node) *datasets.Game { return readFor(g, top) })
}

// No line of JSON starts or ends as a Markdown fence does.
var fence = regexp.MustCompile("(?m)^[ \t]*```[A-Za-z]*|```[ \t\r]*$")

// unfenced returns text without its fences. One that is empty stands for a reply, and becomes null.
func unfenced(text string) string {
	if !strings.Contains(text, "```") { // The pattern takes as long as all the parsing.
		return text
	}
	parts := fence.Split(text, -1)
	for inside := 1; inside < len(parts)-1; inside += 2 {
		if strings.TrimSpace(parts[inside]) == "" {
			parts[inside] = "null" + parts[inside]
		}
	}
	return strings.Join(parts, "")
}

// asList makes a list of a model's replies, saved as they came: objects one after another, perhaps in Markdown
// fences. Every line keeps its number, and a reply that is not valid is left for the parser to name.
func asList(data []byte) []byte {
	text := unfenced(string(textfile.Decode(data)))
	decoder := json.NewDecoder(strings.NewReader(text))
	var replies []string
	end := 0
	for decoder.Decode(new(json.RawMessage)) == nil {
		start := end
		end = int(decoder.InputOffset())
		replies = append(replies, text[start:end])
	}
	if rest := text[end:]; strings.TrimSpace(rest) != "" {
		replies = append(replies, rest)
	}
	if end == 0 || len(replies) == 1 && !isLists(jsonNode(gjson.Parse(text), nil)) {
		return []byte(text)
	}
	return []byte("[" + strings.Join(replies, ",") + "]")
}

func readFor(g *datasets.Game, top node) *datasets.Game {
	board := g.Board
	rounds := top
	var events node
	if !top.isList() {
		file := fileOf(top)
		if corpus := file.get("corpus").text(); corpus != "" && corpus != g.Corpus {
			return nil
		}
		if listed := file.get("players"); listed.given() {
			p := readPlayers(listed)
			if anonymous := g.Anonymous().Board; slices.Equal(p.names, anonymous.Players) {
				board = anonymous
			}
			checkRoles(p, names.Of(board), g)
		}
		rounds = file.get("quests", "days", "rounds")
		events = file.get("events")
	}
	r := &reader{board: board, names: names.Of(board), play: datasets.PlayOn(board), aliases: g.Aliases}
	r.tierOf = func(c solver.Constraint) solver.Tier { return tableTier(c, g.Family()) }
	r.play.Under(g.Ruleset()).Ends(g.Ending()).Deal(g.Truth...)
	numbered := inOrder(rounds)
	checkNumbers(numbered, g)
	return r.playOut(top, numbered, events)
}

// tableTier returns the tier that Table 1 has for such a hypothesis: a proposal's, a yes vote's, or else that of a no vote or of chat.
func tableTier(c solver.Constraint, family solver.Family) solver.Tier {
	switch {
	case c.Type == solver.TypeHypoTeamGood:
		return solver.Strong
	case c.Set == solver.Good && family == solver.Avalon:
		return solver.Low
	}
	return solver.Mid
}

// checkRoles refuses the file of another game, which names alone would not show where they are "player-1" and so on.
func checkRoles(p players, known *names.Board, g *datasets.Game) {
	for i, name := range p.names {
		seat, plays := known.Players.Lookup(name)
		if !plays || !p.roles[i].given() { // The authors' Mafia files list those who never played, too.
			continue
		}
		if role, _ := known.Role(p.roles[i].text()); role != g.Truth[seat] {
			p.roles[i].failf("%s is %s here, but %s in game %s: is this the file of another game?", name, p.roles[i].text(), g.Truth[seat], g.ID)
		}
	}
}

// checkNumbers refuses a round that is missing. A gap would hand one round the constraints of a later one.
func checkNumbers(rounds []numbered, g *datasets.Game) {
	const assassination = 6 // as the paper numbers it, whenever it comes
	for t, round := range rounds {
		if round.null() {
			round.failf("round %d is null: give a round with no constraints as {}", round.number)
		}
		due := min(rounds[0].number, 1) + t
		shot := t < len(g.Rounds) && g.Rounds[t].Assassination && round.number == assassination
		if round.number != due && !shot {
			round.failf("this is round %d, but there is no round %d: give a round with no constraints as {}", round.number, due)
		}
	}
}

// fileOf returns the keys of a game file. Of constraints with no game around them, it says where they go.
func fileOf(top node) object {
	const use = "save a list of such objects, one a round, as DIR/GAME.json, and score it with " +
		`"csp4sdg eval CORPUS --constraints DIR", or follow it with "csp4sdg show CORPUS GAME --constraints DIR"`
	switch {
	case top.isList() && holdsLists(top):
		top.failf(`these are constraints as in the paper's Appendix F, which name no players or board: %s. `+
			`For a game of your own, put the list under "quests", beside "players" and "board"`, use)
	case isLists(top):
		top.failf("these are the constraints of one round, as in the paper's Appendix F: %s", use)
	case top.isMap():
		checkVersion(top)
	}
	return top.object(gameKeys)
}

func holdsLists(list node) bool {
	for item := range list.items() {
		if isLists(item) {
			return true
		}
	}
	return false
}

// isLists reports whether n has one of the four lists of constraints, and no players.
func isLists(n node) bool {
	if !n.isMap() {
		return false
	}
	found := false
	for key := range n.pairs() {
		word := strings.ToLower(key.value)
		if word == "players" {
			return false
		}
		found = found || slices.Contains(lists, word)
	}
	return found
}
