package guess

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"csp4sdg/solver"
)

var board, _ = solver.NewBoard([]string{"Ann", "Zoë"}, "bystander", "mafia")

const valid = `{"posterior":{"Ann":[0.75,0.25],"Zoë":[10,30]},"best":{"Ann":"bystander","Zoë":"mafia"}}`

func ExampleAnswer_Belief() {
	var a Answer
	err := a.read(board, []byte(strings.NewReplacer("Zoë", "ZOË ", "mafia", "Mafia").Replace(valid)))
	fmt.Println(a.Belief(), err)
	// Output: {[[0.75 0.25] [0.25 0.75]] [[1 0] [0 1]]} <nil>
}

func TestInvalidAnswer(t *testing.T) {
	for _, c := range [][3]string{
		{`"Zoë":[`, `"Kit":[`, `unknown player "Kit"`},
		{`"Zoë":[`, `"ann":[`, `"ann" is given twice`},
		{`,"Zoë":"mafia"`, ``, `"best": nothing for ["Zoë"]`},
		{`"mafia"`, `"merlin"`, `unknown role "merlin"`},
		{`"mafia"`, `"bystander"`, `gives "bystander" to 2 players, and must give it to 1`},
		{`[10,30]`, `"high"`, "a list of numbers"},
		{`[10,30]`, `[]`, "needs 2 percentages"},
		{`[10,30]`, `[1,2,3]`, "needs 2 percentages"},
		{`[10,30]`, `[0,0]`, "needs 2 percentages"},
		{`[10,30]`, `[-10,110]`, "needs 2 percentages"},
		{`[10,30]`, `[1e308,1e308]`, "needs 2 percentages"},
	} {
		if err := new(Answer).read(board, []byte(strings.Replace(valid, c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add(valid)
	f.Fuzz(func(t *testing.T, reply string) {
		var a Answer
		if a.read(board, []byte(reply)) != nil {
			return
		}
		for _, row := range a.Belief().Marginals {
			if !(math.Abs(floats.Sum(row)-1) < 1e-9) {
				t.Errorf("accepted the row %v", row)
			}
		}
	})
}
