package study

import (
	"maps"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/own"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
)

// IntervalNote says what the intervals of means are.
const IntervalNote = "Means over games, with 95% bootstrap intervals over games."

// A Report is what a run has found so far.
type Report struct {
	Tables  []*table.Table
	Figures []*figures.Figure
	// Rows holds the scores of single games, if the study keeps them.
	Rows []analysis.Row
	// Unmade names the tables that the study has, and this run has no rows for.
	Unmade []string
	// Read holds every corpus that the run has read.
	Read []*corpus.Corpus

	methods     map[analysis.Variant]analysis.Method // those that were scored
	corpusNotes map[string][]string
	own         *own.Folder // that of Constraints, once it is opened
	scorings    int
	observed    map[believer]int // the scoring that gave its beliefs
}

func newReport() *Report {
	return &Report{methods: map[analysis.Variant]analysis.Method{}, corpusNotes: map[string][]string{}, observed: map[believer]int{}}
}

// AddTable adds a table of some lines, with their notes. A table with no rows is left out.
func (r *Report) AddTable(t *table.Table, of Lines) {
	if len(t.Rows) == 0 {
		r.Unmade = append(r.Unmade, t.Name)
		return
	}
	t.Notes = Include(t.Notes, r.notes(of)...)
	t.Simulated = t.Simulated || r.simulated(of)
	r.Tables = append(r.Tables, t)
}

// AddFigure adds a figure of some lines, with their notes. A figure with no panels is left out.
func (r *Report) AddFigure(f *figures.Figure, of Lines) {
	if len(f.Panels) == 0 {
		return
	}
	f.Notes = Include(f.Notes, r.notes(of)...)
	f.Simulated = f.Simulated || r.simulated(of)
	r.Figures = append(r.Figures, f)
}

// About returns lines without scores, which say what a table that is not made of rows is about.
func (r *Report) About(games []*datasets.Game, methods ...analysis.Method) Lines {
	r.know(methods)
	var lines Lines
	for _, corpus := range datasets.Corpora(games) {
		for _, v := range Or(analysis.Variants(methods...), analysis.Variant{}) {
			lines = append(lines, Line{Group: analysis.Group{Corpus: corpus}, Variant: v})
		}
	}
	return lines
}

// NoteOmissions gives the first table each omission that no table has, such as that of a whole corpus.
func (r Run) NoteOmissions() {
	for _, note := range r.Omissions.Notes() {
		noted := slices.ContainsFunc(r.Tables, func(t *table.Table) bool { return slices.Contains(t.Notes, note) })
		if !noted && len(r.Tables) > 0 {
			r.Tables[0].Notes = Include(r.Tables[0].Notes, note)
		}
	}
}

func (r *Report) know(methods []analysis.Method) {
	for _, m := range methods {
		for _, v := range m.Variants() {
			r.methods[v] = m
		}
	}
}

// noteOn adds notes to every table and figure that has lines of a corpus.
func (r *Report) noteOn(corpus string, notes ...string) {
	r.corpusNotes[corpus] = Include(r.corpusNotes[corpus], notes...)
}

// Caution gives a warning, and notes it in every table and figure that has lines of a corpus.
func (r Run) Caution(corpus, warning string) {
	r.Warnf("%s", warning)
	r.noteOn(corpus, label.InSentence(warning)+".")
}

// notes returns the notes of just those methods and corpora that have lines.
func (r *Report) notes(lines Lines) []string {
	var corpora []string
	var variants []analysis.Variant
	for _, l := range lines {
		corpora = Include(corpora, l.Corpus)
		variants = Include(variants, l.Variant)
		if l.Baseline != nil {
			variants = Include(variants, l.Baseline.Variant)
		}
	}
	var notes []string
	for _, v := range variants {
		notes = append(notes, methods.NotesOn(corpora, r.methods[v])...)
	}
	for _, corpus := range corpora {
		notes = append(notes, r.corpusNotes[corpus]...)
	}
	return notes
}

// simulated reports whether any line is of simulated games, or any method so far was fitted to such.
func (r *Report) simulated(lines Lines) bool {
	ofSimulated := func(l Line) bool { return strings.HasPrefix(l.Corpus, datasets.SimulatedPrefix) }
	return slices.ContainsFunc(lines, ofSimulated) || analysis.Simulated(slices.Collect(maps.Values(r.methods))...)
}
