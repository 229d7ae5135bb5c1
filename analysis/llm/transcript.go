package llm

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"csp4sdg/analysis/llm/internal/transcript"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
)

// ReadTranscript returns the game whose chat is in a file: "Name: text" lines with headings such as "Round 2", or
// text that WhatsApp, Discord, Slack, Telegram, Zoom or an IRC client saved. A message's ID is its line number, and the
// game's Warnings say what was passed over. The game has no labels of its chat until [Relabel].
//
// board is the name of a [datasets.StandardBoard], a role for each player with commas between, or a game
// file (.json, .yaml or .yml), whose players and events are then the game's. In the first two cases the
// players are those given, or else whoever speaks and is no moderator.
func ReadTranscript(file, board string, players ...string) (*datasets.Game, error) {
	game := &datasets.Game{Record: datasets.Record{ID: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))}}
	if slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(board))) {
		var err error
		if game, err = corpus.ReadGame(board); err != nil {
			return nil, err
		}
		if len(players) > 0 || slices.ContainsFunc(game.Rounds, func(r datasets.Round) bool { return len(r.Chat) > 0 }) {
			return nil, fmt.Errorf("%s: as a board it gives the players, so name no others, and it may hold no chat of its own", board)
		}
		players = game.Board.Players
		for i, w := range game.Warnings { // Its lines are not the transcript's.
			game.Warnings[i] = datasets.Warning{Text: fmt.Sprintf("%s, line %d: %s", board, w.Line, w.Text)}
		}
		game.EndLine, game.Lines = 0, nil
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	t, err := transcript.Read(f, players)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if game.Board == nil {
		setup, err := datasets.SetUp(board, t.Players...)
		if err != nil {
			if len(players) == 0 {
				err = fmt.Errorf("%w\n(those are whoever speaks: if they are not the players, name the players)", err)
			}
			for _, text := range t.Warnings {
				err = fmt.Errorf("%w\n(%s)", err, text)
			}
			return nil, fmt.Errorf("%s, with the players %s: %w", file, strings.Join(t.Players, ", "), err)
		}
		game.Board, game.Ends = setup.Board, setup.Ends
		if setup.Caveat != "" {
			t.Warnings = append(t.Warnings, setup.Caveat)
		}
	}
	for _, text := range t.Warnings {
		game.Warnings = append(game.Warnings, datasets.Warning{Text: text})
	}
	game.Rounds = append(game.Rounds, make([]datasets.Round, max(0, len(t.Rounds)-len(game.Rounds)))...)
	for i, chat := range t.Rounds {
		game.Rounds[i].Chat = chat
	}
	return game, nil
}
