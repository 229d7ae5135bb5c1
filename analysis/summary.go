package analysis

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"csp4sdg/analysis/table"
)

// A Summary folds rows by game into means over games, as they stream. The zero value is empty.
type Summary struct {
	cells     map[summaryKey]*summaryCell
	variants  []Variant
	simulated bool
	failed    bool
}

type summaryKey struct {
	Group
	variant int
	view    string
}

// A summaryCell keeps running means and sums of squared deviations, after Welford.
type summaryCell struct {
	games   int
	mean    [4]float64 // marginal accuracy, MAP accuracy, log-loss, failed
	squares [4]float64
}

// Add counts a row, which must be by game.
func (s *Summary) Add(r Row) {
	variant := slices.Index(s.variants, r.Variant)
	if variant < 0 {
		variant = len(s.variants)
		s.variants = append(s.variants, r.Variant)
	}
	key := summaryKey{r.Group(), variant, r.View}
	cell := s.cells[key]
	if cell == nil {
		if s.cells == nil {
			s.cells = map[summaryKey]*summaryCell{}
		}
		cell = &summaryCell{}
		s.cells[key] = cell
		s.simulated = s.simulated || r.Simulated()
	}
	s.failed = s.failed || r.Failed > 0
	cell.games++
	for i, x := range [...]float64{r.Marginal, r.MAP, r.LogLoss, r.Failed} {
		step := x - cell.mean[i]
		cell.mean[i] += step / float64(cell.games)
		cell.squares[i] += float64(step * (x - cell.mean[i]))
	}
}

func (c *summaryCell) sd(metric int) float64 {
	if c.games < 2 {
		return math.NaN()
	}
	return math.Sqrt(c.squares[metric] / float64(c.games-1))
}

// Table returns a line for each group, variant and view, with means and sample SDs over games.
// Its columns are those of "csp4sdg eval". If a method failed on any question, "failed" is added.
func (s *Summary) Table() *table.Table {
	columns := []string{"corpus", "split", "players", "setting", "view", "games",
		string(Marginal), "marginal_sd", string(MAP), "map_sd", string(LogLoss)}
	if s.failed {
		columns = append(columns, string(Failed))
	}
	t := table.New("eval", "Accuracy by setting and view", columns...)
	t.Simulated = s.simulated
	for _, k := range slices.SortedFunc(maps.Keys(s.cells), func(a, b summaryKey) int {
		return cmp.Or(a.Compare(b.Group), cmp.Compare(a.variant, b.variant), CompareViews(a.view, b.view))
	}) {
		c := s.cells[k]
		cells := []any{k.Corpus, k.Split, k.Size(), settingName(s.variants, s.variants[k.variant]), k.view, c.games,
			c.mean[0], c.sd(0), c.mean[1], c.sd(1), c.mean[2], c.mean[3]}
		t.Add(cells[:len(columns)]...)
	}
	return t
}

// settingName gives a variant's parameters only where they tell it from another.
func settingName(all []Variant, v Variant) string {
	if slices.ContainsFunc(all, func(w Variant) bool { return w.Method == v.Method && w != v }) {
		return v.String()
	}
	return v.Method
}
