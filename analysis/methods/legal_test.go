package methods_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

// A table plays a random legal game. It states the rules again, apart from the code under test.
type table struct {
	*rand.Rand
	*datasets.Builder
	board *solver.Board
	truth []string
	kills map[string]bool
	alive []int
}

func (t *table) name(seat int) string { return t.board.Players[seat] }

func (t *table) evil(seat int) bool { return t.board.Roles[t.board.Role(t.truth[seat])].Evil }

func (t *table) maybe(p float64) bool { return t.Float64() < p }

func (t *table) anyone() int { return t.alive[t.IntN(len(t.alive))] }

// fact returns something true of a player's role.
func (t *table) fact(seat int) string {
	switch other := t.truth[t.IntN(len(t.truth))]; {
	case t.maybe(0.3):
		return map[bool]string{true: "evil", false: "not evil"}[t.evil(seat)]
	case other != t.truth[seat]:
		return "not " + other
	case t.truth[seat] == "villager": // As a result, that gets a warning.
		return "good"
	}
	return t.truth[seat]
}

func (t *table) talk() {
	if seer, target := t.anyone(), t.anyone(); t.maybe(0.5) {
		t.Learn(t.name(seer), t.name(target), t.fact(target))
	}
	if speaker := t.anyone(); t.maybe(0.5) {
		t.Report(t.name(speaker), t.name(t.anyone()), t.fact(t.anyone())).Claim(t.name(speaker), t.truth[t.anyone()])
	}
}

func (t *table) playQuests() {
	players := len(t.truth)
	sizes := [][]int{{2, 3, 2, 3, 3}, {2, 3, 4, 3, 4}, {2, 3, 3, 4, 4}, {3, 4, 4, 5, 5}}[min(players, 8)-5]
	ladies, won, lost := t.Perm(players), 0, 0
	for quest := 0; won < 3 && lost < 3; quest++ {
		if quest >= 2 {
			t.Examine(t.name(ladies[quest-2]), t.name(ladies[quest-1]))
		}
		t.talk()
		var team solver.Seats
		for tries := 1; ; tries++ {
			team = solver.SeatsOf(t.Perm(players)[:sizes[quest]]...)
			against := solver.SeatsOf(t.Perm(players)[:t.IntN(players+1)]...)
			t.Propose(t.name(t.anyone()), t.board.Names(team)...).Reject(t.board.Names(against)...)
			if against.Len() < players-against.Len() {
				break
			} else if tries == 5 {
				return
			}
		}
		fails := 0
		for seat := range team.All() {
			if t.evil(seat) && t.maybe(0.5) {
				fails++
			}
		}
		if t.Quest(fails); fails == 0 || fails == 1 && quest == 3 && players >= 7 {
			won++
		} else {
			lost++
		}
	}
	if assassin := slices.Index(t.truth, "assassin"); won == 3 && assassin >= 0 {
		t.Shoot(t.name(assassin), t.name((assassin+1+t.IntN(players-1))%players))
	}
}

// playNights plays by one of three house rules: evil wins at parity, with a majority, or when nobody else is left.
func (t *table) playNights() {
	margin := t.IntN(3) - 1
	if margin >= 0 {
		t.Ends(datasets.Parity)
	}
	goesOn := func() bool {
		killers := len(slices.DeleteFunc(slices.Clone(t.alive), func(seat int) bool { return !t.kills[t.truth[seat]] }))
		others := len(t.alive) - killers
		return killers > 0 && others > 0 && (margin < 0 || killers+margin <= others)
	}
	remove := func(seat int, how func(...string) *datasets.Builder) {
		t.alive = slices.DeleteFunc(t.alive, func(s int) bool { return s == seat })
		if how(t.name(seat)); t.maybe(0.3) {
			t.Reveal(t.name(seat), t.fact(seat))
		}
	}
	for night := t.maybe(0.5); goesOn(); night = !night {
		switch victim := t.anyone(); {
		case !night:
			t.talk()
			if t.Vote(t.name(t.anyone()), t.name(victim)).Abstain(t.name(t.anyone())); t.maybe(0.2) {
				t.Lynch()
			} else {
				remove(victim, t.Lynch)
			}
			if len(t.alive) > 0 && t.maybe(0.2) { // a hunter's shot, which may be written either way
				remove(t.anyone(), []func(...string) *datasets.Builder{t.DieByDay, t.Die}[t.IntN(2)])
			}
		case t.kills[t.truth[victim]]:
			t.Kill()
		default:
			if remove(victim, t.Kill); t.maybe(0.2) { // poison
				remove(t.anyone(), t.Die)
			}
		}
	}
}

