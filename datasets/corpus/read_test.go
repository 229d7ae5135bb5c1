package corpus

import (
	"archive/tar"
	"bytes"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/datasets/internal/mafia"
	"csp4sdg/solver"
)

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestAvalonLogs(t *testing.T) {
	unplayed := strings.Replace(logsGame, "SUCCESS", "PENDING", 1)
	c, log, err := files{"logs/2030-01-01T10.000Z_AAA": logsGame, "2030-01-02T10.000Z_BBB": unplayed}.load(t, ".")
	must(t, err)
	g := c.Games[0]
	same(t, "game", []any{c.Name, len(c.Games), g.ID, g.Truth, g.Shot},
		[]any{"avalonlogs", 1, "2030-01-01T10.000Z_AAA", []string{"merlin", "minion", "servant", "percival", "morgana"}, &datasets.Shot{Assassins: 0b10, Target: 2}})
	same(t, "rounds", g.Rounds, []datasets.Round{{
		Proposals: []datasets.Proposal{{Leader: 2, Team: 0b01100, Approved: 0b00100, Rejected: 0b11011}, {Leader: 3, Team: 0b00011, Approved: 0b10011, Rejected: 0b01100}},
		Quest:     &datasets.Quest{Team: 0b00011, Fails: 1, Required: 2},
	}})
	if !strings.Contains(log, "skipped 1 of 2 games (no finished round)") {
		t.Errorf("the skipped game is not reported in %q", log)
	}
}

func TestAvalonNLU(t *testing.T) {
	c, log, err := files{"abc.json": nluGame}.load(t, ".")
	must(t, err)
	same(t, "truth", c.Games[0].Truth, []string{"merlin", "servant", "servant", "assassin"})
	same(t, "rounds", c.Games[0].Rounds, []datasets.Round{
		{Proposals: []datasets.Proposal{{Leader: 0, Team: 0b1001, Approved: 0b1011, Rejected: 0b0100}},
			Quest: &datasets.Quest{Team: 0b1001, Fails: 1, Uncounted: true, Failed: true, Required: 1},
			Chat:  []datasets.Message{{ID: 3, Speaker: 1, Text: "take four", Team: solver.SeatsOf(0, 1)}}},
		{Proposals: []datasets.Proposal{{Leader: 1, Team: 0b0110, Approved: 0b0111, Rejected: 0b1000}}},
		{Assassination: true, Reveals: []datasets.Reveal{{Seat: 3, Role: "assassin"}, {Seat: 0, Role: "merlin"}}},
	})
	if !strings.Contains(log, "game abc, round 2: the quest has more fail cards") {
		t.Errorf("the all-good team that failed is not reported in %q", log)
	}
}

func TestMafia(t *testing.T) {
	inner := files{"set/12345678-abcd/node.csv": mafiaNodes, "set/12345678-abcd/info.csv": mafiaInfo, "__MACOSX/set/12345678-abcd/info.csv": "\x00"}
	c, _, err := files{"m.tar.gz": files{"repo/set.zip": inner.zip(t)}.tarGz(t)}.load(t, "m.tar.gz")
	must(t, err)
	g := c.Games[0]
	same(t, "seats", []any{g.ID, g.Board.Players, g.Truth, g.Aliases}, []any{"12345678", []string{"Abe Larch", "Kit Heron", "Moe Finch", "Zed Quill"},
		[]string{"bystander", "bystander", "bystander", "mafia"}, []string{"node-4", "node-5", "node-3", "node-2"}})
	same(t, "rounds", g.Rounds, []datasets.Round{{Victims: 0b0100, Killed: 0b0100, Lynched: 0b0001, Reveals: []datasets.Reveal{{Seat: 2, Role: "bystander"}},
		Votes: []datasets.Vote{{Voter: 0, Target: 3}, {Voter: 3, Target: 0}}, Chat: []datasets.Message{{ID: 7, Speaker: 1, Text: "so: hello, all"}}}, {}})
	same(t, "with lynch reveals", g.RevealLynched().Rounds[0].Reveals[1], datasets.Reveal{Seat: 0, Role: "bystander"})
	same(t, "the original", len(g.Rounds[0].Reveals), 1)

	inner["set/12345678-abcd/node.csv"] = strings.Replace(mafiaNodes, "00.2,bystander", "00.2,mafioso", 1)
	c, log, err := inner.load(t, ".")
	must(t, err)
	if r := c.Games[0].Rounds[0]; r.Victims != 0 || len(r.Reveals) != 0 || !strings.Contains(log, "round 1: the night's victim is recorded as mafia") {
		t.Errorf("a mafia victim gave %+v and the log %q", r, log)
	}
}

