package gamefile_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

func TestYAMLReadsBackAsJSONDoes(t *testing.T) {
	awkward := []string{"No", "null", "007", "Bo, Jr", "Cy #1", "a: b", "nobody", "*x", "{y}", "- z", "tier", "Ann says", "<<", "'q\"", "~", "李"}
	board, err := datasets.StandardBoard("mafia", awkward...)
	if err != nil {
		t.Fatal(err)
	}
	round := datasets.Round{Reports: []datasets.Report{{Result: datasets.Result{Target: 1, Set: solver.Evil}}}}
	for seat, name := range awkward {
		next := (seat + 1) % len(awkward)
		team := solver.SeatsOf(seat, next)
		round.Chat = append(round.Chat, datasets.Message{ID: seat + 1, Speaker: seat, Team: team, Text: " " + name + "\n- No says: {null: evil}\u2028\x1b\t"})
		for _, c := range []solver.Constraint{solver.AssertRoleIs(seat, "mafia"), solver.AssertRoleIn(seat, next, solver.Good), solver.AssertTeamGood(seat, team),
			solver.HypoTeamGood(seat, team, solver.Low), solver.HypoRoleIn(seat, next, solver.Evil, solver.Mid), solver.HypoRoleIn(seat, next, solver.Evil, solver.Strong),
			solver.HypoRoleIn(seat, next, solver.Good, solver.Low), solver.HypoRoleIn(seat, seat, "bystander", solver.Low)} {
			c.Source, c.Ref = solver.FromChat, seat+1
			round.Labels = append(round.Labels, c)
		}
		result := datasets.Result{Player: seat, Target: next, Set: "mafia", Not: seat%2 == 0}
		round.Reports = append(round.Reports, datasets.Report{Result: result, Read: true, Message: seat + 1})
	}
	game := &datasets.Game{Record: datasets.Record{ID: "g", Board: board, Rounds: []datasets.Round{round}}}
	for file, marshal := range map[string]func(*datasets.Game) ([]byte, error){"g.yaml": gamefile.MarshalYAML, "g.json": gamefile.Marshal} {
		data, err := marshal(game)
		if err != nil {
			t.Fatal(err)
		}
		got, err := gamefile.Parse(file, data)
		if err != nil || !reflect.DeepEqual(got.Rounds, game.Rounds) || strings.Contains(string(data), "labels:") {
			t.Errorf("got %v from\n%s", err, data)
		}
	}
}

const chatting = `board: avalon
players: [Ann, Bo, Cy, Di, Ed]
quests:
  - chat:
      - {id: 7, speaker: Ann, text: "Bo and Cy, hmm"}
      - `

func ExampleMarshalYAML() {
	game, _ := gamefile.Parse("g.yaml", []byte(chatting+"Ann accuses: Bo, Cy"))
	data, _ := gamefile.MarshalYAML(game)
	_, chat, _ := strings.Cut(string(data), "chat:\n")
	fmt.Print(strings.ReplaceAll(chat, "  ", ""))
	// Output:
	// - {id: 7, speaker: Ann, text: "Bo and Cy, hmm"}
	// - {Ann suspects: Bo, tier: strong}
	// - {Ann suspects: Cy, tier: strong}
}

func TestBadEventInChat(t *testing.T) {
	for event, want := range map[string]string{
		"Ann suspects: Zed":                    `line 6: unknown player "Zed"`,
		"Ann suspect: Bo":                      `did you mean "suspects"`,
		"Ann proposes: Bo, Cy":                 `line 6: "proposes" goes under "events"`,
		"fails: 1":                             `line 6: "fails" goes under "events"`,
		"{Ann claims: merlin, tier: low}":      "line 6: an assertion has no tier",
		"{Ann reports: {Bo: evil}, tier: low}": "line 6: a report has no tier",
		"{Ann trusts: Bo, tier: enormous}":     `unknown tier "enormous"`,
		"{id: 8, speaker: Bo, txet: hello}":    `did you mean "text"`,
	} {
		if _, err := gamefile.Parse("g.yaml", []byte(chatting+event)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", event, err, want)
		}
	}
}
