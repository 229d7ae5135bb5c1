// Package avalonnlu reads the games of the Avalon-NLU corpus (Stepputtis et al. 2023).
package avalonnlu

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/datasets/internal/seating"
	"csp4sdg/solver"
)

type user struct {
	Name, Role string
	Index      int
}

// The tables of a log are keyed by numbers in strings, which must sort as numbers.
type log struct {
	Users    map[int]user
	Messages map[int]struct{ Player, Msg string }
	Beliefs  map[int]struct {
		Player, Belief string
		About          string `json:"about_player"`
		Quest          int
	}
}

// Parse returns the game in data. Each quest is a round,
// and the assassination is one more. Chat after the last quest belongs to no round.
func Parse(id string, data []byte) (*datasets.Game, error) {
	var l log
	if err := json.Unmarshal(data, &l); err != nil {
		return nil, seating.JSONError(data, new(log), err)
	}
	var players, truth []string
	for _, u := range slices.SortedFunc(maps.Values(l.Users), func(a, b user) int {
		return cmp.Or(cmp.Compare(a.Index, b.Index), cmp.Compare(a.Name, b.Name))
	}) {
		role, _, _ := strings.Cut(strings.ToLower(u.Role), "-") // servant-1, servant-2
		players, truth = append(players, u.Name), append(truth, role)
	}
	g, err := seating.Deal(players, truth)
	if err != nil {
		return nil, fmt.Errorf("users: %w", err)
	}
	g.Corpus, g.ID = datasets.AvalonNLU, id
	r := reader{game: g}
	for _, key := range slices.Sorted(maps.Keys(l.Messages)) {
		if err := r.read(key, l.Messages[key].Player, l.Messages[key].Msg); err != nil {
			return nil, fmt.Errorf("message %d: %w", key, err)
		}
	}
	r.assassinate()
	for _, key := range slices.Sorted(maps.Keys(l.Beliefs)) {
		b := l.Beliefs[key]
		guess := datasets.Guess{Player: g.Board.Seat(b.Player), About: g.Board.Seat(b.About), Role: b.Belief, Round: b.Quest}
		if guess.Player >= 0 && guess.About >= 0 && b.Belief != "undecided" {
			g.Guesses = append(g.Guesses, guess)
		}
	}
	return g, nil
}

// A reader follows a game through its messages. Events are the lines by "system".
type reader struct {
	game *datasets.Game
	now  datasets.Round
	// The last proposal is read only once it is voted on: leaders change their minds, and one log
	// has a garbled proposal after its end.
	leader, team string
	pending      solver.Seats // that team until the vote, or nobody if it is garbled
	shown        []string     // the roles that the assassination reveals
}

func (r *reader) read(key int, player, text string) error {
	b := r.game.Board
	if player != "system" {
		speaker, err := seating.Seat(b, player)
		r.now.Chat = append(r.now.Chat, datasets.Message{ID: key, Speaker: speaker, Text: text, Team: r.pending})
		return err
	}
	if leader, team, ok := strings.Cut(text, " proposed a party: "); ok {
		r.leader, r.team = leader, team
		r.pending, _ = r.party()
		return nil
	}
	if votes, ok := strings.CutPrefix(text, "party vote outcome:"); ok {
		r.pending = 0
		return r.vote(votes)
	}
	switch {
	case strings.HasPrefix(text, "quest "):
		team, err := r.party()
		if err != nil {
			return err
		}
		r.now.Quest = &datasets.Quest{Team: team, Required: 1}
		if strings.Contains(text, "failed") {
			r.now.Quest.Failed = true
			r.now.Quest.Fails = 1
			r.now.Quest.Uncounted = true
		}
		seating.AddRound(r.game, r.now)
		r.now = datasets.Round{}
	case strings.HasPrefix(text, "good won for now"):
		r.shown = append(r.shown, "assassin")
	case strings.Contains(text, "identified merlin"):
		r.shown = append(r.shown, "merlin")
	}
	return nil
}

func (r *reader) party() (solver.Seats, error) {
	if r.team == "" {
		return 0, errors.New("no party has been proposed")
	}
	return seating.Team(r.game.Board, strings.Split(r.team, ", "))
}

// vote reads "player-1: yes, player-2: no".
func (r *reader) vote(votes string) error {
	b := r.game.Board
	team, err := r.party()
	if err != nil {
		return err
	}
	p := datasets.Proposal{Leader: b.Seat(r.leader), Team: team}
	for vote := range strings.SplitSeq(votes, ",") {
		name, choice, _ := strings.Cut(strings.TrimSpace(vote), ": ")
		voter, err := seating.Seat(b, name)
		if err != nil {
			return err
		}
		if choice == "yes" {
			p.Approved |= 1 << voter
		}
	}
	p.Rejected = b.Everyone() &^ p.Approved
	r.now.Proposals = append(r.now.Proposals, p)
	return nil
}

// assassinate adds the last round. The log's lines name nobody, so the reveals come from the roles.
func (r *reader) assassinate() {
	if !slices.Contains(r.shown, "assassin") {
		return
	}
	round := datasets.Round{Assassination: true}
	for _, role := range r.shown {
		if seat := slices.Index(r.game.Truth, role); seat >= 0 {
			round.Reveals = append(round.Reveals, datasets.Reveal{Seat: seat, Role: role})
		}
	}
	seating.AddRound(r.game, round)
}
