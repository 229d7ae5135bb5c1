package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/misuse"
	"csp4sdg/internal/names"
)

func initCommand(*app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [FILE]",
		Short: "Write a commented game file to type your own game into",
		Long: `Write a commented game file to type your own game into.

FILE is game.yaml unless given, and - is standard output. Without --players the file holds a short
example game. A FILE that ends in .json gets the same game as JSON, which has no comments.`,
		Example: `  csp4sdg init
  csp4sdg init friday.yaml --players Ann,Bo,Cy,Di,Ed,Flo,Gus
  csp4sdg init village.yaml --board werewolf`,
		Args: cobra.MaximumNArgs(1),
	}
	board := cmd.Flags().String("board", "avalon", "avalon, resistance, mafia or werewolf; avalon-7 is for seven")
	complete(cmd, "board", datasets.StandardBoards()...)
	players := cmd.Flags().StringSlice("players", nil, "the players' `NAMES`, with commas between")
	force := cmd.Flags().Bool("force", false, "replace FILE if it exists")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file := append(args, "game.yaml")[0]
		for i, name := range *players {
			(*players)[i] = names.Trim(name)
		}
		data, err := gamefile.Starter(*board, *players...)
		if err != nil {
			return misuse.Mark(err)
		}
		if file == "-" {
			_, err := cmd.OutOrStdout().Write(data)
			return err
		}
		if _, err := os.Lstat(file); err == nil && !*force {
			return fmt.Errorf("%s exists already: name another file, or replace it with --force", file)
		}
		if ext := filepath.Ext(file); strings.EqualFold(ext, ".json") {
			game, err := gamefile.Parse(strings.TrimSuffix(file, ext)+".yaml", data)
			if err != nil {
				return err
			}
			if data, err = gamefile.Marshal(game); err != nil {
				return err
			}
		}
		if err := atomicfile.Write(file, data); err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. Add your game's events to it, then ask infer, explain or advise.\n", file)
		return nil
	}
	return cmd
}
