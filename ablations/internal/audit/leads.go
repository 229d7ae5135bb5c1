package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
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
	{switches: noAssassination, name: "no-assassination", clause: "the assassination round is not scored"},
	{switches: trueVictims, name: "true-victims", clause: "each night victim's true role is known"},
	{switches: ownRoleOnly, name: "own-role-only", clause: "a seat is shown nobody"},
	{switches: mafiaFirst, name: "mafia-first", clause: "the mafia are listed first, as their ids are"},
}

// each returns the departures and probes that are on.
func (on switches) each() []departure {
	return study.Where(slices.Concat(departures, probes), func(d departure) bool { return on.has(d.switches) })
}

func (on switches) String() string {
	var names []string
	for _, d := range on.each() {
		names = append(names, d.name)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// inWords says what a run supposes.
func (on switches) inWords() string {
	if on == 0 {
		return "ours"
	}
	var clauses []string
	for _, d := range on.each() {
		clauses = append(clauses, d.clause)
	}
	return "if " + narrate.List(clauses)
}

// asks reports whether a published number is one that the lead is about.
func (l lead) asks(n number) bool {
	return n.table != "9" && n.metric == l.metric && slices.Contains(l.groups, n.group) && slices.Contains(l.methods, n.method) && slices.Contains(l.views, n.view)
}

func (a Audit) leadTable(ctx context.Context, findings []finding) (*table.Table, error) {
	t := table.New("audit-leads", "Where the differences come from",
		"question", "corpus", "players", "method", "view", "metric", "switches", "published", "computed", "returns")
	t.Simulated = a.anySimulated()
	forPeople(t, "run", "returns", "published", "computed")
	var supposed []string
	for _, p := range probes {
		supposed = append(supposed, p.clause)
	}
	t.Notes = []string{source, "Dialogue corpora are on the truth split. Returns: the run gives the published number, within 0.005.",
		"These only test an explanation, and are not in the released code: " + strings.Join(supposed, "; ") + "."}
	add := gain(t, "reason")
	for _, l := range leads {
		for _, f := range study.Where(findings, func(f finding) bool { return l.asks(f.number) }) {
			for _, on := range append([]switches{0}, l.trials...) {
				s, err := run{f.corpus, on, []variant{f.variant}, []string{f.view}}.score(ctx, a.games(f.group))
				if err != nil {
					return nil, err
				}
				e := stats.Mean(s[f.cell])
				var players, returns any = "all", nil
				if f.players > 0 {
					players = f.players
				}
				if !f.simulated {
					returns = f.returnsAt(e.Value)
				}
				add([]any{l.question, f.corpus, players, f.method, f.view, f.metric, on, f.value, study.Interval(e), returns}, f.reason())
				show(t, l.heading(f), runName(f, on), yesOrNo(returns), f.value, study.Interval(e))
			}
		}
	}
	return t, nil
}

func (l lead) heading(f finding) string {
	of := fmt.Sprintf("%s, %s, %s accuracy.", label.Corpus(f.corpus), label.Method(f.method), f.metric.label())
	return sentences(l.question, of, f.reason())
}

func runName(f finding, on switches) string {
	if f.players > 0 {
		return fmt.Sprintf("%d players, %s, %s", f.players, label.ShortView(f.view), on.inWords())
	}
	return label.ShortView(f.view) + ", " + on.inWords()
}

func (a Audit) games(in group) []*datasets.Game {
	return study.Where(a.Games[in.corpus], func(g *datasets.Game) bool { return groupOf(in.corpus, g) == in })
}