// everyBoard returns each standard board at each size up to 20, and some boards of one's own.
func everyBoard(t *testing.T) map[string]*solver.Board {
	boards := map[string]*solver.Board{}
	for _, name := range append(datasets.StandardBoards(), "clocktower") {
		for _, players := range []int{4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 64} {
			if b, err := datasets.StandardBoard(fmt.Sprint(name, "-", players)); err == nil {
				boards[fmt.Sprint(name, "-", players)] = b
			}
		}
	}
	for name, text := range map[string]string{
		"possessed": "board: [seer, medium, villager, villager, possessed, werewolf, werewolf]",
		"own kills": "schema: {role_counts: {wolf: 1, cub: 1, fan: 1, folk: 4}, good_roles: [folk], kills: [wolf, cub]}",
	} {
		boards[name] = read(t, "players: [A, B, C, D, E, F, G]\n"+text).Board
	}
	return boards
}

func read(t *testing.T, text string) *datasets.Game {
	t.Helper()
	g, err := gamefile.Parse("g.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func marshal(t *testing.T, g *datasets.Game) string {
	t.Helper()
	file, err := gamefile.Marshal(g)
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

// legalGame plays a whole random game on the named board.
func legalGame(t *testing.T, name string, board *solver.Board, seed uint64) *datasets.Game {
	t.Helper()
	play := &table{Rand: rand.New(rand.NewPCG(seed, uint64(len(board.Players)))), Builder: datasets.PlayOn(board), board: board,
		kills: map[string]bool{"werewolf": true, "mafia": true, "wolf": true, "cub": true}}
	for _, role := range board.Roles {
		play.truth = append(play.truth, slices.Repeat([]string{role.Name}, role.Count)...)
		play.kills[role.Name] = play.kills[role.Name] || role.Evil && name == "clocktower-20"
	}
	play.Shuffle(len(play.truth), func(i, j int) { play.truth[i], play.truth[j] = play.truth[j], play.truth[i] })
	play.alive = slices.Collect(board.Everyone().All())
	play.Deal(play.truth...)
	quests := board.Role("merlin") >= 0 || board.Role("resistance") >= 0
	if quests {
		play.playQuests()
	} else {
		play.playNights()
	}
	g, err := play.Game()
	if err != nil || len(g.Warnings) > 0 || quests && !g.Standing().Over {
		t.Fatalf("%s, seed %d: got %v, and %+v", name, seed, err, g)
	}
	g.ID = fmt.Sprint(name, ", seed ", seed)
	return g
}

func TestNoViewOfALegalGameRulesOutTheTrueDeal(t *testing.T) {
	boards := everyBoard(t)
	if len(boards) != 6+6+18+16+1+2 {
		t.Fatalf("got %d boards", len(boards))
	}
	binding := 0
	for name, board := range boards {
		for seed := range uint64(10) {
			g := legalGame(t, name, board, seed)
			binding += checkTruth(t, g, seed == 0)
			checkTruth(t, read(t, marshal(t, g)), false)
		}
	}
	if binding < 200 {
		t.Errorf("only %d constraints came from play going on, so little was tested", binding)
	}
}

// checkTruth fails if a hard constraint of any view rules out the recorded roles, and returns how
// many say that play went on. With solve, it asks the solver for each view too.
func checkTruth(t *testing.T, g *datasets.Game, solve bool) (fromRules int) {
	t.Helper()
	truth, err := analysis.TrueWorld(g)
	if err != nil {
		t.Fatal(err)
	}
	all := slices.Concat(analysis.Constraints(&g.Record)...)
	var deal []solver.Stated
	for seat, role := range g.Truth {
		deal = append(deal, solver.Stated{Constraint: solver.RoleIs(seat, role), Round: 1})
		for _, private := range g.Private(seat) {
			all = append(all, private.Constraint)
		}
	}
	for _, c := range all {
		if c.Source == solver.FromRules {
			fromRules++
		}
		if c.Kind().Hard() && !c.Holds(truth) {
			t.Fatalf("game %s: %s rules out %v", g.ID, g.Board.Describe(c), g.Truth)
		}
	}
	for seat := 0; solve && seat < len(g.Truth); seat++ {
		view, _ := g.View(seat)
		k := analysis.Knowledge{View: view, Private: append(g.Private(seat), deal...)}
		if _, err := analysis.Infer(t.Context(), analysis.Paper(solver.Strict), &g.Record, k); err != nil {
			t.Fatalf("game %s, seat %d: %v", g.ID, seat, err)
		}
	}
	return fromRules
}

func TestFullTheTrueDealIsFeasibleInEveryRealGameWithNights(t *testing.T) {
	for _, name := range append(corpus.AllNames()[len(corpus.Names()):], datasets.Mafia) {
		t.Run(name, func(t *testing.T) {
			for _, g := range realdata.Corpus(t, name).Games {
				checkTruth(t, g.Under(datasets.TableRules), true)
			}
		})
	}
}
