package advice_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/stats"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// last solves a game round by round, as infer does.
func last(b *solver.Board, rounds [][]solver.Constraint, view solver.View, config solver.Config) *solver.Posterior {
	all := must(solver.Infer(b, rounds, view, config))
	return all[len(all)-1]
}

func TestEffectsAreThoseOfSolvingWithoutTheClue(t *testing.T) {
	fading := solver.Paper(solver.HypIG)
	fading.Scheme = func(_ solver.Constraint, _ float64, age int) float64 { return 1 / float64(1+age) }
	sincere := solver.Paper(solver.HypM)
	sincere.Reading = solver.Sincere
	configs := []solver.Config{fading, sincere}
	for _, setting := range solver.Settings() {
		configs = append(configs, solver.Paper(setting))
	}
	reasons := 0
	for _, like := range []string{datasets.AvalonNLU, datasets.Mafia} {
		for i, g := range must(simulate.Games(simulate.Options{Like: like, Games: len(configs)})) {
			record, config, player := g.Until(min(3, len(g.Rounds))), configs[i], g.Board.Players[1]
			for _, view := range []solver.View{{}, must(g.View(0))} {
				why := must(byEq1(record, view, config).Explain(t.Context(), player, solver.Evil))
				near(t, "probability", why.Probability, last(g.Board, analysis.Constraints(record), view, config).Of(player, solver.Evil))
				for k, r := range why.Reasons {
					rounds, seen := analysis.Constraints(record), view
					for _, s := range r.Constraints {
						rounds[s.Round-1] = slices.DeleteFunc(rounds[s.Round-1], func(c solver.Constraint) bool { return c == s.Constraint })
					}
					if len(r.Constraints) == 0 {
						seen = solver.View{}
					}
					near(t, r.Clue, r.Without, last(g.Board, rounds, seen, config).Of(player, solver.Evil))
					near(t, r.Clue, r.Effect, why.Probability-r.Without)
					if reasons++; k > 0 && math.Abs(r.Effect) > math.Abs(why.Reasons[k-1].Effect) {
						t.Errorf("%q is out of order", r.Clue)
					}
				}
			}
		}
	}
	if reasons < 100 {
		t.Errorf("only %d reasons were checked", reasons)
	}
}

func position(play *datasets.Builder) *advice.Position {
	g := must(play.Game())
	return byEq1(&g.Record, g.Me, solver.Paper(solver.HypM))
}

func five() *datasets.Builder { return datasets.Play("avalon", "Ann", "Bo", "Cy", "Di", "Ed") }

func clues(t *testing.T, p *advice.Position, player, set string) []string {
	var all []string
	for _, r := range must(p.Explain(t.Context(), player, set)).Reasons {
		all = append(all, r.Clue)
	}
	return all
}

func TestCluesAreInTheWordsOfTheGame(t *testing.T) {
	avalon := five().Propose("Ann", "Ann", "Bo").Reject("Cy").Propose("Bo", "Ann", "Bo", "Ed").Quest(1).Accuse("Di", "Bo").Suspect("Ed", "Bo").
		Trust("Ed", "Cy").Think("Cy", "Bo", "merlin").Claim("Di", "percival").Give(solver.RoleNot(1, "morgana"))
	mafia := datasets.Play("mafia-7").Kill("P1").Vote("P2", "P3").Lynch("P3").Reveal("P3", "mafia").Say("P4", "P5", "good").Vouch("P4", "P6", "P7")
	got := slices.Concat(clues(t, position(avalon), "bo", ""), clues(t, position(mafia), "P2", ""), clues(t, position(mafia.Lynch().Kill("P7")), "P4", "mafia"),
		clues(t, position(datasets.Play("mafia").Vote("P2", "P3")), "P3", ""))
	for _, want := range []string{"Ann, Bo and Ed played 1 fail card", "Ann proposed Ann and Bo", "Cy rejected Ann and Bo", "Di approved Ann and Bo",
		"Di accused Bo", "Ed suspected Bo", "Ed trusted Cy", "Cy thought that Bo is merlin", "Di claimed to be percival", "Bo is not morgana",
		"P7 was killed, and was bystander", "P3 was shown to be mafia", "P4 said that P5 is good", "P4 vouched for P6 and P7", "P2 voted to lynch P3"} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q among %q", want, got)
		}
	}
}

