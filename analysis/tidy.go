package analysis

import (
	"io"

	"csp4sdg/analysis/table"
	"csp4sdg/solver"
)

// A RowWriter writes rows as a tidy table, for pandas or R. CSV and JSON are written as rows come;
// other formats wait for Close.
type RowWriter struct {
	// Notes and Simulated go to the table, in a format that waits.
	Notes     []string
	Simulated bool

	by     Grain
	stream *table.Stream
	whole  *table.Table
	w      io.Writer
	format table.Format
}

// NewRowWriter starts a table of rows of the given grain.
func NewRowWriter(w io.Writer, format table.Format, by Grain) (*RowWriter, error) {
	columns := []string{"corpus", "split", "players", "game", "round", "seat"}[:4+by]
	columns = append(columns, "setting", "params", "view", string(Marginal), string(MAP), string(LogLoss), string(Brier), string(Failed))
	rw := &RowWriter{by: by, w: w, format: format}
	if format != table.CSV && format != table.JSON {
		rw.whole = table.New("rows", "Scores of single games", columns...)
		return rw, nil
	}
	var err error
	rw.stream, err = table.NewStream(w, format, columns...)
	return rw, err
}

// Write adds a row.
func (rw *RowWriter) Write(r Row) error {
	var seat any
	if r.Seat != solver.Nobody {
		seat = r.Seat
	}
	cells := append(make([]any, 0, 14), r.Corpus, r.Split, r.Players, r.Game, r.Round, seat)[:4+rw.by]
	cells = append(cells, r.Method, r.Params, r.View, r.Marginal, r.MAP, r.LogLoss, r.Brier, r.Failed)
	if rw.stream != nil {
		return rw.stream.Add(cells...)
	}
	rw.whole.Add(cells...)
	rw.Simulated = rw.Simulated || r.Simulated()
	return nil
}

// Close ends the table.
func (rw *RowWriter) Close() error {
	if rw.stream != nil {
		return rw.stream.Close()
	}
	rw.whole.Notes = rw.Notes
	rw.whole.Simulated = rw.Simulated
	return rw.whole.Write(rw.w, rw.format)
}
