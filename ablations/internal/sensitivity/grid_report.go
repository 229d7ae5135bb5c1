package sensitivity

import (
	"fmt"
	"maps"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/table"
	"csp4sdg/figures"
)

func weightColumns(names ...string) []table.Column {
	var columns []table.Column
	for _, name := range names {
		columns = append(columns, table.Column{Name: name, Decimals: -1})
	}
	return columns
}

func addTable9(r study.Run, s *search) {
	t := table.New("table-9", fmt.Sprintf("Table 9. Manual weights on %s (split %s, n = %d)", s.group.Corpus, s.group.Split, len(s.games)))
	t.Columns = weightColumns("w_strong", "w_weak")
	t.Notes = []string{`Marginal / MAP accuracy of hyp-m, with strong = w_strong, mid = w_weak and low = w_weak/2.`}
	t.Asides = []string{`The table "grid" has the intervals.`}
	for _, view := range s.views {
		t.Columns = append(t.Columns, table.Column{Name: view, Decimals: 4, Best: table.Highest})
	}
	for i, w := range s.points {
		cells := []any{w.Strong, w.Mid}
		for _, view := range s.views {
			marginal, _ := s.folds[view].Mean(i, 0)
			mapAccuracy, _ := s.folds[view].Mean(i, 1)
			cells = append(cells, table.Pair(marginal, mapAccuracy))
		}
		t.Add(cells...)
	}
	r.AddTable(t, r.About(s.games))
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
	label := study.Headline[s.metric].Label()
	f := figures.New("grid", fmt.Sprintf("%s by manual weights, on %s (n = %d)", label, s.group.Corpus, len(s.games)))
	f.Notes = []string{"The frame marks the best point on the games that choose: the validation part, or else all."}
	panels := map[string]*figures.HeatMap{}
	values := map[string][]float64{} // by panel
	add := func(title string, point int, views ...string) {
		if panels[title] == nil {
			panels[title] = &figures.HeatMap{Title: title, X: "mid", Y: "strong", Label: label, Decimals: 4}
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
			add(fmt.Sprint("low = ", w.Low), i, s.views...)
			continue
		}
		for _, view := range s.views {
			add(view, i, view)
		}
	}
	if s.tied {
		f.Notes = append(f.Notes, "low is half of mid. Each panel has its own scale.")
	} else {
		f.Notes = append(f.Notes, fmt.Sprintf("The mean over the views %v.", s.views))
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
