package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A panel is the methods of a run. Their variants are numbered in one sequence.
type panel struct {
	methods  []Method
	variants []Variant
	first    []int // by method: the number of its first variant, and at the end the number of all
	owner    []int // by variant: its method
}

func newPanel(methods []Method) (*panel, error) {
	p := &panel{methods: methods, first: []int{0}}
	named := map[Variant]bool{}
	for m, method := range methods {
		for _, v := range method.Variants() {
			if named[v] {
				return nil, fmt.Errorf("two methods are both named %q, so their rows could not be told apart", v)
			}
			named[v] = true
			p.variants = append(p.variants, v)
			p.owner = append(p.owner, m)
		}
		p.first = append(p.first, len(p.variants))
	}
	return p, nil
}

// A scorer puts one game's questions to the methods, and holds the scores of their answers.
type scorer struct {
	*panel
	game      *datasets.Game
	truth     []int
	rounds    []int // those that are scored, which are consecutive
	viewers   []viewer
	observing bool
	causes    []NoAnswer // by method and viewer: why an answer is lacking; nil if none is
	// By variant, viewer and round, once the methods are asked:
	scores    []Scores
	marginals [][][]float64 // only if they are observed
	last      *Scores       // those of the last answer, if it was scored: half of the solver's repeat it
}

// unscored stands where there is no answer, or none that counts.
var unscored = Scores{Marginal: math.NaN()}

// spareScores holds the scores of games that are done. They would else be a quarter of a run's garbage.
var spareScores = sync.Pool{New: func() any { return &[]Scores{} }}

func blankScores(n int) []Scores {
	spare := *spareScores.Get().(*[]Scores)
	scores := slices.Grow(spare[:0], n)[:n]
	for i := range scores {
		scores[i] = unscored
	}
	return scores
}

// close gives up the scores.
func (s *scorer) close() {
	if spare := s.scores; spare != nil {
		s.scores = nil
		spareScores.Put(&spare)
	}
}

func newScorer(g *datasets.Game, o Options, p *panel) (*scorer, error) {
	if !g.HasTruth() || len(g.Rounds) == 0 {
		return nil, errors.New("to be scored, a game needs a round and every player's recorded role")
	}
	s := &scorer{panel: p, game: g, truth: make([]int, len(g.Truth)), observing: o.Observe != nil}
	for seat, name := range g.Truth {
		s.truth[seat] = g.Board.Role(name)
		if s.truth[seat] < 0 {
			return nil, fmt.Errorf("the recorded role %q is not on the board", name)
		}
	}
	if o.SampleQuest != nil {
		s.rounds = []int{SampledRound(&g.Record, *o.SampleQuest)}
	} else {
		s.rounds = allRounds(&g.Record)
	}
	var err error
	s.viewers, err = viewers(g, o.Views)
	return s, err
}

func allRounds(game *datasets.Record) []int {
	rounds := make([]int, len(game.Rounds))
	for t := range rounds {
		rounds[t] = t + 1
	}
	return rounds
}

func (s *scorer) questions() int { return len(s.viewers) * len(s.rounds) }

// question returns the index of a viewer's question about the t-th scored round.
func (s *scorer) question(viewer, t int) int { return viewer*len(s.rounds) + t }

// answer returns the index of a variant's answer to a question.
func (s *scorer) answer(variant, question int) int { return variant*s.questions() + question }

func (s *scorer) asked() bool { return s.scores != nil }

// has reports whether a variant has a score for a question.
func (s *scorer) has(variant, question int) bool {
	return s.asked() && !math.IsNaN(s.scores[s.answer(variant, question)].Marginal)
}

func (s *scorer) answersAny(variant, viewer int) bool {
	for t := range s.rounds {
		if s.has(variant, s.question(viewer, t)) {
			return true
		}
	}
	return false
}

