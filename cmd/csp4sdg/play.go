package main

import (
	"cmp"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/agents"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/datasets/simulate"
	"csp4sdg/internal/misuse"
	"csp4sdg/solver"
)

func playCommand(*app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Seat agents at Avalon, and count their wins",
		Long: `Seat any mix of agents at Avalon, for 5 to 10 players, and count their wins. An agent is one of:

  a setting      such as learned or hyp-ig, which plays as "csp4sdg advise" says
  random         the same, on the prior
  informed       the same, but it knows that the others play as learned does, and reads them (5 or 6 players)
  blind          learned, but with a Merlin who ignores what he sees
  guesser        a bot that acts on a random deal that the quests allow
  habit          one of the simulator's players
  cmd:COMMAND    an outside program that speaks JSON lines: see docs/agents.md

The seed deals the roles and the first leader, whoever plays.`,
		Example: `  csp4sdg play --good learned --evil guesser --games 1000
  csp4sdg play --good learned --evil informed
  csp4sdg play --board avalon --players 7 --good hyp-ig --evil habit --games 20 --out played
  csp4sdg play --board merlin,servant,servant,assassin,minion --agents learned,strict,habit,random,cmd:./agent`,
		Args: cobra.NoArgs,
	}
	var m agents.Match
	flags := cmd.Flags()
	board := flags.String("board", "avalon", "avalon, resistance, or `CARDS` with commas between")
	players := flags.Int("players", 0, "number of players (default: as many as the cards or the agents, else 5)")
	seated := flags.StringSlice("agents", nil, "an agent for each seat, whatever it is dealt")
	good := flags.String("good", "", "the `agent` of every good player")
	evil := flags.String("evil", "", "the `agent` of every evil player")
	flags.IntVar(&m.Games, "games", 100, "number of games")
	flags.Uint64Var(&m.Seed, "seed", 0, "seed of the deals, and of the bots' random numbers")
	out := flags.String("out", "", "`folder` to save the games in, as game files")
	timeout := flags.Duration("timeout", agents.DefaultTimeout, "how long an outside program may be silent")
	format := formatFlag(cmd)
	named := addMethodFlags(cmd).withEq1()
	cmd.MarkFlagsRequiredTogether("good", "evil")
	cmd.MarkFlagsMutuallyExclusive("agents", "good")
	cmd.MarkFlagsOneRequired("agents", "good")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		all := *seated
		if !flags.Changed("agents") {
			all = []string{*good, *evil}
		}
		if *timeout <= 0 || flags.Changed("players") && (*players < 5 || *players > 10) {
			return misuse.Errorf("--players must be from 5 to 10, and --timeout over 0")
		}
		r, err := named.resolver()
		if err != nil {
			return err
		}
		var used []string
		for _, name := range all {
			used = append(used, agents.MethodOf(name))
		}
		o, err := r.Only(r.Typed(used...)...)
		if err != nil {
			return err
		}
		byName := map[string]agents.Agent{} // so that a command on both sides starts once a seat
		for _, name := range all {
			if byName[name] == nil {
				if byName[name], err = agents.Named(o, name); err != nil {
					return misuse.Mark(err)
				}
				if program, ok := byName[name].(*agents.Command); ok {
					program.Timeout = *timeout
					program.Log = os.Stderr
					defer program.Close()
				}
			}
			m.Agents = append(m.Agents, byName[name])
		}
		if !flags.Changed("agents") {
			m.Good, m.Evil = m.Agents[0], m.Agents[1]
			m.Agents = nil
		}
		m.Board, err = playBoard(*board, cmp.Or(*players, len(m.Agents)))
		if err == nil {
			err = m.Validate()
		}
		if err != nil {
			return misuse.Mark(err)
		}
		tally, err := playMatch(cmd, m, *out)
		if err != nil {
			return err
		}
		return tally.Table().Write(cmd.OutOrStdout(), *format)
	}
	return cmd
}

// playBoard returns a standard board, or one of the listed cards. players is 0 if it is not given.
func playBoard(name string, players int) (*solver.Board, error) {
	if players == 0 && strings.Contains(name, ",") {
		players = 1 + strings.Count(name, ",")
	}
	setup, err := datasets.SetUp(name, simulate.Names(players)...)
	if err != nil {
		return nil, err
	}
	setup.Board.Players = simulate.Names(len(setup.Board.Players))
	return setup.Board, nil
}

// playMatch plays m, and saves its games in dir unless that is empty.
func playMatch(cmd *cobra.Command, m agents.Match, dir string) (*agents.Tally, error) {
	tally := new(agents.Tally)
	m.Progress = cmd.ErrOrStderr()
	play := func(save func(*datasets.Game) error) error {
		return m.Play(cmd.Context(), func(r agents.Result) error {
			tally.Add(r)
			return save(r.Game)
		})
	}
	if dir == "" {
		return tally, play(func(*datasets.Game) error { return nil })
	}
	return tally, corpus.WriteInvented(dir, m.Games, cmd.ErrOrStderr(), play)
}
