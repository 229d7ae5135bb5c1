package notebooks

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/notebooks/internal/explorer"
	"csp4sdg/notebooks/internal/ipynb"
	"csp4sdg/solver"
)

var (
	readableRow  = regexp.MustCompile("(?m)^\\|[^|`]*`([\\w.]+)`[^|]*\\|(.*)\\|$")
	readableName = regexp.MustCompile("`(\\w+)")
)

// cellWith returns the source of a notebook's first cell that has some text.
func cellWith(t *testing.T, path, text string) string {
	t.Helper()
	cells := committed()[path].Cells
	i := slices.IndexFunc(cells, func(c ipynb.Cell) bool { return strings.Contains(string(c.Source), text) })
	if i < 0 {
		t.Fatalf("%s has no %q", path, text)
	}
	return string(cells[i].Source)
}

func TestTheListOfWhatARuleCanReadIsTrue(t *testing.T) {
	listed := map[string][]string{}
	for _, row := range readableRow.FindAllStringSubmatch(cellWith(t, "extend.ipynb", "What a rule can read"), -1) {
		for _, name := range readableName.FindAllStringSubmatch(row[2], -1) {
			listed[row[1]] = append(listed[row[1]], name[1])
		}
	}
	for _, value := range []any{analysis.SoFar{}, solver.Board{}, datasets.Round{}, datasets.Proposal{}, datasets.Quest{}, datasets.Vote{},
		datasets.Reveal{}, datasets.Message{}, solver.Constraint{}, solver.World{}, solver.Seats(0)} {
		typ := reflect.TypeOf(value)
		names := listed[typ.String()]
		delete(listed, typ.String())
		var fields []string
		if typ.Kind() == reflect.Struct {
			for _, f := range reflect.VisibleFields(typ) {
				if f.IsExported() && !f.Anonymous {
					fields = append(fields, f.Name)
				}
			}
		}
		for _, field := range fields {
			if !slices.Contains(names, field) {
				t.Errorf("extend.ipynb does not list %v.%s", typ, field)
			}
		}
		for _, name := range names {
			if _, isMethod := reflect.PointerTo(typ).MethodByName(name); !isMethod && !slices.Contains(fields, name) {
				t.Errorf("extend.ipynb lists %v.%s, which is not there", typ, name)
			}
		}
	}
	if len(listed) > 0 {
		t.Errorf("nothing checks %v", listed)
	}
}

func TestTheExplorersFirstSuggestionShowsSomething(t *testing.T) {
	game := Game(strings.Split(cellWith(t, "explorer.ipynb", "const typed"), "`")[1])
	round := Must(explorer.New(t.Context(), []*datasets.Game{game}, nil)).Games[0].Round
	with, without := Infer(game, "objective", Method("+HypIG"))[round-1], Infer(game, "objective", Method("+Assert"))[round-1]
	moved := func(player string) bool { return math.Abs(with.Of(player, "evil")-without.Of(player, "evil")) > 0.04 }
	if !slices.ContainsFunc(game.Board.Players, moved) {
		t.Errorf("it opens on round %d, where sliding λ to 0 moves nobody", round)
	}
}

func TestASlipStopsTheExplorer(t *testing.T) {
	careless := analysis.Rule{Name: "mine", Log: func(sofar *analysis.SoFar, _ solver.World) float64 { return float64(len(sofar.Rounds[9].Votes)) }}
	game := Game("id: Friday\nboard: avalon\nplayers: [A, B, C, D, E]")
	if _, err := explorer.New(t.Context(), []*datasets.Game{game}, []analysis.Inferrer{careless}); err == nil || !strings.HasPrefix(err.Error(), "game Friday: ") {
		t.Errorf("got %v", err)
	}
}
