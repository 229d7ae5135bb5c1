package notebooks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"csp4sdg/internal/realdata"
	"csp4sdg/notebooks/internal/ipynb"
)

const gameText = "(?s)`\nboard: .*`"

// TestFullEditsThatNoCommentInvites makes the edits that "make try" cannot: those of a game's text or of an
// answer, and those whose result matters and not only that it changes.
func TestFullEditsThatNoCommentInvites(t *testing.T) {
	cases := []struct {
		path, old, edited, want string
		fails                   bool
	}{
		{"course/2-scores.ipynb", `wA := 10000`, "wA := 2", `0\.651163\*\* by hand, and \*\*0\.651163`, false},
		{"course/3-information.ipynb", `nb\.Blank`, "math.Log2(42/12)", `1\.585 is too low\. Go drops the remainder.* Hint: `, false},
		{"course/4-views.ipynb", `player := "Ann"`, `player := "Zed"`, `unknown view "Zed": choose from "objective", "Ann", "Bo"`, true},
		{"your-game.ipynb", `reject: Bo, Ed`, "reject: Bo, Edd", `line 12 of the game's cell: .*Edd.*\n  - reject: Bo, Edd`, true},
		{"your-game.ipynb", gameText, "`\nboard: avalon\nplayers: [Zoë, Yan, Xu, Wim, Val]\n`", `Zoë`, false},
		{"your-game.ipynb", gameText, "`\nboard: avalon\nplayers: [Zoë, Yan, Xu, Wim, Val]\nme: {name: Xu, role: assassin, shown: [Val]}\nsetting: learned\n" +
			"events:\n- Yan proposes: Yan, Xu\n- fails: 1\n- Xu proposes: Xu, Val, Wim\n`", `The likeliest Merlin`, false},
		{"your-game.ipynb", gameText, "`\nboard: [seer, villager, villager, villager, villager, werewolf, werewolf]\nplayers: [A, B, C, D, E, F, G]\nme: {name: A, role: seer}\n" +
			"events:\n- A learns: {B: werewolf}\n- killed: C\n- D votes: B\n- lynched: B\n`", `no Merlin to find`, false},
	}
	var edited []ipynb.Notebook
	for _, c := range cases {
		nb, old := Must(ipynb.Read(c.path)), regexp.MustCompile(c.old)
		code := nb.Code()
		at := slices.IndexFunc(code, func(c ipynb.Cell) bool { return old.MatchString(string(c.Source)) })
		if at < 0 {
			t.Fatalf("%s has no %s", c.path, c.old)
		}
		edited = append(edited, nb.Edited(at, ipynb.Text(old.ReplaceAllLiteralString(string(code[at].Source), c.edited))))
	}
	program := linked(t, edited...)
	for i, c := range cases {
		r := program.Execute(t.Context(), c.path, edited[i], offline)
		shown := fmt.Sprint(r.Err) + shownBy(r.Cells...)
		if (r.Err != nil) != c.fails || ipynb.Crashed(r.Err) || !regexp.MustCompile(c.want).MatchString(shown) {
			t.Errorf("%s with %s: want %s, got %.3000s", c.path, c.edited, c.want, shown)
		}
	}
}

// declares reports whether there is more than comments before the %% that opens main.
func declares(c ipynb.Cell) bool {
	for line := range strings.Lines(string(c.Source)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "//") {
			return line != "%%"
		}
	}
	return false
}

// Only a cell that follows some other cell's declarations can mean something else alone.
func TestFullAnyCellRunsAloneAfterTheSetupCells(t *testing.T) {
	realdata.Library(t)
	var paths []string
	var alone []ipynb.Notebook
	eachNotebook(t, func(_ *testing.T, path string, nb ipynb.Notebook) {
		follows := false
		for i, c := range nb.Code() {
			if follows {
				paths = append(paths, path)
				alone = append(alone, nb.Edited(i, c.Source))
			}
			follows = follows || i > 0 && !c.IsSetup() && declares(c)
		}
	})
	program := linked(t, alone...)
	for i, path := range paths {
		r := program.Execute(t.Context(), path, alone[i], offline)
		if differences := committed()[path].Differences(r.Notebook); r.Err != nil || differences != nil {
			t.Errorf("%s: a cell needs an earlier one that is not tagged setup: %v %v", path, r.Err, differences)
		}
	}
	t.Log(len(alone), "cells ran alone")
}
