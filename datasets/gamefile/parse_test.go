package gamefile_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

const stated = `{"players": [{"name": "Ann", "role": "merlin"}, {"name": "Bo"}, {"name": "Cy"}, {"name": "Di"}, {"name": "Ed"}],
 "schema": {"role_counts": {"minion": 1, "merlin": 1, "servant": 2, "assassin": 1}, "good_roles": ["merlin", "servant"]},
 "quests": [{"quest": 1, "constraints": {
   "evidence": [], "phenomenon": [{"type": "evil_at_least", "args": {"team": ["Bo", "Cy"], "min": 1}}],
   "assertions": [], "hypotheses": [{"type": "hypo_role_in", "args": {"speaker": "Di", "target": "Bo", "set": "evil"}, "weight": 0.2}]}}]}`

const told = `board: avalon
players: [Ann, Bo, Cy, Di, Ed]
me: {name: Cy, role: percival, shown: [Ann, Bo]}
events:
  - Ann proposes: Ann, Di
  - approve: Ann
  - Bo proposes: [Bo, Ed]
    reject: nobody
  - fails: 1
  - Bo claims: merlin
  - Ed accuses: Bo
  - Di suspects: Bo, Ed
  - Cy trusts: Ann, Di
  - Cy vouches: Ann
  - Ann says: {Bo: morgana}
  - Ed thinks: {Cy: percival}
`

func parse(t testing.TB, name, text string) *datasets.Game {
	t.Helper()
	g, err := gamefile.Parse(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func same(t *testing.T, got, want *datasets.Game) {
	t.Helper()
	got, want = unchecked(got), unchecked(want)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\n%+v\nwant %+v\n%+v", got, got.Board, want, want.Board)
	}
}

func TestStatedConstraints(t *testing.T) {
	board, _ := solver.NewBoard([]string{"Ann", "Bo", "Cy", "Di", "Ed"}, "merlin", "servant", "servant", "assassin", "minion")
	hunch := solver.HypoRoleIn(3, 1, solver.Evil, solver.Mid)
	hunch.Weight = new(0.2)
	want := &datasets.Game{Truth: []string{"merlin", "", "", "", ""}, Record: datasets.Record{ID: "g", Board: board,
		Rounds: []datasets.Round{{Given: []solver.Constraint{solver.EvilAtLeast(solver.SeatsOf(1, 2), 1), hunch}}}}}
	same(t, parse(t, "some/where/g.json", stated), want)
	same(t, parse(t, "g.yaml", "# as YAML\n"+strings.ReplaceAll(stated, `"`, "")), want)
}

func TestEventsAreTheBuilders(t *testing.T) {
	play := datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed").Me("Cy", "percival", "Ann", "Bo")
	play.Propose("Ann", "Ann", "Di").Approve("Ann").Propose("Bo", "Bo", "Ed").Reject().Quest(1)
	play.Claim("Bo", "merlin").Accuse("Ed", "Bo").Suspect("Di", "Bo", "Ed").Trust("Cy", "Ann", "Di").Vouch("Cy", "Ann")
	want, _ := play.Say("Ann", "Bo", "morgana").Think("Ed", "Cy", "percival").Game()
	same(t, parse(t, "", told), want)

	want, _ = datasets.Play("mafia", "A", "B", "C", "D").Kill("A").Vote("B", "C").Lynch("C").Reveal("C", "good").Die("D").Game()
	same(t, parse(t, "", "board: mafia\nplayers: A, B, C, D\nevents: [killed: A, B votes: C, lynched: C, C is: good, dies: D]"), want)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			s, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			return s
		}
	}
	for name, change := range map[string]func(string) string{
		"bom":      func(s string) string { return "\ufeff" + s },
		"utf-16le": utf16(unicode.LittleEndian),
		"utf-16be": utf16(unicode.BigEndian),
		"crlf":     strings.NewReplacer("\n", "\r\n").Replace,
		"case":     strings.NewReplacer("merlin", "MERLIN", "players", "Players", "evil", "Evil", "accuses: Bo", "Accuses: BO", `["Bo"`, `["bo"`).Replace,
		"spaces":   strings.NewReplacer(`"Bo"`, "\" Bo\u00a0\"", `"type"`, `"type "`, "Ed accuses", "Ed   accuses", "board: ", "board:\u00a0", "\n", "  \n\n").Replace,
		"synonyms": strings.NewReplacer("servant", "LOYAL FOLLOWER", "minion", "evil_minion", `"min"`, `"min_fail"`, "quest", "day").Replace,
	} {
		t.Run(name, func(t *testing.T) {
			same(t, parse(t, "g.json", change(stated)), parse(t, "g.json", stated))
			same(t, parse(t, "g.yaml", change(told)), parse(t, "g.yaml", told))
		})
	}
}

