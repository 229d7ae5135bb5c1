package analysis

import (
	"context"
	"fmt"
	"slices"

	"csp4sdg/datasets"
)

// A Subset says which games of a corpus a run scores. The zero value keeps all of them.
type Subset struct {
	datasets.Selection
	// Own, if not nil, gives the selected games constraints of one's own, and keeps those that it has any for.
	Own OwnConstraints
	// Edit, if not nil, replaces the selected games, say with relabelled copies.
	Edit func(context.Context, []*datasets.Game) ([]*datasets.Game, error)
	// Split keeps only the [Truth] or the [Lie] games of a corpus that is split so.
	Split string
}

// OwnConstraints is a source of constraints of one's own, such as the Folder of package own.
type OwnConstraints interface {
	// Apply returns copies of those of the chosen games of a whole corpus that it covers.
	Apply(corpus, chosen []*datasets.Game) ([]*datasets.Game, error)
}

// Of returns the subset of a whole corpus, in a new slice. It is an error if no game is left.
func (s Subset) Of(ctx context.Context, corpus []*datasets.Game) ([]*datasets.Game, error) {
	games, err := s.Selection.Of(corpus)
	if err != nil {
		return nil, err
	}
	name := games[0].Corpus
	if s.Own != nil {
		if games, err = s.Own.Apply(corpus, games); err != nil {
			return nil, err
		}
	}
	if s.Edit != nil {
		if games, err = s.Edit(ctx, games); err != nil {
			return nil, err
		}
	}
	if len(games) == 0 {
		return nil, fmt.Errorf("no game of %s is left after the edit", name)
	}
	if s.Split != Truth && s.Split != Lie {
		return games, nil
	}
	games = slices.DeleteFunc(slices.Clone(games), func(g *datasets.Game) bool {
		split := Split(g)
		return split != s.Split && split != All
	})
	if len(games) == 0 {
		return nil, fmt.Errorf("%s has no games in the split %q", name, s.Split)
	}
	return games, nil
}
