package service

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/label"
	"csp4sdg/internal/names"
	"csp4sdg/solver"
)

// A Setup is what the user has filled in, to start a game or to change its header.
type Setup struct {
	// Game names a standard board. It is empty if the file has roles of its own, which stay as they are.
	Game string `json:"game"`
	// Players holds their names, one a line or else with commas between.
	Players string `json:"players"`
	// Named holds the names that Me and Shown go by, so that those can follow a player who is renamed.
	Named []string `json:"named,omitempty"`
	// Cards counts each card, but plain good ones fill the table. It is nil for the usual cards.
	Cards map[string]int `json:"cards"`
	Me    string         `json:"me"`
	Role  string         `json:"role"`
	Shown []string       `json:"shown"`
	Ends  string         `json:"ends"`
	// Setting names the method.
	Setting string `json:"setting"`
}

// A Form is what there is to choose from, given a setup.
type Form struct {
	// Setup has lost the choices that no longer apply.
	Setup Setup    `json:"setup"`
	Names []string `json:"names,omitempty"`
	// Renamed says who of the game's players get another name.
	Renamed []string `json:"renamed,omitempty"`
	Cards   []Card   `json:"cards,omitempty"`
	// Shown is how many players the chosen role is shown.
	Shown int `json:"shown"`
	// File is the game that the setup gives. If there is none, Problem says why.
	File    *File  `json:"file"`
	Problem string `json:"problem"`
}

// A Card is a role that may be dealt.
type Card struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
	Evil  bool   `json:"evil"`
	// Fixed says that its count is not the user's to set.
	Fixed bool `json:"fixed"`
}

// gameOf returns the standard board whose game g is.
func gameOf(g *datasets.Game) string {
	if g.Board.Role("resistance") >= 0 && g.Family() == solver.Avalon {
		return "resistance"
	}
	return strings.ToLower(string(g.Family()))
}

func setupOf(d *gamefile.Draft) Setup {
	h := d.Header()
	s := Setup{Players: strings.Join(h.Board.Players, "\n"), Named: h.Board.Players, Shown: []string{}, Ends: string(h.Ends), Setting: methodName(d.Game)}
	if _, standard := gamefile.StandardCards(h.Board); standard && h.Board.Family() != "" {
		s.Game = gameOf(d.Game)
		s.Cards = map[string]int{}
		for _, role := range h.Board.Roles {
			s.Cards[role.Name] = role.Count
		}
	}
	if !h.Me.Objective() {
		s.Me = h.Board.Players[h.Me.Seat]
		s.Role = h.Me.Role
		s.Shown = append(s.Shown, h.Board.Names(h.Me.Shown)...)
	}
	return s
}

// setUp returns the form for a setup of f, which is a new game if it has no text.
func setUp(f File, s Setup) (*Form, error) {
	form := &Form{Setup: s, Names: split(s.Players)}
	var old *gamefile.Draft
	var err error
	if f.Text != "" {
		if old, err = gamefile.Reopen(f.Name, f.Text); err != nil {
			return nil, err
		}
	}
	h, err := form.header(old)
	switch {
	case err != nil:
	case old == nil:
		form.File, err = fileOf(gamefile.New(f.Name, h))
	default:
		if form.File, err = fileOf(old.Under(h)); err != nil && form.Renamed == nil {
			err = cmp.Or(stillNeeded(old, form.Names), err)
		}
	}
	if err != nil {
		form.Problem = cause(err).Error()
	}
	return form, nil
}

// stillNeeded names the first event that is about someone who is not among the players, if they are fewer than they were.
func stillNeeded(d *gamefile.Draft, players []string) error {
	if len(players) >= len(d.Game.Board.Players) {
		return nil
	}
	for _, e := range d.Entries {
		for _, name := range append([]string{e.Who}, e.Players...) {
			if name != "" && !slices.Contains(players, name) {
				return fmt.Errorf("%s can't leave before every event about them is removed, such as “%s”", name, sentence(d.Game.Board, e.Entry, nil))
			}
		}
	}
	return nil
}

func split(players string) (all []string) {
	separates := names.IsComma
	if strings.Contains(strings.TrimSpace(players), "\n") {
		separates = func(r rune) bool { return r == '\n' }
	}
	for name := range strings.FieldsFuncSeq(players, separates) {
		if name = names.Trim(strings.TrimRightFunc(names.Trim(name), names.IsComma)); name != "" {
			all = append(all, name)
		}
	}
	return all
}

