package fitted

import (
	"context"
	"fmt"
	"slices"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// newCorpora are those that the paper never saw, in the order of learned's stages.
var newCorpora = []string{datasets.LLMafia, datasets.AIWolf}

// Transfer scores the methods on corpora that the paper never saw, and then the hard constraints alone.
func Transfer(ctx context.Context, r study.Run) error {
	all := r.Sources(ctx, append(slices.Clone(newCorpora), datasets.Mafia)...)
	unseen := study.Where(all, func(source string) bool { return len(r.Corpora) > 0 || source != datasets.Mafia })
	if len(unseen) > 0 {
		if err := transferMethods(ctx, r, unseen); err != nil {
			return err
		}
	} else if len(r.Settings)+len(r.Methods) > 0 {
		r.Omissions.Add("the methods that were named", "neither of the corpora that they are scored on is here")
	}
	return hardConstraints(ctx, r, all)
}

func transferMethods(ctx context.Context, r study.Run, sources []string) error {
	r.Settings = study.Where(r.Settings, func(name string) bool { return name != study.Learned.Method })
	methods, err := r.AllMethods(solver.Settings()...)
	if err != nil {
		return err
	}
	likelihood := r.Likelihood()
	methods = append(methods,
		explained{likelihood.Before(newCorpora[0]).Before(newCorpora[1]).Named("learned, not refitted").Method()},
		likelihood.Method(),
		withoutLabels{likelihood.Named("learned, no reader").Method()})
	gains := Gains{Name: "transfer", Title: "Games of Mafia and Werewolf from other sources"}
	rows, err := r.Gather(ctx, sources, func(_ string, games []*datasets.Game) ([]analysis.Row, error) {
		games, labelled, err := readChat(ctx, games)
		if err != nil {
			return nil, err
		}
		gains.Notes = append(gains.Notes, fmt.Sprintf("The built-in reader labelled the English chat of %d of the %d games of %s.", labelled, len(games), label.Corpus(games[0].Corpus)))
		return r.ScoreGames(ctx, games, methods...)
	})
	if err != nil {
		return err
	}
	gains.Notes = append(gains.Notes, `"Not refitted" has only the weights fitted to the paper's corpora. "No reader" is learned given no chat labels.`)
	gains.AddTo(r, rows)
	return nil
}

// readChat returns games in which English chat that has no labels is labelled by the built-in reader.
func readChat(ctx context.Context, games []*datasets.Game) (read []*datasets.Game, labelled int, err error) {
	unread := study.Where(games, func(g *datasets.Game) bool { return g.InEnglish() && !slices.ContainsFunc(g.Rounds, study.HasLabels) })
	extractions, err := llm.Relabel(ctx, llm.DefaultTagger(), unread...)
	read = slices.Clone(games)
	for i, x := range extractions {
		read[slices.Index(games, unread[i])] = x.Game
	}
	return read, len(unread), err
}

// withoutLabels is a method that is given no chat labels.
type withoutLabels struct{ analysis.Method }

func (m withoutLabels) Open(game *datasets.Record) (analysis.Guesser, error) {
	unread := *game
	unread.Rounds = slices.Clone(game.Rounds)
	for t := range unread.Rounds {
		unread.Rounds[t].Labels = nil
		unread.Rounds[t].Reports = study.Where(game.Rounds[t].Reports, func(r datasets.Report) bool { return !r.Read })
	}
	return m.Method.Open(&unread)
}
