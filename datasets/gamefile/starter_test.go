package gamefile_test

import (
	"regexp"
	"slices"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

var commented = regexp.MustCompile(`(?m)^( *)# (- |me: )`)

func TestStartersAreGamesWithEveryExampleOnOrOff(t *testing.T) {
	odd := []string{"No", "a: b", "#1", `"q"`, "李 明", "[x]", "*y"}
	for board, players := range map[string][]string{"avalon": nil, "Avalon-10": nil, "mafia": nil, "mafia-30": nil,
		"werewolf": nil, "werewolf-5": nil, "resistance-8": nil, "clocktower": nil, "avalon-7": odd, "mafia-7": odd} {
		text, err := gamefile.Starter(board, players...)
		if err != nil {
			t.Fatal(err)
		}
		g := parse(t, board, string(text))
		if own := players != nil; own != (len(g.Rounds) == 0) || own != g.Me.Objective() || (g.Remarks() != nil) != (board == "clocktower") || own && !slices.Equal(g.Board.Players, players) {
			t.Errorf("%s: got %+v", board, g)
		}
		all := parse(t, board, commented.ReplaceAllString(string(text), "$1$2"))
		if len(all.Rounds[len(all.Rounds)-1].Labels) < 6 {
			t.Errorf("%s: the examples are missing from %+v", board, all.Rounds)
		}
		if len(all.Board.Players) <= 20 {
			if _, err := solver.Infer(all.Board, analysis.Constraints(&all.Record), all.Me, solver.Paper(solver.HypIG)); err != nil {
				t.Errorf("%s: %v", board, err)
			}
		}
	}
}
