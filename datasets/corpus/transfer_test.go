package corpus

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"csp4sdg/datasets"
)

// wolfLog is invented. Its agents' numbers are written <1> to <6>, so that tests can renumber them.
const wolfLog = `0,status,<1>,WEREWOLF,ALIVE,team-a,Ann
0,status,<2>,SEER,ALIVE,team-b,Bo
0,status,<3>,POSSESSED,ALIVE,team-c,Cy
0,status,<4>,MEDIUM,ALIVE,team-d,Di
0,status,<5>,VILLAGER,ALIVE,team-e,Ed
0,status,<6>,BODYGUARD,ALIVE,team-f,Flo
0,talk,0,0,<2>,Well, hello, all,1778000000
0,talk,1,0,<1>,Over
0,whisper,0,0,<1>,a secret
0,divine,<2>,<3>,HUMAN
1,vote,<1>,<5>
1,vote,<2>,<5>
1,execute,<5>,VILLAGER
1,divine,<2>,<1>,WEREWOLF
1,guard,<6>,<2>,SEER
1,attackVote,<1>,<3>
1,attack,<3>,true
2,vote,<1>,<4>
2,execute,<4>,MEDIUM
2,attack,<2>,false
3,vote,<2>,<1>
3,execute,<1>,WEREWOLF
3,attack,-1,true
4,status,<1>,WEREWOLF,DEAD,team-a,Ann
4,result,2,0,VILLAGER
`

func numbered(numbers string) string {
	log := wolfLog
	for i, n := range numbers {
		log = strings.ReplaceAll(log, fmt.Sprintf("<%d>", i+1), string(n))
	}
	return log
}

var chatGame = files{
	"config.json": `{"players": [{"name": "Zed", "is_mafia": true, "real_name": "x"}, {"name": "Abe", "is_mafia": false},
		{"name": "Kit", "is_mafia": false}, {"name": "Lou", "is_mafia": false}, {"name": "Moe", "is_mafia": false}]}`,
	"public_manager_chat.txt": `[23:58:00] Game-Manager: Now it's Daytime for 2 minutes.
[00:00:30] Game-Manager: Abe was voted out. Their role was bystander
[00:00:30] Game-Manager: Now it's Nighttime for 1 minutes.
[00:01:30] Game-Manager: Kit was voted out. Their role was bystander
[00:01:30] Game-Manager: Now it's Daytime for 2 minutes.
[00:02:00] Game-Manager: Now it's Daytime for 2 minutes.
[00:04:00] Game-Manager: Zed was voted out. Their role was mafia
`,
	"public_daytime_chat.txt": `[23:59:00] Abe: look: Zed voted for Kit
[00:00:30] Game-Manager: Zed voted for Abe
[00:03:00] Game-Manager: Abe voted for Zed
[00:03:30] Game-Manager: Lou voted for Zed
[00:04:10] Zed: it was me all along
`,
	"public_nighttime_chat.txt": "[00:01:00] Zed: a secret\n",
}

func TestAIWolf(t *testing.T) {
	c, log, err := files{"cup/game1.log": numbered("123456")}.load(t, ".")
	must(t, err)
	g := c.Games[0]
	seat := g.Board.Seat
	same(t, "the game", []any{c.Name, g.ID, log, len(g.Rounds), g.Truth[seat("Cy")]}, []any{"aiwolf", "cup-game1", "", 4, "possessed"})
	same(t, "day 0", g.Rounds[0], datasets.Round{Chat: []datasets.Message{{ID: 7, Speaker: seat("Bo"), Text: "Well, hello, all"}}})
	same(t, "the night and day 2", g.Rounds[2], datasets.Round{Victims: 1 << seat("Cy"), Killed: 1 << seat("Cy"), Lynched: 1 << seat("Di"),
		Votes: []datasets.Vote{{Voter: seat("Ann"), Target: seat("Di")}}})
	private := func(player string) (facts []string) {
		for _, s := range g.Private(seat(player)) {
			facts = append(facts, fmt.Sprint(s.Round, " ", g.Board.Describe(s.Constraint)))
		}
		return facts
	}
	same(t, "the seer's results", private("Bo"), []string{"2 role_not(Cy, werewolf)", "3 role_is(Ann, werewolf)"})
	same(t, "the medium's, while alive", private("Di"), []string{"3 role_not(Ed, werewolf)"})
	same(t, "the wolf's", private("Ann"), []string(nil))

	renumbered, _, err := files{"cup/game1.log": "\ufeff" + strings.ReplaceAll(numbered("645231"), "\n", "\r")}.load(t, ".")
	must(t, err)
	if !reflect.DeepEqual(renumbered.Games[0].Record, g.Record) {
		t.Errorf("the record depends on the agents' numbers:\n%+v\n%+v", renumbered.Games[0].Record, g.Record)
	}
}

