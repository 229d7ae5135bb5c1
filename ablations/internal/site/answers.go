package site

import (
	"cmp"
	"fmt"
	"math"
	"slices"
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
		Of: fmt.Sprintf("The CSP and Random rows of Tables 2, 3 and 6 to 9: every view of %s.", narrate.List(corpora)),
		Caveat: fmt.Sprintf("Of the rest, %d lie within our intervals, with the departures or without, which says little where games are few, and %d do not. "+
			"Our chat constraints are model-labelled, since the authors' are not public.", all.count("compatible"), all.count("unexplained")),
		panel: panel,
	}
}

// againstModel reads the audit's gains on the language model alone, of the methods that keep is true of.
func againstModel(r results, keep func(method string) bool, axis, sentence string) *answer {
	var read []gain
	for _, row := range r.records("audit-model") {
		if keep(row["method"]) {
			corpus, view := byCorpusAndView(row)
			read = append(read, gain{corpus, view, inPoints(row.estimate("computed"))})
		}
	}
	all := withIntervals(read)
	if len(all) == 0 {
		return nil
	}
	a := all.byView().answer(axis)
	a.Says = fmt.Sprintf(sentence, all.counts("view"), all.span(1))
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
	all := withIntervals(pairedGains(study.Where(rows, func(row record) bool { return !lying(row) }), hypIG, strict, byCorpusAndView))
	if len(all) == 0 {
		return nil
	}
	a := all.byView().answer("+HypIG less Strict, points")
	a.Says = "Against Strict, +HypIG is " + all.counts("view") + "."
	if onlooker := objectiveGains(all, func(g gain) string { return g.series }); onlooker != "" {
		a.Says += " From the objective view, the difference in points is " + onlooker + "."
	}
	a.Of = all.scope() + ", without the lie games, and without a view that is always right."
	a.Caveat = "Chat constraints are model-labelled."
	lies := pairedGains(study.Where(rows, lying), hypIG, strict, byCorpusAndView)
	if onlooker := objectiveGains(lies, func(g gain) string { return narrate.Count(g.N, "game") + " of " + g.series }); onlooker != "" {
		a.Caveat += " Where a good player lies, the objective view's difference is " + onlooker + "."
	}
	return a
}

// objectiveGains lists the gains from the objective view, or is empty.
func objectiveGains(all []gain, games func(gain) string) string {
	var parts []string
	for _, g := range all {
		if g.category == label.View(analysis.Objective) {
			parts = append(parts, signed(g.Value, 1)+" on "+games(g))
		}
	}
	if parts == nil {
		return ""
	}
	return narrate.List(parts)
}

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
		corpora = study.Include(corpora, label.Corpus(row["corpus"]))
	}
	if beliefs == 0 || math.IsNaN(over+worst) {
		return nil
	}
	a := &answer{
		Verdict: audit.Yes,
		Says:    fmt.Sprintf("Soft assertions stay within the bound of hard ones in all %.0f beliefs.", beliefs),
		Of:      fmt.Sprintf("%s, every view, while all assertions so far are true, at an assertion weight of %g.", narrate.List(corpora), r.Parameters.AssertionWeight),
		Caveat:  "These games can refute the bound, but not prove it.",
		panel:   panel,
	}
	if over > 0 {
		a.Verdict = audit.No
		a.Says = fmt.Sprintf("The error of soft assertions passes the bound in %.0f of %.0f beliefs, and reaches %.1f times it.", over, beliefs, worst)
		a.Caveat = fmt.Sprintf("The largest error is a probability of %.2g, and it shrinks as the weight grows.", worst*rows[0].number("bound"))
	}
	return a
}

// A shift is the most that λ moves an accuracy in a corpus, in points, and the view in which it does, if that is known.
type shift struct {
	metric       analysis.Metric
	corpus, view string
	points       float64
}

func lambdaMatters(r results) *answer {
	var shifts []shift
	for _, row := range study.Where(r.records("audit-claims"), func(row record) bool { return row["claim"] == audit.LambdaSmall }) {
		quantity, corpus, _ := strings.Cut(row["quantity"], ", ")
		metric := analysis.Marginal
		if strings.HasSuffix(quantity, "MAP") {
			metric = analysis.MAP
		}
		shifts = append(shifts, shift{metric, r.corpus(corpus), row["view"], 100 * row.number("computed")})
	}
	return lambdaAnswer(shifts, fmt.Sprintf("Every view of the dialogue corpora, and the objective view of %s.", r.corpus(datasets.AvalonLogs)))
}

