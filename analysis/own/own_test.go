package own

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

const avalon = `
corpus: avalon-nlu
players: [{name: player-1, role: merlin}, {name: player-2, role: servant}, {name: player-3, role: servant},
  {name: player-4, role: assassin}, {name: player-5, role: morgana}]
quests:
  - events: [player-1 proposes: "player-1, player-4", reject: nobody, fails: 1, player-2 claims: merlin]
  - events: [player-2 proposes: "player-1, player-2, player-3", reject: player-4, fails: 0]
  - assassination: true
`

const mafia = `
corpus: mafia
players: [{name: Ann Lee, role: bystander}, {name: Bo Day, role: mafia}, {name: Cy Fox, role: bystander}, {name: Di Orr, role: bystander}]
events: [killed: Ann Lee, Cy Fox votes: Bo Day]
`

func game(t *testing.T, id, text string) *datasets.Game {
	t.Helper()
	g, err := gamefile.Parse(id+".yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// apply gives the games the constraints of some files, by name, and returns the warnings too.
func apply(t *testing.T, files map[string]string, games ...*datasets.Game) ([]*datasets.Game, string, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "mine")
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	var log bytes.Buffer
	f, err := Open(dir, &analysis.Omissions{Log: &log})
	if err != nil {
		return nil, "", err
	}
	covered, err := f.Apply(games, games)
	if err == nil {
		_, err = f.Apply(games, games) // as a study may, which must not repeat a warning
		f.ReportUnused()
	}
	return covered, log.String(), err
}

const firstRound = `"evidence": [], "phenomenon": [{"type": "evil_at_least", "args": {"team": ["player-1", "player-4"], "min": 1}}],
"assertions": [], "hypotheses": [
{"type": "hypo_team_good", "args": {"speaker": "player-1", "team": ["player-1", "player-4"]}, "auto_weight": true},
{"type": "hypo_role_in", "args": {"speaker": "player-2", "target": "player-1", "set": "good"}},
{"type": "hypo_role_in", "args": {"speaker": "player-2", "target": "player-4", "set": "evil"}},
{"type": "hypo_role_in", "args": {"speaker": "player-3", "target": "player-1", "set": "good"}, "tier": "strong"}]`

func TestEveryFormOfFileGivesTheSameConstraints(t *testing.T) {
	want := [][]solver.Constraint{{
		solver.EvilAtLeast(solver.SeatsOf(0, 3), 1),
		solver.HypoTeamGood(0, solver.SeatsOf(0, 3), solver.Strong),
		solver.HypoRoleIn(1, 0, solver.Good, solver.Low),
		solver.HypoRoleIn(1, 3, solver.Evil, solver.Mid),
		solver.HypoRoleIn(2, 0, solver.Good, solver.Strong),
	}, nil, nil}
	list := "[{" + firstRound + "}, {}, {}]"
	converted := `{"id": "any", "players": [{"name": "player-3", "role": "servant-1"}, {"name": "player-1", "role": "merlin"}, {"name": "late", "role": "unknown"}],
		"quests": [{"quest": 2}, {"quest": 6}, {"quest": 1, "constraints": {` + firstRound + `}}]}`
	for name, files := range map[string]map[string]string{
		"a list":        {"g.json": list},
		"from Notepad":  {"g.JSON": "\ufeff" + strings.ReplaceAll(list, "\n", "\r\n"), ".DS_Store": ""},
		"the authors'":  {"Truth/g_constraints.json": converted},
		"from round 0":  {"g.json": `[{"round": 0, ` + firstRound + `}, {"round": 1}, {"round": 2}]`},
		"anonymous":     {"g.json": `{"players": ["P1", "P2", "P3", "P4", "P5"], "quests": ` + strings.ReplaceAll(list, "player-", "P") + "}"},
		"with a secret": {"g.json": `{"me": {"name": "player-1", "role": "merlin"}, "events": [{"player-1 learns": {"player-4": "assassin"}}], "quests": ` + list + "}"},
	} {
		t.Run(name, func(t *testing.T) {
			g := game(t, "g", avalon)
			covered, log, err := apply(t, files, g)
			if err != nil || log != "" {
				t.Fatal(err, log)
			}
			own := covered[0]
			if got := analysis.Constraints(&own.Record); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
			if !reflect.DeepEqual(own.WithoutOwn().Rounds, g.Rounds) || own.Me != g.Me || own.Findings != nil || g.HasOwn() {
				t.Error("the events, or what a player knows, have changed")
			}
		})
	}
}

func TestMafiaByTheAuthorsNames(t *testing.T) {
	covered, _, err := apply(t, map[string]string{"0a1b2c3d-1111-2222-data_constraints.json": `{"players": [{"name": "Bo Day", "role": "mafioso"}], "days": [{"day": 1,
		"hypotheses": [{"type": "hypo_role_in", "args": {"speaker": "Cy Fox", "target": "Bo Day", "set": "mafia"}, "weight": 0.5},
		{"type": "hypo_role_in", "args": {"speaker": "Cy Fox", "target": "Di Orr", "set": "bystander"}},
		{"type": "hypo_role_in", "args": {"speaker": "Di Orr", "target": "Cy Fox", "set": "good"}}]}]}`}, game(t, "0a1b2c3d", mafia))
	if err != nil {
		t.Fatal(err)
	}
	weighted := solver.HypoRoleIn(2, 1, "mafia", solver.Mid)
	weighted.Weight = new(0.5)
	// Not even the victim's role is added.
	want := [][]solver.Constraint{{weighted, solver.HypoRoleIn(2, 3, "bystander", solver.Mid), solver.HypoRoleIn(3, 2, solver.Good, solver.Mid)}}
	if got := analysis.Constraints(&covered[0].Record); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := FixedWeights(covered); !strings.HasPrefix(got, "1 of the 3 hypotheses") {
		t.Errorf("got %q", got)
	}
}

func TestAvalonLogsByTheAuthorsNames(t *testing.T) {
	var games []*datasets.Game
	for _, id := range []string{"2001-01-01T00:00:01.100Z_AAA", "2001-01-01T00:00:02.100Z_BBB", "2001-01-01T00:00:02.200Z_CCC"} {
		games = append(games, game(t, id, strings.Replace(avalon, datasets.AvalonNLU, datasets.AvalonLogs, 1)))
	}
	covered, log, err := apply(t, map[string]string{"2001-01-01T00:00:01_constraints.json": "[{}, {}, {}]", "2001-01-01T00:00:02_constraints.json": "[{}]"}, games...)
	if err != nil || len(covered) != 1 || covered[0].ID != games[0].ID || !strings.Contains(log, "1 of the 2 files") {
		t.Errorf("a name that fits two games must serve neither: got %d games, %v, %s", len(covered), err, log)
	}
}

func TestSplitFollowsTheFolderOrElseTheClaims(t *testing.T) {
	const fib = `[{"assertions": [{"type": "assert_role_is", "args": {"speaker": "player-3", "role": "merlin"}}]}]`
	for _, c := range []struct{ name, text, want string }{
		{"g.json", "[{}]", analysis.Truth}, // although the game's own chat has a lie
		{"g.json", fib, analysis.Lie},
		{"g.json", `[{"assertions": [{"type": "assert_role_in", "args": {"speaker": "player-3", "target": "player-3", "set": "merlin"}}]}]`, analysis.Lie},
		{"g.json", `[{"assertions": [{"type": "assert_role_in", "args": {"speaker": "player-2", "target": "player-3", "set": "merlin"}}]}]`, analysis.Truth},
		{"Truth/g.json", fib, analysis.Truth},
		{"lie/g.json", "[{}]", analysis.Lie},
	} {
		covered, _, err := apply(t, map[string]string{c.name: c.text}, game(t, "g", avalon))
		if err != nil {
			t.Fatal(err)
		}
		if got := analysis.Split(covered[0]); got != c.want {
			t.Errorf("%s with %s is in %s, want %s", c.name, c.text, got, c.want)
		}
	}
}

func TestWhatIsLeftOutIsSaidOnce(t *testing.T) {
	var games []*datasets.Game
	for _, id := range []string{"short", "long", "empty", "none", "false", "other"} {
		games = append(games, game(t, id, avalon))
	}
	covered, log, err := apply(t, map[string]string{"short.json": "[{}, {}]", "long.json": "[{}, {}, {}, {}, {}]", "empty.json": "[]", "stray.json": "", "notes.txt": "",
		"false.json": "[{}, {},\n" + `{"evidence": [{"type": "role_is", "args": {"player": "player-2", "role": "merlin"}}]}]`,
		"other.json": `{"corpus": "mafia", "days": []}`}, games...)
	if err != nil {
		t.Fatal(err)
	}
	if len(covered) != 3 || len(covered[0].Rounds) != 2 || len(covered[1].Rounds) != 3 {
		t.Errorf("got %d games", len(covered))
	}
	if note := Note(covered); !strings.HasSuffix(note, "In 1 of the 3 games that have any, whatever their split, a hard one rules out the true roles.") {
		t.Errorf("got the note %q", note)
	}
	for _, want := range []string{
		"2 of the 6 games of avalon-nlu, since no constraints were supplied",
		"4 rounds in 2 games of avalon-nlu, since the file ends before the game does: short.json has 2 rounds, and its game 3",
		"2 rounds in 1 file for avalon-nlu, since the game ends before the file does: long.json has 5 rounds",
		"3 of the 7 files and folders in mine, such as notes.txt",
		"false.json: line 2: warning: the recorded roles contradict",
	} {
		if strings.Count(log, want) != 1 {
			t.Errorf("want once %q in\n%s", want, log)
		}
	}
}

func TestBadInputNamesFilePlaceAndCause(t *testing.T) {
	for want, files := range map[string]map[string]string{
		`g.json: line 2: unknown player "player-9"`:      {"g.json": "[{},\n" + `{"evidence": [{"type": "role_is", "args": {"player": "player-9", "role": "merlin"}}]}]`},
		`g.json: line 1: unknown key "hypothesis"`:       {"g.json": `[{"hypothesis": []}]`},
		"g.json: line 2: this is not valid JSON":         {"g.json": "[{},\n]"},
		"g.json: the file is empty":                      {"g.json": ""},
		"g.json: line 2: round 2 is null":                {"g.json": "[{},\nnull]"},
		`g.json: line 5: unknown key "hypothesis"`:       {"g.json": "```json\n{\"evidence\": []}\n```\n{\"evidence\": [],\n\"hypothesis\": []}"},
		"g.json: line 4: this is not valid JSON":         {"g.json": "{}\n{}\n{\"evidence\": [],\n}"},
		"g.json: line 2: unknown key \"error\"":          {"g.json": "{}\n{\"error\": \"rate limit\"}\n{}"},
		"g.json: line 4: round 2 is null":                {"g.json": "```\n{}\n```\n```json\n```\n```\n{}\n```"},
		"there is no round 2":                            {"g.json": `[{"quest": 1}, {"quest": 3}]`},
		"player-1 is servant here, but merlin in game g": {"g.json": `{"players": [{"name": "player-1", "role": "servant"}], "quests": [{}]}`},
		"are both for the game g":                        {"g.json": "[{}]", "Lie/g_constraints.json": "[{}]"},
		"no file for any of these 1 games":               {"h.json": "[{}]"},
		"no file for a game of avalon-nlu has a round":   {"g.json": "[]"},
		"constraints are read from a folder":             {},
	} {
		if _, _, err := apply(t, files, game(t, "g", avalon)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAModelsRepliesOpenAsTheyCame(t *testing.T) {
	const first, second = "{" + firstRound + "}", `{"evidence": []}`
	read := func(text string) [][]solver.Constraint {
		covered, _, err := apply(t, map[string]string{"g.json": text}, game(t, "g", avalon))
		if err != nil {
			t.Fatal(err)
		}
		return covered[0].OwnConstraints()
	}
	const list = "[" + first + "," + second + "]"
	for text, clean := range map[string]string{
		first: "[" + first + "]",
		"\ufeff" + first + "\r\n" + second + "\r\n":                   list,
		"```json " + first + " ```\r\n```" + second + "```":           list,
		"```json\n" + list + "\n```\n":                                list,
		"```json\n" + first + "\n```\n\n```json\n" + second + "\n```": list,
	} {
		if got, want := read(text), read(clean); !reflect.DeepEqual(got, want) || len(got[0]) == 0 {
			t.Errorf("%s gave %v, want %v", text, got, want)
		}
	}
}

func TestEveryFaultyFileIsNamedAtOnce(t *testing.T) {
	_, _, err := apply(t, map[string]string{"g.json": "[1]", "h.json": "["}, game(t, "g", avalon), game(t, "h", avalon))
	if err == nil || !strings.Contains(err.Error(), "g.json: line 1") || !strings.Contains(err.Error(), "h.json: line 1") {
		t.Errorf("got %v", err)
	}
}

func TestAFolderCalledLieIsThatSplitByItself(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Lie")
	if err := errors.Join(os.Mkdir(dir, 0o755), os.WriteFile(filepath.Join(dir, "g.json"), []byte("[{}]"), 0o644)); err != nil {
		t.Fatal(err)
	}
	f, err := Open(dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	games := []*datasets.Game{game(t, "g", avalon)}
	if covered, err := f.Apply(games, games); err != nil || analysis.Split(covered[0]) != analysis.Lie {
		t.Errorf("got %v, %v", covered, err)
	}
}
