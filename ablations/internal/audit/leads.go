package audit

import (
	"context"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
)

// A lead is a question about some published numbers, and the runs that answer it.
type lead struct {
	question string
	groups   []group
	methods  []string
	views    []string
	metric   metric
	trials   []switches // besides the leak-free run
}

var (
	nluTruth   = []group{{nlu, "truth", 0}}
	mafiaTruth = []group{{mafia, "truth", 0}}
	strict     = []string{"strict"}
	fourViews  = []string{objective, "merlin", "percival", "assassin"}
)

func sizes(players ...int) (groups []group) {
	for _, n := range players {
		groups = append(groups, group{logs, "all", n})
	}
	return groups
}

var leads = []lead{
	{"Is the assassination scored?", nluTruth, strict, fourViews, marginal, []switches{noAssassination}},
	{"Do our labels stand in for theirs?", nluTruth, []string{"hyp-ig"}, fourViews, marginal, nil},
	{"What does a servant know?", nluTruth, strict, []string{"servant"}, marginal, []switches{bothServants}},
	{"Why is Mafia's MAP so high?", mafiaTruth, strict, []string{objective}, mapAccuracy, []switches{firstBest | mafiaFirst, firstBest, firstBest | pairedDeaths}},
	{"What of mafiosi killed at night?", mafiaTruth, strict, []string{objective}, marginal, []switches{trueVictims, pairedDeaths, pairedDeaths | missingIsRight}},
	{"Which weights has Mafia?", mafiaTruth, []string{"assert", "hyp-ig"}, []string{objective}, marginal, []switches{mafiaPrompt, mafiaPrompt | pairedDeaths | missingIsRight}},
	{"What is Random?", nluTruth, []string{random}, append(fourViews[:4:4], "servant"), marginal, []switches{ownRoleOnly}},
	{"Do quests alone agree?", sizes(5, 6, 7, 8, 9, 10), strict, []string{objective}, marginal, nil},
	{"What does Merlin know?", sizes(5, 6), strict, []string{"merlin"}, marginal, []switches{partialViews}},
	{"Does any reading give +HypIG?", sizes(6, 9), []string{"hyp-ig"}, []string{objective}, marginal, []switches{sincere, binaryIG, sincere | binaryIG, sincere | converterVotes | noIG}},
}

var probes = []departure{
	{switches: noAssassination, name: "no-assassination", what: "the assassination round is not scored"},
	{switches: trueVictims, name: "true-victims", what: "each night victim's true role is known"},
	{switches: ownRoleOnly, name: "own-role-only", what: "a seat is shown nobody"},
	{switches: mafiaFirst, name: "mafia-first", what: "the mafia are listed first, as their ids are"},
}

func (on switches) String() string {
	var names []string
	for _, d := range slices.Concat(departures, probes) {
		if on.has(d.switches) {
			names = append(names, d.name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ", ")
}

func (a Audit) leadTable(ctx context.Context, numbers []number) (*table.Table, error) {
	t := table.New("audit-leads", "Where the differences come from",
		"question", "corpus", "players", "method", "view", "metric", "switches", "published", "computed", "returns")
	t.GroupBy = 1
	t.Notes = []string{source, "Dialogue corpora are on the truth split. These switches test an explanation and are not in the released code:"}
	for _, p := range probes {
		t.Notes[1] += " with " + p.name + ", " + p.what + ";"
	}
	t.Notes[1] = strings.TrimSuffix(t.Notes[1], ";") + "."
	plainly(t, "published")
	for _, l := range leads {
		for _, n := range numbers {
			if n.table == "9" || n.metric != l.metric || !slices.Contains(l.groups, n.group) || !slices.Contains(l.methods, n.method) || !slices.Contains(l.views, n.view) {
				continue
			}
			games := a.games(n.group)
			for _, on := range append([]switches{0}, l.trials...) {
				s, err := run{n.corpus, on, []variant{n.variant}, []string{n.view}}.score(ctx, games)
				if err != nil {
					return nil, err
				}
				e := stats.Mean(s[n.cell])
				var players, returns any = "all", nil
				if n.players > 0 {
					players = n.players
				}
				if !a.simulated(n.corpus) {
					returns = n.returnsAt(e.Value)
				}
				t.Add(l.question, n.corpus, players, n.method, n.view, n.metric.cell(), on, n.value, study.Interval(e), returns)
			}
		}
	}
	return t, nil
}

func (a Audit) games(in group) []*datasets.Game {
	return study.Where(a.Games[in.corpus], func(g *datasets.Game) bool { return groupOf(in.corpus, g) == in })
}