// header fills in the form, and returns what it says.
func (f *Form) header(old *gamefile.Draft) (h gamefile.Header, err error) {
	s := &f.Setup
	if len(f.Names) == 0 {
		return h, errors.New("name the players")
	}
	if _, err := names.Clash(f.Names); err != nil {
		return h, err
	}
	f.followNames(old)
	nights := false
	if s.Game == "" && old != nil {
		h.Board = &solver.Board{Players: f.Names, Roles: old.Game.Board.Roles}
		for _, role := range h.Board.Roles {
			f.Cards = append(f.Cards, Card{Name: role.Name, Count: role.Count, Evil: role.Evil, Fixed: true})
		}
		err = h.Board.Validate()
		nights = old.Game.Family() != solver.Avalon
	} else if h.Board, err = f.deal(); err == nil {
		nights = h.Board.Family() != solver.Avalon
	}
	if err != nil {
		return h, err
	}
	if nights {
		h.Ends = cmp.Or(datasets.Ending(s.Ends), datasets.Parity)
	}
	s.Ends = string(h.Ends)
	h.Setting = cmp.Or(s.Setting, analysis.Learned)
	s.Setting = h.Setting
	if old != nil && h.Setting == methodName(old.Game) {
		h.Setting = old.Game.Setting
	}
	h.Me, err = f.view(h.Board)
	return h, err
}

// followNames keeps the user's own choices with the players who are renamed, and tells what that does to the game.
func (f *Form) followNames(old *gamefile.Draft) {
	s := &f.Setup
	renamed, _ := gamefile.Renames(s.Named, f.Names) // If it is not clear, the user chooses again.
	s.Named = f.Names
	s.Me = renamed.Of(s.Me)
	for i, name := range s.Shown {
		s.Shown[i] = renamed.Of(name)
	}
	if old == nil {
		return
	}
	renamed, _ = gamefile.Renames(old.Game.Board.Players, f.Names) // The draft will report the error.
	for _, name := range old.Game.Board.Players {
		if renamed.Of(name) != name {
			f.Renamed = append(f.Renamed, fmt.Sprintf("%s becomes %s in every event.", name, renamed.Of(name)))
		}
	}
}

// deal lists the game's cards, and returns the board that has them.
func (f *Form) deal() (*solver.Board, error) {
	game, counts := f.Setup.Game, f.Setup.Cards
	if counts == nil {
		usual, err := datasets.StandardBoard(game, f.Names...)
		if err != nil {
			return nil, err
		}
		counts = map[string]int{}
		for _, role := range usual.Roles {
			counts[role.Name] = role.Count
		}
	}
	choice := datasets.CardsOf(game)
	for _, card := range solver.Cards() {
		if counts[card.Name] > 0 && !slices.Contains(choice, card.Name) {
			choice = append(choice, card.Name)
		}
	}
	plain := slices.IndexFunc(choice, func(name string) bool { return solver.CardOf(name).Power == solver.NoPower })
	if plain < 0 {
		return nil, fmt.Errorf("unknown game %q", game)
	}
	var dealt []string
	for i, name := range choice {
		card := Card{Name: name, Evil: solver.CardOf(name).Evil, Fixed: i == plain}
		if !card.Fixed {
			card.Count = min(max(counts[name], 0), solver.MaxPlayers)
		}
		f.Cards = append(f.Cards, card)
		dealt = append(dealt, slices.Repeat([]string{name}, card.Count)...)
	}
	f.Cards[plain].Count = max(0, len(f.Names)-len(dealt))
	dealt = append(dealt, slices.Repeat([]string{choice[plain]}, f.Cards[plain].Count)...)
	b, err := solver.NewBoard(f.Names, dealt...)
	if err != nil {
		return nil, err
	}
	names.Sort(b.Roles)
	return b, playable(b, game)
}

// playable says why a board is none for its game, if it is none.
func playable(b *solver.Board, game string) error {
	usual, err := datasets.StandardBoard(game)
	switch {
	case err != nil:
		return err
	case b.Roles[0].Evil || !b.Roles[len(b.Roles)-1].Evil:
		return errors.New("a game needs a good card and an evil one")
	case b.Family() != usual.Family():
		return fmt.Errorf("a game of %s needs a %s", label.Capital(game), usual.Killers()[0])
	}
	return nil
}

// view drops the choices of who the user is that the board does not allow, and returns what is left.
func (f *Form) view(b *solver.Board) (solver.View, error) {
	s := &f.Setup
	if b.Seat(s.Me) < 0 && s.Me != "" {
		return solver.View{}, fmt.Errorf("%s is no longer a player: say who you are", s.Me)
	}
	if s.Me == "" || b.Role(s.Role) < 0 {
		s.Role = ""
	}
	if s.Role != "" {
		f.Shown = b.ShownTo(b.Role(s.Role))
	}
	s.Shown = slices.DeleteFunc(append([]string{}, s.Shown...), func(name string) bool { return f.Shown == 0 || name == s.Me || b.Seat(name) < 0 })
	switch {
	case s.Me == "":
		return solver.View{}, nil
	case s.Role == "":
		return solver.View{}, errors.New("choose your role")
	}
	return solver.View{Seat: b.Seat(s.Me), Role: s.Role, Shown: seatsOf(b, s.Shown)}, nil
}