func TestARepeatedClaimIsOneClue(t *testing.T) {
	p := position(five().Claim("Ann", "merlin").Lynch().Claim("Ann", "merlin"))
	why := must(p.Explain(t.Context(), "Ann", "merlin"))
	if len(why.Reasons) != 1 || why.Table(0).Rows[0][0].String() != "1, 2" {
		t.Fatalf("got\n%v", why.Table(0))
	}
	near(t, "without it", why.Reasons[0].Without, 0.2)
}

func TestAKnownSideTurnsTheQuestionToTheRole(t *testing.T) {
	assassin := position(five().Me("Ann", "assassin", "Bo").Think("Di", "Cy", "merlin"))
	percival := position(five().Me("Ann", "percival", "Bo", "Cy"))
	for _, c := range []struct {
		*advice.Position
		player, want string
	}{{assassin, "Cy", "merlin"}, {assassin, "Bo", "morgana"}, {percival, "Ann", "percival"}, {percival, "Bo", "evil"}, {percival, "Di", "evil"}} {
		if got := must(c.Explain(t.Context(), c.player, "")).Set; got != c.want {
			t.Errorf("%s: got %s, want %s", c.player, got, c.want)
		}
	}
}

func TestAnImpossibleAssumptionNamesItsRounds(t *testing.T) {
	p := position(five().Propose("Ann", "Cy").Quest(0).Propose("Ann", "Ann", "Bo").Quest(2).Claim("Cy", "merlin"))
	_, err := p.Assume(ctx, "bo", "Merlin")
	if _, ok := errors.AsType[*solver.ConflictError](err); !ok || !strings.Contains(err.Error(), "evil_at_least([Ann, Bo], 2) in round 2") {
		t.Errorf("got %v", err)
	}
	near(t, "after a what-if", must(p.Assume(ctx, "Bo", "morgana")).Posterior().Of("Ann", "assassin"), 1)
	near(t, "before it", p.Posterior().Of("Ann", "assassin"), 0.5)
}

func TestALargeLobbyIsSampled(t *testing.T) {
	play := datasets.Play("clocktower")
	for i, role := range strings.Fields("chef empath monk mayor slayer soldier saint") {
		play.Claim(fmt.Sprint("P", i+1), role)
	}
	g := must(play.Game())
	p := byEq1(&g.Record, g.Me, solver.Paper(solver.Assert))
	why := must(p.Explain(ctx, "P1", ""))
	if len(why.Reasons) != 1 || math.Abs(why.Reasons[0].Without-5.0/14) > 0.02 || !strings.Contains(why.Table(0).String(), "Sampled") {
		t.Errorf("got\n%v", why.Table(0))
	}
	if best := must(p.Teams(2)).Cleanest[0]; best.Clean < 0.98 || best.Seats >= 1<<7 {
		t.Errorf("got %+v", best)
	}
	if evil := p.Worlds(1).Rows[0][1].String(); strings.Count(evil, "P") != 5 || strings.Contains(evil, "(") {
		t.Errorf("got %s", evil)
	}
}