func TestEveryContainerGivesTheSameCorpus(t *testing.T) {
	games := files{"r/a": logsGame, "r/b.json": nluGame, "r/README.md": "# games", "r/package.json": `{"name": "x"}`, "r/.git/config": "{"}
	want, log, err := games.load(t, ".")
	must(t, err)
	if len(want.Games) != 2 || want.Name != "games" || !strings.Contains(log, "no games (2)") {
		t.Fatalf("got %d games of %q, and the log %q", len(want.Games), want.Name, log)
	}
	for name, content := range (files{"g.tar.gz": games.tarGz(t), "G.ZIP": games.zip(t)}) {
		got, _, err := files{name: content}.load(t, name)
		must(t, err)
		same(t, name, got, want)
	}
	games["r/a"] = "\ufeff" + strings.ReplaceAll(logsGame, "\n", "\r\n")
	got, _, err := games.load(t, ".")
	must(t, err)
	same(t, "saved on Windows", got.Games, want.Games)
	if got.Digest == want.Digest {
		t.Error("other bytes have the same digest")
	}
}

func TestBadSourcesNameFilePlaceAndCause(t *testing.T) {
	archive := files{"a": logsGame}.tarGz(t)
	edited := func(old, new string) files { return files{"g": strings.Replace(logsGame, old, new, 1)} }
	var endless bytes.Buffer
	must(t, tar.NewWriter(&endless).WriteHeader(&tar.Header{Name: "film.mp4", Size: 3 << 30}))
	for name, c := range map[string]struct {
		files  files
		source string
		want   []string
	}{
		"missing":        {files{}, "nothing", []string{"nothing is no file or folder"}},
		"empty folder":   {files{}, ".", []string{"holds no games"}},
		"other files":    {files{"notes.txt": "hi"}, ".", []string{"no games, and 1 other"}},
		"cut archive":    {files{"a.tar.gz": archive[:len(archive)/2]}, "a.tar.gz", []string{"a.tar.gz", "cut short"}},
		"cut checksum":   {files{"a.tar.gz": archive[:len(archive)-3]}, "a.tar.gz", []string{"cut short"}},
		"not an archive": {files{"a.tar.gz": "<html>Not found</html>"}, "a.tar.gz", []string{"not a .tar.gz"}},
		"huge member":    {files{"a.zip": files{"g.json": strings.Repeat(" ", 17<<20)}.zip(t)}, "a.zip", []string{"g.json", "16 MiB"}},
		"huge archive":   {files{"a.tar": endless.String()}, "a.tar", []string{"2 GiB"}},
		"endless log":    {files{"g": `{"missions": [` + strings.Repeat("{},", 200_000) + "{}]}"}, ".", []string{"100000 values"}},
		"cut game":       {files{"g": logsGame[:len(logsGame)-9]}, ".", []string{"g: line 8"}},
		"wrong type":     {edited(`"numFails": 1`, `"numFails": "x"`), ".", []string{"g: line 6", "numfails"}},
		"unknown player": {edited(`["CY", "DI"]`, `["CY", "ZED"]`), ".", []string{"mission 1: proposal 1", `"ZED"`}},
		"twice aboard":   {edited(`["ANN", "BO"]`, `["BO", "BO"]`), ".", []string{"mission 1: team", "twice"}},
		"unknown role":   {edited("MORGANA", "LANCELOT"), ".", []string{`"lancelot"`}},
		"lone table":     {files{"x/node.csv": mafiaNodes}, ".", []string{"needs both"}},
		"bad time":       {files{"x/node.csv": mafiaNodes, "x/info.csv": mafiaInfo + "12,noon,text,2,hi\n"}, ".", []string{"x: info.csv, line 12", `"noon"`}},
	} {
		t.Run(name, func(t *testing.T) {
			_, _, err := c.files.load(t, c.source)
			wantError(t, err, c.want...)
		})
	}
}