func (s *scorer) hasAny() bool {
	return slices.ContainsFunc(s.scores, func(scores Scores) bool { return !math.IsNaN(scores.Marginal) })
}

// strike drops every score of a question.
func (s *scorer) strike(question int) {
	for variant := range s.variants {
		if s.has(variant, question) {
			s.scores[s.answer(variant, question)] = unscored
		}
	}
}

// cause returns why a variant's method lacks an answer for a viewer, if it has said that it does.
func (s *scorer) cause(variant, viewer int) NoAnswer {
	if s.causes == nil {
		return ""
	}
	return s.causes[s.owner[variant]*len(s.viewers)+viewer]
}

func (s *scorer) decline(method, viewer int, cause NoAnswer) {
	if s.causes == nil {
		s.causes = make([]NoAnswer, len(s.methods)*len(s.viewers))
	}
	s.causes[method*len(s.viewers)+viewer] = cmp.Or(cause, NoAnswer(s.variants[s.first[method]].String()+" has no answer there"))
}

// open starts each method on the game. One that declines it has no guesser.
func (s *scorer) open() ([]Guesser, error) {
	guessers := make([]Guesser, len(s.methods))
	for m, method := range s.methods {
		guesser, err := method.Open(&s.game.Record)
		cause, declined := errors.AsType[NoAnswer](err)
		switch {
		case declined:
			for v := range s.viewers {
				s.decline(m, v, cause)
			}
		case err != nil:
			return nil, err
		default:
			guessers[m] = guesser
		}
	}
	return guessers, nil
}

// askUnlessDeclined has each method answer for every viewer, unless one of them declines the game.
func (s *scorer) askUnlessDeclined(ctx context.Context) error {
	guessers, err := s.open()
	if err != nil || s.causes != nil {
		return err
	}
	return s.ask(ctx, guessers, func(int) bool { return true })
}

// askWhere has each method that takes the game answer for the viewers that are wanted.
func (s *scorer) askWhere(ctx context.Context, wanted func(viewer int) bool) error {
	guessers, err := s.open()
	if err != nil {
		return err
	}
	return s.ask(ctx, guessers, wanted)
}

func (s *scorer) ask(ctx context.Context, guessers []Guesser, wanted func(viewer int) bool) error {
	s.scores = blankScores(len(s.variants) * s.questions())
	if s.observing {
		s.marginals = make([][][]float64, len(s.scores))
	}
	c := &call{scorer: s}
	report := c.report
	for v, viewer := range s.viewers {
		if !wanted(v) {
			continue
		}
		for m, guess := range guessers {
			if guess == nil {
				continue
			}
			c.method, c.viewer = m, v
			err := guess(ctx, Question{Knowledge: viewer.Knowledge, Rounds: s.rounds}, report)
			if err := c.end(err); err != nil {
				return err
			}
		}
	}
	return nil
}

// A call is one method's turn to answer for one viewer.
type call struct {
	*scorer
	method, viewer int
	invalid        error
}

func (c *call) report(own, round int, a Answer) {
	if !a.repeats {
		c.last = nil
	}
	t := round - c.rounds[0]
	variant := c.first[c.method] + own
	if t < 0 || t >= len(c.rounds) || own < 0 || variant >= c.first[c.method+1] || c.invalid != nil {
		return
	}
	if err := c.score(variant, c.question(c.viewer, t), a, isCSP(c.methods[c.method])); err != nil {
		c.invalid = fmt.Errorf("%s gave no belief for round %d in the %s view: %w", c.variants[variant], round, c.viewers[c.viewer].name, err)
	}
}

