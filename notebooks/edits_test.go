package notebooks

import (
	"fmt"
	"html"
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
			"events:\n- A learns: {B: werewolf}\n- killed: C\n- D votes: B\n- lynched: B\n`", `What to do`, false},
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

func TestFullBothOfYourGamesRunThroughEveryCell(t *testing.T) {
	const path = "your-game.ipynb"
	avalon := Must(ipynb.Read(path))
	var toCopy string
	for _, c := range avalon.Cells {
		if m := regexp.MustCompile("(?s)```yaml(\nboard: werewolf.*)```").FindStringSubmatch(string(c.Source)); m != nil {
			toCopy = "`" + m[1] + "`"
		}
	}
	game := avalon.Code()[1].Source
	werewolf := ipynb.Text(regexp.MustCompile(gameText).ReplaceAllLiteralString(string(game), toCopy))
	edited := []ipynb.Notebook{avalon.Edited(1, game), avalon.Edited(1, werewolf)}
	const png = "^iVBOR"
	tags := regexp.MustCompile(`(?s)<style>.*?</style>|<[^>]*>`)
	// What each cell shows, from the game's on.
	wants := [][]string{
		{"the game goes on", png, `Why P\(Cy is evil\)`, "What if Cy is good", "(?s)propose.*gives away.*teams of 4", "The likeliest Merlin", png},
		{"the game goes on", png, `(?s)Ed claimed to be seer and reported.*Di \(villager, dead\)`, `(?s)What if Ed is good.*Flo \(dead\)`,
			`(?s)vote\s+(Bo|Ed|Gus)\s.*check\s+(Bo|Ed|Gus)\s.*Dead: Di, Flo and Ivy`, "(?s)What to do.*Ed's view", png},
	}
	program := linked(t, edited...)
	for i, want := range wants {
		r := program.Execute(t.Context(), path, edited[i], offline)
		cells := r.Code()[1:]
		if r.Err != nil || len(cells) != len(want) {
			t.Fatalf("game %d has %d cells: %v", i+1, len(cells), r.Err)
		}
		for j, c := range cells {
			shown := html.UnescapeString(tags.ReplaceAllString(shownBy(c), " "))
			if !regexp.MustCompile(want[j]).MatchString(shown) || strings.Contains(shown, "warning") {
				t.Errorf("game %d, cell %d: want %s, got %.3000s", i+1, j+2, want[j], shown)
			}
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
