package service

import (
	"strings"
	"testing"
)

func TestASetupSaysWhatItLacks(t *testing.T) {
	const five = "A, B, C, D, E"
	for want, s := range map[string]Setup{
		"name the players":               {Game: "avalon"},
		"for 5 to 10 players, not 2":     {Game: "avalon", Players: "A, B"},
		"differ only in letter case":     {Game: "mafia", Players: "A, a, C, D"},
		"add up to 6":                    {Game: "mafia", Players: five, Cards: map[string]int{"mafia": 6}},
		"a good card and an evil one":    {Game: "avalon", Players: five, Cards: map[string]int{"merlin": 1}},
		"Werewolf needs a werewolf":      {Game: "werewolf", Players: five, Cards: map[string]int{"traitor": 1}},
		"choose your role":               {Game: "avalon", Players: five, Me: "A", Role: "oberon"},
		"F is no longer a player":        {Game: "avalon", Players: five, Me: "F", Role: "servant"},
		"is shown 2 of the players, but": {Game: "avalon", Players: five, Me: "A", Role: "merlin", Shown: []string{"A", "B"}},
	} {
		if form := ask[Form](t, "setUp", Request{File: File{Name: "g.yaml"}, Setup: s}); form.File != nil || !strings.Contains(form.Problem, want) {
			t.Errorf("%+v gives %q, want %q", s, form.Problem, want)
		}
	}
}

func TestANewGameIsAPlainFile(t *testing.T) {
	u := start(t, Setup{Game: "mafia", Players: "Lee, Jr.\nB\n\n C\nD\nE\n", Cards: map[string]int{"mafia": 2, "cop": 1}, Me: "B", Role: "mafia", Shown: []string{"C"}})
	want := `version: 1
board: [bystander, bystander, cop, mafia, mafia]
players: ['Lee, Jr.', B, C, D, E]
ends: parity
setting: learned
me: {name: B, role: mafia, shown: [C]}
`
	if u.file.Text != want {
		t.Errorf("got\n%s\nwant\n%s", u.file.Text, want)
	}
}

func TestAFilesOwnSetupLeavesItAsItIs(t *testing.T) {
	for _, text := range []string{
		village,
		"{board: mafia, players: [A, B, C, D], setting: +HypM, ends: elimination}",
		"{board: [town, town, medium, mafia], players: [A, B, C, D]}",
		"{players: [A, B, C], schema: {role_counts: {wolf: 1, sheep: 2}, good_roles: [sheep]}, me: {name: A, role: wolf}}",
		`{"players": [{"name": "A", "role": "merlin"}, {"name": "B", "role": "minion"}, {"name": "C", "role": "servant-1"}], "me": "A", "rules": "paper"}`,
	} {
		f := opened(t, text)
		form := ask[Form](t, "setUp", Request{File: f, Setup: ask[Sheet](t, "describe", Request{File: f}).Setup})
		if form.File == nil || *form.File != f {
			t.Errorf("%s\nbecame %+v", f.Text, form)
		}
	}
}

func TestYourRoleAndYourSightFollowARenaming(t *testing.T) {
	f := *ask[Welcome](t, "welcome", Request{}).Examples[1].File
	s := ask[Sheet](t, "describe", Request{File: f}).Setup
	var form Form
	for _, players := range []string{"Anna, Bo, Cy, Di, Ed", "Anna, Bob, Cy, Di, Ed", "Anna, Bobby, Cy, Di, Ed"} {
		s.Players = players
		form = ask[Form](t, "setUp", Request{File: f, Setup: s})
		s = form.Setup
	}
	if form.File == nil || !strings.Contains(form.File.Text, "me: {name: Anna, role: percival, shown: [Bobby, Cy]}") || len(form.Renamed) != 2 {
		t.Errorf("got %+v", form)
	}
}

func TestAPlayerWhoHasActedCannotLeave(t *testing.T) {
	f := opened(t, village)
	s := ask[Sheet](t, "describe", Request{File: f}).Setup
	s.Players = "Ann, Bo, Cy, Di, Ed"
	if form := ask[Form](t, "setUp", Request{File: f, Setup: s}); form.File != nil || !strings.Contains(form.Problem, "“Flo was killed in the night.”") {
		t.Errorf("got %+v", form)
	}
}
