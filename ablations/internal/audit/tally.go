package audit

import "csp4sdg/analysis/stats"

// The answers to a question.
const Yes, No, Partly = "Yes", "No", "Partly"

// A Tally counts paired differences, and those whose 95% intervals lie clear above 0 and clear below it.
type Tally struct{ Of, Above, Below int }

// Add counts a difference.
func (t *Tally) Add(difference stats.Estimate) {
	t.Of++
	if difference.Low > 0 {
		t.Above++
	}
	if difference.High < 0 {
		t.Below++
	}
}

// Answer says whether the differences are gains: Yes if all clearly are, No if there are no more
// clear gains than clear losses, and else Partly.
func (t Tally) Answer() string {
	switch {
	case t.Above <= t.Below:
		return No
	case t.Above == t.Of:
		return Yes
	}
	return Partly
}
