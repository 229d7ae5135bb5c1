package service

import (
	"encoding/json"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/slider"
	"csp4sdg/solver"
)

// try asks a question as the page does, in JSON. It returns the answer or the error's text.
func try[T any](t *testing.T, op string, r Request) (T, string) {
	t.Helper()
	r.Op = op
	request, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	var reply struct {
		Value T
		Error string
	}
	if err := json.Unmarshal(new(Service).Answer(request), &reply); err != nil {
		t.Fatal(err)
	}
	return reply.Value, reply.Error
}

func ask[T any](t *testing.T, op string, r Request) T {
	t.Helper()
	value, err := try[T](t, op, r)
	if err != "" {
		t.Fatalf("%s: %s, in\n%s", op, err, r.File.Text)
	}
	return value
}

func opened(t *testing.T, text string) File {
	t.Helper()
	return ask[File](t, "open", Request{File: File{Name: "g.yaml"}, Data: []byte(text)})
}

func sentences(s Sheet) (all []string) {
	for _, round := range s.Log {
		for _, line := range round.Lines {
			all = append(all, line.Text)
		}
		all = append(all, round.Kept...)
	}
	return all
}

const village = `
board: [seer, villager, villager, villager, villager, werewolf]
players: [Ann, Bo, Cy, Di, Ed, Flo]
me: {name: Ann, role: seer}
events:
  - killed: Flo
  - Ann learns: {Bo: werewolf}
  - Bo claims: seer
  - Cy votes: Di
  - lynched: Di
  - Ann learns: {Cy: not werewolf}
  - killed: nobody
`

func TestBeliefsAreTheLibrarys(t *testing.T) {
	for _, name := range []string{"learned", "+HypIG", "strict", "hyp-m", "turn-ig", "assert", "random"} {
		f := opened(t, village+"setting: "+name)
		g, _ := gamefile.Parse(f.Name, []byte(f.Text))
		method, _ := methods.Inferrer(methods.Options{}, methods.Default(g))
		k, _ := analysis.KnowledgeOf(g, 0)
		for hidden, k := range map[bool]analysis.Knowledge{false: k, true: {}} {
			rounds, err := analysis.Infer(t.Context(), method, &g.Record, k)
			if err != nil {
				t.Fatal(err)
			}
			belief := ask[Belief](t, "believe", Request{File: f, Hidden: hidden})
			past := ask[History](t, "recall", Request{File: f, Hidden: hidden})
			for seat, player := range belief.Players {
				for r, c := range player.Roles {
					if want := rounds[1].Marginals[seat][r]; math.Abs(c.Value-want) > 1e-12 {
						t.Errorf("%s: %s is %s with %v, want %v", name, player.Name, belief.Roles[r].Name, c.Value, want)
					}
				}
				for i, p := range rounds {
					if got, want := past.Evil[seat][i+1].Value, p.Of(player.Name, solver.Evil); math.Abs(got-want) > 1e-12 {
						t.Errorf("%s: %s is evil in round %d with %v, want %v", name, player.Name, i+1, got, want)
					}
				}
			}
			if len(belief.Players) != 6 || !slices.Equal(past.Headings, []string{"start", "1", "2"}) {
				t.Errorf("%s: got %v and %v", name, belief, past)
			}
		}
	}
	if _, err := try[Belief](t, "believe", Request{File: opened(t, village+"setting: pooled")}); !strings.Contains(err, `"pooled", which the page lacks`) {
		t.Errorf("a method that the page lacks gave %q", err)
	}
}

func TestOnlyWhatIsCertainShowsAsCertain(t *testing.T) {
	for p, want := range map[float64]string{0: "0%", 1e-30: "<1%", 0.125: "13%", 0.996: ">99%", 1 - 1e-16: "100%"} {
		if got := chance(p).Text; got != want {
			t.Errorf("%v shows as %s, want %s", p, got, want)
		}
	}
}

