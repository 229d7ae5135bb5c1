package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/methods"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/misuse"
	"csp4sdg/solver"
)

func extractCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "extract {TRANSCRIPT --board BOARD | CORPUS GAME | FILE}",
		Short: "Turn chat into a game file, with the built-in reader or a language model",
		Long: `Turn chat into a game file, with the built-in reader or a language model. Each constraint names its message.

The chat is a transcript, or that of a corpus's game or a game file. A transcript has "Name: text" lines and
headings such as "Round 2", or is text saved by WhatsApp, Discord, Slack, Telegram, Zoom or an IRC client.
Chat only ever makes assertions, hypotheses and reports: for hard constraints, give as --board a game file with the events.

The built-in readers also find claims to a power, and the results that a seer, cop, medium or the Lady of the Lake
reports. With --format yaml each label and report is a line below its message, for you to correct before you run infer.

The file says "setting: learned", unless the game has a setting of its own, is a corpus's, has the paper's rules or
states constraints, as it does with --constraints.`,
		Example: `  csp4sdg extract chat.txt --board avalon --format yaml > game.yaml
  csp4sdg extract chat.txt --board events.yaml --extractor gpt-4o-mini
  csp4sdg extract avalon-nlu 1aKReQ --extractor gpt-4o-mini --dry-run`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: cobra.FixedCompletions(corpus.AllNames(), cobra.ShellCompDirectiveDefault),
	}
	flags := cmd.Flags()
	board := flags.String("board", "", "a transcript's `board`: avalon, mafia, a role for each player with commas between, or a game file")
	players := flags.StringSlice("players", nil, "a transcript's players (default: whoever speaks and is no moderator)")
	name := flags.String("extractor", llm.DefaultTagger().Name(), "tagger, rules, none, a tagger's file or the `name` of a backbone")
	stated := flags.Bool("constraints", false, "print only the constraints, as export does, and not the events and chat")
	partial := flags.Bool("partial", false, "print the game even if the model failed on some messages")
	format := "json"
	choiceFlag(cmd, &format, "format", "output", "json", "yaml")
	backbones := addBackboneFlags(a.library, cmd)

	read := func(args []string) (*datasets.Game, error) {
		switch {
		case *board != "" && len(args) == 1:
			return readTranscript(cmd, args[0], *board, *players)
		case *board != "" || len(*players) > 0:
			return nil, misuse.Errorf("--board and --players go with one transcript")
		case len(args) == 1:
			game, err := readGame(cmd, args[0])
			if err != nil {
				return nil, fmt.Errorf("%w\n(a transcript needs --board, and a corpus the id of a game)", err)
			}
			return game, nil
		}
		return a.corpusGame(cmd, args[0], args[1])
	}
	cmd.RunE = backbones.around(func(cmd *cobra.Command, args []string) error {
		game, err := read(args)
		if err != nil {
			return err
		}
		extractor, err := backbones.Extractor(*name)
		if err != nil {
			return err
		}
		extracted, err := llm.Relabel(cmd.Context(), extractor, game)
		if err != nil {
			return err
		}
		noteFitted(cmd, extractor, game)
		if unread := extracted[0].Unread; unread != nil && !*partial {
			return fmt.Errorf("%w\nRun it again to retry those messages, or pass --partial to go without them", unread)
		} else if unread != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "warning:", unread)
		}
		game = extracted[0].Game
		warnOfStrays(cmd, args[len(args)-1], game)
		if *stated {
			game = analysis.AsConstraints(game)
		}
		if extracted[0].Setting == "" && methods.Default(game) == methods.Learned {
			game.Setting = methods.Learned
		}
		data, err := marshalGame(game, format)
		if err != nil {
			return err
		}
		written, err := gamefile.Parse("game."+format, data)
		if err != nil {
			return fmt.Errorf("nothing is written, since the result would not open: %w", err)
		}
		warnOfReading(cmd, args[len(args)-1], extracted[0].Warnings, written.Warnings)
		_, err = cmd.OutOrStdout().Write(data)
		return err
	})
	return cmd
}

// readTranscript reads a transcript, and says who was taken for a player and what was passed over.
func readTranscript(cmd *cobra.Command, file, board string, players []string) (*datasets.Game, error) {
	game, err := llm.ReadTranscript(file, board, players...)
	if err != nil {
		return nil, err
	}
	isFile := strings.Contains(board, ".")
	if len(players) == 0 && !isFile {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: the players are %s (if not, give --players)\n", file, strings.Join(game.Board.Players, ", "))
	}
	for _, remark := range game.Remarks() {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", file, remark)
	}
	return game, nil
}

// warnOfStrays names each claim to a role that is not on the board, and says how to give a board that has it.
func warnOfStrays(cmd *cobra.Command, source string, game *datasets.Game) {
	strays := llm.StrayClaims(&game.Record)
	for _, c := range strays {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: message %d: warning: %s claims %s, which is not on the board, so the claim is left out\n",
			source, c.ID, game.Board.Players[c.Speaker], c.Role)
	}
	if len(strays) > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "If it is in play, list the cards, under board in a game file or as in --board %s\n", cardsWith(game.Board, strays[0].Role))
	}
}

// cardsWith lists a board's cards, with role in place of one of the commonest on its side.
func cardsWith(b *solver.Board, role string) string {
	var cards []string
	replaced, most := 0, 0
	for _, r := range b.Roles {
		if r.Evil == solver.CardOf(role).Evil && r.Count > 0 && r.Count >= most {
			replaced, most = len(cards), r.Count
		}
		cards = append(cards, slices.Repeat([]string{r.Name}, r.Count)...)
	}
	cards[replaced] = role
	return strings.Join(cards, ",")
}

// noteFitted says how a tagger read the games that it learned from, if there are any.
func noteFitted(cmd *cobra.Command, e llm.Extractor, games ...*datasets.Game) {
	tagger, ok := e.(*llm.Tagger)
	if ok && slices.ContainsFunc(games, func(g *datasets.Game) bool { return tagger.FittedTo(&g.Record) }) {
		fmt.Fprintln(cmd.ErrOrStderr(), "The tagger reads each game that it learned from with weights fitted without that game.")
	}
}

// warnOfReading gives the warnings that the game has gained with its labels, as for a dead player's words.
func warnOfReading(cmd *cobra.Command, source string, before, after []datasets.Warning) {
	for _, w := range after {
		if !slices.ContainsFunc(before, func(given datasets.Warning) bool { return strings.HasSuffix(given.Text, w.Text) }) {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s: warning: %s\n", source, w.Text)
		}
	}
}

func marshalGame(game *datasets.Game, format string) ([]byte, error) {
	if format == "yaml" {
		return gamefile.MarshalYAML(game)
	}
	return gamefile.Marshal(game)
}
