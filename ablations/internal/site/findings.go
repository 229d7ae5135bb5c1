package site

import (
	"bytes"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/manifest"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
)

// An answer is what the folder's tables say to a question. Nothing in it is assumed, so it is true of any run.
type answer struct {
	// Verdict is Yes, No or Partly, and Says gives the key number.
	Verdict, Says string
	// Of names the games and the views, and Besides says what other metrics show.
	Of, Besides, Caveat string
	restsOnChat         bool // whether the caveat should say whose chat constraints were scored
	panel               *figures.Bars
	numbers             *table.Table // those of the picture, if it compares two methods
}

// A question is answered from a study's results, or with nil if they lack a number that it needs.
type question struct {
	ID, Text string
	// Study is what to run for an answer, and table has the details.
	Study, table string
	OfPaper      bool // it is about a claim of the paper's
	read         func(results) *answer
}

var questions = []question{
	{"numbers", "Do the published numbers come back?", "audit", "audit-summary", true, numbersComeBack},
	{"model", "Do constraints beat a later language model?", "audit", "audit-model", true, constraintsBeatModel},
	{"advice", "Does the solver's advice help a later language model?", "audit", "audit-model", true, adviceHelps},
	{"soft", "Do soft constraints add to the rules alone?", "tables", "means", true, softConstraintsAdd},
	{"theorem", "Does Theorem 1's bound hold?", "assertion-weight", "theorem-1", true, boundHolds},
	{"lambda", "Does λ matter?", "audit", "audit-claims", true, lambdaMatters},
	{"lambda", "Does λ matter?", "lambda", "lambda-change", true, lambdaMattersInSweep},
	{"learned", "Do weights fitted to games beat the paper's?", "learned-tables", "learned-gains", false, fittedWeightsWin},
	{"pooled", "Does pooling a language model with learned beat both alone?", "pooled", "pooled-gains", false, poolingGains},
	{"merlin", "Does learned find Merlin more often than the players did?", "merlin", "merlin-shots", false, merlinIsFound},
	{"bots", "Does learned win more games of Avalon than a bot that guesses?", "win-rate", "win-rate", false, inferenceWins},
}

// A finding is a question with its answer, or with none.
type finding struct {
	question
	*answer
	// Picture is a file, and More the page that has the details. More is empty if the study was not run.
	Picture, More string
}

// results is what answers are read from.
type results struct {
	Folder
	*manifest.Manifest
}

// corpus returns the label of one of the paper's corpora, or of what stood in for it.
func (r results) corpus(name string) string {
	if r.Simulated && !strings.HasPrefix(name, datasets.SimulatedPrefix) {
		name = datasets.SimulatedPrefix + name
	}
	return label.Corpus(name)
}

// findings returns those that have answers, and the others. A question that is listed twice takes its first answer.
func findings(r results, studies []*Contents) (answered, open []finding) {
	ids, byID := analysis.GroupBy(questions, func(q question) string { return q.ID })
	for _, id := range ids {
		var tried []finding
		for _, q := range byID[id] {
			tried = append(tried, q.ask(r, studies))
		}
		if i := slices.IndexFunc(tried, func(f finding) bool { return f.answer != nil }); i >= 0 {
			answered = append(answered, tried[i])
		} else {
			open = append(open, tried[0])
		}
	}
	return answered, open
}

func (q question) ask(r results, studies []*Contents) finding {
	f := finding{question: q}
	i := slices.IndexFunc(studies, func(c *Contents) bool { return c.Study == q.Study })
	if i < 0 {
		return f
	}
	f.More = studyFile(q.Study) + "#" + q.table
	f.Picture = picturePrefix + q.ID + figures.SVG.Ext()
	f.answer = q.read(r)
	switch {
	case f.answer == nil:
	case r.Simulated:
		f.Caveat = "The games are simulated, and say nothing of how people play."
	case f.restsOnChat || studies[i].Supplied:
		f.Caveat = strings.TrimSpace(f.Caveat + " " + studies[i].whose())
	}
	return f
}

const picturePrefix = "finding-"

// pictureHeight is in inches. A picture grows if its rows need more.
const pictureHeight = 1.5

// draw returns the finding's picture, which is as wide as a phone.
func (f finding) draw(simulated bool) ([]byte, error) {
	figure := &figures.Figure{Name: f.ID, Panels: []figures.Panel{f.panel}, PanelHeight: pictureHeight, Simulated: simulated}
	var svg bytes.Buffer
	if err := figure.Bare(figures.ColumnWidth).Write(&svg, figures.SVG); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Picture, err)
	}
	return svg.Bytes(), nil
}

// Numbers returns the table of the finding's gains, or "".
func (f finding) Numbers() (template.HTML, error) {
	if f.numbers == nil {
		return "", nil
	}
	return scrolling(f.numbers)
}
