package lobby

import (
	"cmp"
	"math"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

// A group is the trials of one board and size.
type group []Trial

func (m *Measurement) groups() []group {
	keys, byKey := analysis.GroupBy(m.Trials, func(t Trial) Trial { return Trial{Board: t.Board, Players: t.Players} })
	var groups []group
	for _, key := range keys {
		groups = append(groups, byKey[key])
	}
	return groups
}

// spread returns the median and range of a column, over the games that have it. All are NaN if none has.
func (g group) spread(column func(Trial) (value float64, has bool)) stats.Estimate {
	var values []float64
	for _, t := range g {
		if v, has := column(t); has {
			values = append(values, v)
		}
	}
	n := len(values)
	if n == 0 {
		return stats.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()}
	}
	slices.Sort(values)
	return stats.Estimate{Value: values[n/2]/2 + values[(n-1)/2]/2, Low: values[0], High: values[n-1], N: n}
}

func exactTime(t Trial) (float64, bool) { return t.ExactSeconds, !t.Refused }
func mcmcTime(t Trial) (float64, bool)  { return t.MCMCSeconds, true }
func mcmcError(t Trial) (float64, bool) { return t.Error, !t.Refused }
func stdErr(t Trial) (float64, bool)    { return t.StdErr, true }
func rHat(t Trial) (float64, bool)      { return t.RHat, true }
func ess(t Trial) (float64, bool)       { return t.ESS, true }

// Times returns a table of the time that each method takes, by board and size.
func (m *Measurement) Times() *table.Table {
	t := table.New("lobby-times", "Processor seconds for the five rounds of a game", "board", "players", "games")
	t.GroupBy = 1
	t.Simulated = true
	t.Columns = append(t.Columns,
		table.Column{Name: "exact_median", Label: "exact, median", Decimals: 4},
		table.Column{Name: "mcmc_median", Label: "MCMC, median", Decimals: 2},
		table.Column{Name: "mcmc_slowest", Label: "MCMC, slowest", Decimals: 2})
	t.Notes = []string{"Where exact has no time, it refused. Measured on " + m.Hardware + "."}
	for _, g := range m.groups() {
		sampled := g.spread(mcmcTime)
		t.Add(g[0].Board, g[0].Players, len(g), g.spread(exactTime).Value, sampled.Value, sampled.High)
	}
	return t
}

// Errors returns a table of the sampler's errors and diagnostics, by board and size. It holds no times.
func (m *Measurement) Errors() *table.Table {
	t := table.New("lobby-errors", "The sampler's worst marginal, over all games and rounds", "board", "players", "games")
	t.GroupBy = 1
	t.Simulated = true
	t.Columns = append(t.Columns,
		table.Column{Name: "error", Decimals: 4},
		table.Column{Name: "std_err", Label: "standard error", Decimals: 4},
		table.Column{Name: "r_hat", Label: "R-hat"},
		table.Column{Name: "ess", Label: "effective sample"})
	t.Notes = []string{"error is the distance from the exact answer, where there is one."}
	for _, g := range m.groups() {
		t.Add(g[0].Board, g[0].Players, len(g), g.spread(mcmcError).High, g.spread(stdErr).High, g.spread(rHat).High, int(g.spread(ess).Low))
	}
	return t
}

// Figure plots time and error against lobby size, for each board that was measured at several sizes.
func (m *Measurement) Figure() *figures.Figure {
	var pairs []figures.Panel
	boards, byBoard := analysis.GroupBy(m.groups(), func(g group) string { return g[0].Board })
	for i, board := range boards {
		if len(byBoard[board]) > 1 || len(pairs) == 0 && i == len(boards)-1 {
			time, err := panels(board, byBoard[board])
			pairs = append(pairs, time, err)
		}
	}
	f := figures.New("lobby", "Time and error against lobby size", pairs...)
	f.Columns, f.Simulated = 2, true
	f.Notes = []string{"Lines are the median game and bands the range. Exact refused the larger sizes, so their error is unknown. Dashes mark 0.01.", "Measured on " + m.Hardware + "."}
	return f
}

func panels(board string, groups []group) (time, err *figures.Lines) {
	players := figures.Axis{Label: "players"}
	title := cmp.Or(map[string]string{"distinct": "all roles distinct"}[board], board)
	time = &figures.Lines{Title: title, X: players, Y: figures.Axis{Label: "processor seconds", Log: true, Min: 5e-5, Max: 20}}
	err = &figures.Lines{Title: title, X: players, Y: figures.Axis{Label: "worst marginal's error", Max: 0.012},
		References: []figures.Reference{{Value: 0.01}}}
	for _, g := range groups {
		x, exact := float64(g[0].Players), g.spread(exactTime)
		if exact.N > 0 {
			time.Add("exact", x, exact)
			err.Add("exact", x, stats.Estimate{}) // the yardstick
			err.Add("mcmc", x, g.spread(mcmcError))
		}
		time.Add("mcmc", x, g.spread(mcmcTime))
		err.Add("standard error of mcmc", x, g.spread(stdErr))
	}
	return time, err
}
