package analysis

import (
	"context"
	"errors"
	"fmt"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

type omissionsKey struct{}

// ByEvents returns the record for a method that reads a game's events, and has no use for constraints of
// one's own. If the game has such, a run of [Evaluate] warns that the named method leaves them out.
func ByEvents(ctx context.Context, method string, game *datasets.Record) *datasets.Record {
	if !game.HasOwn() {
		return game
	}
	cause := "it reads the games' events"
	if game.Corpus == datasets.AvalonNLU || game.Corpus == datasets.Mafia {
		cause += " and the shipped labels of their chat, which are model-labelled"
	}
	omissions, _ := ctx.Value(omissionsKey{}).(*Omissions)
	omissions.hold(fmt.Sprintf("the constraints in %s for %s on %s", game.OwnFrom, method, game.Corpus), cause)
	return game.WithoutOwn()
}

// NoWorld reports whether err says that a game's own constraints leave a view no world. An extractor's
// slip does that, so it costs a run only that view of the game, from that round on.
func NoWorld(game *datasets.Record, err error) bool {
	_, conflict := errors.AsType[*solver.ConflictError](err)
	return conflict && game.HasOwn()
}
