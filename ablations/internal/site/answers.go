package site

import (
	"fmt"
	"math"
	"strings"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/methods"
	"csp4sdg/analysis/pooled"
	"csp4sdg/analysis/stats"
	"csp4sdg/datasets"
	"csp4sdg/figures"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

const strict, hypIG = string(solver.Strict), string(solver.HypIG)

// marginal is the column of marginal accuracy.
const marginal = string(analysis.Marginal)

// comeBack is the verdict on some published numbers: Yes if all are reproduced, No if none is even explained.
func comeBack(numbers, reproduced, explained int) string {
	switch {
	case reproduced == numbers:
		return audit.Yes
	case reproduced+explained == 0:
		return audit.No
	}
	return audit.Partly
}

func numbersComeBack(r results) *answer {
	rows := r.records("audit-summary")
	all := first(rows, "table=all")
	numbers := all.count("numbers") - all.count("not_comparable")
	if numbers == 0 {
		return nil
	}
	var corpora []string
	for _, row := range study.Where(rows, func(row record) bool { return row["corpus"] != "all" }) {
		corpora = study.Include(corpora, r.corpus(row["corpus"]))
	}
	panel := &figures.Bars{Y: figures.Axis{Label: "Published numbers"}, Horizontal: true}
	for _, bar := range [][2]string{{"reproduced", "Reproduced"}, {"explained", "With departures"}, {"compatible", "In our interval"}, {"unexplained", "None of these"}} {
		panel.Add("", bar[1], stats.Estimate{Value: float64(all.count(bar[0]))})
	}
	reproduced, explained := all.count("reproduced"), all.count("explained")
	return &answer{
		Verdict: comeBack(numbers, reproduced, explained),
		Says: fmt.Sprintf("Of %d published accuracies, %d come back from the paper's equations, and %d more with the departures of the authors' released code.",
			numbers, reproduced, explained),
		Of: fmt.Sprintf("The CSP and Random rows of Tables 2, 3 and 6 to 9, for %s.", narrate.List(corpora)),
		Caveat: fmt.Sprintf("The other %d do not come back. Of them, %d lie within our intervals, with the departures or without, which says little where games are few.%s",
			numbers-reproduced-explained, all.count("compatible"), someDepartures(r)),
		restsOnChat: true,
		panel:       panel,
	}
}

// someDepartures names the departures that the audit had on, unless that is all of them.
func someDepartures(r results) string {
	var names []string
	for _, row := range r.records("audit-departures") {
		names = append(names, row["departure"])
	}
	if len(names) == 0 || len(names) == audit.Departures() {
		return ""
	}
	return " Only these departures were on: " + strings.Join(names, ", ") + "."
}

// againstModel reads the audit's gains on the language model alone, of the methods that keep is true of.
func againstModel(r results, keep func(method string) bool, axis, sentence string) *answer {
	var read []gain
	for _, row := range r.records("audit-model") {
		if keep(row["method"]) {
			g := changeIn(row)
			g.Estimate = inPoints(row.estimate("computed"))
			read = append(read, g)
		}
	}
	all := withIntervals(read)
	if len(all) == 0 {
		return nil
	}
	a := all.answer(axis)
	a.Says = fmt.Sprintf(sentence, all.counts("view"), all.span())
	a.Of = "Truthful games of " + all.scope() + "."
	a.Caveat = "The paper's own models are earlier ones and are not rerun, so this is no fault in its results. " +
		"Ours ran once, and may have seen these public games in training."
	return a
}

func constraintsBeatModel(r results) *answer {
	return againstModel(r, methods.IsSetting, "Best setting less GChat, points",
		"Against a later, large model, the paper's best setting is %s. The difference is %s points.")
}

func adviceHelps(r results) *answer {
	return againstModel(r, func(method string) bool { return method == study.Advised }, "LLM+CSP less GChat, points",
		"With +HypIG's advice, a later, large model is %s. The advice moves it by %s points.")
}

func softConstraintsAdd(r results) *answer {
	rows := r.recordsOf("tables-games", strict, hypIG)
	lying := func(row record) bool { return row["split"] == analysis.Lie }
	all := withIntervals(pairedGains(study.Where(rows, func(row record) bool { return !lying(row) }), hypIG, strict))
	if len(all) == 0 {
		return nil
	}
	a := all.answer("+HypIG less Strict, points")
	a.Says = "Against Strict, +HypIG is " + all.counts("view") + "." + all.objective(fromObjective, corpusOf)
	a.Of = all.scope() + ", without a view that is always right."
	lies := pairedGains(study.Where(rows, lying), hypIG, strict)
	if len(lies) > 0 {
		a.Of += " The lie games are left out."
	}
	a.Caveat = lies.objective("Where a good player lies, the objective view's difference is %s.",
		func(g gain) string { return narrate.Count(g.N, "game") + " of " + corpusOf(g) })
	a.restsOnChat = true
	return a
}

const fromObjective = " From the objective view, the difference in points is %s."

// boundHolds says No if a single belief passes the bound.
func boundHolds(r results) *answer {
	rows := study.Where(r.records("theorem-1"), func(row record) bool { return row.number("assertion_weight") == r.Parameters.AssertionWeight })
	panel := &figures.Bars{Y: figures.Axis{Label: "Largest error ÷ bound"}, Horizontal: true, References: []figures.Reference{{Value: 1}}}
	var beliefs, over, worst float64
	var corpora []string
	for _, row := range rows {
		multiple := row.number("largest_gap") / row.number("bound")
		panel.Add("", label.Corpus(row["corpus"])+", "+label.Split(row["split"]), stats.Estimate{Value: multiple})
		beliefs += row.number("beliefs")
		over += row.number("beliefs") * row.number("over_bound")
		worst = max(worst, multiple)
		corpora = study.Include(corpora, label.Corpus(row["corpus"])+" ("+label.Split(row["split"])+")")
	}
	if beliefs == 0 || math.IsNaN(over+worst) {
		return nil
	}
	a := &answer{
		Verdict: audit.Yes,
		Says:    fmt.Sprintf("Soft assertions stay within the bound of hard ones in all %.0f beliefs.", beliefs),
		Of:      fmt.Sprintf("%s, while all assertions so far are true, at an assertion weight of %g.", narrate.List(corpora), r.Parameters.AssertionWeight),
		Caveat:  "That is only in the games and views of this run. It does not hold in general: the audit has a small counterexample.",
		panel:   panel,
	}
	if over > 0 {
		a.Verdict = audit.No
		a.Says = fmt.Sprintf("The error of soft assertions passes the bound in %.0f of %.0f beliefs, and reaches %.1f times it.", over, beliefs, worst)
		a.Caveat = fmt.Sprintf("The largest error is a probability of %.2g, and it shrinks as the weight grows.", worst*rows[0].number("bound"))
	}
	return a
}

func fittedWeightsWin(r results) *answer {
	var read []gain
	for _, row := range r.records("learned-gains") {
		read = append(read, changeIn(row))
	}
	all := withIntervals(read)
	if len(all) == 0 {
		return nil
	}
	a := all.answer("learned less +HypIG, points")
	a.Says = "Against +HypIG, our fitted method, learned, is " + all.counts("view") + "." + all.objective(fromObjective, corpusOf)
	a.Of = all.scope() + ", in games that it was not fitted to, and without a view that is always right."
	a.Caveat = "It needs recorded games to be fitted to, and the paper's settings do not. Its design was chosen with the dialogue corpora in view."
	return a
}

func poolingGains(r results) *answer {
	var read []gain
	for _, parts := range byPlace(where(r.records("pooled-gains"), "method="+pooled.Name)) {
		if len(parts) == 2 {
			read = append(read, lesser(changeIn(parts[0]), changeIn(parts[1])))
		}
	}
	all := withIntervals(read)
	if len(all) == 0 {
		return nil
	}
	a := all.answer("pooled less its better part, points")
	a.Says = fmt.Sprintf("Against the better of its two parts, pooled is %s. The difference is %s points.", all.counts("view"), all.span())
	a.Of = all.scope() + "."
	a.Caveat = "The games are few, and the model ran once. To be clearly ahead, it must be so of both parts."
	return a
}

func merlinIsFound(r results) *answer {
	rows := r.records("merlin-shots")
	var read []gain
	for _, row := range study.Where(rows, func(row record) bool { return row["players"] != "all" }) {
		read = append(read, gain{corpus: r.corpus(datasets.AvalonLogs), view: row["players"] + " players", Estimate: inPoints(row.estimate("change"))})
	}
	bySize := withIntervals(read)
	all := first(rows, "players=all")
	if len(bySize) == 0 || math.IsNaN(all.number("learned")+all.number("human")+all.number("chance")) {
		return nil
	}
	a := bySize.answer("learned less the players, % of shots")
	a.Says = fmt.Sprintf("It hits Merlin with %.0f%% of its shots, the players with %.0f%%, and chance with %.0f%%. It is %s.",
		100*all.number("learned"), 100*all.number("human"), 100*all.number("chance"), bySize.counts("size group"))
	a.Of = fmt.Sprintf("%s in games of %s that it was not fitted to, from a view that knows who is evil.", narrate.Count(all.count("shots"), "assassination"), r.corpus(datasets.AvalonLogs))
	a.Caveat = "Only a game in which the good won three quests has a shot."
	return a
}

func inferenceWins(r results) *answer {
	rows := where(r.records("win-rate"), "agent="+methods.Learned)
	var all []gain
	var rates []string
	for _, row := range rows {
		as := fmt.Sprintf("%s players, as %s", row["players"], row["side"])
		all = append(all, gain{corpus: as, view: "against " + row["opponent"], Estimate: inPoints(row.estimate("change"))})
		if row["side"] == solver.Good && row["players"] == rows[0]["players"] {
			rates = append(rates, fmt.Sprintf("%.0f%% against %s", 100*row.number("win_rate"), row["opponent"]))
		}
	}
	matches := withIntervals(all)
	if len(matches) == 0 || len(rates) == 0 {
		return nil
	}
	a := matches.answer("learned less guesser, % of games won")
	a.Says = fmt.Sprintf("As good at %s players it wins %s. Compared with the bot guesser on the same side, it is %s.",
		rows[0]["players"], narrate.List(rates), matches.counts("pairing"))
	a.Of = fmt.Sprintf("%s for each side and opponent. informed knows the policy, and reads each move.", narrate.Count(rows[0].count("games"), "simulated deal"))
	a.Caveat = "These are bots, and say nothing of how people play."
	return a
}
