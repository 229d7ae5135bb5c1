package gamefile

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// Public returns the draft with only what the whole table knows, so with the same [datasets.Record] and no
// secret. Its entries are those that are not private. It has no note or comment, which may say anything, and its
// cards are sorted, since they may have been listed by seat.
func (d *Draft) Public() (*Draft, error) {
	t := treeOf(d.Text)
	for i, e := range d.Entries {
		if e.Private() {
			list, at, _ := d.find(t, i) // It is one of the draft's.
			list.Content = slices.Delete(list.Content, at, at+1)
		}
	}
	public := slices.Concat(roundsKeys, []string{"version", "corpus", "rules", "split", "events"})
	if d.Game.FromCorpus() {
		public = append(public, "id")
	}
	keepPairs(t.top, func(key *yaml.Node) bool { return isKey(key, public...) })
	dropNotes(t.top)
	for _, list := range t.eventLists() {
		list.Content = slices.DeleteFunc(list.Content, func(item *yaml.Node) bool { return len(item.Content) == 0 })
	}
	walk(t.document, func(n *yaml.Node) { n.HeadComment, n.LineComment, n.FootComment = "", "", "" })
	h := d.Header()
	h.Me = solver.View{}
	t.head(Header{Board: new(solver.Board)}, h, nil)
	return t.draft(d.Name)
}

// dropNotes removes every note in n. It leaves alone what follows "who verb", where "note" would be a player.
func dropNotes(n *yaml.Node) {
	if n.Kind == yaml.MappingNode {
		keepPairs(n, func(key *yaml.Node) bool { return !isKey(key, "note") })
	}
	for i, child := range n.Content {
		var who string
		if n.Kind == yaml.MappingNode && i%2 == 1 {
			who, _ = cutVerb(names.Trim(n.Content[i-1].Value))
		}
		if who == "" {
			dropNotes(child)
		}
	}
}
