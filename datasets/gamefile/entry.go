package gamefile

import (
	"errors"
	"fmt"
	"strconv"

	"go.yaml.in/yaml/v3"

	"csp4sdg/datasets"
	"csp4sdg/internal/names"
)

// An Entry is one event as a file tells it, as in "Ann proposes: Bo, Cy" or "Ann reports: {Bo: evil}".
type Entry struct {
	// Who is empty if the event is nobody's doing.
	Who  string `json:"who"`
	Verb string `json:"verb"`
	// Players holds whom it is about.
	Players []string `json:"players"`
	// What is a role or a side, or the number of fail cards.
	What string `json:"what"`
}

// Private reports whether only its player knows of e.
func (e Entry) Private() bool { return e.Verb == "learns" }

// A complement is what follows a verb.
type complement int

const (
	somePlayers complement = iota
	onePlayer
	playerOrNobody
	aRole
	aNumber
	playersWithRoles
)

// complements leaves out the verbs that take some players.
var complements = map[string]complement{
	"examines": onePlayer, "shoots": onePlayer, "votes": playerOrNobody, "claims": aRole, "is": aRole, "fails": aNumber,
	"says": playersWithRoles, "thinks": playersWithRoles, "learns": playersWithRoles, "reports": playersWithRoles,
}

// Play adds an entry that was read from a file to a game.
func (e Entry) Play(b *datasets.Builder) {
	switch e.Verb {
	case "proposes":
		b.Propose(e.Who, e.Players...)
	case "approve":
		b.Approve(e.Players...)
	case "reject":
		b.Reject(e.Players...)
	case "fails":
		cards, _ := strconv.Atoi(e.What) // The reader has checked it.
		b.Quest(cards)
	case "claims":
		b.Claim(e.Who, e.What)
	case "accuses":
		b.Accuse(e.Who, e.Players...)
	case "suspects":
		b.Suspect(e.Who, e.Players...)
	case "vouches":
		b.Vouch(e.Who, e.Players...)
	case "trusts":
		b.Trust(e.Who, e.Players...)
	case "says":
		b.Say(e.Who, e.Players[0], e.What)
	case "thinks":
		b.Think(e.Who, e.Players[0], e.What)
	case "learns":
		b.Learn(e.Who, e.Players[0], e.What)
	case "reports":
		b.Report(e.Who, e.Players[0], e.What)
	case "examines":
		b.Examine(e.Who, e.Players[0])
	case "shoots":
		b.Shoot(e.Who, e.Players[0])
	case diesByDay:
		b.DieByDay(e.Players...)
	case "killed":
		b.Kill(e.Players...)
	case "dies":
		b.Die(e.Players...)
	case "votes":
		if len(e.Players) == 0 {
			b.Abstain(e.Who)
		} else {
			b.Vote(e.Who, e.Players[0])
		}
	case "lynched":
		b.Lynch(e.Players...)
	case "is":
		b.Reveal(e.Who, e.What)
	}
}

// pair returns the key and the value that tell e.
func (d *Draft) pair(e Entry) ([]*yaml.Node, error) {
	key := names.Trim(e.Who + " " + e.Verb)
	var value *yaml.Node
	switch complement := complements[e.Verb]; {
	case complement == aRole:
		value = nodeOf(e.What)
	case complement == aNumber:
		n, err := strconv.Atoi(e.What)
		if err != nil {
			return nil, fmt.Errorf("%q is no number of fail cards", e.What)
		}
		value = nodeOf(n)
	case complement == playersWithRoles && len(e.Players) != 1:
		return nil, errors.New(e.Verb + " takes one player")
	case complement == playersWithRoles:
		value = inLine(fields{{e.Players[0], e.What}})
	case len(e.Players) == 1:
		value = nodeOf(e.Players[0])
	case len(e.Players) == 0:
		value = d.nobody()
	default:
		value = listOf(e.Players)
	}
	return []*yaml.Node{nodeOf(key), value}, nil
}

// nobody returns a word for no player that is not a player's name.
func (d *Draft) nobody() *yaml.Node {
	players := names.Players(d.Game.Board.Players)
	for _, word := range nobody {
		if _, taken := players.Lookup(word); !taken {
			return nodeOf(word)
		}
	}
	return listOf(nil)
}