func TestAnyNameWillDo(t *testing.T) {
	for _, name := range []string{"No", "1", "007", "1e3", "null", "~", "true", "李明", "Ζωή", "علي", "Mary Ann", "everyone", "votes", "Mr is"} {
		want := parse(t, "g", told)
		want.Board.Players[1] = name
		same(t, parse(t, "g", strings.ReplaceAll(told, "Bo", name)), want)
	}
}

// The authors' three converters write three shapes.
func TestTheAuthorsShapes(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a good role for each player, and quests as evidence": {`{"id": "x", "players": [{"name": "A", "role": "loyal_follower"},
			{"name": "B", "role": "loyal_follower"}, {"name": "C", "role": "evil_minion"}, {"name": "D", "role": "unknown"}],
			"schema": {"role_counts": {"loyal_follower": 2, "evil_minion": 2}, "good_roles": ["loyal_follower", "loyal_follower", "merlin"]},
			"quests": [{"quest": 1, "constraints": {"evidence": [{"type": "evil_at_least", "args": {"team": ["A", "C"], "min_fail": 1}}]}}]}`,
			"[{servant 2 false [] false} {minion 2 true [] false}] [servant servant minion ] evil_at_least([A, C], 1)"},
		"no schema, numbered servants, quests out of order": {`{"players": [{"name": "A", "role": "servant-1"},
			{"name": "B", "role": "servant-2"}, {"name": "C", "role": "morgana"}], "quests": [{"quest": 2, "constraints": {}},
			{"quest": 1, "constraints": {"hypotheses": [{"type": "hypo_team_good", "args": {"speaker": "A", "team": ["B"]}, "auto_weight": true}]}}]}`,
			"[{servant 2 false [] false} {morgana 1 true [] false}] [servant servant morgana] hypo_team_good(A, [B])"},
		"lists in the day itself, and a mafioso": {`{"players": [{"name": "A", "role": "mafioso"}, {"name": "B", "role": "bystander"}],
			"days": [{"day": 1, "evidence": [{"type": "role_is", "args": {"player": "B", "role": "bystander"}}], "hypotheses": []}]}`,
			"[{bystander 1 false [] false} {mafia 1 true [] false}] [mafia bystander] role_is(B, bystander)"},
	} {
		g := parse(t, "g.json", c.text)
		if got := fmt.Sprint(g.Board.Roles, g.Truth) + " " + g.Board.Describe(g.Rounds[0].Given[0]); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

const custom = `players: [{name: A, role: wolf}, {name: B, role: cub}, {name: C, role: seer}, D]
me: B
schema:
  role_counts: {Wolf: 1, cub: 1, Seer: 1, servant: 1, ghost: 0}
  good_roles: [seer, servant, ghost]
  sees: {wolf: [], cub: [WOLF]}
