package gamefile

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"csp4sdg/datasets"
	"csp4sdg/internal/avalon"
)

// rounds returns the file's rounds, in the order of play.
func (t tree) rounds() (rounds []*yaml.Node) {
	list := valueOf(t.top, roundsKeys...)
	if list == nil {
		return nil
	}
	for _, round := range inOrder(yamlNode(list)) {
		rounds = append(rounds, list.Content[round.index])
	}
	return rounds
}

// eventLists returns each list of events, in the order of play.
func (t tree) eventLists() (lists []*yaml.Node) {
	for _, holder := range append(t.rounds(), t.top) {
		if list := valueOf(holder, "events"); list != nil {
			lists = append(lists, list)
		}
	}
	return lists
}

// eventsOf returns the list of events of the file or of a round, and makes one if there is none.
func eventsOf(holder *yaml.Node) *yaml.Node {
	holder.Kind, holder.Tag, holder.Value = yaml.MappingNode, "", ""
	if valueOf(holder, "events") == nil {
		holder.Content = append(holder.Content, nodeOf("events"), new(yaml.Node))
	}
	list := valueOf(holder, "events")
	list.Kind, list.Tag, list.Value = yaml.SequenceNode, "", ""
	return list
}

// spellOut gives each event a line of its own, so that a line tells which event is meant.
func (t tree) spellOut() {
	t.top.Style = 0
	for _, round := range t.rounds() {
		if valueOf(round, "events") != nil {
			valueOf(t.top, roundsKeys...).Style = 0
			round.Style = 0
		}
	}
	for _, list := range t.eventLists() {
		var items []*yaml.Node
		for _, item := range list.Content {
			items = append(items, oneEach(item)...)
		}
		list.Content = items
		list.Style = 0
	}
}

// oneEach splits an item of a list of events into one for each event. The first keeps its comments and its note.
func oneEach(item *yaml.Node) []*yaml.Node {
	var events [][]*yaml.Node
	var notes []*yaml.Node
	for pair := range slices.Chunk(item.Content, 2) {
		key, value := pair[0], pair[1]
		switch {
		case isKey(key, "note"):
			notes = append(notes, pair...)
		case value.Kind == yaml.MappingNode && len(value.Content) != 2:
			for statement := range slices.Chunk(value.Content, 2) {
				one := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Content: statement, LineComment: value.LineComment}
				events = append(events, []*yaml.Node{key, one})
				key = nodeOf(key.Value)
				value.LineComment = ""
			}
		default:
			events = append(events, pair)
		}
	}
	items := []*yaml.Node{item}
	item.Style = 0
	item.Content = notes
	for i, pair := range events {
		if i == 0 {
			item.Content = slices.Concat(pair, notes)
		} else {
			items = append(items, &yaml.Node{Kind: yaml.MappingNode, Content: pair})
		}
	}
	return items
}

// tellResults makes an event of each round's result in g, where that says the same. It can then be edited, and follows its team.
func (t tree) tellResults(g *datasets.Game) {
	for i, round := range t.rounds() {
		at := indexOf(round, "result")
		if at < 0 || len(round.Content[at+1].Content) == 0 || !isPlainQuest(g, i) {
			continue
		}
		result := round.Content[at+1]
		told := func(key *yaml.Node) bool { return isKey(key, "fails", "note") }
		event := &yaml.Node{Kind: yaml.MappingNode, Content: result.Content}
		keepPairs(event, told)
		keepPairs(result, func(key *yaml.Node) bool { return !told(key) })
		event.Content[1].LineComment = cmp.Or(event.Content[1].LineComment, result.LineComment)
		t.cut(round, at, at+2)
		list := eventsOf(round)
		list.Content = append(list.Content, event)
	}
}

// isPlainQuest reports whether round i has a quest that the event "fails" would tell in full.
func isPlainQuest(g *datasets.Game, i int) bool {
	r := &g.Rounds[i]
	if r.Quest == nil || len(r.Proposals) == 0 {
		return false
	}
	required := avalon.FailsRequired(i+1, len(g.Board.Players))
	team := r.Proposals[len(r.Proposals)-1].Team
	return *r.Quest == datasets.Quest{Team: team, Fails: r.Quest.Fails, Failed: r.Quest.Fails >= required, Required: required}
}
