package learned

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

// The seats that the events of these tests name as P1 and P2, and one that they leave alone.
const speaker, target, onlooker = 0, 1, 2

// A lobby is a standard board before play. The events of these tests treat all seats but two alike,
// so one world for each pair of those seats' roles gives their exact posterior, on a board of any size.
type lobby struct {
	name   string
	board  *solver.Board
	pairs  [][2]int
	worlds []solver.World
}

func eachLobby(t *testing.T, test func(*testing.T, *lobby)) {
	sizes := map[string][2]int{"avalon": {5, 10}, "resistance": {5, 10}, "mafia": {4, 64}, "werewolf": {5, 20}, "clocktower": {20, 20}}
	for _, name := range append(datasets.StandardBoards(), "clocktower") {
		for n := sizes[name][0]; n <= sizes[name][1]; n++ {
			t.Run(fmt.Sprint(name, "-", n), func(t *testing.T) {
				t.Parallel()
				test(t, newLobby(name, n))
			})
		}
	}
}

func newLobby(name string, n int) *lobby {
	var players []string
	for seat := range n {
		players = append(players, fmt.Sprint("P", seat+1))
	}
	l := &lobby{name: name, board: must(datasets.StandardBoard(name, players...))}
	for first := range l.board.Roles {
		for second := range l.board.Roles {
			if pair := [2]int{first, second}; l.ways(pair) > 0 {
				l.pairs = append(l.pairs, pair)
				l.worlds = append(l.worlds, l.worldWith(pair))
			}
		}
	}
	return l
}

// left returns how many cards of a role remain once some are dealt.
func (l *lobby) left(role int, dealt ...int) int {
	n := l.board.Roles[role].Count
	for _, other := range dealt {
		if other == role {
			n--
		}
	}
	return n
}

func (l *lobby) ways(pair [2]int) float64 {
	return float64(l.left(pair[speaker]) * l.left(pair[target], pair[speaker]))
}

func (l *lobby) worldWith(pair [2]int) solver.World {
	roles := pair[:]
	var names []string
	for r, role := range l.board.Roles {
		roles = append(roles, slices.Repeat([]int{r}, l.left(r, pair[:]...))...)
		names = append(names, role.Name)
	}
	var shown []solver.Constraint
	for seat, r := range roles {
		shown = append(shown, solver.RoleIs(seat, names[r]))
	}
	model := must(solver.NewModel(l.board, [][]solver.Constraint{shown}, solver.Paper(solver.Strict)))
	everyRole := solver.Factor{Roles: names, Log: func(int, solver.World) float64 { return 0 }}
	for w := range must(solver.Engine{}.Last(context.Background(), model.Times(everyRole), solver.View{})).Worlds() {
		return w
	}
	panic("no world")
}

func (l *lobby) file(events ...string) string {
	return fmt.Sprintf("board: %s\nplayers: [%s]\nevents:\n- %s\n", l.name, strings.Join(l.board.Players, ", "), strings.Join(events, "\n- "))
}

// logs returns the logarithm of the events' likelihood for each pair of roles.
func (l *lobby) logs(events ...string) []float64 {
	game := must(gamefile.Parse("game.yaml", []byte(l.file(events...))))
	factor := must(Default().Factor(&game.Record))
	var logs []float64
	for _, w := range l.worlds {
		logs = append(logs, factor.Log(len(game.Rounds)-1, w))
	}
	return logs
}

// chance returns the posterior of a seat's being in a set, which is a role or evil.
func (l *lobby) chance(logs []float64, seat int, set string) float64 {
	var in, all float64
	for i, pair := range l.pairs {
		score := l.ways(pair) * math.Exp(logs[i])
		all += score
		for r, role := range l.board.Roles {
			switch {
			case role.Name != set && (set != solver.Evil || !role.Evil):
			case seat == onlooker:
				in += score * float64(l.left(r, pair[:]...)) / float64(len(l.board.Players)-2)
			case pair[seat] == r:
				in += score
			}
		}
	}
	return in / all
}

func (l *lobby) prior(seat int, set string) float64 {
	return l.chance(make([]float64, len(l.pairs)), seat, set)
}

// sets returns the sides, and the roles. Of a board with many, it returns only the first of each power.
func (l *lobby) sets() []string {
	sets := []string{solver.Good, solver.Evil}
	for r, role := range l.board.Roles {
		alike := func(other solver.Role) bool { return other.Power() == role.Power() && other.Evil == role.Evil }
		if role.Count > 0 && (len(l.board.Roles) < 10 || slices.IndexFunc(l.board.Roles, alike) == r) {
			sets = append(sets, role.Name)
		}
	}
	return sets
}

