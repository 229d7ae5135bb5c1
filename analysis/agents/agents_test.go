package agents_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/agents"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/stats"
	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func named(name string) agents.Agent { return must(agents.Named(methods.Options{}, name)) }

func match(board string, good, evil agents.Agent, games int) agents.Match {
	return agents.Match{Board: must(datasets.StandardBoard(board)), Good: good, Evil: evil, Games: games}
}

func play(m agents.Match) (results []agents.Result, err error) {
	err = m.Play(context.Background(), func(r agents.Result) error { results = append(results, r); return nil })
	return results, err
}

func TestEveryAgentPlaysLegalGames(t *testing.T) {
	for _, players := range []int{5, 6, 7, 10} {
		for _, board := range []string{"avalon", "resistance"} {
			m := match(fmt.Sprint(board, "-", players), nil, nil, 1)
			names := []string{"hyp-ig", "guesser", "habit", "strict", "learned", "random", "blind"}
			if players <= agents.InformedMost {
				names = []string{"informed", "guesser", "blind", "habit", "hyp-ig"}
			}
			for seat := range players {
				m.Agents = append(m.Agents, named(names[(seat+players)%len(names)]))
			}
			r := must(play(m))[0]
			saved := must(gamefile.Parse("game.json", must(gamefile.Marshal(r.Game))))
			if s := saved.Standing(); !s.Over || s.Winner == "" || s != r.Standing() || len(saved.Warnings) > 0 || !saved.Simulated() {
				t.Errorf("%s-%d stands at %+v, with the warnings %v", board, players, s, saved.Warnings)
			}
		}
	}
}

func TestDealsDependOnTheSeedAloneAndGamesNotOnTheCores(t *testing.T) {
	m := match("avalon", named("informed"), named("habit"), 10)
	first := must(play(m))
	if m.Workers = 1; !reflect.DeepEqual(first, must(play(m))) {
		t.Error("one worker plays other games")
	}
	leaders := map[int]bool{}
	for i, r := range must(play(match("avalon", named("strict"), named("random"), 10))) {
		leader := r.Rounds[0].Proposals[0].Leader
		if leaders[leader] = true; !slices.Equal(r.Truth, first[i].Truth) || leader != first[i].Rounds[0].Proposals[0].Leader {
			t.Errorf("game %d was dealt otherwise", i+1)
		}
	}
	if m.Seed = 1; len(leaders) < 3 || slices.EqualFunc(first, must(play(m)), func(a, b agents.Result) bool { return slices.Equal(a.Truth, b.Truth) }) {
		t.Error("the deals do not vary")
	}
}

// A spy notes all that its player is given and answers.
type spy struct {
	simulate.Player
	notes *[]string
}

func (s spy) note(t simulate.Turn, more ...any) {
	*s.notes = append(*s.notes, fmt.Sprint(string(must(gamefile.Marshal(&datasets.Game{Record: *t.Record}))), t.View, more))
}

func (s spy) Hear(_ context.Context, t simulate.Turn, e simulate.Event) error {
	if e.Type != simulate.Ended {
		s.note(t, e)
	}
	return nil
}

func (s spy) Propose(ctx context.Context, t simulate.Turn, size int) (solver.Seats, error) {
	team, err := s.Player.Propose(ctx, t, size)
	s.note(t, size, team)
	return team, err
}

func (s spy) Vote(ctx context.Context, t simulate.Turn, team solver.Seats) (bool, error) {
	if p := t.Record.Rounds[len(t.Record.Rounds)-1].Proposals; p[len(p)-1].Approved|p[len(p)-1].Rejected != 0 {
		return false, fmt.Errorf("it was shown the votes of others: %+v", p)
	}
	approve, err := s.Player.Vote(ctx, t, team)
	s.note(t, team, approve)
	return approve, err
}

// A stooge makes the same moves whatever its role.
type stooge struct {
	simulate.Player
	approve bool
}

func (stooge) Propose(_ context.Context, t simulate.Turn, size int) (solver.Seats, error) {
	return 1<<size - 1, nil
}

func (s stooge) Vote(_ context.Context, t simulate.Turn, _ solver.Seats) (bool, error) {
	return s.approve && t.Record.Standing().Rejections > 0, nil
}

func (stooge) Fail(context.Context, simulate.Turn, solver.Seats) (bool, error) { return false, nil }
func (stooge) Shoot(context.Context, simulate.Turn) (int, error)               { return 4, nil }