func TestLabels(t *testing.T) {
	c, _, err := files{"abc.json": nluGame}.load(t, ".")
	must(t, err)
	var log strings.Builder
	label := func(lines string) ([]*datasets.Game, error) {
		log.Reset()
		return (&Library{Log: &log}).WithLabels(c.Games, filepath.Join(files{"l.jsonl": lines}.folder(t), "l.jsonl"))
	}
	line := `{"game":"abc","message":3,"type":"hypo_role_in","args":{"speaker":"P2","target":"p4","set":"good"},"tier":"low"}`
	games, err := label("\ufeff" + line + "\r\n\r\n" + strings.Replace(line, ":3,", ":15,", 1))
	must(t, err)
	want := solver.HypoRoleIn(1, 3, solver.Good, solver.Low)
	want.Source, want.Ref = solver.FromChat, 3
	same(t, "labels", [][]solver.Constraint{games[0].Rounds[0].Labels, games[0].Rounds[2].Labels, c.Games[0].Rounds[0].Labels},
		[][]solver.Constraint{{want}, nil, nil})

	for _, id := range []string{`"3"`, "3.0", `"3.0"`} {
		games, err = label(strings.Replace(line, ":3,", ":"+id+",", 1))
		must(t, err)
		same(t, id, []any{games[0].Rounds[0].Labels, log.String()}, []any{[]solver.Constraint{want}, ""})
	}
	_, err = label(line + "\n" + strings.Replace(line, "abc", "abd", 1) + "\n" + strings.Replace(line, ":3,", ":99,", 1))
	must(t, err)
	for _, part := range []string{"1 of 3 labels are unused (their game is not among these), the first on line 2", "public chat), the first on line 3"} {
		if !strings.Contains(log.String(), part) {
			t.Errorf("got the log %q, want %q", &log, part)
		}
	}

	for edit, want := range map[[2]string]string{
		{"hypo_role_in", "role_is"}:        "no hard constraint",
		{"p4", "p9"}:                       `unknown player "p9"`,
		{"good", "wizard"}:                 `"wizard"`,
		{`"tier":"low"`, `"weight":-1`}:    `the weight is "-1"`,
		{"low", "huge"}:                    "unknown tier",
		{`"tier"`, `"wieght"`}:             `unknown key "wieght": did you mean "weight"`,
		{`"target"`, `"about"`}:            `unknown key "about"`,
		{`,"set":"good"`, ""}:              `the key "set" is missing`,
		{":3,", ":3.5,"}:                   "must be a whole number",
		{`"abc"`, "[7]"}:                   "expected one value",
		{`"low"}`, `"low"},`}:              "one whole label",
		{`"message":3,`, ""}:               `"message"`,
		{`{"game"`, `{"version":2,"game"`}: "of version 2",
	} {
		_, err := label("\n" + strings.Replace(line, edit[0], edit[1], 1))
		wantError(t, err, "l.jsonl: line 2", want)
	}
	games, err = label(`{"game": "abc"}`)
	must(t, err)
	same(t, "a game that is covered, with no labels", []any{len(games), len(games[0].Rounds[0].Labels), log.String()}, []any{1, 0, ""})
	games, err = label(strings.Replace(line, `"args":{`, `"weight":null,"args":{"team":null,"role":null,`, 1))
	must(t, err)
	same(t, "as a data frame writes it", games[0].Rounds[0].Labels, []solver.Constraint{want})

	_, err = label(strings.Replace(line, "abc", "xyz", 1))
	wantError(t, err, "no label for any")
	_, err = label("")
	wantError(t, err, "no label for any")
}

// checkParsed fails unless a parser gave an error, or a game whose board can be dealt.
func checkParsed(t *testing.T, g *datasets.Game, err error) {
	if err == nil {
		must(t, g.Board.Validate())
	}
}

func FuzzParseGame(f *testing.F) {
	f.Add(logsGame)
	f.Add(nluGame)
	f.Fuzz(func(t *testing.T, data string) {
		g, err := parseGame("g.json", []byte(data))
		checkParsed(t, g, err)
	})
}

func FuzzMafia(f *testing.F) {
	f.Add(mafiaNodes, mafiaInfo)
	f.Fuzz(func(t *testing.T, nodes, info string) {
		g, err := mafia.Parse("g", []byte(nodes), []byte(info))
		checkParsed(t, g, err)
	})
}

func FuzzLabels(f *testing.F) {
	g, err := parseGame("abc.json", []byte(nluGame))
	must(f, err)
	f.Add(`{"game":"abc","message":3,"type":"hypo_team_good","args":{"speaker":"p2","team":["p4"]}}`)
	f.Fuzz(func(t *testing.T, data string) {
		l, err := gamefile.ParseLabels("l", []byte(data))
		if err != nil {
			return
		}
		if labelled, err := l.Apply(g); err == nil {
			for _, c := range labelled.Rounds[0].Labels {
				if c.Kind().Hard() || g.Board.Check(c) != nil {
					t.Errorf("accepted %+v", c)
				}
			}
		}
	})
}