func TestNothingThatIsShownWhileHiddenDependsOnASecret(t *testing.T) {
	other := strings.NewReplacer("{name: Ann, role: seer}", "{name: Bo, role: werewolf} # mine", "  - Ann learns: {Bo: werewolf}\n", "",
		"{Cy: not werewolf}", "{Ed: werewolf}", "[seer, villager,", "[villager, seer,", "[Ann, Bo,", "[{name: Ann, role: villager}, Bo,").Replace(village)
	for _, op := range []string{"describe", "believe", "advise", "recall", "explain", "compare", "share"} {
		answer := func(text string, hidden bool) string {
			r := Request{File: opened(t, text), Hidden: hidden, About: Question{Player: "Bo"}, Round: 2, Methods: [2]Choice{paperChoice("learned"), paperChoice("strict")}}
			return string(ask[json.RawMessage](t, op, r))
		}
		if mine, theirs := answer(village, true), answer(other, true); mine != theirs {
			t.Errorf("%s gives\n%s\nand with other secrets\n%s", op, mine, theirs)
		}
		if answer(village, true) == answer(village, false) {
			t.Errorf("%s shows no secret when it may", op)
		}
	}
}

func TestAnEditWhileHiddenKeepsTheSecrets(t *testing.T) {
	f := ask[File](t, "remove", Request{File: opened(t, village), Hidden: true, Place: &Place{At: 1}})
	f = *ask[Entered](t, "enter", Request{File: f, Hidden: true, Place: &Place{At: 3, Replace: true}, Entry: gamefile.Entry{Verb: "killed", Players: []string{"Ed"}}}).File
	want := []string{"Flo was killed in the night.", "Ann learned in private that Bo is werewolf.", "Cy voted to lynch Di.", "Di was lynched.",
		"Ann learned in private that Cy is not werewolf.", "Ed was killed in the night."}
	if sheet := ask[Sheet](t, "describe", Request{File: f}); !slices.Equal(sentences(sheet), want) || sheet.Me == "" {
		t.Errorf("got %q", sentences(sheet))
	}
}

func TestWhatIsImpossibleIsExplained(t *testing.T) {
	f := opened(t, village+"  - Bo is: villager")
	belief := ask[Belief](t, "believe", Request{File: f})
	if !strings.Contains(belief.Conflict, "Bo was shown to be villager (round 2)") || !slices.Equal(belief.Clashing, []int{1, 7}) || belief.Supposed {
		t.Errorf("got %+v", belief)
	}
	if belief = ask[Belief](t, "believe", Request{File: opened(t, village), Assumed: []Question{{"Cy", "evil"}}}); !belief.Supposed {
		t.Errorf("a false assumption gave %+v", belief)
	}
	_, err := try[File](t, "enter", Request{File: f, Place: &Place{At: 0, Replace: true}, Entry: gamefile.Entry{Verb: "killed", Players: []string{"Di"}}})
	if !strings.Contains(err, "Di is dead already") || strings.Contains(err, "line") {
		t.Errorf("a vote for the dead gave %q", err)
	}
}

func TestAWhatIfMovesEveryone(t *testing.T) {
	r := Request{File: opened(t, village), Hidden: true, Assumed: []Question{{"Cy", "evil"}}}
	past := ask[History](t, "recall", r)
	if past.Headings[3] != "what if" || past.Evil[2][3].Text != "100%" || past.Evil[1][3].Text != "0%" || !strings.HasPrefix(past.Changes[1], "-") {
		t.Errorf("got %+v", past)
	}
}

