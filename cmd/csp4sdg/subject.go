package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/datasets"
	"csp4sdg/internal/misuse"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A subject is what infer, explain and advise are asked about: one game, in one view, by one method.
type subject struct {
	name string // of the game, for messages
	game *datasets.Game
	analysis.Knowledge
	method analysis.Inferrer
	engine solver.Engine
}

// subjectFlags holds the flags that choose a view and a method.
type subjectFlags struct {
	app           *app
	cmd           *cobra.Command
	view, setting string
	methods       *methodFlags
	engine        *solver.Engine
}

func addSubjectFlags(a *app, cmd *cobra.Command) *subjectFlags {
	f := &subjectFlags{app: a, cmd: cmd, methods: addMethodFlags(cmd).withEq1(), engine: engineFlags(cmd)}
	cmd.Args = cobra.RangeArgs(1, 2)
	flags := cmd.Flags()
	flags.StringVar(&f.view, "view", "", "see the game as `PLAYER` does, or objectively (default: the file's \"me\", else objective)")
	flags.StringVar(&f.setting, "setting", "", "what counts: strict, assert, hyp-ig, hyp-m, turn-ig, learned or random (default: the file's \"setting\", else learned; hyp-ig for stated constraints, a corpus or the paper's rules)")
	complete(cmd, "setting", append(words(solver.Settings()), methods.Learned, methods.Random)...)
	return f
}

// read returns the subject that the arguments name: FILE, - for standard input, or CORPUS GAME.
func (f *subjectFlags) read(args []string) (s *subject, err error) {
	if err := checkEngine(*f.engine); err != nil {
		return nil, err
	}
	warnOfUnusedSampler(f.cmd, *f.engine)
	s = &subject{name: strings.Join(args, " "), engine: *f.engine}
	if s.name == "-" {
		s.name = stdinName
	}
	if s.game, err = f.app.openGame(f.cmd, args); err != nil {
		return nil, err
	}
	if err := s.see(f.view); err != nil {
		return nil, s.fault(err)
	}
	s.method, err = f.method(s)
	return s, err
}

// method returns the method that the flags name, else the game's default.
func (f *subjectFlags) method(s *subject) (analysis.Inferrer, error) {
	r, err := f.methods.resolver()
	if err != nil {
		return nil, err
	}
	own := methods.Default(s.game)
	if len(f.methods.Tuned) > 0 && !methods.IsSetting(own) {
		own = string(solver.HypIG) // A parameter of Eq. 1 asks for Eq. 1.
	}
	name := cmp.Or(r.Typed(f.setting)[0], r.Spare(), own)
	o, err := r.Only(name)
	if err != nil {
		return nil, err
	}
	m, err := methods.Inferrer(o, name)
	if err != nil && f.setting == "" {
		return nil, s.fault(err)
	}
	return m, misuse.Mark(err)
}

// warn prints warnings about the answer.
func (s *subject) warn(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintf(cmd.ErrOrStderr(), "%s: warning: %s\n", s.name, warning)
	}
}

// fault names the game in an error that came of solving it.
func (s *subject) fault(err error) error {
	if errors.Is(err, solver.ErrTooLarge) && s.engine.Algorithm == solver.Exact {
		return fmt.Errorf("%s: %w; --method mcmc samples them", s.name, err)
	}
	return fmt.Errorf("%s: %w", s.name, narrate.Conflict(s.game, err))
}

func (a *app) openGame(cmd *cobra.Command, args []string) (*datasets.Game, error) {
	if len(args) == 1 {
		return readGame(cmd, args[0])
	}
	game, err := a.corpusGame(cmd, args[0], args[1])
	if err == nil {
		printRemarks(cmd, args[1], game)
	}
	return game, err
}

// see takes the named player's view, or with no name, that of the game's writer.
func (s *subject) see(view string) (err error) {
	seat := solver.Nobody
	if view != "" {
		if seat, err = findSeat(s.game.Board, view); err != nil {
			return err
		}
	} else if !s.game.Me.Objective() {
		seat = s.game.Me.Seat
	}
	if s.Knowledge, err = analysis.KnowledgeOf(s.game, seat); err != nil {
		return fmt.Errorf("--view %s: %w", view, err)
	}
	return nil
}

// simulated reports whether the game is simulated, or the method was fitted to such games.
func (s *subject) simulated() bool { return s.game.Simulated() || analysis.Simulated(s.method) }
