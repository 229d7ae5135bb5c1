package audit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

const noReason = "No reason is known"

// reason says in words why ours is not the published number. It gives a cause only if a run shows it,
// and is empty if there is no difference to account for.
func (f finding) reason() string {
	switch verdict := f.verdict(); {
	case verdict == reproduced || verdict == incomparable:
		return ""
	case verdict == explained && f.split == analysis.Lie:
		return f.explanation() + " That may be chance, since the paper does not name its lie games."
	case verdict == explained:
		return f.explanation()
	case f.split == analysis.Lie:
		return f.otherGames()
	case f.prior != "":
		return fmt.Sprintf("The published number is the prior of %s, and ours is that of the view in the real games.", f.prior)
	case f.chiefly() != "" && math.Abs(f.released.Value-f.value) < math.Abs(f.ours.Value-f.value)-slack:
		return "The released code's departures bring ours closer, " + f.chiefly() + ". " + noReason + " for the rest."
	}
	return f.unknown()
}

func (f finding) explanation() string {
	return "The released code's departures account for the difference, " + cmp.Or(f.chiefly(), "though none stands out") + "."
}

// chiefly names the departure that moves the number most, as a clause, or else is empty.
func (f finding) chiefly() string {
	for _, d := range departures {
		if d.name == f.cause() {
			return "chiefly that " + d.clause
		}
	}
	return ""
}

func (f finding) otherGames() string {
	if f.ours.N == publishedLieGames {
		return "The games may be others: the paper does not name its lie games, and our model-labelled chat picks ours."
	}
	return fmt.Sprintf("The games are others: the paper has %d lie games, which it does not name, and our model-labelled chat gives %d.", publishedLieGames, f.ours.N)
}

// unknown says that no run accounts for the difference, and what is ruled out or left open.
func (f finding) unknown() string {
	none := noReason
	if f.within(f.ours) {
		none += ", but the published number is within our 95% interval"
	}
	switch {
	case f.method == random:
		return none + ". No prior that we tried gives it."
	case f.corpus != logs && f.method != string(solver.Strict):
		return none + ". It may be the chat: ours is model-labelled, and the authors' constraints are not public."
	case f.corpus == logs && f.method == string(solver.HypIG) && f.on.has(sincere):
		return none + ". +HypIG returns under neither our reading of the votes nor the released code's."
	}
	return none + "."
}

// otherPrior says whose prior a published number of the Random row is, if it is one that we try.
func (a Audit) otherPrior(ctx context.Context, n number) (string, error) {
	blind, err := run{n.corpus, ownRoleOnly, []variant{n.variant}, []string{n.view}}.score(ctx, a.games(n.group))
	if err != nil {
		return "", err
	}
	if n.returnsAt(stat.Mean(blind[n.cell], nil)) {
		return "a seat that is shown nobody", nil
	}
	ofTen, err := a.priorOfTen(n)
	if n.returnsAt(ofTen) {
		return "a ten-player game", err
	}
	return "", err
}

// priorOfTen is the accuracy of a view's prior in a ten-player game of the number's corpus, or NaN if that has none.
func (a Audit) priorOfTen(n number) (float64, error) {
	games := a.Games[n.corpus]
	i := slices.IndexFunc(games, func(g *datasets.Game) bool { return len(g.Truth) == 10 })
	if i < 0 {
		return math.NaN(), nil
	}
	prior, err := run{n.corpus, 0, []variant{n.variant}, []string{n.view}}.scoreGame(games[i])
	if err != nil {
		return math.NaN(), err
	}
	return prior[0][0][marginal], nil
}
