package transcript

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"csp4sdg/internal/names"
)

// A tally counts the messages that are passed over.
type tally struct {
	// speakers holds those who are no players, in the order in which they first spoke.
	speakers []string
	messages map[string]int
	private  int
}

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

func (t *tally) warnings(players []string, notices int) []string {
	var all []string
	total := 0
	for _, n := range t.messages {
		total += n
	}
	if total > 0 {
		all = append(all, fmt.Sprintf("passed over %s by non-players: %s", count(total, "message"), t.list(players)))
	}
	if t.private > 0 {
		all = append(all, "passed over "+count(t.private, "private message"))
	}
	if notices > 0 {
		all = append(all, "passed over "+count(notices, "notice")+", such as of a picture or of somebody joining")
	}
	return all
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
