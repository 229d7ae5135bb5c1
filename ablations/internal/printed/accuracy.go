package printed

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// The families of methods.
const (
	csp     = "CSP"
	alone   = "LLM"
	advised = "LLM+CSP"
	other   = "Other"
	random  = "Random"
)

var families = []string{csp, alone, advised, other, random}

func familyOf(l study.Line) string {
	switch {
	case methods.IsSetting(l.Method):
		return csp
	case l.Method == methods.Random:
		return random
	case l.Method == study.Alone || l.Method == "llm-turn":
		return alone
	case strings.HasPrefix(l.Method, "llm+"):
		return advised
	}
	return other
}

// byMethod orders lines by family, and within it as the paper lists the settings.
func byMethod(a, b study.Line) int {
	settings := append(methods.NamesOf(solver.Settings()), study.Alone)
	setting := func(l study.Line) int { return rank(settings, strings.TrimPrefix(l.Method, "llm+")) }
	return cmp.Or(cmp.Compare(rank(families, familyOf(a)), rank(families, familyOf(b))), cmp.Compare(setting(a), setting(b)))
}

func byGroup(a, b study.Line) int { return a.Compare(b.Group) }

// settingNames names settings within their families. If the lines have just one language model, a note
// names it, and the rows do not.
type settingNames struct{ backbone string }

func settingNamesOf(lines study.Lines) settingNames {
	backbones, _ := analysis.GroupBy(lines, func(l study.Line) string { return study.BackboneOf(l.Variant) })
	backbones = study.Where(backbones, func(name string) bool { return name != "" })
	if len(backbones) != 1 {
		return settingNames{}
	}
	return settingNames{backbones[0]}
}

// params returns a line's parameters in brackets, or "".
func (n settingNames) params(l study.Line) string {
	params := strings.Fields(l.Params)
	params = study.Where(params, func(p string) bool { return p != "model="+n.backbone })
	if len(params) == 0 {
		return ""
	}
	return " (" + label.Params(strings.Join(params, " ")) + ")"
}

func (n settingNames) of(l study.Line) string {
	switch familyOf(l) {
	case random:
		return "–"
	case other:
		return l.Label()
	}
	return label.Method(strings.TrimPrefix(l.Method, "llm+")) + n.params(l)
}

func (n settingNames) note() string {
	if n.backbone == "" {
		return ""
	}
	return "The LLM is " + label.Backbone(n.backbone) + "."
}

const boldNote = "The highest are bold."

// Dialogue gives t the shape of Table 2, 6 or 7.
func Dialogue(t *table.Table, number int, lines study.Lines) (err error) {
	names := settingNamesOf(lines)
	s := shape{
		number: number, keys: []string{"Family", "Setting", "Cond."}, groupBy: 1, rowOrder: byMethod,
		row: func(l study.Line) []string {
			if familyOf(l) == random {
				return []string{random, names.of(l), "–"}
			}
			return []string{strings.Replace(familyOf(l), "+", " + ", 1), names.of(l), label.ShortSplit(l.Split)}
		},
		over: func(l study.Line) string { return label.Corpus(l.Corpus) }, overOrder: byGroup,
		views:    []string{analysis.Objective, "merlin", "percival", "assassin", "morgana", "servant", "bystander", "mafia"},
		decimals: 2, best: table.Highest,
		cell: func(l study.Line) any {
			if familyOf(l) == random { // Its two accuracies are equal. As text, it is not ranked.
				return fmt.Sprintf("%.4f", l.Mean(analysis.Marginal))
			}
			return study.Accuracies(l)
		},
	}
	t.Printed, err = s.of(lines)
	t.Printed.BestOverall = true
	var prior string
	if slices.ContainsFunc(lines, func(l study.Line) bool { return familyOf(l) == random }) {
		prior = "Random is the view's prior."
	}
	note(t, "Marginal / MAP accuracy, as means over games. "+boldNote, counts(lines, ofCorpus), s.legend(lines), prior, names.note(), failures(lines))
	return err
}

// logViews are the views of Tables 3 and 8.
var logViews = []string{analysis.Objective, "merlin", "percival", "morgana", "servant", "minion"}

// InLogTables returns the lines that Tables 3 and 8 print: of AvalonLogs, those of the paper's
// views and settings, and of whatever else p names.
func InLogTables(lines study.Lines, p study.Params) study.Lines {
	unprinted := []string{string(solver.Assert), string(solver.HypM), string(solver.TurnIG), methods.Random}
	return study.Where(lines, func(l study.Line) bool {
		if !strings.HasSuffix(l.Corpus, datasets.AvalonLogs) {
			return true
		}
		named := len(p.Settings) > 0 || slices.Contains(analysis.Variants(p.Methods...), l.Variant)
		return (slices.Contains(logViews, l.View) || slices.Contains(p.Views, l.View)) && (named || !slices.Contains(unprinted, l.Method))
	})
}

func marginal(l study.Line) any { return l.Mean(analysis.Marginal) }

