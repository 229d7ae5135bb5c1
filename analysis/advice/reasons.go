package advice

import (
	"fmt"
	"math"
	"strings"

	"csp4sdg/analysis/table"
	"csp4sdg/internal/narrate"
)

// Table returns the first n reasons, or all if n is 0. Its notes quote the message behind each.
func (e *Explanation) Table(n int) *table.Table {
	title := fmt.Sprintf("Why P(%s is %s) = %.3f", e.Player, e.Set, e.Probability)
	if record := e.position.record; record.Dead().Has(record.Board.Seat(e.Player)) {
		title += fmt.Sprintf(" (%s is dead)", e.Player)
	}
	t := e.position.newTable("reasons", title, "round", "clue", "kind", "without", "effect")
	t.Columns[3].Label = "without it"
	// Near certainty every effect prints as 0, and only the odds show what a clue does.
	doubt := rounded(min(e.Probability, 1-e.Probability))
	certain := doubt > 0 && doubt < 0.01
	if certain {
		t.Columns = append(t.Columns, table.Column{Name: "odds"})
	}
	var quotes []string
	for _, r := range first(e.Reasons, n) {
		var rounds []string
		for _, round := range r.rounds {
			rounds = append(rounds, fmt.Sprint(round))
		}
		cells := []any{strings.Join(rounds, ", "), r.Clue, r.kind, r.Without, r.Effect}
		if certain {
			cells = append(cells, oddsFactor(r.Without, e.Probability))
		}
		t.Add(cells...)
		quotes = append(quotes, first(r.quotes, mostParts)...)
	}
	t.Notes = append(quotes, t.Notes...)
	if e.position.posterior.Diagnostics != nil {
		t.Notes = append(t.Notes, "Effects that may be noise are left out.")
	}
	if left := len(e.Reasons) - len(t.Rows); left > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("Not shown: %s of no greater effect.", narrate.Count(left, "more clue")))
	}
	if note := e.shortfall(len(t.Rows)); note != "" {
		t.Notes = append(t.Notes, note)
	}
	return t
}

// shortfall says so if the first n reasons account for less than half of a clear change from the prior.
func (e *Explanation) shortfall(n int) string {
	const clearly = 0.05
	change := e.Probability - e.Prior
	sum := func(reasons []Reason) (effect float64) {
		for _, r := range reasons {
			effect += r.Effect
		}
		return effect
	}
	listed := sum(e.Reasons[:n])
	rest := "no one clue, as when clues overlap and hide each other's effect"
	switch {
	case math.Abs(change) < clearly && n == 0:
		return "No clue moves it alone."
	case math.Abs(change) < clearly || listed/change >= 0.5:
		return ""
	case n == 0:
		return fmt.Sprintf("No clue moves it alone. The change of %+.3f from the prior, %.3f, is due to %s.", change, e.Prior, rest)
	case sum(e.Reasons[n:])/change >= 0.5:
		rest = "the clues that are not shown"
	}
	return fmt.Sprintf("Added up, these clues account for little of the change from the prior, %.3f: %+.3f of %+.3f. Most is due to %s.", e.Prior, listed, change, rest)
}

// oddsFactor says what multiplies the odds of one probability into those of another, as in "÷ 250".
func oddsFactor(from, to float64) string {
	factor, sign := to/(1-to)/(from/(1-from)), "×"
	if factor < 1 {
		factor, sign = 1/factor, "÷"
	}
	if factor >= 100 {
		return fmt.Sprintf("%s %.0f", sign, factor)
	}
	return fmt.Sprintf("%s %.1f", sign, factor)
}
