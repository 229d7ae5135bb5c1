// Package ablations holds the studies, one a file: the paper's own tables and figures, and the
// ablations of its method. A study takes [Params] and gives a [Report].
//
// [Run] runs one by name, [Compare] makes one of any methods, and a [Reproduction] writes them all to a folder.
package ablations

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// A Study is a question that has a table and a figure for an answer.
type Study struct {
	Name string
	// About says in a line what it measures.
	About string

	run   func(context.Context, Params) (*Report, error)
	reads parameters
}

var studies = []Study{
	{"corpora", "What is in the corpora: which games, constraints and faults?",
		corpora, readsSplit},
	{"tables", "The paper's Tables 2, 3, 6, 7 and 8, and every mean with its SD and interval",
		withLargeModel(paperTables), readsScoring},
	{"quest-trend", "The paper's Figure 2: accuracy quest by quest",
		withLargeModel(questTrend), readsScoring},
	{"perspectives", "The paper's Figure 3: accuracy of good, evil and objective views",
		withLargeModel(perspectives), readsScoring | readsMetric},
	{"significance", "Table 5: paired tests of the solver against a language model, or of any two methods",
		significance, readsScoring | readsMetric},
	{"lambda", "Does the scale of hypothesis weights, lambda, matter?",
		lambda, readsScoring | readsMetric | readsValues},
	{"grid", "Table 9, or any grid of manual weights, with the best tried on other games",
		gridStudy, readsScoring | readsMetric | readsValues | readsWeights | readsSeed},
	{"assertion-weight", "How hard should an assertion be, and does Theorem 1's bound hold?",
		assertionWeight, readsScoring | readsMetric | readsValues},
	{"readings", "Is a statement better read as literal or as sincere, by either form of IG?",
		readings, readsScoring | readsMetric},
	{"sources", "What does each source of constraints add?",
		sources, readsScoring | readsMetric},
	{"noise", "How many chat constraints may be lost or wrong?",
		noise, readsScoring | readsMetric | readsValues | readsSeed},
	{"audit", "Do our numbers match the published ones, and what explains the differences?",
		runAudit, readsViews | readsSplit | readsSettings | readsMethods | readsDepartures},
	{"backbones", "Table 4: language models with and without the solver's advice, and tests of each",
		backbones, readsViews | readsSplit | readsMethods | readsSeed | readsSampleQuest},
	{"pooled", "Does a large language model beat the solver and our learned likelihood, and what does pooling them gain?",
		pooledStudy, readsScoring | readsMetric | readsLearned},
	{"extractors", "How well does each extractor read the chat, and what does that do to accuracy?",
		extractors, readsScoring | readsMetric | readsLearned},
	{"learned", "Does our learned likelihood beat the paper's settings on AvalonLogs' test games?",
		learnedStudy, readsScoring | readsLearned},
	{"learned-sources", "How much of its gain does our learned likelihood keep without votes, proposals or quests?",
		learnedSources, readsViews | readsSplit | readsSampleQuest},
	{"learned-tables", "What becomes of the paper's tables and figures with our learned likelihood?",
		learnedTables, readsScoring | readsLearned | readsMetric},
	{"merlin", "Who finds Merlin more often, a method or the players, and what gives Merlin away?",
		merlinStudy, readsSplit | readsSettings | readsMethods | readsLearned},
	{"learned-dialogue", "Does our learned likelihood help on the dialogue corpora, and beat the players' own beliefs?",
		dialogueStudy, readsScoring | readsLearned},
	{"transfer", "Do the settings and learned carry over to games that the paper never saw, and what do the rules add?",
		transfer, readsScoring | readsLearned},
	{"calibration", "Do each method's probabilities mean what they say?",
		calibrationStudy, readsScoring | readsLearned},
	{"win-rate", "Does better inference win more games of Avalon, among bots that share one policy?",
		winRate, readsSettings | readsMethods | readsLearned | readsSeed},
}

// Studies lists the studies, the paper's results first.
func Studies() []Study { return slices.Clone(studies) }

// Run runs the named study. What p leaves out takes that study's default, and what it gives in vain
// is named in a warning.
func Run(ctx context.Context, name string, p Params) (*Report, error) {
	if i := studyIndex(name); i >= 0 {
		return studies[i].report(ctx, p)
	}
	var names []string
	for _, s := range studies {
		names = append(names, s.Name)
	}
	return nil, fmt.Errorf("unknown study %q: choose from %s", name, strings.Join(names, ", "))
}

func studyIndex(name string) int {
	return slices.IndexFunc(studies, func(s Study) bool { return s.Name == name })
}

func (s Study) report(ctx context.Context, p Params) (*Report, error) {
	if err := p.validate(); err != nil {
		return nil, err
	}
	for _, unused := range p.unused(s.reads) {
		p.warnf("%s does not use %s", s.Name, unused)
	}
	if len(p.Methods) > 0 {
		p.coverage = new([]string)
	}
	report, err := s.run(ctx, p)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	if report.Name = s.Name; p.coverage != nil && len(report.Tables) > 0 {
		first := report.Tables[0]
		for _, note := range append(notesOf(p.Methods...), *p.coverage...) {
			first.Notes = include(slices.Clip(first.Notes), note)
		}
	}
	return report.stamp(), nil
}