func TestAIWolfTwinsAreOneGameInEnglish(t *testing.T) {
	english := numbered("123456")
	logs := files{"a/g.log": strings.Replace(english, "Well, hello, all", "こんにちは", 1), "b/g.log": english}
	own, _, err := logs.load(t, ".")
	must(t, err)
	same(t, "games in a user's folder", len(own.Games), 2)
	c, log, err := under("clone/static/assets", logs).load(t, ".")
	must(t, err)
	if len(c.Games) != 1 || c.Games[0].ID != "b-g" || !strings.Contains(log, "skipped 1 of 2") {
		t.Errorf("got %d games, the first %s, and the log %q", len(c.Games), c.Games[0].ID, log)
	}
}

// said returns a game in which Bo, agent 2, says text on day 1, and that round.
func said(t *testing.T, text string) (*datasets.Game, datasets.Round) {
	t.Helper()
	g, err := parseGame("g.log", []byte("0,status,1,VILLAGER,ALIVE,a,Ann\n0,status,2,SEER,ALIVE,b,Bo\n0,status,3,WEREWOLF,ALIVE,c,Cy\n"+
		"0,status,4,POSSESSED,ALIVE,d,Di\n1,talk,0,0,2,"+text+"\n1,whisper,0,0,3,Hush.\nA secret.\n1,vote,1,3\n"))
	must(t, err)
	return g, g.Rounds[1]
}

func TestAIWolfTalkMayTakeSeveralLines(t *testing.T) {
	g, round := said(t, "Good morning.\n\n1,2, or 3?\nI will look.,1760000002")
	same(t, "chat", round.Chat, []datasets.Message{{ID: 5, Speaker: g.Board.Seat("Bo"), Text: "Good morning.\n1,2, or 3?\nI will look."}})
	same(t, "votes", len(round.Votes), 1)
}

func TestAIWolfProtocolTalkIsRead(t *testing.T) {
	for text, want := range map[string]string{
		"COMINGOUT Agent[02] SEER":             "assert_role_is Bo seer",
		"COMINGOUT Agent[01] SEER":             "hypo_role_in Ann seer",
		"ESTIMATE Agent[03] WEREWOLF":          "hypo_role_in Cy werewolf",
		"Agent[02] DIVINED Agent[03] WEREWOLF": "report Cy werewolf",
		"DAY 1 (IDENTIFIED Agent[01] HUMAN)":   "report Ann not werewolf",
		"BECAUSE (AND (NOT (ESTIMATE Agent[01] SEER)) (DIVINED Agent[03] WEREWOLF)) (ESTIMATE Agent[04] POSSESSED)": "hypo_role_in Di possessed; report Cy werewolf",

		"Agent[01] DIVINED Agent[03] WEREWOLF":                              "",
		"Agent[01] AND (COMINGOUT Agent[02] SEER) (VOTE Agent[03])":         "",
		"REQUEST ANY (ESTIMATE Agent[03] WEREWOLF)":                         "",
		"XOR (ESTIMATE Agent[03] WEREWOLF) (ESTIMATE Agent[01] WEREWOLF)":   "",
		"AND (ESTIMATE Agent[09] SEER) (ESTIMATE Agent[01] MEDIUM)":         "",
		"AND (DIVINED Agent[01] ANY) (DIVINED ANY WEREWOLF)":                "",
		"He said (COMINGOUT Agent[02] SEER) :) ESTIMATE Agent[03] WEREWOLF": "",
	} {
		g, round := said(t, text)
		var got []string
		for _, c := range round.Labels {
			got = append(got, fmt.Sprint(c.Type, " ", g.Board.Players[c.Target], " ", c.Set))
			same(t, "speaker and message", []int{c.Speaker, c.Ref}, []int{g.Board.Seat("Bo"), 5})
		}
		for _, r := range round.Reports {
			got = append(got, "report "+g.Board.Players[r.Target]+" "+r.Words())
		}
		same(t, text, strings.Join(got, "; "), want)
	}
}