func TestExplainStopsWithItsContext(t *testing.T) {
	stopped, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := twoFailures().Explain(stopped, "Bo", ""); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTeamsBeforePlayAreHypergeometric(t *testing.T) {
	teams := must(position(five()).Teams(2)).Cleanest
	if len(teams) != 10 || teams[0].Seats != solver.SeatsOf(0, 1) {
		t.Fatalf("got %v", teams)
	}
	for _, team := range teams {
		near(t, "clean", team.Clean, 0.3)
		near(t, "at most one", team.AtMostOne, 0.9)
		near(t, "reveals", team.Reveals, -0.3*math.Log2(0.3)-0.6*math.Log2(0.6)-0.1*math.Log2(0.1))
	}
}

func TestTeamsAreOfTheLivingAndInOrder(t *testing.T) {
	p := position(datasets.Play("mafia-7").Kill("P1").Accuse("P2", "P3").Vote("P4", "P5").Lynch("P5"))
	r := must(p.Teams(1))
	if len(r.Cleanest) != 5 || r.Cleanest[4].Seats != solver.SeatsOf(2) || r.MostRevealing[0] != r.Cleanest[4] {
		t.Fatalf("got %+v", r)
	}
	near(t, "clean", r.Cleanest[4].Clean, p.Posterior().Of("P3", solver.Good))
	if _, err := p.Teams(6); err == nil {
		t.Error("six of five living players")
	}
	if _, err := position(datasets.Play("mafia-40").Me("P1", "mafia", strings.Fields("P2 P3 P4 P5 P6 P7 P8 P9 P10")...)).Teams(20); err == nil {
		t.Error("every team of 20 was ranked")
	}
}

func TestAQuestOfTwoFailsHasItsOwnRanking(t *testing.T) {
	play := datasets.Play("avalon-7")
	for quest := 1; quest <= 5; quest++ {
		ranking := must(position(play).Teams(4))
		tables := ranking.Tables(1)
		if (len(tables) == 3) != (quest == 4) {
			t.Fatalf("quest %d has %d tables", quest, len(tables))
		}
		for _, team := range ranking.Cleanest {
			if quest == 4 && team.AtMostOne > tables[2].Rows[0][2].Numbers()[0] {
				t.Errorf("%+v is safer than\n%v", team, tables[2])
			}
		}
		play.Propose("P1", "P1", fmt.Sprint("P", quest+1)).Reject("P7").Quest(quest % 2)
	}
}

func TestNextSize(t *testing.T) {
	play := five()
	for quest, want := range []int{2, 3, 2, 3, 3, 1} {
		if before, during := position(play).NextSize(), position(play.Propose("Ann", "Bo")).NextSize(); before != want || during != want {
			t.Errorf("got %d and %d, want %d", before, during, want)
		}
		play.Quest(quest % 2)
	}
}

func TestWorldsAreTheFirstOfAll(t *testing.T) {
	g := must(simulate.Games(simulate.Options{Like: datasets.AvalonLogs, Games: 1, Players: 10}))[0]
	p := byEq1(g.Until(1), solver.View{}, solver.Paper(solver.HypIG))
	sum, all := 0.0, p.Worlds(0).Rows
	for _, row := range all {
		sum += row[0].Numbers()[0]
	}
	near(t, "all worlds", sum, 1)
	for i, row := range p.Worlds(3).Rows {
		if row[1].String() != all[i][1].String() {
			t.Errorf("world %d is %v, want %v", i, row[1], all[i][1])
		}
	}
}

func TestSuspects(t *testing.T) {
	play := func(role string, shown ...string) *datasets.Builder {
		return five().Me("Ann", role, shown...).Propose("Ann", "Ann", "Bo").Reject("Di").Suspect("Ed", "Bo")
	}
	for want, p := range map[[3]int]*advice.Position{
		{3, 4, 2}: position(play("assassin", "Bo")),
		{2, 3, 4}: position(play("assassin", "Bo").Think("Ed", "Cy", "merlin")),
	} {
		s := p.Suspects()
		if len(s) != 3 || [3]int{s[0].Seat, s[1].Seat, s[2].Seat} != want {
			t.Errorf("got %+v, want %v", s, want)
		}
	}
	near(t, "Ed's insight", position(play("assassin", "Bo")).Suspects()[1].Insight, 1.0/3)
	if position(play("servant")).Merlin() != nil || position(five()).Merlin() != nil {
		t.Error("only evil looks for Merlin")
	}
}

// The figures of docs/results.md. Suspects who tie share the shot.
func TestFullInsightFindsMerlinInAvalonLogs(t *testing.T) {
	var without, with []float64
	for _, g := range realdata.Corpus(t, datasets.AvalonLogs).Games {
		if g.Shot == nil || g.Shot.Assassins == 0 || g.Board.Role("merlin") < 0 {
			continue
		}
		view := must(g.View(slices.Collect(g.Shot.Assassins.All())[0]))
		suspects := byEq1(&g.Record, view, solver.Paper(solver.HypIG)).Suspects()
		hit := func(tied func(advice.Suspect) bool) float64 {
			hits, shots := 0.0, 0.0
			for _, s := range suspects {
				if tied(s) {
					if shots++; g.Truth[s.Seat] == "merlin" {
						hits++
					}
				}
			}
			return hits / max(1, shots)
		}
		likeliest := func(s advice.Suspect) bool { return s.Probability == suspects[0].Probability }
		without = append(without, hit(likeliest))
		with = append(with, hit(func(s advice.Suspect) bool { return likeliest(s) && !(s.Insight < suspects[0].Insight) }))
	}
	if len(with) == 0 {
		t.Fatal("no game ends in a shot")
	}
	plain, better := stats.Mean(without), stats.Mean(with)
	t.Logf("hits by probability alone %+v, with insight %+v", plain, better)
	if better.Low <= plain.High {
		t.Error("insight does not help")
	}
}

func byEq1(record *datasets.Record, view solver.View, config solver.Config) *advice.Position {
	adviser := advice.Adviser{Method: analysis.CSP{Configs: []solver.Config{config}}}
	return must(adviser.At(ctx, record, analysis.Knowledge{View: view}))
}

func at(m analysis.Inferrer, play *datasets.Builder) *advice.Position {
	g := must(play.Game())
	return must(advice.Adviser{Method: m}.At(ctx, &g.Record, analysis.Knowledge{View: g.Me, Private: g.Private(g.Me.Seat)}))
}

func TestAnyMethodIsExplainedByTheGameWithoutTheClue(t *testing.T) {
	passers := analysis.Rule{Name: "mine", Log: func(sofar *analysis.SoFar, w solver.World) (log float64) {
		for _, round := range sofar.Rounds {
			if round.Quest != nil && round.Quest.Fails == 0 {
				log -= float64((round.Quest.Team & w.Evil()).Len())
			}
		}
		return log
	}}
	quest := func() *datasets.Builder { return five().Propose("Ann", "Ann", "Bo").Reject("Cy").Quest(0) }
	why := must(at(passers, quest()).Explain(ctx, "Bo", ""))
	if len(why.Reasons) != 1 || why.Reasons[0].Clue != "Ann and Bo played no fail card" || !strings.Contains(why.Table(0).String(), "under mine") {
		t.Fatalf("got\n%v", why.Table(0))
	}
	near(t, "without the quest", why.Reasons[0].Without, 0.4)

	m := learned.Default().Method()
	reasons := must(at(m, quest().Accuse("Di", "Bo").Claim("Ed", "percival")).Explain(ctx, "Bo", "")).Reasons
	i := slices.IndexFunc(reasons, func(r advice.Reason) bool { return r.Clue == "Di accused Bo" })
	near(t, "without the accusation", reasons[i].Without, at(m, quest().Claim("Ed", "percival")).Posterior().Of("Bo", solver.Evil))
}

func TestResultsAndTheRulesOfTheTableAreClues(t *testing.T) {
	hypM := analysis.Paper(solver.HypM)
	got := slices.Concat(
		clues(t, at(hypM, five().Me("Ann", "servant").Learn("Ann", "Bo", "evil").Learn("Ed", "Cy", "good").Report("Di", "Cy", "evil")), "Cy", ""),
		clues(t, at(hypM, datasets.Play("mafia-5").Lynch("P1").Kill("P2")), "P1", ""),
		clues(t, at(hypM, datasets.Play("werewolf-15").Kill("P2")), "P2", ""))
	for _, want := range []string{"learning that Bo is evil", "Di reported that Cy is evil", "play went on, so neither side had won", "P2 was killed, and so was no werewolf"} {
		if !slices.Contains(got, want) {
			t.Errorf("no %q among %q", want, got)
		}
	}
	if slices.Contains(got, "learning that Cy is good") {
		t.Error("Ann knows what Ed learned")
	}
}

func TestAClueFromChatIsQuotedWithItsOdds(t *testing.T) {
	g := must(five().Claim("Bo", "percival").Game())
	g.Rounds[0].Labels[0].Ref, g.Rounds[0].Chat = 7, []datasets.Message{{ID: 6, Text: "hello"}, {ID: 7, Speaker: 1, Text: "trust me,\nI am Percival"}}
	text := must(byEq1(&g.Record, g.Me, solver.Paper(solver.Assert)).Explain(ctx, "Bo", "morgana")).Table(0).String()
	if !strings.Contains(text, "Bo claimed to be percival: “trust me, I am Percival”") || !strings.Contains(text, "÷ 2501") {
		t.Errorf("got\n%s", text)
	}
}

func TestManyTeamsAreRankedExactly(t *testing.T) {
	p := position(datasets.Play("mafia-21").Accuse("P1", "P2").Suspect("P2", "P3").Vouch("P4", "P5", "P6").Trust("P7", "P8"))
	teams := must(p.Teams(3)).Cleanest
	for _, team := range []advice.Team{teams[0], teams[700], teams[len(teams)-1]} {
		evil := make([]float64, 4)
		for w, probability := range p.Posterior().Worlds() {
			evil[(w.Evil() & team.Seats).Len()] += probability
		}
		near(t, "clean", team.Clean, evil[0])
		near(t, "at most one", team.AtMostOne, evil[0]+evil[1])
		near(t, "reveals", team.Reveals, stat.Entropy(evil)/math.Ln2)
	}
}

func TestWhatOnePlayerSaysToTheSameEffectIsOneClue(t *testing.T) {
	m := learned.Default().Method()
	why := must(at(m, rivalSeer()).Explain(ctx, "Di", ""))
	if r := why.Reasons[0]; r.Clue != "Di claimed to be seer and reported that Flo is good" || len(r.Constraints) != 2 {
		t.Fatalf("got\n%v", why.Table(0))
	}
	near(t, "without them", why.Reasons[0].Without, at(m, twoNights()).Posterior().Of("Di", solver.Evil))
	if text := why.Table(5).String(); strings.Contains(text, "account for little") {
		t.Errorf("got\n%s", text)
	}

	talk := five().Say("Bo", "Cy", "evil").Say("Bo", "Cy", "morgana").Accuse("Bo", "Cy").Think("Bo", "Cy", "assassin").Trust("Bo", "Di").Accuse("Ed", "Cy")
	got := clues(t, position(talk), "Cy", "morgana")
	if got[0] != "Bo said that Cy is evil, said that Cy is morgana and accused Cy" || !slices.Contains(got, "Bo trusted Di") {
		t.Errorf("got %q", got)
	}
	got = clues(t, position(talk.Report("Bo", "Cy", "evil")), "Cy", solver.Evil)
	if got[0] != "Bo said that Cy is evil, said that Cy is morgana, reported that Cy is evil and made 2 more such statements" {
		t.Errorf("got %q", got)
	}
}

func TestAResultAndOnesOwnReportOfItAreOneClue(t *testing.T) {
	told := village().Me("Ann", "seer").Kill("Gus").Learn("Ann", "Bo", "werewolf").Claim("Ann", "seer").Report("Ann", "Bo", "werewolf")
	for _, m := range []analysis.Inferrer{learned.Default().Method(), analysis.Paper(solver.HypIG)} {
		r := must(at(m, told).Explain(ctx, "Bo", solver.Evil)).Reasons[0]
		if r.Clue != "learning that Bo is werewolf, and saying so" || r.Effect < 0.5 {
			t.Errorf("got %+v", r)
		}
	}
}

func TestCluesThatAccountForLittleSaySo(t *testing.T) {
	twice := five().Propose("Ann", "Ann", "Bo").Quest(2).Reveal("Bo", "evil")
	many := five().Accuse("Ann", "Bo").Accuse("Cy", "Bo").Accuse("Di", "Bo").Accuse("Ed", "Bo")
	for want, text := range map[string]string{
		"No clue moves it alone. The change of +0.600 from the prior, 0.400, is due to no one clue": must(position(twice).Explain(ctx, "Bo", "")).Table(5).String(),
		"Most is due to no one clue":                  must(position(five().Say("Ann", "Bo", "evil").Say("Cy", "Bo", "evil")).Explain(ctx, "Bo", "")).Table(5).String(),
		"Most is due to the clues that are not shown": must(at(learned.Default().Method(), many).Explain(ctx, "Bo", "")).Table(1).String(),
		"No clue moves it alone.\n":                   must(position(five()).Explain(ctx, "Bo", "")).Table(5).String(),
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
