package figures

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"csp4sdg/internal/smallboard"
	"csp4sdg/solver"
)

func afterAFailedQuest(view solver.View) *solver.Posterior {
	board, _ := solver.NewBoard([]string{"Ann", "Bo", "Cy", "Di", "Ed"}, "merlin", "servant", "servant", "assassin", "minion")
	clues := []solver.Constraint{solver.EvilAtLeast(solver.SeatsOf(1, 2), 1), solver.HypoRoleIn(0, 1, solver.Evil, solver.Strong)}
	after, _ := solver.Infer(board, [][]solver.Constraint{clues}, view, solver.Paper(solver.HypM))
	return after[0]
}

func TestDrawnWorldsAddUpToThePosterior(t *testing.T) {
	for _, view := range []solver.View{{}, {Seat: 3, Role: "servant"}, {Seat: 0, Role: "merlin", Shown: solver.SeatsOf(1, 4)}} {
		p := afterAFailedQuest(view)
		all, err := smallboard.Worlds(p)
		if err != nil {
			t.Fatal(err)
		}
		var feasible int64
		var sums [5][4]float64
		for _, d := range all {
			if d.Feasible {
				feasible++
			}
			for seat, role := range d.Roles {
				sums[seat][role] += d.Probability
			}
		}
		if len(all) != 60 || feasible != p.Feasible().Int64() {
			t.Errorf("%v: drew %d of %d worlds, want %v of 60", view, feasible, len(all), p.Feasible())
		}
		for seat, marginals := range p.Marginals {
			for role, want := range marginals {
				if math.Abs(sums[seat][role]-want) > 1e-12 {
					t.Errorf("%v: seat %d, role %d has %v, want %v", view, seat, role, sums[seat][role], want)
				}
			}
		}
	}
}

func TestALargeBoardIsNotLaidOut(t *testing.T) {
	board, _ := solver.NewBoard(strings.Fields("a b c d e f g h"), strings.Fields("merlin percival servant servant servant morgana assassin minion")...)
	prior, _ := solver.Infer(board, nil, solver.View{}, solver.Paper(solver.Strict))
	if err := New("w", "", Worlds("", prior[0])).Write(io.Discard, SVG); err == nil || !strings.Contains(err.Error(), "360") {
		t.Errorf("got %v, want the limit named", err)
	}
}

func ExampleWorlds() {
	p := afterAFailedQuest(solver.View{})
	var svg strings.Builder
	err := New("quest", "", Worlds("After a failed quest", p), Marginals("", p)).Write(&svg, SVG)
	fmt.Println(err, strings.Contains(svg.String(), "42 of 60 worlds"))
	// Output: <nil> true
}

func TestRuledOutWorldsArePaleButSeen(t *testing.T) {
	s, err := worlds{"", afterAFailedQuest(solver.View{})}.scene()
	if err != nil {
		t.Fatal(err)
	}
	if pale := len(marksOf(s, band, "merlin")); pale != 60-42 || s.bandOpacity < 0.1 || s.bandOpacity > 0.3 {
		t.Errorf("%d worlds are drawn with opacity %v", pale, s.bandOpacity)
	}
}
