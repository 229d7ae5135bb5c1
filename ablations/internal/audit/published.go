// Package audit sets the paper's published CSP numbers beside ours, and shows which of them return when
// the ways in which the authors' released code departs from the paper are switched on.
//
// Several of those departures leak recorded roles into the guess. That is why they live here, and
// the solver and the methods know nothing of them.
package audit

import (
	_ "embed"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"csp4sdg/analysis"
)

var (
	//go:embed published.csv
	publishedCSV string
	//go:embed published_tests.csv
	publishedTestsCSV string
)

// records returns the lines of a CSV file after its header.
func records(text string) ([][]string, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comment = '#'
	all, err := reader.ReadAll()
	return all[min(1, len(all)):], err
}

// A PublishedTest is a row of Table 5.
type PublishedTest struct {
	Split, View string
	// P holds, as printed, Wilcoxon's and the t test's p for marginal accuracy, and then for MAP accuracy.
	P []string
}

// PublishedTests returns the rows of Table 5, which are all significant.
func PublishedTests() ([]PublishedTest, error) {
	all, err := records(publishedTestsCSV)
	var tests []PublishedTest
	for _, r := range all {
		tests = append(tests, PublishedTest{r[0], r[1], r[2:]})
	}
	return tests, err
}

// A cell is a place in the paper's tables.
type cell struct {
	group
	variant
	view   string
	metric metric
}

// A group is the games that a mean is over. Players is 0 for games of any size.
type group struct {
	corpus, split string
	players       int
}

// A variant is a method, with Table 9's weights and with lambda where those are not 0.
type variant struct {
	method               string
	strong, weak, lambda float64
}

type metric int

const (
	marginal metric = iota
	mapAccuracy
)

func (m metric) String() string { return [...]string{"marginal", "map"}[m] }

func (m metric) label() string { return [...]string{"marginal", "MAP"}[m] }

// A number is one that the paper prints.
type number struct {
	cell
	table    string
	value    float64
	rounding float64 // half of the last digit printed
}

// Published returns all that one of the paper's tables of accuracies prints, as a row for each method,
// group and view. In Table 9, a row's parameters are [Weights].
func Published(number int) ([]analysis.Row, error) {
	if number == 2 {
		number = 6
	}
	numbers, err := published(strconv.Itoa(number))
	if number == 7 {
		truthful, problem := published("6")
		err = errors.Join(err, problem)
		for _, n := range truthful {
			if n.method == random {
				n.split = analysis.Lie
				numbers = append(numbers, n)
			}
		}
	}
	var rows []analysis.Row
	for _, n := range numbers {
		if n.metric == mapAccuracy { // It follows its marginal accuracy.
			rows[len(rows)-1].MAP = n.value
			continue
		}
		row := analysis.Row{Corpus: n.corpus, Split: n.split, Players: n.players, View: n.view}
		row.Method, row.Params, _ = strings.Cut(n.method, " ")
		if number == 9 {
			row.Params = Weights(n.strong, n.weak)
		}
		row.Marginal = n.value
		row.MAP = math.NaN()
		rows = append(rows, row)
	}
	return rows, err
}

// Weights names a row of Table 9.
func Weights(strong, weak float64) string { return fmt.Sprintf("%.2f %.2f", strong, weak) }

// audited returns the numbers that need no language model.
func audited() ([]number, error) {
	numbers, err := published("6", "7", "8", "9")
	return slices.DeleteFunc(numbers, func(n number) bool { return strings.HasPrefix(n.method, "llm") }), err
}

func published(tables ...string) ([]number, error) {
	all, err := records(publishedCSV)
	parse := func(text string) float64 {
		if text == "" {
			return 0
		}
		x, problem := strconv.ParseFloat(text, 64)
		err = errors.Join(err, problem)
		return x
	}
	var numbers []number
	for _, r := range all {
		if !slices.Contains(tables, r[0]) {
			continue
		}
		at := cell{group: group{r[1], r[2], int(parse(r[3]))}, variant: variant{r[4], parse(r[5]), parse(r[6]), 0}, view: r[7]}
		for m, text := range r[8:] {
			at.metric = metric(m)
			if text != "" {
				_, decimals, _ := strings.Cut(text, ".")
				// The Random row drops trailing zeros: its 0.4 is not rounded to one decimal.
				numbers = append(numbers, number{at, r[0], parse(text), 0.5 * math.Pow10(-max(len(decimals), 2))})
			}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("published.csv: %w", err)
	}
	return numbers, nil
}

// LambdaShift is the most that the paper, in "Experimental Protocol", says that lambda moves MAP accuracy.
const LambdaShift = 0.015

// What else the paper states outside its tables of accuracies.
const (
	publishedLeastTruthP = 1.1e-16 // Table 5: the least Wilcoxon p of the truth split
	publishedLeastLieP   = 9.8e-4  // and of the lie split
	publishedLieGames    = 2       // Appendix C, for each dialogue corpus
)

var (
	publishedGames   = map[string]int{"avalon-nlu": 21, "mafia": 44, "avalonlogs": 12699}
	publishedLambdas = []float64{0.25, 0.5, 1, 2, 4}
)
