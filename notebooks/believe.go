package notebooks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/figures"
	"csp4sdg/internal/names"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// Method returns the method of that name, such as "hyp-ig", "+HypIG" or "learned", with its default parameters.
func Method(name string) analysis.Inferrer { return Must(methods.Inferrer(methods.Options{}, name)) }

// Game returns the game that text tells, as a game file would, and prints any warnings about it.
// If text opens on the first line of its cell, the line of an error is that of the cell.
func Game(text string) *datasets.Game {
	game, err := gamefile.Parse("The game", []byte(text))
	lines := strings.Split(text, "\n")
	if fault, ok := errors.AsType[*gamefile.Error](err); ok && fault.Line > 0 && fault.Line <= len(lines) {
		err = fmt.Errorf("line %d of the game's cell: %w\n%s", fault.Line, fault.Err, lines[fault.Line-1])
	}
	Check(err)
	if remarks := game.Remarks(); len(remarks) > 0 {
		fmt.Println(strings.Join(remarks, "\n"))
	}
	return game
}

// Conflict returns err in the words of a game and with the lines of its text, if it says that no world is feasible.
func Conflict(game *datasets.Game, err error) error { return narrate.Conflict(game, err) }

// View returns what the named player knows in a game, or what the "objective" view does.
// A player's view needs their role, and those of the players whom it is shown.
func View(game *datasets.Game, name string) analysis.Knowledge {
	known := []string{analysis.Objective}
	for seat, player := range game.Board.Players {
		if _, err := game.View(seat); err == nil {
			known = append(known, player)
		}
	}
	seat, isPlayer := names.Players(game.Board.Players).Lookup(name)
	k, err := analysis.KnowledgeOf(game, seat)
	if !isPlayer || err != nil {
		Choose("view", name, known...)
		return analysis.Knowledge{}
	}
	return k
}

// Infer returns a method's posterior after each round of a game, from the named [View].
func Infer(game *datasets.Game, view string, method analysis.Inferrer) []*solver.Posterior {
	return Must(analysis.Infer(context.Background(), method, &game.Record, View(game, view)))
}

// Believe returns the posterior of Eq. 1 after everything played so far, from the named [View].
func Believe(game *datasets.Builder, view string, config solver.Config) *solver.Posterior {
	rounds := Infer(Must(game.Game()), view, analysis.CSP{Configs: []solver.Config{config}})
	return rounds[len(rounds)-1]
}

// Chance is [solver.Posterior.Of], but stops the cell at a player or a role that the board lacks.
func Chance(p *solver.Posterior, player, set string) float64 {
	sets := []string{solver.Good, solver.Evil}
	for _, role := range p.Board.Roles {
		sets = append(sets, role.Name)
	}
	return p.Of(Choose("player", player, p.Board.Players...), Choose("side or role", set, sets...))
}

// Beliefs returns a figure of what a method believes of a game from the named [View]: who looks evil
// round by round, and everyone's role after the last.
func Beliefs(game *datasets.Game, view string, method analysis.Inferrer) *figures.Figure {
	rounds := Infer(game, view, method)
	return roundByRound("game", fmt.Sprintf("%s: view %s, %s", cmp.Or(game.ID, "The game"), view, method.Variants()[0].Label()), game, rounds, len(game.Rounds))
}

// roundByRound draws who looks evil in every round, and everyone's role after the given one.
func roundByRound(name, title string, game *datasets.Game, rounds []*solver.Posterior, round int) *figures.Figure {
	shown := figures.Marked(rounds[max(round-1, 0)], game.Until(round).Dead())
	var curves []*solver.Posterior
	for _, p := range rounds {
		curves = append(curves, figures.Marked(p, game.Dead()))
	}
	heat := figures.Marginals(fmt.Sprint("After round ", round), shown)
	f := figures.New(name, title, heat, figures.Timeline("Who looks evil", solver.Evil, min(1, len(game.Rounds)), curves))
	f.Simulated, f.PanelHeight = game.Simulated(), max(2.5, 0.25*float64(len(game.Board.Players)))
	if game.HasTruth() {
		f.Notes = []string{"Frames mark the true roles."}
		for seat, role := range game.Truth {
			heat.Outline(role, shown.Board.Players[seat])
		}
	}
	if d := shown.Diagnostics; d != nil {
		f.Notes = append(f.Notes, fmt.Sprintf("Sampled, with a standard error of %.3f. %s", d.StdErr, d.Warning()))
	}
	return f
}
