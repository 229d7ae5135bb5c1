package advice_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

func village() *datasets.Builder {
	return datasets.Play("werewolf", strings.Fields("Ann Bo Cy Di Ed Flo Gus Hal Ivy")...)
}

func twoNights() *datasets.Builder {
	return village().Me("Ann", "seer").Kill("Bo").Learn("Ann", "Cy", "not werewolf").Lynch("Ed").Reveal("Ed", "villager").
		Kill("Gus").Learn("Ann", "Flo", "werewolf")
}

func rivalSeer() *datasets.Builder {
	return twoNights().Claim("Di", "seer").Report("Di", "Flo", "good")
}

func TestNightChoices(t *testing.T) {
	wolf := func() *datasets.Builder {
		return village().Me("Ann", "werewolf", "Bo").Kill("Cy").Claim("Di", "seer").Report("Di", "Ed", "not werewolf").Accuse("Di", "Flo").Accuse("Ed", "Flo").Accuse("Gus", "Flo")
	}
	players := strings.Fields("Ann Bo Cy Di Ed")
	custom := func(cards string) *datasets.Builder {
		return datasets.PlayOn(must(solver.NewBoard(players, strings.Fields(cards)...)))
	}
	cop := custom("cop town town town mafia").Me("Ann", "cop")
	detective := &solver.Board{Players: players, Roles: []solver.Role{{Name: "detective", Count: 1}, {Name: "town", Count: 3}, {Name: "mafia", Count: 1, Evil: true}}}
	for name, c := range map[string]struct {
		play *datasets.Builder
		want string
	}{
		"a seer votes, and checks another":   {rivalSeer(), `^vote Flo .*chief clue: learning that Flo is werewolf\ncheck Di .*0\.99 bits\)\n$`},
		"after a lynching the night is next": {rivalSeer().Lynch("Flo"), `^check .*\nvote .*\n$`},
		"ties are named":                     {datasets.Play("mafia-4").Me("P1", "bystander"), `^vote P2 .*tied with P3 and P4\n$`},
		"a cop who knows all":                {cop.Learn("Ann", "Bo", "evil"), `^vote Bo .*\ncheck .* you know already`},
		"a wolf kills the seer":              {wolf(), `^vote Flo .*\nkill Di likeliest to be seer`},
		"a traitor kills nobody":             {village().Me("Ann", "traitor", "Bo", "Cy").Accuse("Di", "Bo"), `^vote [^BC].*\n$`},
		"and says whom if the seer is lynched": {village().Me("Ann", "werewolf", "Bo").Claim("Di", "seer").Report("Di", "Ann", "werewolf").Accuse("Ed", "Di").Accuse("Flo", "Di"),
			`^vote Di .*\nkill Di .*; if Di is lynched, take \w+\n$`},
		"a doctor guards the seer":         {village().Me("Ann", "doctor").Claim("Di", "seer"), `\nprotect Di likeliest to be seer`},
		"the possessed spares the cleared": {custom("seer villager villager werewolf possessed").Me("Ed", "possessed").Claim("Ann", "seer").Report("Ann", "Bo", "not werewolf"), `^vote [^B]`},
		"a role of one's own checks":       {datasets.PlayOn(detective).Me("Ann", "detective").Learn("Ann", "Bo", "good"), `\ncheck Cy `},
		"a vote under way narrows the field": {datasets.Play("mafia-7").Me("P1", "mafia", "P2").Kill("P7").Accuse("P5", "P6").
			Vote("P3", "P1").Vote("P4", "P1").Vote("P5", "P1").Vote("P2", "P3").Vote("P6", "P3"), `^vote P3 `},
		"the chief clue sets the suspect apart": {datasets.Play("mafia-7").Me("P1", "bystander").Kill("P7").Accuse("P2", "P3"), `^vote P3 .*chief clue: P2 accused P3\n$`},
		"an abstention does not end the day":    {datasets.Play("mafia-7").Me("P1", "mafia", "P2").Vote("P3", "P1").Vote("P2", "P5").Abstain("P5"), `^vote .*\nkill `},
		"last words do not start one":           {rivalSeer().Lynch("Flo").Claim("Flo", "villager"), `^check .*\nvote \w+ tomorrow`},
		"the last victim gets no vote":          {datasets.Play("mafia-4").Me("P1", "mafia").Kill("P4").Lynch("P3"), `^kill P2 .*\n$`},
		"the dead have no move":                 {village().Me("Ann", "seer").Kill("Ann"), `^none  Ann is dead\n$`},
		"nor has a game that is over":           {datasets.Play("mafia-5").Lynch("P1").Reveal("P1", "mafia"), `^none  the game is over`},
	} {
		got := ""
		for _, row := range must(at(learned.Default().Method(), c.play).Advice(ctx, 0)).Tables(5)[0].Rows {
			got += fmt.Sprintln(row[0], row[1], row[2])
		}
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

// What a check is expected to teach is the entropy of the worlds, less what is left of it after the result.
func TestACheckRevealsWhatItTakesFromTheEntropy(t *testing.T) {
	werewolf := must(village().Game()).Board.Role("werewolf")
	for _, c := range []struct {
		play  *datasets.Builder
		found func(w solver.World, seat int) bool
	}{
		{rivalSeer(), func(w solver.World, seat int) bool { return w.Share(seat, werewolf) == 1 }},
		{rivalSeer().Learn("Ann", "Cy", "good"), func(w solver.World, seat int) bool { return w.Evil().Has(seat) }},
	} {
		p := at(learned.Default().Method(), c.play)
		for _, target := range must(p.Targets(ctx)) {
			var all []float64
			byResult := map[bool][]float64{}
			for w, probability := range p.Posterior().Worlds() {
				all = append(all, probability)
				result := c.found(w, target.Seat)
				byResult[result] = append(byResult[result], probability)
			}
			gain := stat.Entropy(all)
			for _, worlds := range byResult {
				chance := floats.Sum(worlds)
				floats.Scale(1/chance, worlds)
				gain -= chance * stat.Entropy(worlds)
			}
			near(t, fmt.Sprint("seat ", target.Seat), target.Reveals, gain/math.Ln2)
		}
	}
}

func TestNightAdviceNeverNamesTheDeadOrOneself(t *testing.T) {
	adviser, named := advice.Adviser{Method: analysis.Paper(solver.HypIG)}, 0
	for _, g := range must(simulate.Games(simulate.Options{Like: datasets.Mafia, Games: 4})) {
		for round := range len(g.Rounds) + 1 {
			record := g.Until(round)
			for seat := range g.Truth {
				p := must(adviser.At(ctx, record, must(analysis.KnowledgeOf(g, seat))))
				seats := solver.SeatsOf(g.Board.Seat(p.ChiefSuspect()))
				a := must(p.Advice(ctx, 1))
				for _, mix := range a.Mixes {
					seats |= mix[0].Seats
					if named++; g.Evil().Has(seat) && mix[0].Seats&g.Evil() != 0 {
						t.Errorf("%s: the mafia at %d is to turn on its own: %+v", g.ID, seat, mix)
					}
				}
				for _, target := range must(p.Targets(ctx)) {
					seats |= 1 << target.Seat
				}
				if a.Teams != nil {
					seats |= a.Teams.Cleanest[0].Seats
				}
				if text := fmt.Sprint(a.Tables(0)); seats&(record.Dead()|1<<seat) != 0 || strings.Contains(text, "fail card") {
					t.Errorf("%s, round %d, seat %d: got\n%s", g.ID, round, seat, text)
				}
			}
		}
	}
	if named < 50 {
		t.Errorf("only %d choices were checked", named)
	}
}