`

func TestABoardOfOnesOwn(t *testing.T) {
	g := parse(t, "g", custom)
	want := []solver.Role{{Name: "servant", Count: 1}, {Name: "ghost"}, {Name: "Seer", Count: 1},
		{Name: "cub", Count: 1, Evil: true, Sees: []string{"Wolf"}}, {Name: "Wolf", Count: 1, Evil: true, Sees: []string{}}}
	if !reflect.DeepEqual(g.Board.Roles, want) || g.Me != (solver.View{Seat: 1, Role: "cub", Shown: 1}) {
		t.Errorf("got %+v and %+v", g.Board.Roles, g.Me)
	}
}

func TestMistakesNameTheirLineAndCause(t *testing.T) {
	for _, c := range []struct {
		text, old, new string
		line           int
		want           string
	}{
		{stated, `"players"`, `"playrs"`, 1, `unknown key "playrs": did you mean "players"?`},
		{stated, `"name": "Ed"`, `"name": "ANN"`, 1, `"Ann" and "ANN" differ only in letter case`},
		{stated, `"name": "Ed"`, `"name": "Bo"`, 1, `two players are named "Bo"`},
		{stated, `"name": "Ed"`, `"name": " "`, 1, "has no name"},
		{stated, `"name": "Ed"`, `"name": "E\u001bd"`, 1, "control character"},
		{stated, `"name": "Ed"`, `"name": "Ed", "role": "merlin"`, 1, "merlin is dealt to 2"},
		{stated, `"servant": 2`, `"servant": 3`, 2, "add up to 6, but there are 5"},
		{stated, `"servant": 2`, `"servant": 1.5`, 2, "whole number"},
		{stated, `"servant": 2`, `"servant": 1, "Servant": 1`, 2, "given twice"},
		{stated, `"servant"]`, `"servnt"]`, 2, `did you mean "servant"`},
		{stated, `"quests": [`, `"version": 2, "new": 1, "quests": [`, 3, "of version 2"},
		{stated, `"quests": [`, `"days": [], "quests": [`, 3, "not both"},
		{stated, `"quests": [`, `"quests": [{"quest": 1}, `, 3, "two rounds have the number 1"},
		{stated, `"quest": 1,`, `"quest": 1, "chat": [{"speaker": null, "text": "Hi"}],`, 3, "unknown player"},
		{stated, `["Bo", "Cy"]`, `["Bo", "bo"]`, 4, "Bo is listed twice"},
		{stated, `"min": 1`, `"min": 1, "min": 2`, 4, `"min" is given twice`},
		{stated, `, "min": 1`, ``, 4, `"min" is missing`},
		{stated, `"min": 1}`, `"min": 1}, "weight": 1`, 4, "only a hypothesis"},
		{stated, `"evidence": [],`, `"evidence": [],,`, 4, "not valid JSON"},
		{stated, `"hypo_role_in"`, `"hypo_role"`, 5, `did you mean "hypo_role_in"`},
		{stated, `"hypotheses"`, `"hypothesis"`, 5, `did you mean "hypotheses"`},
		{stated, `"assertions": [], "hypotheses"`, `"assertions"`, 5, `belongs in "hypotheses"`},
		{stated, `"target": "Bo"`, `"target": "Bob"`, 5, `did you mean "Bo"`},
		{stated, `"set": "evil"`, `"set": "evli"`, 5, `did you mean "evil"`},
		{stated, `0.2`, `-0.2`, 5, "at least 0"},
		{stated, `0.2`, `"NaN"`, 5, "finite"},
		{stated, `0.2`, `1e999`, 5, "finite"},
		{stated, `0.2`, `NaN`, 5, "NaN"},
		{stated, `"Di", "t`, "\"D\xef\", \"t", 5, "UTF-8"},
		{stated, stated, " \n", 0, "empty"},
		{told, told, "# nothing\n", 0, "empty"},
		{told, "board: avalon\n", "", 1, "roles in play are not given"},
		{told, "avalon", "[merlin, percival, servant, morgana, assasin]", 1, `did you mean "assassin"`},
		{told, "avalon", "clocktower", 1, "20 players, not 5"},
		{told, "shown: [Ann, Bo]", "shown: [Ann]", 3, "percival is shown 2"},
		{told, ", shown: [Ann, Bo]", "", 3, `needs "shown"`},
		{told, "{name: Cy, role: percival, shown: [Ann, Bo]}", "Cy", 3, "needs a role"},
		{told, "Ann proposes", "Ann propses", 5, `did you mean "proposes"`},
		{told, "Ann proposes:", "Ann proposes", 5, "with a colon"},
		{told, "Ann proposes", "An proposes", 5, `did you mean "Ann"`},
		{told, "approve: Ann", "Ann approve: yes", 6, "takes no name"},
		{told, "approve: Ann", "Ann votes: No", 6, `as in "reject: Ann"`},
		{told, "approve: Ann", "approve:", 6, `or "nobody"`},
		{told, "  - approve", "\t- approve", 5, "not valid YAML, here or just below"},
		{told, "fails: 1", "fails: 3", 9, "team of 2 cannot play 3"},
		{told, "Bo claims", "claims", 10, "say who claims"},
		{told, "{Bo: morgana}", "Bo", 15, "roles or sides"},
		{told, "{Cy: percival}\n", "{Cy: percival}\nevents: []", 17, `"events" is given twice`},
		{told, "{Cy: percival}\n", "{Cy: percival}\n---\nboard: mafia", 17, "second YAML document"},
	} {
		name := "g.yaml"
		if c.text == stated {
			name = "g.json"
		}
		for _, newline := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll(strings.Replace(c.text, c.old, c.new, 1), "\n", newline)
			_, err := gamefile.Parse(name, []byte(text))
			e, ok := errors.AsType[*gamefile.Error](err)
			if !ok || e.File != name || e.Line != c.line || !strings.Contains(e.Error(), c.want) {
				t.Errorf("%q for %.30q: got %v, want line %d: %s", c.new, c.old, err, c.line, c.want)
			}
		}
	}
}

// unchecked returns g without its warnings and its end, whose lines depend on how it was written.
func unchecked(g *datasets.Game) *datasets.Game {
	plain := *g
	plain.Warnings, plain.EndLine, plain.Lines = nil, 0, nil
	return &plain
}
