package sensitivity

import (
	"fmt"
	"maps"
	"slices"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/printed"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

func weightColumns(names ...string) []table.Column {
	var columns []table.Column
	for _, name := range names {
		columns = append(columns, table.Column{Name: name, Decimals: -1})
	}
	return columns
}

func addTable9(r study.Run, s *search) error {
	t := &table.Table{Name: "table-9", Columns: weightColumns("w_strong", "w_weak")}
	t.Title = fmt.Sprintf("Table 9. Manual weights of +HypM on %s (n = %d)", label.Corpus(s.group.Corpus), len(s.games))
	t.Notes = []string{"The three tiers weigh w_strong, w_mid = w_weak and w_low = w_weak / 2."}
	t.Asides = []string{`The table "grid" has the intervals.`}
	for _, view := range s.views {
		t.Columns = append(t.Columns, table.Column{Name: view})
		if _, games := s.folds[view].Mean(0, 0); games < len(s.games) {
			t.Notes = append(t.Notes, fmt.Sprintf("%s is of the %d games that have the role.", label.ShortView(view), games))
		}
	}
	var lines study.Lines
	for i, w := range s.points {
		cells := []any{w.Strong, w.Mid}
		for _, view := range s.views {
			var mean analysis.Row
			mean.Marginal, _ = s.folds[view].Mean(i, 0)
			mean.MAP, _ = s.folds[view].Mean(i, 1)
			l := study.Line{Group: s.group, View: view, Rows: []analysis.Row{mean}}
			l.Params = audit.Weights(w.Strong, w.Mid)
			lines = append(lines, l)
			cells = append(cells, study.Accuracies(l))
		}
		t.Add(cells...)
	}
	paper := solver.Paper(solver.HypM).Weights
	err := printed.Weights(t, lines, audit.Weights(paper.Strong, paper.Mid))
	r.AddTable(t, r.About(s.games))
	return err
}

func addEveryPoint(r study.Run, searches []*search) {
	t := table.New("grid", "Every point of the grid of manual weights", "corpus", "split", "view", "games")
	t.GroupBy = 4
	t.Notes = []string{study.IntervalNote, "Past 256 games, the bootstrap resamples 256 random batches of them."}
	t.Columns = append(t.Columns, weightColumns("strong", "mid", "low")...)
	for _, m := range study.Headline {
		head := study.Head(m)
		head.Decimals = 4
		t.Columns = append(t.Columns, head)
	}
	var about study.Lines
	for _, s := range searches {
		about = append(about, r.About(s.games)...)
		for _, view := range s.views {
			for i, w := range s.points {
				_, games := s.folds[view].Mean(i, 0)
				cells := []any{s.group.Corpus, s.group.Split, view, games, w.Strong, w.Mid, w.Low}
				for metric := range study.Headline {
					cells = append(cells, study.Interval(s.folds[view].Estimate(i, metric)))
				}
				t.Add(cells...)
			}
		}
	}
	r.AddTable(t, about)
}

// figure returns heat maps of strong by mid: one for each view if low is tied to mid, and else
// one for each low, of the mean over views.
func (s *search) figure() *figures.Figure {
	metric := study.Headline[s.metric].Label()
	f := figures.New("grid", fmt.Sprintf("%s by manual weights, on %s (n = %d)", metric, label.Corpus(s.group.Corpus), len(s.games)))
	f.Notes = []string{"The frame marks the best point on the games that choose: the validation part, or else all."}
	panels := map[string]*figures.HeatMap{}
	values := map[string][]float64{} // by panel
	add := func(title string, point int, views ...string) {
		if panels[title] == nil {
			panels[title] = &figures.HeatMap{Title: title, X: "mid weight", Y: "strong weight", Label: metric, Decimals: 4}
			f.Panels = append(f.Panels, panels[title])
		}
		w := s.points[point]
		value := s.mean(point, views)
		panels[title].Add(fmt.Sprint(w.Mid), fmt.Sprint(w.Strong), value)
		if point == s.choice.Best {
			panels[title].Outline(fmt.Sprint(w.Mid), fmt.Sprint(w.Strong))
		}
		values[title] = append(values[title], value)
	}
	for i, w := range s.points {
		if !s.tied {
			add(fmt.Sprint("low weight = ", w.Low), i, s.views...)
			continue
		}
		for _, view := range s.views {
			add(label.View(view), i, view)
		}
	}
	if s.tied {
		f.Notes = append(f.Notes, "The low weight is half of the mid one. Each panel has its own scale.")
	} else {
		f.Notes = append(f.Notes, "The mean over the views "+narrate.List(s.views)+".")
	}
	for title, panel := range panels {
		scale := values[title]
		if !s.tied {
			scale = slices.Concat(slices.Collect(maps.Values(values))...)
		}
		// At least half a point wide, or differences in the sixth decimal would look large.
		panel.Min = slices.Min(scale)
		panel.Max = max(slices.Max(scale), panel.Min+0.005)
	}
	return f
}

// mean returns the metric at a point, as a mean over some views.
func (s *search) mean(point int, views []string) float64 {
	sum := 0.0
	for _, view := range views {
		mean, _ := s.folds[view].Mean(point, s.metric)
		sum += mean
	}
	return sum / float64(len(views))
}
