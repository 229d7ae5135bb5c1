package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/internal/narrate"
)

// ErrNothingScored is what the error of a run with no rows wraps. The rest of that error says why.
var ErrNothingScored = errors.New("nothing was scored")

// coverage decides what is scored. Within a corpus and view, all variants are scored on
// the questions that all of them answer. A variant with no answer at all there is left out there.
type coverage struct {
	variants []Variant
	corpora  []*corpusCoverage
	scored   bool // whether any question is scored
}

type corpusCoverage struct {
	name string
	// answers says, by view and then variant, who has answered so far.
	answers map[string][]bool
	games   int
	gaps    []*gap
}

// A gap counts what one cause has left out of a corpus.
type gap struct {
	gapKey
	views            []string
	games, questions int
}

// A gapKey has a variant if that alone is left out. Else games or questions are left out for all.
type gapKey struct {
	variant Variant
	cause   NoAnswer
}

func (c *coverage) corpus(name string) *corpusCoverage {
	for _, corpus := range c.corpora {
		if corpus.name == name {
			return corpus
		}
	}
	corpus := &corpusCoverage{name: name, answers: map[string][]bool{}}
	c.corpora = append(c.corpora, corpus)
	return corpus
}

// note records who has answered in the views of a game.
func (c *coverage) note(s *scorer) {
	answers := c.corpus(s.game.Corpus).answers
	for v, viewer := range s.viewers {
		if answers[viewer.name] == nil {
			answers[viewer.name] = make([]bool, len(c.variants))
		}
		known := answers[viewer.name]
		for variant := range known {
			known[variant] = known[variant] || s.answersAny(variant, v)
		}
	}
}

// answering says, by variant, who has answered in the corpus and view of a noted game's viewer.
func (c *coverage) answering(s *scorer, viewer int) []bool {
	return c.corpus(s.game.Corpus).answers[s.viewers[viewer].name]
}

// settled reports whether no later game can change what is scored of this one.
func (c *coverage) settled(s *scorer) bool {
	for v := range s.viewers {
		if slices.Contains(c.answering(s, v), false) {
			return false
		}
	}
	return true
}

// objection returns the cause for which a question is left out for all variants, if there is one.
func (c *coverage) objection(s *scorer, viewer, t int) NoAnswer {
	for variant, answering := range c.answering(s, viewer) {
		cause := s.cause(variant, viewer)
		if answering && cause != "" && !s.has(variant, s.question(viewer, t)) {
			return cause
		}
	}
	return ""
}

// apply strikes out the answers of a game that do not count, and keeps count of them.
func (c *coverage) apply(s *scorer) {
	corpus := c.corpus(s.game.Corpus)
	corpus.games++
	if len(s.viewers) == 0 {
		corpus.gap(gapKey{cause: NoSuchView}).games++
		return
	}
	type loss struct {
		view  string
		cause NoAnswer
	}
	var losses []loss // one for each question that is struck out
	for v, viewer := range s.viewers {
		for variant, answering := range c.answering(s, v) {
			if cause := s.cause(variant, v); !answering && cause != "" && cause != Unasked {
				corpus.gap(gapKey{c.variants[variant], cause}).in(viewer.name)
			}
		}
		for t := range s.rounds {
			if cause := c.objection(s, v, t); cause != "" {
				s.strike(s.question(v, t))
				losses = append(losses, loss{viewer.name, cause})
			}
		}
	}
	if len(losses) == s.questions() {
		corpus.gap(gapKey{cause: losses[0].cause}).games++
		return
	}
	for _, l := range losses {
		g := corpus.gap(gapKey{cause: l.cause})
		g.in(l.view)
		g.questions++
	}
	c.scored = c.scored || s.hasAny()
}

// Unasked is the cause that a method gives where nobody asked for it, so that leaving it out is no omission.
const Unasked NoAnswer = "it was not asked for"

// NoSuchView is the cause for which a game is left out that lacks the roles of all the views.
const NoSuchView NoAnswer = "none of the views that were asked for is there"

func (c *corpusCoverage) gap(key gapKey) *gap {
	for _, g := range c.gaps {
		if g.gapKey == key {
			return g
		}
	}
	g := &gap{gapKey: key}
	c.gaps = append(c.gaps, g)
	return g
}

func (g *gap) in(view string) {
	if !slices.Contains(g.views, view) {
		g.views = append(g.views, view)
	}
}

// report tells o.Omissions what was left out. It is an error if that is everything.
func (c *coverage) report(o Options) error {
	var causes []string
	for _, corpus := range c.corpora {
		corpus.describe(o.Views, func(what, cause string) {
			o.Omissions.hold(what, cause)
			causes = append(causes, what+", since "+cause)
		})
	}
	if o.Omissions != nil && len(causes) > 0 {
		o.Omissions.unanswered = true
	}
	if c.scored {
		o.Omissions.Warn()
		return nil
	}
	return fmt.Errorf("%w; left out: %s", ErrNothingScored, strings.Join(causes, "; "))
}

// describe calls leftOut for each thing that was asked of the corpus and not scored.
func (c *corpusCoverage) describe(views []string, leftOut func(what, cause string)) {
	name := cmp.Or(c.name, "the corpus")
	lacking := c.lacking(views)
	if len(c.answers) == 0 {
		leftOut(name, "it has no "+strings.Join(lacking, " or ")+" view")
		return
	}
	if len(lacking) > 0 {
		leftOut(ViewsOf(lacking, name), "none of its games has such a role")
	}
	for _, g := range c.gaps {
		where := name
		if len(g.views) < len(c.answers) || len(g.views) > 0 && slices.ContainsFunc(views, isRole) {
			where = ViewsOf(g.views, name)
		}
		if g.variant != (Variant{}) {
			leftOut(fmt.Sprintf("%s in %s", g.variant, where), string(g.cause))
			continue
		}
		var parts []string
		if g.games > 0 {
			parts = append(parts, gamesOf(g.games, c.games, name))
		}
		if g.questions > 0 {
			parts = append(parts, fmt.Sprintf("%d of the questions in %s", g.questions, where))
		}
		leftOut(strings.Join(parts, " and "), string(g.cause))
	}
}

func isRole(view string) bool { return view != All && view != Objective }

// lacking returns those of the named views that no game of the corpus has.
func (c *corpusCoverage) lacking(views []string) []string {
	lacking := slices.DeleteFunc(slices.Clone(views), func(view string) bool { return view == All })
	for view := range c.answers {
		lacking = slices.DeleteFunc(lacking, func(name string) bool { return strings.EqualFold(name, view) })
	}
	return lacking
}

// ViewsOf reads like "the merlin and servant views of avalon-nlu".
func ViewsOf(views []string, corpus string) string {
	if len(views) == 1 {
		return fmt.Sprintf("the %s view of %s", views[0], corpus)
	}
	return fmt.Sprintf("the %s views of %s", narrate.List(slices.SortedFunc(slices.Values(views), CompareViews)), corpus)
}
