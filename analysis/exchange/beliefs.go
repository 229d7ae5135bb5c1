// Package exchange moves games and beliefs to and from other languages, as tidy CSV.
// [WriteCorpus] writes games, a [BeliefWriter] writes beliefs, and [ReadPredictions] makes a method
// of anyone's. Seats count from 0 and rounds from 1. docs/python.md describes the columns.
package exchange

import (
	"io"
	"strconv"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/internal/atomicfile"
)

const beliefHeader = "corpus,game,round,view,method,seat,player,role,probability"

// BeliefFile is the kind of file that a [BeliefWriter] writes.
var BeliefFile = headed(beliefHeader)

// headed is the kind of file whose first line is exactly that header.
func headed(header string) atomicfile.Kind { return atomicfile.Starting(header + `\r?\n`) }

// A BeliefWriter writes a row for each seat and role of each belief, and holds none.
type BeliefWriter struct{ rows *table.Stream }

// NewBeliefWriter writes the header. Give its Write to [analysis.Options.Observe].
func NewBeliefWriter(w io.Writer) (*BeliefWriter, error) {
	rows, err := table.NewStream(w, table.CSV, strings.Split(beliefHeader, ",")...)
	return &BeliefWriter{rows}, err
}

// Write adds a belief.
func (w *BeliefWriter) Write(b analysis.Observation) error {
	view, board := analysis.Objective, b.Game.Board
	if !b.View.Objective() {
		view = strconv.Itoa(b.View.Seat)
	}
	row := []any{b.Game.Corpus, b.Game.ID, b.Round, view, b.String(), nil, nil, nil, nil}
	for seat, roles := range b.Marginals {
		row[5], row[6] = seat, board.Players[seat]
		for role, p := range roles {
			// Every digit is kept, so that the file scores what the method did.
			row[7], row[8] = board.Roles[role].Name, strconv.FormatFloat(max(p, 0), 'g', -1, 64)
			if err := w.rows.Add(row...); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close flushes the rows. It does not close the underlying writer.
func (w *BeliefWriter) Close() error { return w.rows.Close() }
