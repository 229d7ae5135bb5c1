package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/llm"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/misuse"
)

// backboneFlags holds the flags that say how language models are asked, and the models that a command has named.
type backboneFlags struct {
	llm.Set
	library     *corpus.Library
	saveAnswers string
	batchOut    string
}

func addBackboneFlags(library *corpus.Library, cmd *cobra.Command) *backboneFlags {
	f := &backboneFlags{library: library}
	flags := cmd.Flags()
	flags.StringVar(&f.List, "backbone-list", os.Getenv("CSP4SDG_BACKBONES"), "YAML `file` of more backbones (or set CSP4SDG_BACKBONES)")
	flags.BoolVar(&f.DryRun, "dry-run", false, "print the calls and tokens that the named backbones would take, and make none")
	flags.StringVar(&f.saveAnswers, "save-answers", "", "`file` to write the models' parsed answers to")
	flags.StringVar(&f.Answers, "answers", "", "`file` from --save-answers, whose models are replayed when they are named")
	flags.StringVar(&f.batchOut, "batch-out", "", "write the questions that the cache lacks to this `file`, for OpenAI's Batch API, and make no call")
	flags.StringArrayVar(&f.Results, "batch-in", nil, "take replies from this output or error `file` of a batch, and make no call; repeatable")
	cmd.MarkFlagsMutuallyExclusive("batch-out", "save-answers")
	return f
}

// dry reports whether no call is made. The results then rest on no answers, so a command must write no file.
func (f *backboneFlags) dry() bool { return f.DryRun || f.batchOut != "" }

// A runner is the work of a command.
type runner = func(cmd *cobra.Command, args []string) error

// around returns work that ends by saying what the models cost. In a dry run that is all that it prints.
func (f *backboneFlags) around(work runner) runner {
	return func(cmd *cobra.Command, args []string) error {
		return f.run(cmd, func() error { return work(cmd, args) })
	}
}

func (f *backboneFlags) run(cmd *cobra.Command, work func() error) error {
	f.Log = cmd.ErrOrStderr()
	f.Offline = f.library.Offline
	f.Cache = f.library.Cache
	f.Batch = f.batchOut != ""
	if f.DryRun && f.saveAnswers != "" {
		fmt.Fprintln(f.Log, "warning: --save-answers is not used in a dry run")
	}
	if f.dry() {
		return f.dryRun(cmd, work)
	}
	err := work()
	f.printUsage(f.Log)
	switch {
	case err != nil:
		return err
	case len(f.Opened) == 0 && (f.Answers != "" || len(f.Results) > 0):
		return misuse.Errorf("--answers and --batch-in were not used, since no backbone is named")
	case f.saveAnswers == "":
		return nil
	case len(f.Opened) == 0:
		return misuse.Errorf("--save-answers needs a backbone to be named")
	}
	return atomicfile.Stream(f.saveAnswers, func(w io.Writer) (err error) {
		for _, m := range f.Opened {
			err = errors.Join(err, m.WriteAnswers(w))
		}
		return err
	})
}

func (f *backboneFlags) dryRun(cmd *cobra.Command, work func() error) error {
	out := cmd.OutOrStdout()
	cmd.SetOut(io.Discard)
	cmd.SetErr(io.Discard)
	if err := work(); err != nil {
		return err
	}
	f.printUsage(out)
	switch {
	case len(f.Opened) == 0 && f.Batch:
		return misuse.Errorf("--batch-out needs a backbone to be named")
	case len(f.Opened) == 0:
		fmt.Fprintln(out, "No backbone is named, so no call would be made.")
	case f.Batch:
		files, err := f.Opened[0].WriteBatch(f.batchOut)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "Wrote them to %s. Run this command again with --batch-in RESULTS in place of --batch-out.\n", strings.Join(files, ", "))
	}
	return nil
}

func (f *backboneFlags) printUsage(w io.Writer) {
	for _, m := range f.Opened {
		fmt.Fprintln(w, m.Usage())
	}
}