// statements returns all that P1 can say of P2, or of themselves.
func (l *lobby) statements() []string {
	all := []string{"P1 accuses: P2", "P1 suspects: P2", "P1 trusts: P2", "P1 vouches: P2", "P1 vouches: P1, P2"}
	for _, set := range l.sets() {
		for _, form := range []string{"P1 claims: %s", "P1 says: {P2: %s}", "P1 thinks: {P2: %s}", "P1 reports: {P2: %s}", "P1 reports: {P2: not %s}"} {
			all = append(all, fmt.Sprintf(form, set))
		}
	}
	return all
}

func TestALobbyGivesThePosteriorOfTheSolver(t *testing.T) {
	for name, event := range map[string]string{"avalon": "P1 accuses: P2", "werewolf": "P1 reports: {P2: werewolf}"} {
		l := newLobby(name, 8)
		posterior := lastPosterior(t, l.file(event))
		for _, set := range l.sets()[1:] {
			for seat := range onlooker + 1 {
				if got, want := l.chance(l.logs(event), seat, set), posterior.Of(l.board.Players[seat], set); math.Abs(got-want) > 1e-9 {
					t.Errorf("%s: seat %d is %s with %v, want %v", name, seat, set, got, want)
				}
			}
		}
	}
}

func TestAccusingRaisesAndVouchingLowers(t *testing.T) {
	directions := map[string]float64{
		"accuses: P2": 1, "suspects: P2": 1, "says: {P2: evil}": 1, "reports: {P2: evil}": 1,
		"trusts: P2": -1, "vouches: P2": -1, "says: {P2: good}": -1, "reports: {P2: good}": -1,
	}
	eachLobby(t, func(t *testing.T, l *lobby) {
		for words, direction := range directions {
			var byAll []string
			for seat, player := range l.board.Players {
				if seat != target {
					byAll = append(byAll, player+" "+words)
				}
			}
			prior := l.prior(target, solver.Evil)
			one := l.chance(l.logs(byAll[0]), target, solver.Evil)
			all := l.chance(l.logs(byAll...), target, solver.Evil)
			if direction*(one-prior) < 0.002 || direction*(all-prior) < 0.002 {
				t.Errorf("%q takes P2 from %.3f to %.3f, and from everyone to %.3f", words, prior, one, all)
			}
		}
	})
}

func TestNoStatementMovesAnyOddsFiftyfold(t *testing.T) {
	odds := func(p float64) float64 { return p / (1 - p) }
	eachLobby(t, func(t *testing.T, l *lobby) {
		for _, statement := range l.statements() {
			logs := l.logs(statement)
			for _, set := range l.sets()[1:] {
				for seat := range onlooker + 1 {
					factor := odds(l.chance(logs, seat, set)) / odds(l.prior(seat, set))
					if !(max(factor, 1/factor) <= 50) {
						t.Errorf("%q multiplies by %.3g the odds that P%d is %s", statement, factor, seat+1, set)
					}
				}
			}
		}
	})
}

func TestARepeatedStatementAddsNothing(t *testing.T) {
	eachLobby(t, func(t *testing.T, l *lobby) {
		nextRound := "lynched: nobody"
		if l.board.Family() == solver.Avalon {
			nextRound = "P1 proposes: P1, P2\n- reject: nobody\n- fails: 0"
		}
		for _, statement := range l.statements() {
			once := l.logs(statement, nextRound)
			if often := l.logs(statement, statement, nextRound, statement); !slices.Equal(often, once) {
				t.Errorf("%q gives %v once, and %v three times", statement, once, often)
			}
		}
	})
}

func TestAKillBeforeAnyTalkOrVoteSaysOnlyWhatTheRulesSay(t *testing.T) {
	eachLobby(t, func(t *testing.T, l *lobby) {
		if l.board.Family() == solver.Avalon {
			return
		}
		for _, events := range [][]string{{"killed: P2"}, {"killed: P1", "lynched: nobody", "killed: P2"}} {
			var feasible []float64
			for i, log := range l.logs(events...) {
				killer := func(role int) bool { return slices.Contains(l.board.Killers(), l.board.Roles[role].Name) }
				if !killer(l.pairs[i][target]) && (len(events) == 1 || !killer(l.pairs[i][speaker])) {
					feasible = append(feasible, log)
				}
			}
			if slices.Max(feasible)-slices.Min(feasible) > 1e-12 {
				t.Errorf("%q tells the feasible worlds apart: %v", events, feasible)
			}
		}
	})
}
