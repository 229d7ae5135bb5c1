package main

import (
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/spf13/cobra"

	"csp4sdg/analysis"
	"csp4sdg/analysis/exchange"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/misuse"
)

func beliefsFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("beliefs", "", "write every belief that is scored to this CSV `file`, gzipped if it ends in .gz")
}

type observer = func(analysis.Observation) error

var errNoBeliefs = errors.New("no belief was scored")

// withBeliefs calls run with an observer that writes to the file, or with nil if there is no file.
// A run that gives no belief leaves the file as it was.
func withBeliefs(file string, run func(observer) error) error {
	if file == "" {
		return run(nil)
	}
	if file == "-" {
		return misuse.Errorf("--beliefs needs a file, since the table goes to standard output")
	}
	var runErr error // is no error of writing
	err := atomicfile.Stream(file, func(w io.Writer) (err error) {
		if strings.HasSuffix(strings.ToLower(file), ".gz") {
			zipped := gzip.NewWriter(w)
			defer func() { err = errors.Join(err, zipped.Close()) }()
			w = zipped
		}
		rows, err := exchange.NewBeliefWriter(w)
		if err != nil {
			return err
		}
		empty := errNoBeliefs
		runErr = run(func(b analysis.Observation) error {
			empty = nil
			return rows.Write(b)
		})
		return errors.Join(runErr, empty, rows.Close())
	})
	if runErr != nil || errors.Is(err, errNoBeliefs) {
		return runErr
	}
	return err
}
