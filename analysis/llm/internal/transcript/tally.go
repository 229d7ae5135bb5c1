package transcript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"csp4sdg/internal/names"
	"csp4sdg/internal/narrate"
)

// A cause is why something is passed over.
type cause int

const (
	private cause = iota
	byNight
	afterEnd
	notices
	quotations
	strays
	causes
)

// wordings holds the noun for what each cause passes over, and the words that follow it.
var wordings = [causes]struct{ noun, rest string }{
	private:    {"private message", ""},
	byNight:    {"message", " by night, up to the next day's heading"},
	afterEnd:   {"message", " after the end of the game"},
	notices:    {"notice", ", such as of a picture or of somebody joining"},
	quotations: {"line", " of quotations, polls, previews or reactions"},
	strays:     {"line", " of no known speaker"},
}

// A tally counts what is passed over.
type tally struct {
	// speakers holds those who are no players, in the order in which they first spoke.
	speakers []string
	messages map[string]int
	// lines holds the numbers of the other lines.
	lines [causes][]int
}

func (t *tally) pass(why cause, line int) { t.lines[why] = append(t.lines[why], line) }

func (t *tally) add(speaker string) {
	if t.messages == nil {
		t.messages = map[string]int{}
	}
	t.messages[speaker]++
	if t.messages[speaker] == 1 {
		t.speakers = append(t.speakers, speaker)
	}
}

// list names the speakers with their counts, and the player whom each may be a slip for.
func (t *tally) list(players []string) string {
	const most = 12
	var all []string
	for _, speaker := range t.speakers[:min(most, len(t.speakers))] {
		hint := ""
		for _, player := range players {
			if len(speaker) > 2 && levenshtein.ComputeDistance(names.Fold(speaker), names.Fold(player)) == 1 {
				hint = fmt.Sprintf("; did you mean %s?", player)
			}
		}
		all = append(all, fmt.Sprintf("%q (%d%s)", speaker, t.messages[speaker], hint))
	}
	if more := len(t.speakers) - most; more > 0 {
		all = append(all, fmt.Sprintf("%d more", more))
	}
	return strings.Join(all, ", ")
}

func (t *tally) warnings(players []string) []string {
	var all []string
	total := 0
	for _, n := range t.messages {
		total += n
	}
	if total > 0 {
		all = append(all, fmt.Sprintf("passed over %s by non-players: %s", narrate.Count(total, "message"), t.list(players)))
	}
	for why, lines := range t.lines {
		if w := wordings[why]; len(lines) > 0 {
			all = append(all, fmt.Sprintf("passed over %s%s (%s)", narrate.Count(len(lines), w.noun), w.rest, where(lines)))
		}
	}
	return all
}

// where lists the first few lines.
func where(lines []int) string {
	const most = 8
	if len(lines) == 1 {
		return fmt.Sprint("line ", lines[0])
	}
	var numbers []string
	for _, n := range slices.Sorted(slices.Values(lines))[:min(most, len(lines))] {
		numbers = append(numbers, strconv.Itoa(n))
	}
	if more := len(lines) - most; more > 0 {
		numbers = append(numbers, fmt.Sprintf("and %d more", more))
	}
	return "lines " + strings.Join(numbers, ", ")
}
