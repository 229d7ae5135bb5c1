package gamefile

import (
	"fmt"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// A Header is what a file says before anything happens.
type Header struct {
	Board *solver.Board
	Me    solver.View
	// Ends is empty in a game of quests, and Setting if the file asks for no method.
	Ends    datasets.Ending
	Setting string
}

// Header returns the draft's.
func (d *Draft) Header() Header {
	h := Header{Board: d.Game.Board, Me: d.Game.Me, Setting: d.Game.Setting}
	if d.Game.Family() != solver.Avalon {
		h.Ends = d.Game.Ending()
	}
	return h
}

// New returns a draft in YAML of a game in which nothing has happened.
func New(name string, h Header) (*Draft, error) {
	top := nodeOf(fields{{"version", version}})
	t := tree{document: &yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{top}}, top: top}
	t.head(Header{Board: new(solver.Board)}, h, nil)
	return t.draft(name)
}

// Under returns the draft with another header. Its players are renamed as [Renames] says.
func (d *Draft) Under(h Header) (*Draft, error) {
	t := treeOf(d.Text)
	renamed, err := Renames(d.Game.Board.Players, h.Board.Players)
	if err != nil {
		return nil, err
	}
	for _, name := range h.Board.Players {
		isWord := slices.Contains(slices.Concat(nobody, everyone), names.Fold(name))
		if isWord && d.Game.Board.Seat(name) < 0 && len(d.Entries) > 0 {
			return nil, fmt.Errorf("no player can take the name %q now, since earlier events may use that word", name)
		}
	}
	if renamed != nil {
		t.rename(d.Game.Board.Players, renamed)
	}
	t.head(d.Header(), h, renamed)
	return t.draft(d.Name)
}

// head writes the keys in which h differs from the header that t has.
func (t tree) head(old, h Header, renamed Renaming) {
	dealt := !reflect.DeepEqual(old.Board.Roles, h.Board.Roles)
	if dealt {
		t.deal(h.Board)
	}
	seated := !slices.Equal(old.Board.Players, h.Board.Players)
	if seated {
		t.seat(old.Board.Players, h.Board.Players, renamed)
	}
	if h.Ends == "" && old.Ends != "" {
		t.unset("ends")
	} else if h.Ends != "" && (dealt || h.Ends != old.Ends) {
		t.set("ends", nodeOf(string(h.Ends)))
	}
	if h.Setting != old.Setting {
		t.set("setting", nodeOf(h.Setting))
	}
	w := writer{Board: h.Board}
	if h.Me.Objective() {
		t.unset("me")
	} else if seated || h.Me != old.Me {
		t.set("me", inLine(w.me(h.Me)))
	}
}

// deal writes the cards in the shortest way: by a standard board's name, as a list, or as a schema.
func (t tree) deal(b *solver.Board) {
	cards, standard := StandardCards(b)
	if !standard {
		t.unset("board")
		w := writer{Board: b}
		t.set("schema", nodeOf(w.schema()))
		return
	}
	t.unset("schema")
	t.set("board", listOf(cards))
	for _, name := range datasets.StandardBoards() {
		if usual, err := datasets.StandardBoard(name, b.Players...); err == nil && reflect.DeepEqual(usual.Roles, b.Roles) {
			t.set("board", nodeOf(name))
		}
	}
}

// StandardCards returns a board's cards in the order of tables, and whether they alone say all that it does.
func StandardCards(b *solver.Board) (cards []string, standard bool) {
	standard = true
	for _, role := range b.Roles {
		card := solver.CardOf(role.Name)
		standard = standard && role.Count > 0 && reflect.DeepEqual(role, solver.Role{Name: card.Name, Count: role.Count, Evil: card.Evil})
		cards = append(cards, slices.Repeat([]string{role.Name}, role.Count)...)
	}
	return cards, standard
}

// seat writes the players. Each who stays, under any name, keeps what the file says of them.
func (t tree) seat(old, players []string, renamed Renaming) {
	list := listOf(players)
	listed := valueOf(t.top, "players")
	for was, name := range old {
		seat := slices.Index(players, renamed.Of(name))
		if seat < 0 || listed.Kind != yaml.SequenceNode {
			continue
		}
		item := listed.Content[was]
		written := item
		if item.Kind == yaml.MappingNode {
			written = valueOf(item, "name")
		}
		if names.Trim(written.Value) != players[seat] {
			replace(written, nodeOf(players[seat]))
		}
		list.Content[seat] = item
		list.Style = listed.Style
	}
	t.set("players", list)
}
