package service

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/datasets/simulate"
)

// A user enters a game with nothing but what is on offer.
type user struct {
	*testing.T
	file  File
	place *Place
}

func start(t *testing.T, s Setup) *user {
	t.Helper()
	form := ask[Form](t, "setUp", Request{File: File{Name: "g.yaml"}, Setup: s})
	if form.File == nil {
		t.Fatal(form.Problem)
	}
	return &user{T: t, file: *form.File}
}

func (u *user) sheet() Sheet {
	return ask[Sheet](u.T, "describe", Request{File: u.file, Place: u.place})
}

// due lists the offers that are due, with a star on the one that opens.
func (u *user) due() string {
	var labels []string
	sheet := u.sheet()
	for i, o := range sheet.Offers {
		if i == sheet.Opening {
			o.Label += "*"
		}
		if o.Due {
			labels = append(labels, o.Label)
		}
	}
	return strings.Join(labels, ", ")
}

// tap takes an offer by its label, or for "" the one that opens, and gives an answer to each step.
func (u *user) tap(label string, answers ...[]string) {
	u.Helper()
	sheet := u.sheet()
	at := slices.IndexFunc(sheet.Offers, func(o Offer) bool { return o.Label == label })
	if label == "" {
		at = sheet.Opening
	}
	if at < 0 || len(sheet.Offers[at].Steps) != len(answers) {
		u.Fatalf("no offer %q takes %q, in\n%s", label, answers, u.file.Text)
	}
	e := sheet.Offers[at].Entry
	for i, step := range sheet.Offers[at].Steps {
		given := answers[i]
		offered := !slices.ContainsFunc(given, func(a string) bool { return !slices.Contains(step.Options, a) })
		if !offered || len(given) == 0 && step.None == "" || len(given) > 0 && step.Count > 0 && len(given) != step.Count {
			u.Fatalf("%+v does not take %q, in\n%s", step, given, u.file.Text)
		}
		switch step.Field {
		case "who":
			e.Who = given[0]
		case "what":
			e.What = given[0]
		default:
			e.Players = given
		}
	}
	entered := ask[Entered](u.T, "enter", Request{File: u.file, Entry: e, Place: u.place})
	u.file = *entered.File
	u.place = entered.Next
}

func one(answer any) []string { return []string{fmt.Sprint(answer)} }

func TestTheOfferThatOpensIsWhatTheRefereeDoesNext(t *testing.T) {
	games, err := simulate.Games(simulate.Options{Like: datasets.AvalonLogs, Games: 12})
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range games {
		b := g.Board
		u := start(t, Setup{Game: "resistance", Players: strings.Join(b.Players, ",")})
		for _, r := range g.Rounds {
			for _, p := range r.Proposals {
				u.tap("", one(b.Players[p.Leader]), b.Names(p.Team))
				u.tap("", b.Names(p.Rejected))
			}
			if r.Quest != nil {
				u.tap("", one(r.Quest.Fails))
			}
		}
		entered, _ := gamefile.Parse(u.file.Name, []byte(u.file.Text))
		for i, r := range entered.Rounds {
			if !reflect.DeepEqual(r.Proposals, g.Rounds[i].Proposals) || !reflect.DeepEqual(r.Quest, g.Rounds[i].Quest) {
				t.Errorf("%s: round %d differs in\n%s", g.ID, i+1, u.file.Text)
			}
		}
		if sheet := u.sheet(); sheet.Opening != -1 || sheet.Warnings != nil || !strings.HasSuffix(sheet.Ending, "has won.") {
			t.Errorf("%s ends on %+v", g.ID, sheet)
		}
	}
}

func TestTheLadyAndTheShot(t *testing.T) {
	u := start(t, Setup{Game: "avalon", Players: "A, B, C, D, E", Me: "A", Role: "servant"})
	for quest, team := range [][]string{{"A", "B"}, {"A", "B", "C"}, {"A", "C"}} {
		if quest == 2 {
			u.tap("Lady of the Lake", one("A"), one("D"))
			u.tap("", one("evil"))
		}
		u.tap("", one(team[1]), team)
		u.tap("Quest", one(0))
	}
	u.tap("", one("D"), one("B"))
	u.tap("", one("merlin"))
	sheet := u.sheet()
	if !slices.Contains(sentences(sheet), "A learned in private that D is evil.") || sheet.Standing != "Evil has won" || sheet.Warnings != nil {
		t.Errorf("got %+v", sheet)
	}
}

