package review_test

import (
	"cmp"
	"context"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/review"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

// Ann lies about Bo on the first day, and Cy tells the truth about Ann on the second.
const twoDays = `
board: mafia
players: [{name: Ann, role: mafia}, {name: Bo, role: bystander}, {name: Cy, role: bystander}, {name: Di, role: bystander}]
days:
  - day: 1
    chat:
      - {id: 1, speaker: Ann, text: "It is Bo."}
      - Ann says: {Bo: mafia}
    events: [lynched: nobody]
  - day: 2
    events:
      - Di learns: {Cy: not mafia}
      - Cy says: {Ann: mafia}
`

func show(t *testing.T, m analysis.Method, seat int, rounds ...int) (names string, byName map[string]*table.Table) {
	byName = map[string]*table.Table{}
	for _, tab := range must(review.Show(t.Context(), must(gamefile.Parse("days.yaml", []byte(twoDays))), m, seat, rounds...)) {
		names += tab.Name + " "
		byName[tab.Name] = tab
	}
	return strings.TrimSpace(names), byName
}

func TestShowTellsAGameInOrder(t *testing.T) {
	names, tables := show(t, credulous(), solver.Nobody)
	if names != "rounds round-1 belief-1 round-2 belief-2" {
		t.Fatalf("got %s", names)
	}
	wantColumns(t, tables["rounds"], map[string]string{"round": "1|2", "speaker_role": "mafia|", "false_assertion": "Ann said that Bo is mafia.|"})
	wantColumns(t, tables["round-1"], map[string]string{"player": "Ann||", "label": "|FALSE|", "text": "It is Bo.|→ Ann said that Bo is mafia.|Nobody was lynched."})
	wantColumns(t, tables["round-2"], map[string]string{"label": "true"})
	// The weights of the four worlds go from 1:1:1:1 to 1:9:1:1, and then to 9:9:1:1.
	wantColumns(t, tables["belief-1"], map[string]string{
		"evil_before":     "0.250|0.250|0.250|0.250",
		"evil_after":      "0.083|0.750|0.083|0.083",
		"true_role_after": "0.083|0.250|0.917|0.917",
	})
	wantColumns(t, tables["belief-2"], map[string]string{"evil_before": "0.083|0.750|0.083|0.083", "evil_after": "0.450|0.450|0.050|0.050"})
}

func TestOnlyItsOwnViewShowsAPrivateResult(t *testing.T) {
	const cy, di = 2, 3
	for seat, want := range map[int]string{solver.Nobody: "0.450|0.450|0.050|0.050", cy: "0.474|0.474|0.000|0.053", di: "0.500|0.500|0.000|0.000"} {
		names, tables := show(t, credulous(), seat, 2)
		if names != "rounds round-2 belief-2" {
			t.Fatalf("got %s", names)
		}
		wantColumns(t, tables["belief-2"], map[string]string{"evil_after": want})
		if text := tables["round-2"].String(); strings.Contains(text, "Di learned in private") != (seat == di) {
			t.Errorf("seat %d is shown\n%s", seat, text)
		}
	}
}

// A late method has no answer for the first round.
type late struct{ analysis.Method }

func (l late) Open(game *datasets.Record) (analysis.Guesser, error) {
	guess, err := l.Method.Open(game)
	return func(ctx context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		err := guess(ctx, q, func(variant, round int, a analysis.Answer) {
			if round > 1 {
				report(variant, round, a)
			}
		})
		return cmp.Or[error](err, analysis.NoAnswer("it is late"))
	}, err
}

func TestARoundWithNoAnswerHasNoBelief(t *testing.T) {
	names, tables := show(t, late{credulous()}, solver.Nobody)
	if names != "rounds round-1 round-2 belief-2" {
		t.Fatalf("got %s", names)
	}
	wantColumns(t, tables["belief-2"], map[string]string{"evil_before": "0.250|0.250|0.250|0.250", "evil_after": "0.450|0.450|0.050|0.050"})
}

func TestShowRefuses(t *testing.T) {
	game := must(gamefile.Parse("days.yaml", []byte(twoDays)))
	undealt := must(datasets.Play("mafia", "Ann", "Bo", "Cy", "Di").Suspect("Ann", "Bo").Game())
	silent := analysis.MethodFunc("silent", func(*datasets.Record, solver.View) (solver.Belief, error) {
		return solver.Belief{}, analysis.NoAnswer("")
	})
	for want, c := range map[string]struct {
		game   *datasets.Game
		method analysis.Method
		round  int
	}{
		"rounds are 1 to 2":    {game, credulous(), 3},
		"by one method":        {game, analysis.Paper(), 1},
		"silent has no answer": {game, silent, 1},
		"every player's role":  {undealt, credulous(), 1},
	} {
		if _, err := review.Show(t.Context(), c.game, c.method, solver.Nobody, c.round); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestShowMarksTheDeadFromTheirRoundOn(t *testing.T) {
	g := must(datasets.Play("mafia-5").Deal("mafia", "bystander", "bystander", "bystander", "bystander").Lynch("P2").Kill("P3").Game())
	tables := must(review.Show(t.Context(), g, credulous(), solver.Nobody))
	first, second := tables[2].String(), tables[4].String()
	if !strings.Contains(first, "P2 (dead)") || strings.Contains(first, "P3 (dead)") || !strings.Contains(second, "P3 (dead)") {
		t.Errorf("got\n%s%s", first, second)
	}
}