func TestAIWolfFaultsAreNamed(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{"3,HUMAN", "3,WEREWOLF"}:    "round 2: a private result",
		{"attack,3,", "attack,1,"}:   "round 3: the night's victim is recorded as werewolf",
		{"execute,5,", "execute,1,"}: "round 3: the recorded roles contradict that play goes on: by them every killer is dead",
	} {
		_, log, err := files{"g.log": strings.Replace(numbered("123456"), edit[0], edit[1], 1)}.load(t, ".")
		if must(t, err); !strings.Contains(log, want) {
			t.Errorf("%v: got the log %q, want %q", edit, log, want)
		}
	}
	for edit, want := range map[[2]string]string{
		{"1,vote,2,5", "1,vote,2,9"}: `g.log: line 12: there is no agent "9"`,
		{"1,vote,2,5", "1,vote,2"}:   "g.log: line 12: vote needs 2",
		{"1,vote,2,5", "and so"}:     "g.log: line 12: expected",
		{"MEDIUM", "FOX"}:            `"fox"`,
	} {
		_, _, err := files{"g.log": strings.Replace(numbered("123456"), edit[0], edit[1], 1)}.load(t, ".")
		wantError(t, err, want)
	}
}

func TestLLMafia(t *testing.T) {
	dir := under("0007", chatGame).folder(t)
	g, err := ReadGame(filepath.Join(dir, "0007"))
	must(t, err)
	same(t, "the game", []any{g.Corpus, g.ID, g.Board.Players, g.Truth[4], g.Faults},
		[]any{"llmafia", "0007", []string{"Abe", "Kit", "Lou", "Moe", "Zed"}, "mafia", []string{"round 2: votes by or for the dead (1) are left out"}})
	same(t, "rounds", g.Rounds, []datasets.Round{
		{Lynched: 1, Votes: []datasets.Vote{{Voter: 4, Target: 0}}, Reveals: []datasets.Reveal{{Seat: 0, Role: "bystander"}},
			Chat: []datasets.Message{{ID: 1, Speaker: 0, Text: "look: Zed voted for Kit"}}},
		{Victims: 2, Killed: 2, Lynched: 16, Votes: []datasets.Vote{{Voter: 2, Target: 4}},
			Reveals: []datasets.Reveal{{Seat: 1, Role: "bystander"}, {Seat: 4, Role: "mafia"}}},
	})

	broken := under("g", chatGame)
	broken["g/public_daytime_chat.txt"] += "[00:03:40] Eve: hi\n"
	_, _, err = broken.load(t, ".")
	wantError(t, err, `g: public_daytime_chat.txt, line 6: unknown player "Eve"`)
	delete(broken, "g/config.json")
	_, _, err = broken.load(t, ".")
	wantError(t, err, "g: an LLMafia game needs config.json")
}

func TestNothingStandsInForTheOtherCorpora(t *testing.T) {
	for _, library := range []*Library{{Offline: true, Cache: t.TempDir()}, {Dir: t.TempDir(), Cache: t.TempDir()}} {
		for _, name := range []string{datasets.AIWolf, datasets.LLMafia} {
			if _, err := library.Load(t.Context(), name); !errors.Is(err, ErrUnavailable) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}
