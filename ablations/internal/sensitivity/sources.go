package sensitivity

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/corpus"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A change is one way to depart from Table 1. It is tried on the games that have something it needs.
type change struct {
	name  string
	needs func(datasets.Round) bool
	rules analysis.Rules
	edit  func(*datasets.Game) *datasets.Game
	// source is the one that some constraint must name, if the change is to be tried on constraints of one's own.
	source solver.Source
}

func hasProposals(r datasets.Round) bool { return len(r.Proposals) > 0 }
func hasVotes(r datasets.Round) bool     { return len(r.Votes) > 0 }

func without(source solver.Source) analysis.Rules {
	return analysis.Rules{Without: []solver.Source{source}}
}

var changes = []change{
	{name: "all sources", needs: func(datasets.Round) bool { return true }},
	{name: "without proposals", needs: hasProposals, source: solver.FromProposal, rules: without(solver.FromProposal)},
	{name: "without yes votes", needs: hasProposals, source: solver.FromYesVote, rules: without(solver.FromYesVote)},
	{name: "without no votes", needs: hasProposals, source: solver.FromNoVote, rules: without(solver.FromNoVote)},
	{name: "without day votes", needs: hasVotes, source: solver.FromDayVote, rules: without(solver.FromDayVote)},
	{name: "without chat", needs: study.HasLabels, source: solver.FromChat, rules: without(solver.FromChat)},
	{name: "repeated chat", needs: study.HasLabels, rules: analysis.Rules{RepeatChat: true}},
	{name: "lynch reveals", needs: func(r datasets.Round) bool { return r.Lynched != 0 }, edit: (*datasets.Game).RevealLynched},
	{name: "Appendix F weights", needs: hasVotes, source: solver.FromDayVote, rules: analysis.Rules{Edit: appendixF}},
	{name: "Appendix F, no claims", needs: hasVotes, source: solver.FromDayVote, rules: analysis.Rules{Edit: func(g *datasets.Record, cs []solver.Constraint) []solver.Constraint {
		return slices.DeleteFunc(appendixF(g, cs), func(c solver.Constraint) bool { return c.Kind() == solver.Assertion })
	}}},
}

// appendixF gives Mafia the manual weights of the paper's prompt, where Table 1 has 0.2 and 0.1.
func appendixF(_ *datasets.Record, round []solver.Constraint) []solver.Constraint {
	for i, c := range round {
		switch c.Source {
		case solver.FromChat:
			round[i].Weight = new(0.5)
		case solver.FromDayVote:
			round[i].Weight = new(0.2)
		}
	}
	return round
}

// Sources tries each change to the sources of constraints.
func Sources(ctx context.Context, r study.Run) error {
	settings, err := r.Configs(solver.HypIG, solver.HypM)
	if err != nil {
		return err
	}
	given := analysis.Variants(r.Methods...)
	rows, err := r.Gather(ctx, corpus.Names(), func(_ string, games []*datasets.Game) (all []analysis.Row, err error) {
		for i, c := range changesFor(r, games) {
			method := study.WithParams(analysis.CSP{Configs: settings, Rules: c.rules}, c.name)
			rows, err := r.ScoreGames(ctx, c.edited(games), r.WithGiven(method)...)
			if err != nil {
				return nil, err
			}
			// The given methods take part each time, so that all rows are of the same questions, but are shown once.
			all = append(all, study.Where(rows, func(row analysis.Row) bool { return i == 0 || !slices.Contains(given, row.Variant) })...)
		}
		return all, nil
	})
	if err != nil {
		return err
	}
	study.Contrast{Name: "sources", Title: "What each source of constraints adds", BySetting: true}.AddTo(r, rows)
	return nil
}

// changesFor returns the changes that can be tried on the games, and names those that their own constraints rule out.
func changesFor(r study.Run, games []*datasets.Game) []change {
	needed := study.Where(changes, func(c change) bool { return study.AnyRound(games, c.needs) })
	if !games[0].HasOwn() {
		return needed
	}
	var tried []change
	var unsourced []string
	for _, c := range needed {
		switch {
		case c.rules.RepeatChat:
			r.Omissions.Add(fmt.Sprintf("%q on %s", c.name, games[0].Corpus), "every constraint in a file counts already, repeated or not")
		case c.source != solver.Given && !study.HasSource(games, c.source):
			unsourced = append(unsourced, strconv.Quote(c.name))
		default:
			tried = append(tried, c)
		}
	}
	if len(unsourced) > 0 {
		r.Omissions.Add(narrate.List(unsourced)+" on "+games[0].Corpus, `no constraint in the files has such a "source"`)
	}
	return tried
}

func (c change) edited(games []*datasets.Game) []*datasets.Game {
	if c.edit == nil {
		return games
	}
	edited := make([]*datasets.Game, len(games))
	for i, g := range games {
		edited[i] = c.edit(g)
	}
	return edited
}