// When the others play alike, two deals that look the same from a seat give it the same game, word for word.
func TestAnAgentSeesOnlyWhatItsSeatKnows(t *testing.T) {
	start := datasets.Record{ID: "game", Board: must(datasets.StandardBoard("avalon"))}
	for _, name := range []string{"learned", "informed", "hyp-ig", "guesser", "habit"} {
		lastSeat := func(roles string) (notes []string) {
			players := slices.Repeat([]simulate.Player{stooge{approve: true}}, 5)
			players[4] = spy{named(name).Sit(4, rand.New(rand.NewPCG(1, 1))), &notes}
			must(simulate.Avalon(t.Context(), start, strings.Fields(roles), 2, players))
			return notes
		}
		for _, c := range []struct {
			one, other string
			same       bool
		}{
			{"merlin percival assassin morgana servant", "assassin morgana percival merlin servant", true},
			{"merlin servant assassin morgana percival", "morgana assassin servant merlin percival", true},
			{"servant percival assassin morgana merlin", "percival servant morgana assassin merlin", true},
			{"servant percival assassin merlin morgana", "merlin servant assassin percival morgana", true},
			{"servant percival assassin morgana merlin", "assassin percival servant morgana merlin", false},
		} {
			if notes := lastSeat(c.one); len(notes) < 20 || slices.Equal(notes, lastSeat(c.other)) != c.same {
				t.Errorf("%s: %q and %q should look the same from seat 4: %v", name, c.one, c.other, c.same)
			}
		}
	}
}

func TestAShotAtOneselfIsIllegal(t *testing.T) {
	start, roles := datasets.Record{Board: must(datasets.StandardBoard("avalon"))}, strings.Fields("merlin percival servant morgana assassin")
	_, err := simulate.Avalon(t.Context(), start, roles, 0, slices.Repeat([]simulate.Player{stooge{approve: true}}, 5))
	if fault, ok := errors.AsType[*simulate.SeatError](err); !ok || fault.Seat != 4 || !strings.Contains(err.Error(), "illegal") {
		t.Errorf("got %v", err)
	}
}

func TestFiveRejectionsLoseTheGame(t *testing.T) {
	start, roles := datasets.Record{Board: must(datasets.StandardBoard("avalon"))}, strings.Fields("merlin percival assassin morgana servant")
	g := must(simulate.Avalon(t.Context(), start, roles, 3, slices.Repeat([]simulate.Player{stooge{}}, 5)))
	saved := must(gamefile.Parse("game.json", must(gamefile.Marshal(g))))
	if p := g.Rounds[0].Proposals; len(p) != 5 || p[4].Leader != 2 || saved.Standing().Winner != solver.Evil {
		t.Errorf("got %+v", g.Rounds)
	}
}

// Advice solves by the method's model and an agent by the quickest way, and they must agree.
func TestAdviceGivesTheAgentsMoves(t *testing.T) {
	checked := map[advice.Move]int{}
	for _, name := range []string{"learned", "hyp-ig"} {
		adviser := advice.Adviser{Method: must(methods.Inferrer(methods.Options{}, name))}
		for _, r := range must(play(match("avalon", named(name), named(name), 6))) {
			advised := func(rounds []datasets.Round, seat int, move advice.Move) advice.Mix {
				record := r.Record
				record.Rounds = rounds
				k := analysis.Knowledge{View: must(r.View(seat))}
				mixes := must(must(adviser.At(t.Context(), &record, k)).Advice(t.Context(), 0)).Mixes
				mix := mixes[slices.IndexFunc(mixes, func(m advice.Mix) bool { return m[0].Move == move && m[0].Reason != "" })]
				sum := 0.0
				for _, c := range must(adviser.Moment(&record).Mix(t.Context(), k, move)) {
					sum += c.Chance
					if got := mix.Chance(c.Seats, c.Yes); math.Abs(got-c.Chance) > 1e-6 || got > mix[0].Chance+1e-9 {
						t.Errorf("%s: an agent makes %+v, and the advice is %+v", name, c, mix)
					}
				}
				if checked[move]++; math.Abs(sum-1) > 1e-9 {
					t.Errorf("%s: the chances of %+v add up to %v", name, mix, sum)
				}
				return mix
			}
			for q, round := range r.Rounds {
				with := func(proposals ...datasets.Proposal) []datasets.Round {
					return append(r.Rounds[:q:q], datasets.Round{Proposals: proposals})
				}
				for i, p := range round.Proposals {
					if advised(with(round.Proposals[:i]...), p.Leader, advice.Propose).Chance(p.Team, false) == 0 {
						t.Errorf("%s: the agent proposed %v against the advice", name, p.Team)
					}
					pending := with(append(round.Proposals[:i:i], datasets.Proposal{Leader: p.Leader, Team: p.Team})...)
					for seat := range r.Truth {
						if advised(pending, seat, advice.Vote).Chance(p.Team, p.Approved.Has(seat)) == 0 {
							t.Errorf("%s: seat %d voted against the advice", name, seat)
						}
					}
				}
				var fails []float64
				for seat := range (round.Quest.Team & r.Evil()).All() {
					fails = append(fails, advised(with(round.Proposals...), seat, advice.Quest).Chance(round.Quest.Team, true))
				}
				if stats.PoissonBinomial(fails)[round.Quest.Fails] == 0 {
					t.Errorf("%s: the advice fails with %v, and the agents played %d cards", name, fails, round.Quest.Fails)
				}
			}
			if r.Shot != nil && advised(r.Rounds, slices.Index(r.Truth, "assassin"), advice.Shoot).Chance(1<<r.Shot.Target, false) == 0 {
				t.Errorf("%s: the assassin shot against advice", name)
			}
		}
	}
	if len(checked) != 4 {
		t.Errorf("checked only %v", checked)
	}
}

