package ablations

import (
	"cmp"
	"context"
	"errors"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// FitLearned fits the learned likelihood to the three corpora, less AvalonLogs' test games.
func FitLearned(ctx context.Context, p Params) (*learned.Model, error) {
	logs, logsErr := p.Games(ctx, datasets.AvalonLogs)
	dialogue, dialogueErr := p.Games(ctx, datasets.AvalonNLU)
	mafia, mafiaErr := p.Games(ctx, datasets.Mafia)
	if err := cmp.Or(logsErr, dialogueErr, mafiaErr); err != nil {
		return nil, err
	}
	training, _ := learned.Split(logs)
	return learned.Fit(ctx, learned.Training{Avalon: training, Dialogue: dialogue, Mafia: mafia, Progress: p.Progress})
}

// ValidateLearned fits the learned likelihood to the first four fifths of AvalonLogs' training games,
// and scores it on the rest of them. It is how to judge a change to the model: no test game is used.
func ValidateLearned(ctx context.Context, p Params) (*Report, error) {
	logs, err := p.Games(ctx, datasets.AvalonLogs)
	if err != nil {
		return nil, err
	}
	training, _ := learned.Split(logs)
	cut := len(training) - len(training)/5
	validation := training[cut:]
	if len(validation) == 0 {
		return nil, errors.New("there are too few training games to set some aside")
	}
	model, err := learned.Fit(ctx, learned.Training{Avalon: training[:cut], Progress: p.Progress})
	if err != nil {
		return nil, err
	}
	methods := []analysis.Method{analysis.Paper(solver.Strict), model.Method()}
	rows, err := analysis.Rows(ctx, validation, p.options(validation, analysis.ByGame, analysis.Objective), methods...)
	if err != nil {
		return nil, err
	}
	report, err := gains("validation", "The learned likelihood on the validation games", rows, true, nil)
	if err != nil {
		return nil, err
	}
	shots, _, err := shotsAtMerlin(ctx, p, model, validation)
	if err != nil {
		return nil, err
	}
	report.Name, report.Tables = "validation", append(report.Tables, shots)
	return report.stamp(), nil
}