func TestNightsAndDaysComeInTurn(t *testing.T) {
	u := start(t, Setup{Game: "werewolf", Players: "A\nB\nC\nD\nE", Me: "A", Role: "seer"})
	expect := func(want string) {
		t.Helper()
		if got := u.due(); got != want {
			t.Errorf("due are %s, want %s, in\n%s", got, want, u.file.Text)
		}
	}
	expect("Night*, Vote, Lynching, Check")
	u.tap("", one("E"))
	u.tap("Check", one("B"), one("werewolf"))
	expect("Night, Vote*, Lynching, Their card, Check")
	for _, voter := range []string{"A", "B", "C"} {
		u.tap("", one(voter), one("B"))
	}
	if step := u.sheet().Offers[1].Steps[0]; !slices.Equal(step.Likely, one("D")) || slices.Contains(step.Options, "E") {
		t.Errorf("the last voter is asked for by %+v", step)
	}
	u.tap("", one("D"), nil)
	expect("Night, Vote, Lynching*, Check")
	if step := u.sheet().Offers[2].Steps[0]; !slices.Equal(step.Likely, one("B")) {
		t.Errorf("the lynching is asked for by %+v", step)
	}
	u.tap("", one("B"))
	u.tap("Their card", one("werewolf"))
	expect("")
}

func TestEveryOfferCanBeEnteredAndChanged(t *testing.T) {
	for _, game := range []string{"avalon", "mafia"} {
		u := start(t, Setup{Game: game, Players: "A, B, C, D, E"})
		empty := u.file
		for _, o := range u.sheet().Offers {
			var answers [][]string
			for i, step := range o.Steps {
				answers = append(answers, step.Options[i:][:max(1, step.Count)])
			}
			u.file = empty
			u.tap(o.Label, answers...)
			sheet := ask[Sheet](t, "describe", Request{File: u.file, Place: &Place{Replace: true}})
			for i, step := range sheet.Offers[sheet.Opening].Steps {
				if !slices.Equal(step.Likely, answers[i]) {
					t.Errorf("to change %s, %+v does not point out %v", o.Label, step, answers[i])
				}
			}
			if told := sentences(sheet); len(told) != 1 || !strings.Contains(told[0], answers[0][0]) {
				t.Errorf("%s is told as %q", o.Label, told)
			}
		}
	}
}

func TestAForgottenRoundIsAskedForWhole(t *testing.T) {
	const head = "board: avalon\nplayers: [A, B, C, D, E]\n"
	for text, place := range map[string]*Place{
		"events: [C proposes: [A, B, C]]":                                               {At: 0},
		"quests: [{chat: [{speaker: A, text: hi}]}, {events: [C proposes: [A, B, C]]}]": {Round: 1},
	} {
		u := &user{T: t, file: opened(t, head+text), place: place}
		if got := u.sheet().Log[0].Extendable; got != (place.Round == 1) {
			t.Errorf("%s: the first round can be added to: %v", text, got)
		}
		u.tap("", one("A"), []string{"A", "B"})
		u.tap("", []string{"C", "D", "E"})
		if place.Round == 0 {
			if u.place != nil {
				t.Errorf("after a team is voted down, the place is %+v", u.place)
			}
			u.place = &Place{At: 2}
		}
		u.tap("", one("B"), []string{"A", "B"})
		u.tap("", nil)
		u.tap("", one(1))
		if sheet := u.sheet(); u.place != nil || sheet.Standing != "Quest 2: 0 won, 1 failed" || sheet.Warnings != nil || u.due() != "Vote*, Quest" {
			t.Errorf("got %+v of\n%s", sheet, u.file.Text)
		}
	}
}

func TestATableThatShowsTheDeadIsAskedForTheirCard(t *testing.T) {
	u := start(t, Setup{Game: "mafia", Players: "A，B，C，D，E，F，G"})
	u.tap("", one("A"))
	u.tap("Their card", one("bystander"))
	u.tap("Lynching", one("B"))
	if got := u.due(); got != "Night, Vote, Lynching, Their card*" {
		t.Errorf("due are %s", got)
	}
}

func TestTheDaysOfAChatGetTheirOwnEvents(t *testing.T) {
	const day = "{chat: [{speaker: A, text: hi}]}"
	u := &user{T: t, file: opened(t, "{board: mafia, players: [A, B, C, D, E, F, G], days: ["+day+", "+day+"]}"), place: &Place{Round: 1}}
	u.tap("", nil)
	u.tap("Lynching", one("B"))
	u.tap("", one("bystander"))
	u.tap("", one("C"))
	g, _ := gamefile.Parse(u.file.Name, []byte(u.file.Text))
	if len(g.Rounds) != 2 || !slices.Equal(g.Rounds[0].Reveals, []datasets.Reveal{{Seat: 1, Role: "bystander"}}) || g.Rounds[1].Killed != 1<<2 {
		t.Errorf("got\n%s", u.file.Text)
	}
}