// The bounds leave room for chance. docs/results.md has the figures.
func TestFullThePolicyIsSafeAgainstWhoeverKnowsIt(t *testing.T) {
	const games = 1000
	shares := func(good, evil string) (wins, quests float64) {
		for _, r := range must(play(match("avalon", named(good), named(evil), games))) {
			if r.Standing().Winner == solver.Good {
				wins += 1.0 / games
			}
			if r.Shot != nil {
				quests += 1.0 / games
			}
		}
		return wins, quests
	}
	wins, quests := shares("learned", "informed")
	blind, blindQuests := shares("blind", "informed")
	if hits := 1 - wins/quests; hits > 0.47 || wins < blind-0.015 || quests < blindQuests+0.03 {
		t.Errorf("informed hits %.3f; good wins %.3f and the quests %.3f, and blind %.3f and %.3f", hits, wins, quests, blind, blindQuests)
	}
	if wins, _ := shares("learned", "guesser"); wins < 0.58 {
		t.Errorf("good wins %.3f against guesser", wins)
	}
	_, unread := shares("learned", "learned")
	if _, read := shares("informed", "learned"); read > 0.8 || read < unread+0.1 {
		t.Errorf("good wins the quests in %.3f as informed, and in %.3f as learned", read, unread)
	}
}

func TestLearnedBeatsTheGuesserOnEitherSide(t *testing.T) {
	goodWins := func(good, evil string) (wins float64) {
		const games = 40
		for _, r := range must(play(match("avalon", named(good), named(evil), games))) {
			if r.Standing().Winner == solver.Good {
				wins += 1.0 / games
			}
		}
		return wins
	}
	base := goodWins("guesser", "guesser")
	if asGood, asEvil := goodWins("learned", "guesser"), goodWins("guesser", "learned"); asGood < base+0.15 || asEvil > base {
		t.Errorf("good wins %.2f among guessers, %.2f as learned, and %.2f against learned", base, asGood, asEvil)
	}
}

func TestAMatchIsChecked(t *testing.T) {
	bot := agents.Habit()
	for want, m := range map[string]agents.Match{
		"needs a board":         {},
		"is for neither":        match("mafia-7", bot, bot, 1),
		"at least 1 game":       match("avalon", bot, bot, 0),
		"one for each side":     match("avalon", bot, nil, 1),
		"5 or 6 players, not 7": match("avalon-7", bot, named("informed"), 1),
		"cannot fill 5 seats":   {Board: must(datasets.StandardBoard("avalon")), Agents: []agents.Agent{bot}, Games: 1},
	} {
		if _, err := play(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func ExampleTally() {
	board := must(datasets.StandardBoard("avalon-5"))
	m := agents.Match{Board: board, Good: agents.Habit(), Evil: agents.Habit(), Games: 10}
	var tally agents.Tally
	if err := m.Play(context.Background(), func(r agents.Result) error { tally.Add(r); return nil }); err != nil {
		panic(err)
	}
	rows := tally.Table().Rows
	fmt.Println(rows[0][3].Numbers()[0]+rows[1][3].Numbers()[0], rows[2])
	// Output: 10 [habit all 10 10 1.000 0.722 1.000]
}

func BenchmarkFivePlayerGames(b *testing.B) {
	for _, name := range []string{"habit", "guesser", "hyp-ig", "learned", "informed"} { // habit is the referee's cost, and the baseline
		b.Run(name, func(b *testing.B) { must(play(match("avalon", named(name), named(name), b.N))) })
	}
}

// BenchmarkTenPlayerGames reports what a game of ten costs, in games of seven.
func BenchmarkTenPlayerGames(b *testing.B) {
	const games = 100
	seconds := func(board string) float64 {
		m := match(board, named("learned"), named("learned"), games)
		m.Workers = 1
		start := time.Now()
		must(play(m))
		return time.Since(start).Seconds()
	}
	var seven, ten float64
	for b.Loop() {
		seven += seconds("avalon-7")
		ten += seconds("avalon-10")
	}
	b.ReportMetric(1000*seven/float64(games*b.N), "ms/seven")
	b.ReportMetric(ten/seven, "ten/seven")
}