func noteLogs(t *table.Table, s shape, lines study.Lines) {
	ofSize := func(l study.Line) string { return fmt.Sprintf("of %d players", l.Players) }
	if len(study.Partition(lines, ofCorpus)) > 1 {
		ofSize = func(l study.Line) string { return fmt.Sprintf("%s with %d players", ofCorpus(l), l.Players) }
	}
	note(t, "Marginal accuracy, over the games that have the role. "+boldNote,
		counts(lines, ofSize), s.legend(lines), settingNamesOf(lines).note(), failures(lines))
}

// SixAndNine gives t the shape of Table 3.
func SixAndNine(t *table.Table, lines study.Lines) (err error) {
	names := settingNamesOf(lines)
	s := shape{
		number: 3, keys: []string{"Family", "Setting"}, groupBy: 1, rowOrder: byMethod,
		row: func(l study.Line) []string {
			if l.Method == study.Alone {
				return []string{alone, "Global" + names.params(l)}
			}
			return []string{familyOf(l), names.of(l)}
		},
		over:      func(l study.Line) string { return fmt.Sprintf("%s — %d-player", label.Corpus(l.Corpus), l.Players) },
		overOrder: byGroup, views: logViews, decimals: 3, best: table.Highest, cell: marginal,
	}
	t.Printed, err = s.of(lines)
	t.Printed.BestOverall = true
	noteLogs(t, s, lines)
	return err
}

// BySize gives t the shape of Table 8.
func BySize(t *table.Table, lines study.Lines) (err error) {
	names := settingNamesOf(lines)
	setting := func(l study.Line) string {
		switch {
		case familyOf(l) == csp:
			return csp + "–" + names.of(l)
		case l.Method == study.Alone || l.Method == study.Advised:
			return familyOf(l) + names.params(l)
		}
		return l.Label()
	}
	several := len(study.Partition(lines, ofCorpus)) > 1
	s := shape{
		number: 8, keys: []string{"Players", "Setting"}, groupBy: 1,
		rowOrder: func(a, b study.Line) int { return cmp.Or(byGroup(a, b), byMethod(a, b)) },
		row: func(l study.Line) []string {
			size := strconv.Itoa(l.Players)
			if several {
				size = label.Corpus(l.Corpus) + ", " + size
			}
			return []string{size, setting(l)}
		},
		views: logViews, decimals: 4, best: table.Highest, cell: marginal,
	}
	t.Printed, err = s.of(lines)
	noteLogs(t, s, lines)
	return err
}

// Backbones gives t the shape of Table 4, of the lines of language models that are asked in the paper's
// two ways. As there, Merlin's view is left out, unless p names it.
func Backbones(t *table.Table, lines study.Lines, p study.Params) (err error) {
	lines = study.Where(lines, func(l study.Line) bool {
		return InTable4(l) && (l.View != "merlin" || slices.Contains(p.Views, l.View))
	})
	s := shape{
		number: 4, keys: []string{"Model"},
		row: func(l study.Line) []string { return []string{label.Params(l.Params)} },
		over: func(l study.Line) string {
			if l.Method == study.Alone {
				return "LLM-Global"
			}
			return label.Method(l.Method)
		},
		overOrder: byMethod, views: []string{analysis.Objective, "assassin", "percival", "morgana", "servant"},
		decimals: 2, cell: study.Accuracies,
	}
	t.Printed, err = s.of(lines)
	note(t, "Marginal / MAP accuracy, as means over games.", s.legend(lines), failures(lines))
	return err
}

// InTable4 reports whether a line is of a language model, alone or with +HypIG's advice.
func InTable4(l study.Line) bool {
	return study.BackboneOf(l.Variant) != "" && (l.Method == study.Alone || l.Method == study.Advised)
}

// Weights gives t the shape of Table 9. The lines' parameters are as in the published ones, and adopted are those of its bold row.
func Weights(t *table.Table, lines study.Lines, adopted string) (err error) {
	over := "Marginal / MAP Accuracy"
	if split := lines[0].Split; split != analysis.All {
		over += " (" + label.Split(split) + ")"
	}
	s := shape{
		number: 9, keys: []string{"w_strong", "w_weak"},
		row:      func(l study.Line) []string { return strings.Fields(l.Params) },
		over:     func(study.Line) string { return over },
		views:    []string{analysis.Objective, "assassin", "percival", "morgana", "servant", "merlin"},
		decimals: 4, cell: study.Accuracies,
	}
	t.Printed, err = s.of(lines)
	for _, row := range t.Printed.Sections[0].Rows {
		if row[0].String()+" "+row[1].String() == adopted {
			for j := range row {
				row[j] = table.Bold(row[j])
			}
		}
	}
	if lines[0].Split != analysis.Truth {
		t.Printed.Sections[1].Heading += " (Truth)"
	}
	note(t, "The bold row has the weights that the paper adopts.", s.legend(lines))
	return err
}
