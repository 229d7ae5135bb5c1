// Package ablations runs the studies: the paper's own tables and figures, and the ablations of its
// method. A study takes [Params] and gives a [Report].
//
// [Run] runs one by name, [Compare] makes one of any methods, [Tune] chooses a method's parameter,
// and a [Reproduction] writes them all to a folder.
package ablations

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/fitted"
	"csp4sdg/ablations/internal/language"
	"csp4sdg/ablations/internal/paper"
	"csp4sdg/ablations/internal/sensitivity"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/table"
	"csp4sdg/internal/progress"
)

// A Study is a question that has a table and a figure for an answer.
type Study struct {
	Name string
	// About says in a line what it measures.
	About string

	run   study.Func
	reads parameters
}

var studies = []Study{
	{"corpora", "What is in the corpora: which games, constraints and faults?",
		paper.Corpora, readsSplit},
	{"tables", "The paper's Tables 2, 3, 6, 7 and 8, and every mean with its SD and interval",
		paper.WithLargeModel(paper.Tables), readsScoring},
	{"quest-trend", "The paper's Figure 2: accuracy quest by quest",
		paper.WithLargeModel(paper.QuestTrend), readsScoring},
	{"perspectives", "The paper's Figure 3: accuracy of good, evil and objective views",
		paper.WithLargeModel(paper.Perspectives), readsScoring | readsMetric},
	{"significance", "Table 5: paired tests of the solver against a language model, or of any two methods",
		paper.Significance, readsScoring | readsMetric},
	{"lambda", "Does the scale of hypothesis weights, λ, matter?",
		sensitivity.Lambda, readsScoring | readsMetric | readsValues},
	{"grid", "Table 9, or any grid of manual weights, with the best tried on other games",
		sensitivity.Grid, readsScoring | readsMetric | readsValues | readsWeights | readsSeed},
	{"assertion-weight", "How hard should an assertion be, and does Theorem 1's bound hold?",
		sensitivity.AssertionWeight, readsScoring | readsMetric | readsValues},
	{"readings", "Is a statement better read as literal or as sincere, by either form of IG?",
		sensitivity.Readings, readsScoring | readsMetric},
	{"sources", "What does each source of constraints add?",
		sensitivity.Sources, readsScoring | readsMetric},
	{"noise", "How many chat constraints may be lost or wrong?",
		sensitivity.Noise, readsScoring | readsMetric | readsValues | readsSeed},
	{"audit", "Do our numbers match the published ones, and what explains the differences?",
		paper.Audit, readsViews | readsSplit | readsSettings | readsMethods | readsLearned | readsDepartures | eventsOnly},
	{"backbones", "Table 4: language models alone and with the solver's advice, in every game and in a sample",
		language.Backbones, readsViews | readsSplit | readsMethods | readsSeed | readsSampleQuest},
	{"pooled", "Does a large language model beat the solver and our learned likelihood, and what does pooling them gain?",
		language.Pooled, readsScoring | readsMetric | readsLearned},
	{"extractors", "How well does each extractor read the chat, and what does that do to accuracy?",
		language.Extractors, readsScoring | readsMetric | readsLearned | eventsOnly},
	{"learned", "Does our learned likelihood beat the paper's settings on AvalonLogs' test games?",
		fitted.Learned, readsScoring | readsLearned},
	{"learned-sources", "How much of its gain does our learned likelihood keep without votes, proposals or quests?",
		fitted.Sources, readsViews | readsSplit | readsSampleQuest | eventsOnly},
	{"learned-tables", "What becomes of the paper's tables and figures with our learned likelihood?",
		fitted.Tables, readsScoring | readsLearned | readsMetric},
	{"merlin", "Who finds Merlin more often, a method or the players, and what gives Merlin away?",
		fitted.Merlin, readsSplit | readsSettings | readsMethods | readsLearned | eventsOnly},
	{"learned-dialogue", "Does our learned likelihood help on the dialogue corpora, and beat the players' own beliefs?",
		fitted.Dialogue, readsScoring | readsLearned},
	{"transfer", "Do the settings and learned carry over to games that the paper never saw, and what do the rules add?",
		fitted.Transfer, readsScoring | readsLearned | eventsOnly},
	{"calibration", "Do each method's probabilities mean what they say?",
		fitted.Calibration, readsScoring | readsLearned},
	{"win-rate", "Does better inference win more games of Avalon, among bots that share one policy?",
		fitted.WinRate, readsSettings | readsMethods | readsLearned | readsSeed | eventsOnly},
}

// Studies lists the studies, the paper's results first.
func Studies() []Study { return slices.Clone(studies) }

// SamplesQuests reports whether the study reads Params.SampleQuest.
func (s Study) SamplesQuests() bool { return s.reads&readsSampleQuest != 0 }

// Run runs the named study. What p leaves out takes that study's default, and what it gives in vain
// is named in a warning.
func Run(ctx context.Context, name string, p Params) (*Report, error) {
	s, err := studyNamed(name)
	if err != nil {
		return nil, err
	}
	return s.report(ctx, p.start())
}

func studyNamed(name string) (Study, error) {
	if i := studyIndex(name); i >= 0 {
		return studies[i], nil
	}
	var names []string
	for _, s := range studies {
		names = append(names, s.Name)
	}
	return Study{}, fmt.Errorf("unknown study %q: choose from %s", name, strings.Join(names, ", "))
}

func studyIndex(name string) int {
	return slices.IndexFunc(studies, func(s Study) bool { return s.Name == name })
}

func hasPublishedRows(t *table.Table) bool {
	return t.Printed != nil && slices.ContainsFunc(t.Printed.Sections, func(s table.Section) bool { return s.Published })
}

func (s Study) report(ctx context.Context, r study.Run) (*Report, error) {
	p := Params(r.Params)
	if err := p.validate(); err != nil {
		return nil, err
	}
	for _, unused := range p.unused(s.reads) {
		r.Warnf("%s does not use %s", s.Name, unused)
	}
	if s.reads&eventsOnly != 0 {
		r.Constraints = ""
	}
	defer progress.Stage(s.Name).Close()
	if err := s.run(ctx, r); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	if r.Observe != nil && !r.Observed() {
		r.Warnf("%s does not use Observe (--beliefs)", s.Name)
	}
	r.ReportUnusedFiles()
	r.Omissions.Warn()
	r.NoteOmissions()
	for _, t := range r.Tables {
		t.Published = r.Published
	}
	if r.Published != table.Readers && !slices.ContainsFunc(r.Tables, hasPublishedRows) {
		r.Warnf("%s does not use Published (--published)", s.Name)
	}
	report := &Report{Name: s.Name, Tables: r.Tables, Figures: r.Figures, Rows: r.Rows, supplied: r.Constraints != "", unmade: r.Unmade, data: dataOf(r.Read)}
	return report.stamp(), nil
}