func TestWhatCannotBeEditedIsTold(t *testing.T) {
	f := opened(t, `
board: avalon
players: [Ann, Bo, Cy, Di, Ed]
quests:
  - events: [Ann proposes: [Ann, Bo], approve: everyone, Cy accuses: [Ann, Bo]]
    chat: [{id: 1, speaker: Di, text: hm}, Di trusts: Ann]
    result: {team: [Ann, Bo], fails: 1, uncounted: true}
    constraints: {evidence: [{type: role_is, args: {player: Ed, role: good}}]}
`)
	want := []string{"Ann proposed Ann and Bo.", "Everyone voted for the team.", "Cy accused Ann, and Cy accused Bo.",
		"1 message of chat.", "1 statement from the chat.", "1 stated constraint.", "Ann and Bo failed their quest."}
	if got := sentences(ask[Sheet](t, "describe", Request{File: f})); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestALinkHoldsItsGame(t *testing.T) {
	f := opened(t, village)
	link := ask[string](t, "share", Request{File: f})
	if got := ask[File](t, "follow", Request{Link: link + ")."}); got.Text != f.Text {
		t.Errorf("got\n%s", got.Text)
	}
	for _, bad := range []string{link[:len(link)-3], link[:40] + "A" + link[40:], "game1=", "game1=%%", "game2=" + link[6:], "top"} {
		if _, err := try[File](t, "follow", Request{Link: bad}); !strings.Contains(err, "the link is damaged") {
			t.Errorf("%s gave %q", bad, err)
		}
	}
	// People keep links, so this one must always open.
	const first = "game1=H4sIAAAAAAAAA0vKTyxKsVLITUzLTOQqyEmsTC0qtlKIdszL01FwytdRcK7UUXDJjOVKLUvNKym24lJQ0FXIzszJSQVqcsnkAgBbD52yPwAAAA"
	if sheet := ask[Sheet](t, "describe", Request{File: ask[File](t, "follow", Request{Link: first})}); !slices.Equal(sentences(sheet), []string{"Di was killed in the night."}) {
		t.Errorf("a link of version 1 holds %+v", sheet)
	}
}

// The numbers are those that the course's second lesson works out by hand.
func TestTheCoursesWorldsAreScoredAsInTheCourse(t *testing.T) {
	doubled := paperChoice("hyp-m")
	doubled.Lambda = slices.Index(slider.Lambda.Values, 2)
	r := Request{File: *ask[Welcome](t, "welcome", Request{}).Examples[0].File, Round: 3, Methods: [2]Choice{paperChoice("hyp-m"), doubled}}
	c := ask[Comparison](t, "compare", r)
	left := slices.DeleteFunc(c.Groups, func(g Group) bool { return !g.Feasible })
	if c.Count != "12 of the 60 worlds are feasible" || len(left) != 2 || left[1].Evil != "Bo, Ed" || len(left[1].Worlds) != 6 {
		t.Fatalf("got %+v", c)
	}
	for i, want := range []float64{1.4 / 2.9, 1.8 / 3.8} {
		if got := left[1].Chances[i].Value; math.Abs(got-want) > 1e-12 || math.Abs(c.Beliefs[i].Players[4].Evil.Value-want) > 1e-12 {
			t.Errorf("method %d gives %v, want %v", i, got, want)
		}
	}
	r.Round = 1
	if c = ask[Comparison](t, "compare", r); c.Count != "42 of the 60 worlds are feasible" {
		t.Errorf("after round 1, %s", c.Count)
	}
}

func TestTheExamplesAreSoundAndTheLessonsExist(t *testing.T) {
	w := ask[Welcome](t, "welcome", Request{})
	for _, e := range w.Examples {
		sheet := ask[Sheet](t, "describe", Request{File: *e.File})
		advice := ask[Advice](t, "advise", Request{File: *e.File})
		if sheet.Warnings != nil || sheet.Opening < 0 || len(advice.Moves) != 1 {
			t.Errorf("%s: %+v, %+v", e.Title, sheet, advice)
		}
	}
	var offered []solver.Setting
	for _, m := range w.Methods {
		w.Ideas = append(w.Ideas, m.Idea)
		offered = append(offered, solver.Setting(m.Name))
	}
	if want := append([]solver.Setting{"learned"}, solver.Settings()...); !reflect.DeepEqual(offered, want) {
		t.Errorf("the methods are %v", offered)
	}
	for _, idea := range w.Ideas {
		text, err := os.ReadFile("../../../../" + idea.Lesson.Path)
		if err != nil || !strings.Contains(string(text), "# "+idea.Lesson.Title) {
			t.Errorf("there is no lesson %v: %v", idea.Lesson, err)
		}
	}
}

func TestStatedConstraintsHaveNoScoreAndNoMove(t *testing.T) {
	r := Request{File: opened(t, "{board: avalon, players: [A, B, C, D, E], quests: ["+
		strings.Repeat("{evidence: [{type: role_is, args: {player: A, role: good}}]}, ", 6)+"]}")}
	if standing, moves := ask[Sheet](t, "describe", r).Standing, ask[Advice](t, "advise", r).Moves; standing != "6 rounds of stated constraints" || moves != nil {
		t.Errorf("got %q and %q", standing, moves)
	}
}