// lambdaMattersInSweep is for a folder with no audit. The sweep has fewer views.
func lambdaMattersInSweep(r results) *answer {
	var shifts []shift
	var views []string
	for _, row := range r.records("lambda-change") {
		corpus, view := byCorpusAndView(row)
		views = study.Include(views, view)
		shifts = append(shifts,
			shift{analysis.MAP, corpus, row["view"], row.number("map_points")},
			shift{analysis.Marginal, corpus, row["view"], row.number("marginal_points")})
	}
	return lambdaAnswer(shifts, "Only the "+narrate.List(views)+" view. The audit tries the others.")
}

// lambdaAnswer says Yes if λ moves both accuracies by more than the paper allows for MAP, and Partly if it moves one so.
func lambdaAnswer(shifts []shift, of string) *answer {
	const allowed = 100 * audit.LambdaShift
	if len(shifts) == 0 || slices.ContainsFunc(shifts, func(s shift) bool { return math.IsNaN(s.points) }) {
		return nil
	}
	panel := &figures.Bars{Y: figures.Axis{Label: "Largest change, points"}, Horizontal: true, References: []figures.Reference{{Label: "The paper's limit for MAP", Value: allowed}}}
	largest := map[analysis.Metric]shift{}
	for _, s := range shifts {
		if s.points >= largest[s.metric].points {
			largest[s.metric] = s
		}
	}
	bars, byBar := analysis.GroupBy(shifts, func(s shift) shift { return shift{metric: s.metric, corpus: s.corpus} })
	for _, bar := range bars {
		most := slices.MaxFunc(byBar[bar], func(a, b shift) int { return cmp.Compare(a.points, b.points) })
		panel.Add(bar.metric.Label(), bar.corpus, stats.Estimate{Value: most.points})
	}
	mean, best := largest[analysis.Marginal], largest[analysis.MAP]
	verdict := audit.No
	if min(mean.points, best.points) > allowed {
		verdict = audit.Yes
	} else if max(mean.points, best.points) > allowed {
		verdict = audit.Partly
	}
	return &answer{
		Verdict: verdict,
		Says:    fmt.Sprintf("It moves marginal accuracy %s, and MAP accuracy %s. The paper's own limit for MAP is %.1f.", mean, best, allowed),
		Of:      of + " +HypM and +HypIG, with λ from 0.25 to 4.",
		Caveat:  "λ scales all hypotheses alike, so this says nothing of their relative weights.",
		panel:   panel,
	}
}

func (s shift) String() string {
	switch {
	case s.points == 0:
		return "not at all"
	case s.view == "":
		return fmt.Sprintf("by at most %.2f points (%s, in one of its views)", s.points, s.corpus)
	}
	return fmt.Sprintf("by at most %.2f points (%s, %s view)", s.points, s.corpus, label.View(s.view))
}

func fittedWeightsWin(r results) *answer {
	rows := where(r.recordsOf("learned-games", methods.Learned, hypIG), "view="+analysis.Objective)
	slices.SortStableFunc(rows, func(a, b record) int { return cmp.Compare(a.count("players"), b.count("players")) })
	bySize := withIntervals(pairedGains(rows, methods.Learned, hypIG, func(row record) (string, string) { return "", row["players"] + " players" }))
	whole := withIntervals(pairedGains(rows, methods.Learned, hypIG, byCorpusAndView))
	if len(bySize) == 0 || len(whole) == 0 {
		return nil
	}
	a := bySize.answer("learned less +HypIG, points")
	a.Says = fmt.Sprintf("Against +HypIG, our fitted method, learned, is %s. Over all games the difference is %s points.", bySize.counts("game size"), whole.span(1))
	a.Of = whole.scope() + ", in games that it was not fitted to."
	a.Caveat = "It needs recorded games to be fitted to, and the paper's settings do not."
	return a
}

func poolingGains(r results) *answer {
	var read []gain
	var cases []gain
	for _, row := range where(r.records("pooled-gains"), "method="+pooled.Name) {
		corpus, view := byCorpusAndView(row)
		lower := scaled(row.estimate("log_loss_change"), -1)
		read = append(read, gain{"against " + label.Method(row["against"]), corpus + ", " + label.ShortView(row["view"]), lower})
		cases = study.Include(cases, gain{corpus, view, stats.Estimate{N: lower.N}})
	}
	all := withIntervals(read)
	if len(all) == 0 {
		return nil
	}
	a := all.answer("Fall in log-loss")
	a.Says = fmt.Sprintf("By log-loss, pooled is %s with its two parts. The fall in log-loss is %s.", all.counts("comparison"), all.span(3))
	a.Of = gains(cases).scope() + "."
	a.Caveat = "The games are few, and the model ran once."
	return a
}

func merlinIsFound(r results) *answer {
	rows := r.records("merlin-shots")
	var read []gain
	for _, row := range study.Where(rows, func(row record) bool { return row["players"] != "all" }) {
		read = append(read, gain{"", row["players"] + " players", inPoints(row.estimate("change"))})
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
