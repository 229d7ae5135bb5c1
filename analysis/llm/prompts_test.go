package llm

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"testing"

	"csp4sdg/analysis/llm/internal/chat"
	"csp4sdg/analysis/llm/internal/extract"
	"csp4sdg/analysis/llm/internal/guess"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Cached replies and recorded answers are found by the bytes of their question, so those must never change.
func TestQuestionsKeepTheirBytes(t *testing.T) {
	board, err := solver.NewBoard([]string{"Ann", "Bo", "Cy", "Di", "Zoë"}, "merlin", "percival", "servant", "assassin", "morgana")
	if err != nil {
		t.Fatal(err)
	}
	messages := []datasets.Message{{ID: 1, Speaker: 0, Text: "I trust \"Bo\"."}, {ID: 2, Speaker: 0, Text: "Do."}, {ID: 3, Speaker: 4, Text: "No."}}
	everything := datasets.Round{
		Proposals: []datasets.Proposal{{Leader: solver.Nobody, Team: 3}, {Leader: 1, Team: 6, Approved: 31},
			{Leader: 2, Team: 5, Approved: 28, Rejected: 3}, {Leader: 3, Team: 9, Approved: 1, Rejected: 2}},
		Quest:        &datasets.Quest{Team: 9, Fails: 1, Failed: true, Required: 1},
		Examinations: []datasets.Examination{{Holder: 0, Target: 1}},
		Victims:      1, Killed: 1, Lynched: 2, DayDeaths: 4, Assassination: true,
		Votes:   []datasets.Vote{{Voter: 3, Target: 1}},
		Reveals: []datasets.Reveal{{Seat: 3, Role: "assassin"}},
		Chat:    messages,
		Reports: []datasets.Report{
			{Result: datasets.Result{Player: 0, Target: 1, Set: "merlin", Not: true}},
			{Result: datasets.Result{Player: 1, Target: 0, Set: "evil"}, Read: true}, // which no prompt shows
		},
		Given: []solver.Constraint{solver.EvilAtLeast(9, 1), solver.AssertRoleIs(1, "percival")},
	}
	record := &datasets.Record{Board: board, Rounds: []datasets.Round{everything, {Chat: messages}}}
	seated := guess.Situation{Record: record, View: solver.View{Seat: 0, Role: "merlin", Shown: 24}, TurnChat: true,
		Private: []solver.Stated{{Constraint: solver.RoleIs(1, solver.Good), Round: 1}}, Advice: guess.Example(board)}
	for want, question := range map[string]chat.Question{
		"0a53f05f721848c8": guess.Situation{Record: record}.Question(nil),
		"362a3235ef4a4043": seated.Question(nil),
		"2468abef0a8d8a80": extract.Segments(messages)[0].Question(board, nil),
	} {
		data, err := json.Marshal([]any{question.Messages, question.Schema, question.MaxTokens})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%.8x", sha256.Sum256(data)); got != want {
			t.Errorf("the digest is %s, not %s, of %s", got, want, data)
		}
	}
}
