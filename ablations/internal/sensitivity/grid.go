package sensitivity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"csp4sdg/ablations/internal/grid"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/own"
	"csp4sdg/datasets"
	"csp4sdg/internal/parallel"
	"csp4sdg/internal/progress"
	"csp4sdg/solver"
)

const maxGridPoints = 10_000

// A search is a grid of weights on one corpus.
type search struct {
	points []solver.Weights
	// tied says that low is half of mid, as in Table 9, rather than an axis.
	tied   bool
	metric int // an index in study.Headline

	group  analysis.Group
	games  []*datasets.Game // shuffled, so that the batches of a fold are independent
	views  []string
	folds  map[string]*grid.Fold
	choice *study.Choice
}

// Grid scores Table 9, or any grid of manual weights, and tries the best on games that did not choose it.
func Grid(ctx context.Context, r study.Run) error {
	table9 := len(r.Strong)+len(r.Mid)+len(r.Low)+len(r.Values) == 0
	if table9 {
		r.Split = cmp.Or(r.Split, analysis.Truth)
	}
	plan, err := planSearch(r.Params)
	if err != nil {
		return err
	}
	winners := study.Contrast{Name: "grid-winner", Title: "The winning weights against the paper's, on games that did not choose them", BySetting: true}
	var searches []*search
	heldOut, err := r.Gather(ctx, []string{datasets.AvalonNLU}, func(source string, games []*datasets.Game) ([]analysis.Row, error) {
		s := plan
		rows, err := s.run(ctx, r, source, games)
		if err == nil {
			searches = append(searches, &s)
		}
		if len(rows) > 0 {
			winners.Notes = append(winners.Notes, s.choice.Note())
		}
		return rows, err
	})
	if err != nil {
		return err
	}
	if table9 {
		if err := addTable9(r, searches[0]); err != nil {
			return err
		}
	}
	winners.AddTableTo(r, heldOut)
	addEveryPoint(r, searches)
	for i, s := range searches {
		f := s.figure()
		if i > 0 {
			f.Name = fmt.Sprint("grid-", i+1)
		}
		r.AddFigure(f, r.About(s.games))
	}
	return nil
}

// planSearch returns the search that p asks for, yet to be run. p.Values serves any axis not given.
func planSearch(p study.Params) (search, error) {
	strongs := study.Distinct(study.Or(p.Strong, study.Or(p.Values, 0.3, 0.5, 0.7, 0.9)...))
	mids := study.Distinct(study.Or(p.Mid, study.Or(p.Values, 0.05, 0.1, 0.2)...))
	lows := study.Distinct(study.Or(p.Low, p.Values...))
	s := search{tied: len(lows) == 0, metric: slices.Index(study.Headline, p.Shown())}
	n := len(strongs) * len(mids) * max(1, len(lows))
	switch {
	case s.metric < 0:
		return s, fmt.Errorf("a winner is chosen by one of %v, not %s", study.Headline, p.Metric)
	case n > maxGridPoints:
		return s, fmt.Errorf("%d points are past the limit of %d points", n, maxGridPoints)
	case len(p.Settings) > 0 && !slices.Equal(p.Settings, []string{string(solver.HypM)}):
		return s, fmt.Errorf("only %s has manual weights", solver.HypM)
	}
	for _, strong := range strongs {
		for _, mid := range mids {
			for _, low := range study.Or(lows, mid/2) {
				s.points = append(s.points, solver.Weights{Strong: strong, Mid: mid, Low: low})
			}
		}
	}
	return s, nil
}