// end takes what the guesser returned. Only with a [NoAnswer] may it leave a round out.
func (c *call) end(err error) error {
	if NoWorld(&c.game.Record, err) {
		err = NoAnswer("the hard constraints in " + c.game.OwnFrom + " leave no world there")
	}
	if cause, declined := errors.AsType[NoAnswer](err); declined {
		c.decline(c.method, c.viewer, cause)
		return c.invalid
	}
	if err != nil || c.invalid != nil {
		return errors.Join(err, c.invalid)
	}
	for variant := c.first[c.method]; variant < c.first[c.method+1]; variant++ {
		for t, round := range c.rounds {
			if !c.has(variant, c.question(c.viewer, t)) {
				return fmt.Errorf("%s gave no belief for round %d", c.variants[variant], round)
			}
		}
	}
	return nil
}

// isCSP reports whether m's beliefs come straight from the solver, which spares a sweep checking millions of them.
func isCSP(m Method) bool {
	switch m.(type) {
	case CSP, *CSP:
		return true
	}
	return false
}

func (s *scorer) score(variant, question int, a Answer, checked bool) error {
	if !checked {
		err := checkBelief(s.game.Board, a.Belief)
		if err == nil {
			a.Best, err = legalBest(a.Belief, s.truth)
		}
		if err != nil {
			return err
		}
	}
	i := s.answer(variant, question)
	if checked && s.last != nil {
		s.scores[i] = *s.last
	} else {
		s.scores[i] = score(a.Belief, s.truth)
	}
	s.last = &s.scores[i]
	if a.Failed {
		s.scores[i].Failed = 1
	}
	if s.marginals != nil {
		s.marginals[i] = slices.Collect(slices.Chunk(slices.Concat(a.Marginals...), len(s.game.Board.Roles)))
	}
	return nil
}

// observe calls visit with each belief that counts.
func (s *scorer) observe(visit func(Observation) error) error {
	for i, marginals := range s.marginals {
		variant, question := i/s.questions(), i%s.questions()
		if !s.has(variant, question) {
			continue
		}
		err := visit(Observation{
			Game:      s.game,
			Variant:   s.variants[variant],
			View:      s.viewers[question/len(s.rounds)].View,
			Round:     s.rounds[question%len(s.rounds)],
			Marginals: marginals,
			Scores:    s.scores[i],
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// rows emits the scores, averaged to the given grain.
func (s *scorer) rows(o Options, emit func(Row) error) error {
	g, by := s.game, o.By
	row := Row{Corpus: g.Corpus, Split: Split(g), Game: g.ID, Players: len(g.Truth)}
	if o.NoSplit && g.SplitByLies() {
		row.Split = All
		row.Unsplit = true
	}
	span := 1 // rounds in a row
	if by == ByGame {
		span = len(s.rounds)
	}
	for variant := range s.variants {
		row.Variant = s.variants[variant]
		for from := 0; from < len(s.viewers); from = s.endOfRow(from, by) {
			to := s.endOfRow(from, by)
			v := &s.viewers[from]
			row.View, row.Evil = v.name, v.evil
			row.Seat = solver.Nobody
			if by == BySeat && !v.View.Objective() {
				row.Seat = v.View.Seat
			}
			for t := 0; t < len(s.rounds); t += span {
				if by != ByGame {
					row.Round = s.rounds[t]
					row.Assassination = g.Rounds[row.Round-1].Assassination
				}
				sum, n := s.sum(variant, from, to, t, t+span)
				if n == 0 {
					continue
				}
				row.Scores = sum.over(n)
				if err := emit(row); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// endOfRow returns the first viewer that shares no row with the given one.
func (s *scorer) endOfRow(viewer int, by Grain) int {
	end := viewer + 1
	for by != BySeat && end < len(s.viewers) && s.viewers[end].name == s.viewers[viewer].name {
		end++
	}
	return end
}

func (s *scorer) sum(variant, fromViewer, toViewer, fromRound, toRound int) (sum Scores, n int) {
	for v := fromViewer; v < toViewer; v++ {
		for t := fromRound; t < toRound; t++ {
			if question := s.question(v, t); s.has(variant, question) {
				sum.add(s.scores[s.answer(variant, question)])
				n++
			}
		}
	}
	return sum, n
}
