package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
)

const (
	source      = "Published numbers are cited from arXiv 2511.06175; all others are computed here."
	verdictNote = "Reproduced: ours is within 0.005 of the published number, beyond its rounding. Explained: it is so with the departures on. " +
		"Compatible: neither, but it lies in the 95% interval of one of the two. Unexplained: none of these."
)

var paperTables = []struct{ number, title, note string }{
	{"6", "Tables 2 and 6, truth split", "Chat constraints are model-labelled stand-ins for the authors' own, which are not public."},
	{"7", "Table 7, lie split", "The paper does not name its lie games, and our labels choose others, so few of these numbers can return."},
	{"8", "Tables 3 and 8, AvalonLogs", "Marginal accuracy. The paper samples one quest a game, and we score them all."},
	{"9", "Table 9, manual weights", "Our tiers are strong = w_strong, mid = w_weak and low = w_weak / 2."},
}

func summaryTable(findings []finding) *table.Table {
	t := table.New("audit-summary", "The paper's CSP and Random numbers, by verdict",
		"table", "corpus", "numbers", reproduced, explained, compatible, unexplained, "not_comparable")
	t.Columns[0].Label = "the paper's table"
	t.Columns[2].Label = "published numbers"
	t.Columns[7].Label = incomparable
	t.Notes = []string{verdictNote, "Not comparable: there are no games, or they are simulated."}
	count := func(name, corpus string, keep func(finding) bool) {
		total, counts := 0, map[string]int{}
		for _, f := range findings {
			if keep(f) {
				total++
				counts[f.verdict()]++
			}
		}
		row := []any{name, corpus, total}
		for _, v := range verdicts {
			row = append(row, counts[v])
		}
		if total > 0 {
			t.Add(row...)
		}
	}
	for _, p := range paperTables {
		for _, corpus := range corpora {
			count(p.title, corpus, func(f finding) bool { return f.table == p.number && f.corpus == corpus })
		}
	}
	count("all", "all", func(finding) bool { return true })
	return t
}

func departureTable(findings []finding, chosen []departure) *table.Table {
	t := table.New("audit-departures", "Each departure of the released code, switched on alone",
		"departure", "moves", "largest_move", "returns", "loses", "what", "file")
	forPeople(t, "name to type", "moves", "largest move", "returns", "loses")
	t.Notes = []string{"Counts are of the numbers in CSP4SDG's Tables 6, 8 and 9. Moves: ours changes by more than 0.005. " +
		"Returns: it now matches the published number, and did not before. Loses: the reverse.",
		"On AvalonLogs, a departure that changes only weights is tried alone from the objective view, unless it is the only one chosen."}
	for _, d := range chosen {
		var moves, returns, loses int
		largest := 0.0
		for _, f := range findings {
			value, ok := f.alone[d.name]
			if !ok || f.split == "lie" || f.ours.N == 0 {
				continue
			}
			move := value - f.ours.Value
			if math.Abs(move) > slack {
				moves++
			}
			if math.Abs(move) > math.Abs(largest)+1e-12 {
				largest = move
			}
			before := f.returnsAt(f.ours.Value)
			after := f.returnsAt(value)
			if after && !before {
				returns++
			} else if before && !after {
				loses++
			}
		}
		t.Add(d.name, moves, largest, returns, loses, d.what, d.file)
		show(t, d.what+" In "+d.file+".", d.name, moves, largest, returns, loses)
	}
	return t
}

// numberTables has a row for every published number.
func (a Audit) numberTables(findings []finding) (tables []*table.Table) {
	for _, p := range paperTables {
		var rows []finding
		for _, corpus := range corpora {
			rows = append(rows, study.Where(findings, func(f finding) bool { return f.table == p.number && f.corpus == corpus })...)
		}
		if len(rows) == 0 {
			continue
		}
		keys := map[string][]string{"8": {"players", "method"}, "9": {"w_strong", "w_weak"}}[p.number]
		if keys == nil {
			keys = []string{"corpus", "method"}
		}
		t := table.New("audit-table-"+p.number, "Published beside ours: CSP4SDG's "+p.title,
			append(keys, "view", "metric", "games", "published", "ours", "difference", "with_departures", "moved_most_by", "verdict")...)
		t.Simulated = a.anySimulated()
		t.Notes = []string{source, "Intervals are 95% over games.", p.note, verdictNote}
		add := gain(t, "reason")
		for _, f := range rows {
			key := map[string]any{"corpus": f.corpus, "method": f.method, "players": f.players, "w_strong": f.strong, "w_weak": f.weak}
			add([]any{key[keys[0]], key[keys[1]], f.view, f.metric, f.ours.N, f.value, study.Interval(f.ours), f.ours.Value - f.value,
				study.Interval(f.released), f.cause(), f.verdict()}, f.reason())
		}
		showByVerdict(t, rows)
		tables = append(tables, t)
	}
	return tables
}

// showByVerdict puts each number under its verdict and its reason.
func showByVerdict(t *table.Table, findings []finding) {
	forPeople(t, "number", "published", "ours", "with the departures")
	slices.SortStableFunc(findings, func(a, b finding) int {
		return cmp.Compare(slices.Index(verdicts, a.verdict()), slices.Index(verdicts, b.verdict()))
	})
	for _, f := range findings {
		verdict := label.Capital(f.verdict()) + "."
		show(t, sentences(verdict, f.reason()), f.label(), f.value, study.Interval(f.ours), study.Interval(f.released))
	}
}

// label names a number among the others of its table.
func (n number) label() string {
	row := label.Corpus(n.corpus) + ", " + label.Method(n.method)
	if n.table == "9" {
		row = fmt.Sprintf("w_strong %g, w_weak %g", n.strong, n.weak)
	}
	if n.players > 0 {
		return fmt.Sprintf("%d players, %s, %s", n.players, label.Method(n.method), label.ShortView(n.view))
	}
	return row + ", " + label.ShortView(n.view) + ", " + n.metric.label()
}

func differenceFigure(findings []finding) *figures.Figure {
	panel := func(title string) *figures.Lines {
		return &figures.Lines{
			Title: title, Scatter: true, References: []figures.Reference{{Value: 0}},
			X: figures.Axis{Label: "published accuracy"}, Y: figures.Axis{Label: "computed − published"},
		}
	}
	ours := panel("Leak-free, by the paper's equations")
	released := panel("With the released code's departures")
	for _, f := range findings {
		if f.method != random && (f.table == "6" || f.table == "8") {
			series := fmt.Sprintf("%s, %s", label.Corpus(f.corpus), f.metric.label())
			ours.Add(series, f.value, stats.Estimate{Value: f.ours.Value - f.value})
			released.Add(series, f.value, stats.Estimate{Value: f.released.Value - f.value})
		}
	}
	figure := figures.New("audit", "How far each published CSP number is from ours", ours, released)
	figure.ShareY = true
	figure.Notes = []string{"One point for each number of CSP4SDG's Tables 6 and 8.", source}
	return figure
}
