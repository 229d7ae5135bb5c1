package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/own"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/misuse"
)

// subsetFlags holds the flags that say which games are scored, and with which labels.
type subsetFlags struct {
	cmd       *cobra.Command
	library   *corpus.Library
	backbones *llm.Set
	selection *datasets.Selection
	labels    string
	ownDir    string
	split     string
	games     string
	extractor string
	seed      uint64

	// read fills in these.
	sample    int
	reader    llm.Extractor
	own       *own.Folder // by keep
	omissions analysis.Omissions
}

// addSubsetFlags adds --labels and --constraints. A command adds the other groups that it takes.
func addSubsetFlags(library *corpus.Library, cmd *cobra.Command) *subsetFlags {
	f := &subsetFlags{cmd: cmd, library: library, selection: new(datasets.Selection)}
	cmd.Flags().StringVar(&f.labels, "labels", "", "`file` of chat constraints to use in place of the shipped labels; only its games are scored")
	cmd.Flags().StringVar(&f.ownDir, "constraints", "", "`folder` with GAME.json for some games: all their constraints under the paper's settings; only those games are scored")
	cobra.CheckErr(cmd.MarkFlagDirname("constraints"))
	cmd.MarkFlagsMutuallyExclusive("labels", "constraints")
	return f
}

func (f *subsetFlags) withSelection() *subsetFlags {
	f.selection = selectionFlags(f.cmd)
	return f
}

func (f *subsetFlags) withSplit() *subsetFlags {
	choiceFlag(f.cmd, &f.split, "split", "the truthful or the lying games of a dialogue corpus, both apart, or both as one",
		analysis.Truth, analysis.Lie, analysis.All, analysis.NoSplit)
	return f
}

// withExtractor adds the flags that go with language models, which are slow and read chat.
func (f *subsetFlags) withExtractor(backbones *llm.Set) *subsetFlags {
	f.backbones = backbones
	flags := f.cmd.Flags()
	flags.StringVar(&f.extractor, "extractor", "", "tagger, rules, a tagger's file or the `name` of a backbone, to read the chat in place of the shipped labels; none for no talk at all")
	flags.StringVar(&f.games, "games", "", "keep a seeded sample of `N` games of each corpus, or all")
	f.cmd.MarkFlagsMutuallyExclusive("labels", "extractor")
	f.cmd.MarkFlagsMutuallyExclusive("constraints", "extractor")
	return f
}

// read returns the subset that the flags describe.
func (f *subsetFlags) read() (s analysis.Subset, err error) {
	f.omissions.Log = f.cmd.ErrOrStderr()
	f.games = term(f.games)
	if f.games != "" && f.games != analysis.All {
		f.sample, err = strconv.Atoi(f.games)
		if err != nil || f.sample < 1 {
			return s, misuse.Errorf("--games takes a positive number or all, not %q", f.games)
		}
	}
	if f.extractor != "" {
		if f.reader, err = f.backbones.Extractor(f.extractor); err != nil {
			return s, err
		}
	}
	if f.cmd.Flags().Changed("constraints") && f.ownDir == "" {
		return s, misuse.Errorf("--constraints needs the name of a folder")
	}
	s.Selection = *f.selection
	s.Split = f.split
	if f.labels != "" || f.sample > 0 || f.reader != nil {
		s.Edit = f.edit
	}
	return s, nil
}

// load returns that subset of a source.
func (f *subsetFlags) load(source string) ([]*datasets.Game, error) {
	subset, err := f.read()
	if err != nil {
		return nil, err
	}
	c, err := f.library.Load(f.cmd.Context(), source)
	if err != nil {
		return nil, err
	}
	games, err := f.keep(subset, c.Games)
	if err != nil {
		return nil, err
	}
	if f.own != nil {
		f.own.ReportUnused()
	}
	if f.split != "" && f.split != analysis.All && !slices.ContainsFunc(games, (*datasets.Game).SplitByLies) {
		fmt.Fprintf(f.cmd.ErrOrStderr(), "warning: --split is not used, since the games of %s are not split into truth and lie\n", c.Name)
	}
	return games, nil
}

// one returns a game with the labels or the constraints that the flags give it.
func (f *subsetFlags) one(game *datasets.Game) (*datasets.Game, error) {
	subset, err := f.read()
	if err != nil {
		return nil, err
	}
	games, err := f.keep(subset, []*datasets.Game{game})
	if err != nil {
		return nil, err
	}
	return games[0], nil
}

// keep returns the subset of some games, with the constraints of --constraints.
func (f *subsetFlags) keep(subset analysis.Subset, games []*datasets.Game) (_ []*datasets.Game, err error) {
	if f.ownDir != "" {
		if f.own, err = own.Open(f.ownDir, &f.omissions); err != nil {
			return nil, err
		}
		subset.Own = f.own
	}
	return subset.Of(f.cmd.Context(), games)
}

// ownNote returns the note that says whose constraints some games have, if they are those of --constraints.
func (f *subsetFlags) ownNote(games ...*datasets.Game) []string {
	if f.own == nil {
		return nil
	}
	return []string{own.Note(games)}
}

func (f *subsetFlags) edit(ctx context.Context, games []*datasets.Game) ([]*datasets.Game, error) {
	if f.labels != "" {
		labelled, err := f.library.WithLabels(games, f.labels)
		if err != nil {
			return nil, err
		}
		f.omissions.AddGames(len(games)-len(labelled), games, f.labels+" has no label there")
		games = labelled
	}
	if f.sample > 0 {
		games = llm.Sample(games, f.sample, f.seed)
	}
	if f.reader == nil {
		return games, nil
	}
	noteFitted(f.cmd, f.reader, games...)
	read, err := llm.ReadInFull(ctx, f.reader, games, &f.omissions)
	f.countStrays(read)
	return read, err
}

// countStrays says in how many games somebody claims a role that is not on the board.
func (f *subsetFlags) countStrays(games []*datasets.Game) {
	var ids []string
	for _, g := range games {
		if len(llm.StrayClaims(&g.Record)) > 0 {
			ids = append(ids, g.ID)
		}
	}
	if len(ids) > 0 {
		fmt.Fprintf(f.cmd.ErrOrStderr(), "warning: claims to roles that are not on the board are left out of %d of the games; extract lists them, as for %s\n", len(ids), ids[0])
	}
}
