package calibration

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
)

// gameTotals holds the totals of one game, by view and then variant.
type gameTotals struct {
	game  *datasets.Game
	views map[string]map[analysis.Variant]*totals
}

// measure returns the results of each pool, which is the name of a view or else "all".
func measure(ctx context.Context, games []*datasets.Game, o analysis.Options, methods []analysis.Method, pools []string) (map[string][]Result, error) {
	var sums []gameTotals
	observe := o.Observe
	o.Observe = func(b analysis.Observation) error {
		sums = count(sums, b)
		if observe == nil {
			return nil
		}
		return observe(b)
	}
	if _, err := analysis.Rows(ctx, games, o, methods...); err != nil {
		return nil, err
	}
	results := map[string][]Result{}
	for _, name := range pools {
		pooled := pool(sums, name, o.Omissions)
		for _, v := range analysis.Variants(methods...) {
			if pooled[v] != nil {
				results[name] = append(results[name], summarise(v, pooled[v]))
			}
		}
	}
	if len(results) == 0 {
		return nil, fmt.Errorf("%w: the methods answer in no view in common", analysis.ErrNothingScored)
	}
	return results, nil
}

// count adds a belief to the totals of its game. Beliefs come game by game.
func count(games []gameTotals, b analysis.Observation) []gameTotals {
	if len(games) == 0 || games[len(games)-1].game != b.Game {
		games = append(games, gameTotals{b.Game, map[string]map[analysis.Variant]*totals{}})
	}
	views := games[len(games)-1].views
	view := cmp.Or(b.View.Role, analysis.Objective)
	if views[view] == nil {
		views[view] = map[analysis.Variant]*totals{}
	}
	if views[view][b.Variant] == nil {
		views[view][b.Variant] = &totals{}
	}
	views[view][b.Variant].add(b)
	return games
}

// in returns the game's views that belong to a pool.
func (g gameTotals) in(pool string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(g.views)), func(view string) bool {
		return pool != analysis.All && !strings.EqualFold(pool, view)
	})
}

// pool sums each game's views, by variant. Some views are easier than others, so it takes only those that have every variant.
func pool(games []gameTotals, name string, omissions *analysis.Omissions) map[analysis.Variant][]*totals {
	variants := map[analysis.Variant]*totals{} // only the keys matter
	for _, g := range games {
		for _, view := range g.in(name) {
			maps.Copy(variants, g.views[view])
		}
	}
	pooled := map[analysis.Variant][]*totals{}
	for _, g := range games {
		var shared []string
		for _, view := range g.in(name) {
			if len(g.views[view]) == len(variants) {
				shared = append(shared, view)
			} else {
				omissions.Add(fmt.Sprintf("the %s view of %s from the pooled views", view, g.game.Corpus), "not every method answers there")
			}
		}
		if len(shared) == 0 {
			continue
		}
		for v := range variants {
			sum := &totals{}
			for _, view := range shared {
				sum.merge(g.views[view][v])
			}
			pooled[v] = append(pooled[v], sum)
		}
	}
	return pooled
}
