package solver

import (
	"slices"
	"strings"
)

// A Family is a sort of game. Avalon's is played in quests, and the other two in nights and days.
type Family string

// The families.
const (
	Avalon   Family = "Avalon" // and The Resistance
	Mafia    Family = "Mafia"
	Werewolf Family = "Werewolf"
)

// A Power is what sets a card apart from the others of its side. Most are named for their card.
type Power uint8

// The powers.
const (
	OtherPower   Power = iota // one that no rule here depends on, or that of a role of your own
	NoPower                   // a plain good player's
	Merlin                    // sees evil, but for Mordred
	Percival                  // sees Merlin and Morgana
	Morgana                   // looks like Merlin to Percival
	Mordred                   // is hidden from Merlin
	Oberon                    // neither sees evil nor is seen by it
	Killer                    // kills by night
	Seer                      // gets a result each night
	Investigator              // gets results too, as a cop or a medium does
	Mason                     // sees the other masons
	Traitor                   // sees evil, and is not seen by it
	Possessed                 // is to the werewolves as Oberon is to evil
	Protector                 // guards a player by night
)

// A Card is a standard role.
type Card struct {
	Name  string
	Evil  bool
	Power Power
	// Checks says that it gets results on the living, as a medium does not.
	Checks bool
	// Family is set if the card shows which family its game is of.
	Family Family
	// Paper says that the paper's games have it.
	Paper bool
}

// cards is the one table of roles, in the order in which results show them.
var cards = []Card{
	{Name: "merlin", Power: Merlin, Family: Avalon, Paper: true},
	{Name: "percival", Power: Percival, Family: Avalon, Paper: true},
	{Name: "servant", Power: NoPower, Family: Avalon, Paper: true},
	{Name: "bystander", Power: NoPower, Paper: true},
	{Name: "bodyguard", Power: Protector},
	{Name: "cop", Power: Investigator, Checks: true},
	{Name: "doctor", Power: Protector},
	{Name: "hunter"},
	{Name: "mason", Power: Mason},
	{Name: "medium", Power: Investigator},
	{Name: "resistance", Power: NoPower, Family: Avalon},
	{Name: "seer", Power: Seer, Checks: true},
	{Name: "town", Power: NoPower},
	{Name: "villager", Power: NoPower},
	{Name: "witch"},

	{Name: "assassin", Evil: true, Paper: true},
	{Name: "morgana", Evil: true, Power: Morgana, Family: Avalon, Paper: true},
	{Name: "mordred", Evil: true, Power: Mordred, Family: Avalon, Paper: true},
	{Name: "oberon", Evil: true, Power: Oberon, Family: Avalon, Paper: true},
	{Name: "minion", Evil: true, Paper: true},
	{Name: "mafia", Evil: true, Power: Killer, Family: Mafia, Paper: true},
	{Name: "mordred_assassin", Evil: true, Power: Mordred, Family: Avalon},
	{Name: "possessed", Evil: true, Power: Possessed},
	{Name: "spy", Evil: true},
	{Name: "traitor", Evil: true, Power: Traitor},
	{Name: "werewolf", Evil: true, Power: Killer, Family: Werewolf},
}

var cardIndex = func() map[string]int {
	index := map[string]int{}
	for i, card := range cards {
		index[card.Name] = i
	}
	return index
}()

// Cards returns the roles that [NewBoard] knows, good ones first.
func Cards() []Card { return slices.Clone(cards) }

// CardOf returns the card of a role, in any letter case. For a role that is not standard it is the zero Card.
func CardOf(role string) Card {
	if i, ok := cardIndex[strings.ToLower(role)]; ok {
		return cards[i]
	}
	return Card{}
}

// Power returns the power of r's card.
func (r Role) Power() Power { return CardOf(r.Name).Power }

// WithPower returns the index in b.Roles of the first role in play that has the power, or -1.
func (b *Board) WithPower(power Power) int {
	return slices.IndexFunc(b.Roles, func(r Role) bool { return r.Count > 0 && r.Power() == power })
}

// Family returns the family that the cards show, or "" if they show none. A role that kills makes it
// a game of nights, whatever else is dealt.
func (b *Board) Family() Family {
	var family Family
	for _, role := range b.Roles {
		own := CardOf(role.Name).Family
		switch {
		case own == Werewolf:
			return Werewolf
		case own == Mafia || role.Kills:
			family = Mafia
		case family == "":
			family = own
		}
	}
	return family
}

// Sees reports whether a holder of the role observer is shown a holder of the role other. Both are
// indices in b.Roles. Unless [Role.Sees] or a [Power] says otherwise, evil sees evil.
func (b *Board) Sees(observer, other int) bool { return b.SeenBy(observer).Has(other) }

// SeenBy returns the roles whose holders are shown to the role of index observer.
func (b *Board) SeenBy(observer int) (seen RoleSet) {
	me := b.Roles[observer]
	if me.Sees != nil {
		for _, name := range me.Sees {
			roles, _ := b.set(name) // Validate has checked it.
			seen |= roles
		}
		return seen
	}
	switch me.Power() {
	case Merlin:
		return b.evilRoles() &^ b.rolesWith(Mordred)
	case Percival:
		return b.rolesWith(Merlin, Morgana)
	case Mason:
		return b.rolesWith(Mason)
	case Oberon, Possessed:
		return 0
	}
	if !me.Evil {
		return 0
	}
	return b.evilRoles() &^ b.rolesWith(Oberon, Possessed, Traitor)
}

// ShownTo returns how many other players are shown to a holder of the role of index observer.
func (b *Board) ShownTo(observer int) (players int) {
	for r := range b.SeenBy(observer).All() {
		players += b.Roles[r].Count
	}
	if b.Sees(observer, observer) {
		players--
	}
	return players
}

func (b *Board) rolesWith(powers ...Power) (roles RoleSet) {
	for r := range b.Roles {
		if slices.Contains(powers, b.Roles[r].Power()) {
			roles |= 1 << r
		}
	}
	return roles
}

// Killers returns the names of the roles in play that kill by night: those marked [Role.Kills], or
// else the evil ones whose card kills, or else every evil role.
func (b *Board) Killers() []string {
	for _, kills := range []func(Role) bool{
		func(r Role) bool { return r.Kills },
		func(r Role) bool { return r.Evil && r.Power() == Killer },
		func(r Role) bool { return r.Evil },
	} {
		var killers []string
		for _, role := range b.Roles {
			if role.Count > 0 && kills(role) {
				killers = append(killers, role.Name)
			}
		}
		if killers != nil {
			return killers
		}
	}
	return nil
}
