package pooled

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// Exponents are α and β.
type Exponents struct{ Learned, Guess float64 }

// Weights holds exponents by corpus, and for each game that they were fitted to, by "corpus/game", those fitted without it.
type Weights map[string]Exponents

var geometricMean = Exponents{0.5, 0.5}

func (w Weights) of(game *datasets.Record) Exponents {
	for _, key := range []string{game.Corpus + "/" + game.ID, game.Corpus} {
		if e, ok := w[key]; ok {
			return e
		}
	}
	return geometricMean
}

// Fit returns the exponents of least log-loss in the objective view of a corpus's games, and of all but each of them.
//
// A game's own exponents owe nothing to it, not even through the learned model. If that was fitted to this corpus,
// each quarter of the other games is scored by a new fit to the other three quarters.
func Fit(ctx context.Context, guesser analysis.Method, likelihood *learned.Model, games []*datasets.Game) (Weights, error) {
	f, err := newFit(ctx, guesser, likelihood, games)
	if err != nil {
		return nil, err
	}
	weights := Weights{}
	for _, g := range games {
		weights[g.Corpus+"/"+g.ID], err = f.without(ctx, g)
		if err != nil {
			return nil, err
		}
	}
	rounds, err := f.rounds(likelihood, games)
	if err != nil {
		return nil, err
	}
	weights[games[0].Corpus], err = exponents(rounds)
	return weights, err
}

type fit struct {
	likelihood *learned.Model
	games      []*datasets.Game
	guesses    map[*datasets.Game][]analysis.Answer
}

func newFit(ctx context.Context, guesser analysis.Method, likelihood *learned.Model, games []*datasets.Game) (*fit, error) {
	m, err := New(guesser, likelihood, nil)
	if err != nil {
		return nil, err
	}
	if len(games) < 3 {
		return nil, errors.New("a fit that leaves games out needs at least 3")
	}
	f := &fit{likelihood, games, map[*datasets.Game][]analysis.Answer{}}
	named := map[string]bool{}
	for _, g := range games {
		if g.Corpus != games[0].Corpus || named[g.ID] || !g.HasTruth() || len(g.Rounds) == 0 {
			return nil, fmt.Errorf("game %s: a fit takes games of one corpus, each with its own name, a round and recorded roles", g.ID)
		}
		named[g.ID] = true
		f.guesses[g], err = m.guessAll(ctx, &g.Record, analysis.Knowledge{})
		if err != nil && !analysis.IsNoAnswer(err) {
			return nil, fmt.Errorf("game %s: %w", g.ID, err)
		}
	}
	return f, nil
}

const innerFolds = 4

func (f *fit) without(ctx context.Context, game *datasets.Game) (Exponents, error) {
	others := slices.DeleteFunc(slices.Clone(f.games), func(g *datasets.Game) bool { return g == game })
	refit := slices.ContainsFunc(f.likelihood.TrainingSets(), func(s learned.TrainingSet) bool { return s.Corpus == game.Corpus && s.Folds })
	var rounds []round
	for fold := range slices.Chunk(others, (len(others)+innerFolds-1)/innerFolds) {
		likelihood := f.likelihood
		if refit {
			training := learned.Training{Base: likelihood.Before(game.Corpus), NoFolds: true}
			training.Add(slices.DeleteFunc(slices.Clone(others), func(g *datasets.Game) bool { return slices.Contains(fold, g) })...)
			var err error
			if likelihood, err = learned.Fit(ctx, training); err != nil {
				return Exponents{}, err
			}
		}
		more, err := f.rounds(likelihood, fold)
		if err != nil {
			return Exponents{}, err
		}
		rounds = append(rounds, more...)
	}
	return exponents(rounds)
}

func (f *fit) rounds(likelihood *learned.Model, games []*datasets.Game) (rounds []round, err error) {
	for _, g := range games {
		if f.guesses[g] == nil {
			continue
		}
		more, err := roundsOf(likelihood, g, f.guesses[g])
		if err != nil {
			return nil, fmt.Errorf("game %s: %w", g.ID, err)
		}
		rounds = append(rounds, more...)
	}
	return rounds, nil
}

// priorSD is that of a normal prior on each exponent, around 1/2. It puts 0 and 1 two SDs away.
const priorSD = 0.25

// exponents minimises the sum of the games' log-losses and the prior's.
func exponents(rounds []round) (Exponents, error) {
	if len(rounds) == 0 {
		return Exponents{}, errors.New("the guesser answers for none of the games")
	}
	start := []float64{geometricMean.Learned, geometricMean.Guess}
	best, err := optimize.Minimize(optimize.Problem{Func: func(x []float64) float64 {
		loss := math.Pow(floats.Distance(x, start, 2)/priorSD, 2) / 2
		for _, r := range rounds {
			loss += r.share * r.logLoss(Exponents{x[0], x[1]})
		}
		return loss
	}}, start, &optimize.Settings{Converger: &optimize.FunctionConverge{Absolute: 1e-9, Iterations: 15}}, &optimize.NelderMead{})
	if err != nil {
		return Exponents{}, err
	}
	return Exponents{math.Round(best.X[0]*1000) / 1000, math.Round(best.X[1]*1000) / 1000}, nil
}

// A round is the feasible worlds of one question.
type round struct {
	worlds []world
	seats  int
	share  float64 // of its game's log-loss
}

type world struct {
	logLearned, logGuess float64
	right                solver.Seats // those that have their true role
}

func roundsOf(likelihood *learned.Model, g *datasets.Game, guesses []analysis.Answer) ([]round, error) {
	if err := likelihood.HoldOut(&g.Record); err != nil {
		return nil, err
	}
	factor, err := likelihood.Factor(&g.Record)
	if err != nil {
		return nil, err
	}
	strict, err := analysis.NewModel(g.WithoutOwn(), analysis.Knowledge{}, solver.Paper(solver.Strict))
	if err != nil {
		return nil, err
	}
	guess, err := guessFactor(g.Board, strict, solver.View{}, guesses)
	if err != nil {
		return nil, err
	}
	var rounds []round
	err = strict.Times(power(guess, 0)).Solve(solver.View{}, func(t, _ int, p *solver.Posterior) {
		if guesses[t].Marginals == nil {
			return
		}
		r := round{seats: len(g.Truth), share: 1 / float64(len(g.Rounds))}
		for w := range p.Worlds() {
			var right solver.Seats
			for seat, role := range g.Truth {
				right |= w.Holding(role) & solver.SeatsOf(seat)
			}
			r.worlds = append(r.worlds, world{factor.Log(t, w), guess.Log(t, w), right})
		}
		rounds = append(rounds, r)
	})
	return rounds, err
}

// logLoss is the mean over seats of -ln of the probability of the true role.
func (r round) logLoss(e Exponents) float64 {
	log := func(w world) float64 { return e.Learned*w.logLearned + e.Guess*w.logGuess }
	top := math.Inf(-1)
	for _, w := range r.worlds {
		top = max(top, log(w))
	}
	var z, loss float64
	right := make([]float64, r.seats)
	for _, w := range r.worlds {
		score := math.Exp(log(w) - top)
		z += score
		for seat := range w.right.All() {
			right[seat] += score
		}
	}
	for _, score := range right {
		loss -= math.Log(max(score/z, 1e-12))
	}
	return loss / float64(r.seats)
}