// run scores every point on the games, and returns the rows of the winner and the paper's weights on held-out games.
func (s *search) run(ctx context.Context, r study.Run, source string, games []*datasets.Game) (rows []analysis.Row, err error) {
	if games[0].SplitByLies() {
		r.Views = study.Or(r.Views, analysis.All) // as Table 9 has them
	}
	if fixed := own.FixedWeights(games); fixed != "" {
		r.Caution(games[0].Corpus, fixed)
	}
	if r.Part == datasets.Validation || r.Part == datasets.Whole {
		r.Warnf("the winner is chosen on the validation part, so it is tried on the test part")
		r.Part = ""
	}
	if s.choice, err = r.NewChoice(ctx, source); err != nil {
		return nil, err
	}
	views := r.Scoring(games).Views
	all := games
	games = having(views, all)
	r.Omissions.AddGames(len(all)-len(games), all, string(analysis.NoSuchView))
	s.choice.HeldOut = having(views, s.choice.HeldOut)
	rand.New(rand.NewPCG(r.Seed, 0)).Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	s.games = games
	s.group = r.Grouping()(analysis.Row{Corpus: games[0].Corpus, Split: analysis.Split(games[0])})
	choosing, err := s.score(ctx, r)
	if err != nil {
		return nil, err
	}
	paper := study.WithParams(analysis.Paper(solver.HypM), "paper: "+inOrder(solver.Paper(solver.HypM).Weights))
	if len(s.views) == 0 {
		return r.ScoreGames(ctx, games, paper) // The scorer says why there is nothing to score.
	}
	if err := s.choice.Choose(choosing); errors.Is(err, study.ErrOneGame) {
		r.Warnf("there is no table grid-winner: %v", err)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	winner := s.choice.Method(string(solver.HypM), "winner: "+inOrder(s.points[s.choice.Best]), func(point int) analysis.Method {
		m := analysis.Paper(solver.HypM)
		m.Configs[0].Weights = s.points[point]
		return m
	})
	return r.ScoreGames(ctx, s.choice.HeldOut, r.WithGiven(paper, winner)...)
}

// having returns the games that have any of the views. If none has, it returns all, and the scorer says why.
func having(views []string, games []*datasets.Game) []*datasets.Game {
	with := study.Where(games, func(g *datasets.Game) bool { return len(study.ViewsIn([]*datasets.Game{g}, views)) > 0 })
	return study.Or(with, games...)
}

func inOrder(w solver.Weights) string { return fmt.Sprintf("%g, %g, %g", w.Strong, w.Mid, w.Low) }

// score fills the folds, and returns each choosing game's score at each point. It scores each game once.
func (s *search) score(ctx context.Context, r study.Run) (choosing map[string][]float64, err error) {
	g, err := grid.New(s.points)
	if err != nil {
		return nil, err
	}
	listed, chooses := namesOf(s.games), namesOf(s.choice.Choosing)
	games := slices.Concat(s.games, study.Where(s.choice.Choosing, func(g *datasets.Game) bool { return !listed[g.ID] }))
	o := r.Scoring(games)
	bar := progress.Count(r.Progress, "games", len(games))
	defer bar.Close()

	s.folds = map[string]*grid.Fold{}
	choosing = map[string][]float64{}
	next := 0
	err = parallel.InOrder(ctx, len(games), r.Workers, func(ctx context.Context, i int) (map[string][]grid.Scores, error) {
		round := 0
		if o.SampleQuest != nil {
			round = analysis.SampledRound(&games[i].Record, *o.SampleQuest)
		}
		return g.Score(ctx, games[i], o.Views, round)
	}, func(byView map[string][]grid.Scores) error {
		if next < len(s.games) {
			s.fold(next, byView)
		}
		if id := games[next].ID; chooses[id] && len(byView) > 0 {
			choosing[id] = s.meanOfViews(byView)
		}
		next++
		bar.Step()
		return nil
	})
	s.views = slices.SortedFunc(maps.Keys(s.folds), analysis.CompareViews)
	return choosing, err
}

func namesOf(games []*datasets.Game) map[string]bool {
	names := map[string]bool{}
	for _, g := range games {
		names[g.ID] = true
	}
	return names
}

func (s *search) fold(game int, byView map[string][]grid.Scores) {
	for view, scores := range byView {
		if s.folds[view] == nil {
			s.folds[view] = new(grid.Fold)
		}
		s.folds[view].Add(game, scores)
	}
}

// meanOfViews returns one game's metric at each point.
func (s *search) meanOfViews(byView map[string][]grid.Scores) []float64 {
	means := make([]float64, len(s.points))
	for _, view := range slices.Sorted(maps.Keys(byView)) {
		for point, scores := range byView[view] {
			means[point] += scores[s.metric] / float64(len(byView))
		}
	}
	return means
}
