package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/llm"
	"csp4sdg/internal/atomicfile"
)

// A modelSet is the language models that one command has named.
type modelSet struct {
	app     *app
	options llm.Options
	answers string
	opened  []*llm.Model
}

// modelFlags adds the flags that say how models are asked, and has the command end by saying what they cost.
func modelFlags(a *app, cmd *cobra.Command) *modelSet {
	s := &modelSet{app: a}
	flags := cmd.Flags()
	flags.StringVar(&s.options.List, "backbone-list", os.Getenv("CSP4SDG_BACKBONES"), "YAML `file` of more backbones (or set CSP4SDG_BACKBONES)")
	flags.BoolVar(&s.options.DryRun, "dry-run", false, "print the calls and tokens that the named backbones would take, and make none")
	flags.StringVar(&s.answers, "save-answers", "", "`file` to write the models' parsed answers to")
	cmd.PreRun = func(cmd *cobra.Command, _ []string) {
		run := cmd.RunE
		s.options.Log = cmd.ErrOrStderr()
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if s.options.DryRun {
				return s.dryRun(cmd, func() error { return run(cmd, args) })
			}
			err := run(cmd, args)
			s.printUsage(cmd.ErrOrStderr())
			if err == nil && s.answers != "" {
				err = s.saveAnswers()
			}
			return err
		}
	}
	return s
}

func (s *modelSet) open(name string) (*llm.Model, error) {
	s.options.Offline, s.options.Cache = s.app.library.Offline, s.app.library.Cache
	m, err := llm.Open(name, s.options)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(s.opened, func(o *llm.Model) bool { return o.Name() == m.Name() }); i >= 0 {
		return s.opened[i], nil
	}
	s.opened = append(s.opened, m)
	return m, nil
}

func (s *modelSet) extractor(name string) (llm.Extractor, error) {
	if rules := llm.Rules(); strings.EqualFold(name, rules.Name()) {
		return rules, nil
	}
	return s.open(name)
}

// dryRun runs the command and throws its results away, since they rest on no answers.
func (s *modelSet) dryRun(cmd *cobra.Command, run func() error) error {
	if folder := cmd.Flags().Lookup("out"); folder != nil {
		scratch, err := os.MkdirTemp("", "csp4sdg")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		if err := folder.Value.Set(scratch); err != nil {
			return err
		}
	}
	out := cmd.OutOrStdout()
	cmd.SetOut(io.Discard)
	cmd.SetErr(io.Discard)
	if err := run(); err != nil {
		return err
	}
	if s.printUsage(out); len(s.opened) == 0 {
		fmt.Fprintln(out, "No backbone is named, so no call would be made.")
	}
	return nil
}

func (s *modelSet) printUsage(w io.Writer) {
	for _, m := range s.opened {
		fmt.Fprintln(w, m.Usage())
	}
}

func (s *modelSet) saveAnswers() error {
	if len(s.opened) == 0 {
		return usagef("--save-answers needs a backbone to be named")
	}
	return atomicfile.Stream(s.answers, func(w io.Writer) (err error) {
		for _, m := range s.opened {
			err = errors.Join(err, m.WriteAnswers(w))
		}
		return err
	})
}
