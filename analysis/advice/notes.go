package advice

import (
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis/table"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
)

// newTable returns a table whose note says whose belief it shows.
func (p *Position) newTable(name, title string, columns ...string) *table.Table {
	t := table.New(name, title, columns...)
	t.Simulated = p.record.Simulated()
	t.Notes = p.Notes()
	return t
}

// Notes says whose belief p is, when and by which method, and how precise it is if it was sampled.
func (p *Position) Notes() []string {
	whose := "The objective view"
	if !p.view.Objective() {
		whose = fmt.Sprintf("%s's view as %s", p.record.Board.Players[p.view.Seat], p.view.Role)
	}
	when := "before play"
	if n := len(p.record.Rounds); n > 0 {
		when = fmt.Sprint("in round ", n)
	}
	note := fmt.Sprintf("%s, %s, under %s", whose, when, label.Method(p.adviser.Method.Variants()[0].Method))
	if len(p.assumed) > 0 {
		note += ", assuming " + narrate.List(p.assumed)
	}
	notes := []string{note + "."}
	if d := p.posterior.Diagnostics; d != nil {
		note = fmt.Sprintf("Sampled, with a standard error of up to %.3f on a player's chances. %s", d.StdErr, d.Warning())
		notes = append(notes, strings.TrimSpace(note))
	}
	return notes
}

// Together readies tables of one position to be shown one after another: a note that an earlier one has,
// such as whose view it is, is taken off the later ones. It changes the tables, and returns them.
func Together(tables ...*table.Table) []*table.Table {
	var said []string
	for _, t := range tables {
		t.Notes = slices.DeleteFunc(t.Notes, func(note string) bool { return slices.Contains(said, note) })
		said = append(said, t.Notes...)
	}
	return tables
}

// Note writes warnings under a table.
func Note(t *table.Table, warnings []string) {
	for _, warning := range warnings {
		t.Notes = append(t.Notes, "Warning: "+warning+".")
	}
}
