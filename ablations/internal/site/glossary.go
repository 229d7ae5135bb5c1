package site

import (
	"fmt"
	"strings"

	"csp4sdg/ablations/internal/manifest"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/llm"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/pooled"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/solver"
)

// A term is a name that the pages show, with the name that flags and CSV files have for it, if there is one.
type term struct{ Name, Typed, Meaning string }

func glossary(p manifest.Parameters) []term {
	method := func(name, meaning string) term { return term{label.Method(name), name, meaning} }
	corpus := func(name, meaning string) term { return term{label.Corpus(name), name, meaning} }
	metric := func(m analysis.Metric, meaning string) term { return term{m.Label(), string(m), meaning} }
	var views []string
	for _, view := range []string{"merlin", "percival", "assassin", "morgana", "servant", "minion", "bystander", "mafia"} {
		views = append(views, label.ShortView(view)+" is "+label.View(view))
	}
	return []term{
		method(strict, "Hard constraints alone, such as fail cards and revealed roles. The worlds that remain are equally likely."),
		method(string(solver.Assert), fmt.Sprintf("Also assertions: each that a world meets multiplies its score by w_A, which is %g.", p.AssertionWeight)),
		method(hypIG, "Also all hypotheses so far, each weighted by its information gain (IG). λ scales these weights."),
		method(string(solver.HypM), fmt.Sprintf("The same with manual weights, by strength: w_strong is %g, w_mid %g and w_low %g.", p.Weights[0], p.Weights[1], p.Weights[2])),
		method(string(solver.TurnIG), "As +HypIG, with only the latest round's hypotheses."),
		method(methods.Random, "The prior: what a view knows before play."),
		method(study.Alone, "A language model alone, shown the whole game so far. Some of the paper's tables call it Global or LLM."),
		method("llm-turn", "A language model alone, shown only the latest round."),
		{"LLM+CSP", study.Advised, "A language model that is also shown the solver's answer: here, that of +HypIG."},
		{llm.LargeModel, "", "The later, large language model: one recorded run of a hosted model, from December 2026."},
		method(methods.Learned, "A likelihood of the players' acts, fitted to other games. It is not in the paper."),
		method(pooled.Name, "A language model's probabilities joined with learned, over the worlds that the rules allow. It is not in the paper."),
		corpus(datasets.AvalonNLU, "Six-player games of Avalon, with their chat."),
		corpus(datasets.Mafia, "Games of Mafia, with their chat."),
		corpus(datasets.AvalonLogs, "Games of Avalon for five to ten players, with votes and quests but no chat."),
		{label.ShortView(analysis.Objective), analysis.Objective, "The objective view: an onlooker's knowledge."},
		{"MRL, PCV, …", "merlin, percival, …", "A role's view adds that player's card and whom it is shown. " + strings.Join(views, ", ") + "."},
		{"Truth (T), Lie (L)", "truth, lie", "The splits. In a lie game a good player claims a role that is not theirs."},
		metric(analysis.Marginal, "The mean probability given to each player's true role. Higher is better. A point is 0.01 of it."),
		metric(analysis.MAP, "The share of players whose role is right in the likeliest world, averaged over ties. Higher is better."),
		metric(analysis.LogLoss, "The mean of minus the logarithm of the true role's probability, which punishes confident errors. Lower is better."),
		{"Departures", "", "The ways in which the authors' released code differs from the paper's text. Some let recorded roles into the guess, so only the audit has them."},
	}
}
