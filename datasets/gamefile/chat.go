package gamefile

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// talk holds the events that may follow a message in a round's chat, as its labels and reports.
var talk = []string{"claims", "accuses", "suspects", "vouches", "trusts", "says", "thinks", "reports"}

// chat returns a round's messages, and logs the events among them that say what the last message means.
func (r *reader) chat(list node) []datasets.Message {
	var chat []datasets.Message
	for n := range list.items() {
		if isMessage(n) {
			m := n.object(messageKeys)
			chat = append(chat, datasets.Message{
				ID: m.get("id").whole("the id"), Speaker: r.seat(m.need("speaker")), Text: m.need("text").verbatim(), Team: r.seats(m.get("team"))})
			continue
		}
		if len(chat) == 0 {
			n.failf("an event in the chat goes below the message that it is a reading of")
		}
		id := chat[len(chat)-1].ID
		labels, reports := r.reading(n)
		for i := range labels {
			labels[i].Ref = id
		}
		for i, report := range reports {
			reports[i] = datasets.Report{Result: report.Result, Read: true, Message: id}
		}
		r.at(n).Log(datasets.Round{Labels: labels, Reports: reports})
	}
	return chat
}

// isMessage tells a message from an event, which has none of a message's keys.
func isMessage(n node) bool {
	for key := range n.pairs() {
		if _, ok := messageKeys.Lookup(key.text()); ok && names.Term(key.text()) != "note" {
			return true
		}
	}
	return n.null()
}

// reading reads an event of talk, which may have a tier.
func (r *reader) reading(n node) (labels []solver.Constraint, reports []datasets.Report) {
	game, log := r.play, r.log
	r.play, r.log = datasets.PlayOn(r.board), nil
	defer func() { r.play, r.log = game, log }()
	var tier node
	for key, value := range n.pairs() {
		if names.Term(key.text()) == "tier" {
			tier = value
			continue
		}
		_, word := cutVerb(key.text())
		if at, ok := verbs.Lookup(word); ok && verbs.Name(at) != "note" && !slices.Contains(talk, verbs.Name(at)) {
			key.failf(`%q goes under "events": the chat takes %s`, verbs.Name(at), strings.Join(talk, ", "))
		}
		r.tell(key, 1)
		r.checkHash(value)
		r.event(key, value)
	}
	said, err := r.play.Game()
	n.check(err)
	for _, round := range said.Rounds {
		labels = append(labels, round.Labels...)
		reports = append(reports, round.Reports...)
	}
	if len(reports) > 0 && !tier.null() {
		tier.failf("a report has no tier: remove it")
	}
	for i := range labels {
		if tier.null() {
			break
		}
		labels[i].Tier = solver.Tier(tier.oneOf(tiers))
		if labels[i].Kind() != solver.Hypothesis {
			tier.failf("an assertion has no tier: remove it, or write thinks, suspects or trusts")
		}
	}
	return labels, reports
}

// chat writes a round's messages and labels. A report that was read in a message goes below it, as an event,
// and so does a label if w is for editing. The other reports are returned.
func (w *writer) chat(r *datasets.Round) (chat, labels lines, others []datasets.Report) {
	first := map[int]int{}
	for i, m := range slices.Backward(r.Chat) {
		first[m.ID] = i
	}
	below := make([]lines, len(r.Chat))
	for _, c := range r.Labels {
		stated := w.constraint(c, solver.FromChat)
		if i, traced := first[c.Ref]; traced && w.editable && w.err == nil && isTalk(c) {
			below[i] = append(below[i], w.talk(c))
		} else {
			labels = append(labels, stated)
		}
	}
	for _, report := range r.Reports {
		if i, traced := first[report.Message]; traced && report.Read {
			below[i] = append(below[i], w.result("reports", report.Result))
		} else {
			others = append(others, report)
		}
	}
	for i, m := range r.Chat {
		if m.Speaker == solver.Nobody {
			w.fail(fmt.Errorf("message %d has no speaker", m.ID))
		}
		message := fields{{"id", m.ID}, {"speaker", w.name(m.Speaker)}, {"text", m.Text}}
		if m.Team != 0 {
			message = message.with("team", w.team(m.Team))
		}
		chat = append(append(chat, message), below[i]...)
	}
	return chat, labels, others
}

// isTalk reports whether an event says all that c does.
func isTalk(c solver.Constraint) bool {
	return c.Speaker != solver.Nobody && c.Weight == nil && c.Source == solver.FromChat && c.Team.Len() != 1 && !c.Kind().Hard()
}

// talk returns the event for a label.
func (w *writer) talk(c solver.Constraint) fields {
	verb, what := "thinks", any(fields{{w.Players[c.Target], c.Set}})
	switch one := w.name(c.Target); {
	case c.Type == solver.TypeAssertRoleIs:
		verb, what = "claims", c.Set
	case c.Type == solver.TypeAssertTeamGood:
		verb, what = "vouches", w.team(c.Team)
	case c.Type == solver.TypeAssertRoleIn:
		verb = "says"
	case c.Type == solver.TypeHypoTeamGood:
		verb, what = "trusts", w.team(c.Team)
	case c.Set == solver.Good:
		verb, what = "trusts", []any{one} // A list, since in braces a comma would start the next key.
	case c.Set == solver.Evil:
		verb, what = "suspects", one
	}
	event := fields{{w.Players[c.Speaker] + " " + verb, what}}
	if c.Kind() == solver.Hypothesis && c.Tier != solver.Mid {
		event = event.with("tier", c.Tier.String())
	}
	return event
}
