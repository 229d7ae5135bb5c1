package audit

import (
	"context"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/progress"
)

// An Audit is what to audit with.
type Audit struct {
	// Games holds the games of each corpus to audit, by the corpus's real name even if they are simulated.
	Games map[string][]*datasets.Game
	// Skipped holds the IDs of each corpus's games that could not be scored.
	Skipped map[string][]string
	// Departures names those to switch on. None means all.
	Departures []string
	// Progress, if not nil, is shown a bar.
	Progress io.Writer
}

// A finding is a published number beside what we compute.
type finding struct {
	number
	ours, released stats.Estimate
	alone          map[string]float64 // the mean with one departure on, by its name
	on             switches           // the departures that released has on
	prior          string             // whose prior a number of the Random row is, if we found one
	simulated      bool
}

// Run returns the audit's tables, the summary first, and its figure.
func (a Audit) Run(ctx context.Context) ([]*table.Table, *figures.Figure, error) {
	chosen, err := choose(a.Departures)
	if err != nil {
		return nil, nil, err
	}
	numbers, err := audited()
	if err != nil {
		return nil, nil, err
	}
	numbers = slices.DeleteFunc(numbers, func(n number) bool { return len(a.Games[n.corpus]) == 0 })
	findings, err := a.find(ctx, numbers, chosen)
	if err != nil {
		return nil, nil, err
	}
	leads, err := a.leadTable(ctx, findings)
	if err != nil {
		return nil, nil, err
	}
	claims, err := a.claimTable(ctx, findings)
	if err != nil {
		return nil, nil, err
	}
	tables := append([]*table.Table{summaryTable(findings), departureTable(findings, chosen), leads, claims}, a.numberTables(findings)...)
	figure := differenceFigure(findings)
	if len(a.Departures) > 0 {
		only := "Only these departures are on: " + strings.Join(a.Departures, ", ") + "."
		figure.Notes = append(figure.Notes, only)
		for _, t := range slices.Concat(tables[:1], tables[3:]) {
			t.Notes = append(t.Notes, only)
		}
	}
	figure.Simulated = a.anySimulated()
	for _, t := range tables {
		t.Simulated = figure.Simulated
	}
	return tables, figure, nil
}

func (a Audit) simulated(corpus string) bool {
	return slices.ContainsFunc(a.Games[corpus], func(g *datasets.Game) bool { return g.Simulated() })
}

func (a Audit) anySimulated() bool { return slices.ContainsFunc(corpora, a.simulated) }

// find scores every published cell with no departure, with each alone, and with all together.
func (a Audit) find(ctx context.Context, numbers []number, chosen []departure) ([]finding, error) {
	var runs []run
	together := map[string]switches{}
	for _, corpus := range corpora {
		variants, views := wanted(numbers, corpus)
		if variants == nil {
			continue
		}
		sets := []switches{0}
		for _, d := range chosen {
			if slices.Contains(d.corpora, corpus) {
				sets = append(sets, d.switches)
				together[corpus] |= d.switches
			}
		}
		if len(sets) > 2 {
			sets = append(sets, together[corpus])
		}
		for _, on := range sets {
			r := run{corpus, on, variants, views}
			if corpus == logs && on != 0 && on != together[corpus] {
				r.views = viewsAlone(on)
			}
			runs = append(runs, r)
		}
		if corpus != logs {
			runs = append(runs, run{corpus, 0, []variant{{method: random}}, views})
		}
	}
	results := map[switches]scores{}
	bar := progress.Count(a.Progress, "audit", len(runs))
	defer bar.Close()
	for _, r := range runs {
		s, err := r.score(ctx, a.Games[r.corpus])
		if err != nil {
			return nil, err
		}
		maps.Copy(s, results[r.on])
		results[r.on] = s
		bar.Step()
	}

	findings := make([]finding, len(numbers))
	for i, n := range numbers {
		f := finding{number: n, ours: stats.Mean(results[0][n.cell]), alone: map[string]float64{}, simulated: a.simulated(n.corpus)}
		// The released code has no Random baseline to depart with.
		f.released = f.ours
		if n.method == random {
			var err error
			if f.prior, err = a.otherPrior(ctx, n); err != nil {
				return nil, err
			}
		} else {
			f.on = together[n.corpus]
			f.released = stats.Mean(results[f.on][n.cell])
			for _, d := range chosen {
				if games := results[d.switches][n.cell]; games != nil {
					f.alone[d.name] = stat.Mean(games, nil)
				}
			}
		}
		findings[i] = f
	}
	return findings, nil
}

// viewsAlone returns the views of AvalonLogs in which a departure is tried alone. All of them would
// double the audit's time.
func viewsAlone(on switches) []string {
	if on == partialViews {
		return []string{"merlin", "percival", "morgana", "minion"}
	}
	return []string{objective}
}

// wanted returns the settings and views that the paper reports on a corpus.
func wanted(numbers []number, corpus string) (variants []variant, views []string) {
	for _, n := range numbers {
		if n.corpus == corpus && n.method != random {
			variants = study.Include(variants, n.variant)
			views = study.Include(views, n.view)
		}
	}
	return variants, views
}

// The verdicts, from the best.
const (
	reproduced   = "reproduced"
	explained    = "explained"
	compatible   = "compatible"
	unexplained  = "unexplained"
	incomparable = "not comparable"
)

var verdicts = []string{reproduced, explained, compatible, unexplained, incomparable}

// slack is how far a number may lie beyond the published rounding and still be the same number. The paper's
// games differ a little from the public ones, and on AvalonLogs it samples one quest of each.
const slack = 0.005

func (n number) returnsAt(value float64) bool { return math.Abs(value-n.value) <= n.rounding+slack }

func (n number) within(e stats.Estimate) bool {
	return e.Low <= n.value+n.rounding && n.value-n.rounding <= e.High
}

// verdict calls a number explained only if all departures together return it, as the released code
// has them: of a dozen tried singly, one would often land near by chance.
func (f finding) verdict() string {
	switch {
	case f.simulated || f.ours.N == 0:
		return incomparable
	case f.returnsAt(f.ours.Value):
		return reproduced
	case f.returnsAt(f.released.Value):
		return explained
	case f.within(f.ours) || f.within(f.released):
		return compatible
	}
	return unexplained
}

// cause names the departure that alone moves our number furthest toward where all together take it.
func (f finding) cause() (name string) {
	direction, furthest := math.Copysign(1, f.released.Value-f.ours.Value), slack/2
	if math.Abs(f.released.Value-f.ours.Value) <= slack {
		return ""
	}
	for _, d := range departures {
		if value, ok := f.alone[d.name]; ok && direction*(value-f.ours.Value) > furthest {
			name, furthest = d.name, direction*(value-f.ours.Value)
		}
	}
	return name
}
