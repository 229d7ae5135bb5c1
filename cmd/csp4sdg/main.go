// Command csp4sdg infers hidden roles in Avalon, Mafia and their kin, and reproduces the results
// of the paper CSP4SDG. Run "csp4sdg --help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/misuse"
	"csp4sdg/internal/version"
)

var commands = []func(*app) *cobra.Command{
	initCommand,
	inferCommand,
	explainCommand,
	adviseCommand,
	extractCommand,
	evalCommand,
	errorsCommand,
	showCommand,
	ablateCommand,
	reproduceCommand,
	fitCommand,
	exportCommand,
	simulateCommand,
	playCommand,
}

// An app is what all commands share.
type app struct {
	library *corpus.Library
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Work that does not look at its context gets a moment to finish a file, and no more.
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(2 * time.Second)
		fmt.Fprintln(os.Stderr, "csp4sdg: interrupted")
		os.Exit(1)
	})
	// A reader that leaves early, as head does, must not stop the files from being written.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(run(ctx, os.Args[1:]))
}

// A pipe drops what it is given once its reader has left.
type pipe struct{ io.Writer }

func (p pipe) Write(data []byte) (int, error) {
	n, err := p.Writer.Write(data)
	if errors.Is(err, syscall.EPIPE) {
		return len(data), nil
	}
	return n, err
}

// run returns the exit status: 0, 1 for bad input or a failure, or 2 for bad usage.
func run(ctx context.Context, args []string) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetOut(pipe{os.Stdout})
	// Cobra refuses a bad command line before any command starts.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
			return err
		}
		started = true
		return checkOutputs(cmd)
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	fmt.Fprintln(os.Stderr, "csp4sdg:", err)
	if misuse.Is(err) || !started {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

func newRoot() *cobra.Command {
	a := &app{library: corpus.FromEnv()}
	root := &cobra.Command{
		Use:   "csp4sdg",
		Short: "Infer hidden roles in Avalon, Mafia and their kin",
		Long: `csp4sdg infers hidden roles as the paper CSP4SDG does: hard constraints prune the possible
role assignments, and weighted soft ones score the rest.`,
		Example: `  csp4sdg init game.yaml && csp4sdg infer game.yaml
  csp4sdg eval avalon-nlu
  csp4sdg reproduce`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	flags := root.PersistentFlags()
	flags.StringVar(&a.library.Dir, "data", a.library.Dir, "`folder` that holds the corpora (or set CSP4SDG_DATA)")
	flags.BoolVar(&a.library.Offline, "offline", a.library.Offline, "use no network (or set CSP4SDG_OFFLINE=1)")
	root.AddCommand(&cobra.Command{
		Use: "version", Short: "Print the version", Example: "  csp4sdg version", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), "csp4sdg version", root.Version) },
	})
	for _, command := range commands {
		root.AddCommand(command(a))
	}
	return root
}
