package site

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"csp4sdg/ablations/internal/audit"
	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
)

// A relation says how our version of one of the paper's tables or figures stands to the published one.
type relation struct {
	// Brief is for the index. The page opens with Verdict and Says.
	Brief, Verdict, Says string
	// Notes are reasons that are not about single numbers.
	Notes   []string
	Reasons []reason
	// NeedsAudit says that the folder has no audit, or one from before it gave reasons.
	NeedsAudit bool
}

// A reason is why some published numbers are not ours.
type reason struct {
	Text, Count string
	Numbers     template.HTML
}

// auditTables names the audit's table that has the published numbers of each of the paper's.
var auditTables = map[string]string{
	"table-2": "audit-table-6", "table-3": "audit-table-8", "table-6": "audit-table-6",
	"table-7": "audit-table-7", "table-8": "audit-table-8", "table-9": "audit-table-9",
}

const notRerun = "The paper's hosted language models are not rerun, so their rows are cited and not checked."

func relationOf(item Item, of *Contents, r results) (relation, error) {
	if r.Simulated {
		return relation{Says: "These games are simulated, so the numbers can't be set against the published ones."}, nil
	}
	switch item.Name {
	case "table-4":
		return relation{Brief: "published numbers cited, a later model run", Verdict: "Not rerun",
			Says: "The paper's five hosted models are not run here, so their published numbers are cited and not checked. Ours are of other models."}, nil
	case "table-5":
		return ofTests(item, r), nil
	case "figure-2":
		return ofQuestTrend(r, of), nil
	case "figure-3":
		return ofPerspectives(r, of), nil
	}
	return ofAccuracies(item.Name, r)
}

var reproducedOrNot = map[string]string{audit.Yes: "Reproduced", audit.Partly: "Partly reproduced", audit.No: "Not reproduced"}

func ofAccuracies(item string, r results) (relation, error) {
	numbers := r.records(auditTables[item])
	if item == "table-3" {
		numbers = append(where(numbers, "players=6"), where(numbers, "players=9")...)
	}
	numbers = study.Where(numbers, func(n record) bool { return n["verdict"] != "not comparable" })
	if len(numbers) == 0 {
		return relation{NeedsAudit: true}, nil
	}
	if !hasAll(r.records(item), numbers) {
		return relation{Says: "This folder's audit is of other games, views or settings than this table, so it gives no verdict on it."}, nil
	}
	reproduced := len(where(numbers, "verdict=reproduced"))
	explained := len(where(numbers, "verdict=explained"))
	rel := relation{
		Brief:   fmt.Sprintf("%d of %d published numbers come back, and %d more with departures", reproduced, len(numbers), explained),
		Verdict: reproducedOrNot[comeBack(len(numbers), reproduced, explained)],
		Says: fmt.Sprintf("Of the %d published numbers that were audited, %d come back, and %d more with the departures of the authors' released code.",
			len(numbers), reproduced, explained),
		Notes: []string{notRerun},
	}
	if item == "table-9" {
		rel.Notes = nil
		if c, ok := refuted(r, audit.EqualRows); ok {
			rel.Notes = []string{"The published rows are equal for every w_strong, and ours are not. " + c["reason"]}
		}
	}

	missed := study.Where(numbers, func(n record) bool { return n["verdict"] != "reproduced" })
	texts, byText := analysis.GroupBy(missed, func(n record) string { return n["reason"] })
	// The reasons that account for most come first, and then those that are given for most.
	accounted := func(text string) int { return len(where(byText[text], "verdict=explained")) }
	slices.SortStableFunc(texts, func(a, b string) int {
		return cmp.Or(cmp.Compare(accounted(b), accounted(a)), cmp.Compare(len(byText[b]), len(byText[a])))
	})
	for _, text := range texts {
		html, err := besidePublished(byText[text])
		if err != nil {
			return rel, err
		}
		rel.NeedsAudit = rel.NeedsAudit || text == ""
		rel.Reasons = append(rel.Reasons, reason{cmp.Or(text, "This folder's audit gives no reasons."), countOf(byText[text]), html})
	}
	return rel, nil
}

// hasAll reports whether a table has every number that the audit calls ours, as it does if both are of the same run.
func hasAll(rows, numbers []record) bool {
	var shown []float64
	for _, row := range rows {
		for column := range row {
			shown = append(shown, row.number(column))
		}
	}
	return !slices.ContainsFunc(numbers, func(n record) bool {
		return !slices.ContainsFunc(shown, func(x float64) bool { return math.Abs(x-n.number("ours")) < 1e-8 })
	})
}

// countOf says how many numbers there are, and where to find them in the table.
func countOf(numbers []record) string {
	var places []string
	for _, column := range []string{"corpus", "method", "view"} {
		names, _ := analysis.GroupBy(numbers, func(n record) string { return nameOf(n, column) })
		if len(names) <= 3 && names[0] != "" {
			places = append(places, strings.Join(names, ", "))
		}
	}
	if places == nil {
		return narrate.Count(len(numbers), "number")
	}
	return narrate.Count(len(numbers), "number") + " (" + strings.Join(places, "; ") + ")"
}

// nameOf returns what the paper's tables call a column's value, or "" if the number has no such column.
func nameOf(n record, column string) string {
	switch text := n[column]; {
	case text == "":
		return ""
	case column == "view":
		return label.ShortView(text)
	case column == "players":
		return text + " players"
	case column == "metric":
		return strings.Replace(text, "map", "MAP", 1)
	case strings.HasPrefix(column, "w_"):
		return fmt.Sprintf("%s %g", column, n.number(column))
	}
	return label.Cell(column, n[column])
}

func besidePublished(numbers []record) (template.HTML, error) {
	t := table.New("published", "", "number", "published", "ours", "with the departures")
	t.Columns[1].Decimals = -1
	for _, n := range numbers {
		var names []string
		for _, column := range []string{"corpus", "players", "w_strong", "w_weak", "method", "view", "metric"} {
			if name := nameOf(n, column); name != "" {
				names = append(names, name)
			}
		}
		t.Add(strings.Join(names, ", "), n.number("published"), n.number("ours"), n.number("with_departures"))
	}
	return scrolling(t)
}

func scrolling(t *table.Table) (template.HTML, error) {
	var html strings.Builder
	err := t.Write(&html, table.Scrolling)
	return template.HTML(html.String()), err // The table has escaped its text.
}

// refuted returns the audit's first check of a claim that does not agree and has a reason.
func refuted(r results, claim string) (record, bool) {
	for _, c := range r.records("audit-claims") {
		if c["claim"] == claim && c["agrees"] == "false" && c["reason"] != "" {
			return c, true
		}
	}
	return nil, false
}

// ofTests counts the views in which our tests meet the paper's criterion: every p under 0.05.
func ofTests(item Item, r results) relation {
	// A stored title may have the names of the flags.
	if !strings.Contains(label.InSentence(item.Title), label.Method(hypIG)+" against "+label.Method(study.Alone)) {
		return relation{Says: "The paper tests +HypIG against a language model. This run tests another pair."}
	}
	views, byView := analysis.GroupBy(where(r.records("table-5"), "corpus="+datasets.AvalonNLU, "split="+analysis.Truth), func(t record) string { return t["view"] })
	var tally audit.Tally
	for _, view := range views {
		all := func(sign float64) bool {
			return !slices.ContainsFunc(byView[view], func(t record) bool {
				return !(max(t.number("wilcoxon_p"), t.number("t_p")) < 0.05 && sign*t.number("difference") > 0)
			})
		}
		tally.Of++
		if all(1) {
			tally.Above++
		} else if all(-1) {
			tally.Below++
		}
	}
	rel := relation{Brief: "published numbers cited, another model tested", Verdict: "Not rerun", Says: "The paper tests +HypIG against a hosted model that is not run here, and finds it better in every view."}
	if tally.Of > 0 {
		rel.Says += fmt.Sprintf(" Against the model here, by the paper's criterion, it is better in %d of the %d views tested in Avalon-NLU's truthful games, and worse in %d.", tally.Above, tally.Of, tally.Below)
	}
	if c, ok := refuted(r, audit.PossibleP); ok {
		rel.Notes = []string{fmt.Sprintf("The paper prints a Wilcoxon p of %.1e, where the least that the games allow is %.1e. %s Ours are paired by game.", c.number("published"), c.number("computed"), c["reason"])}
	} else {
		rel.NeedsAudit = !slices.ContainsFunc(r.records("audit-claims"), func(c record) bool { return c["reason"] != "" })
	}
	return rel
}

// ofFigure says how a figure of these points stands to the paper's.
func ofFigure(r results, of *Contents, points []record, says string) relation {
	rel := relation{Brief: "redrawn from our run", Verdict: "Redrawn", Says: "The paper prints no numbers for this figure. " + says, Notes: []string{of.whose()}}
	if len(where(points, "setting="+study.Alone)) > 0 {
		rel.Notes = append(rel.Notes, "The language model here is another: the paper's runs of hosted models are not repeated.")
	}
	for _, lead := range where(r.records("audit-leads"), "view=servant", "switches=both-servants", "returns=true") {
		if len(where(points, "view=servant", "corpus="+lead["corpus"])) > 0 {
			rel.Notes = append(rel.Notes, fmt.Sprintf("Our servant knows less than the paper's: on %s, the published %.2f of Strict returns if a servant knows the other servant, as in the released code.",
				label.Corpus(lead["corpus"]), lead.number("published")))
		}
	}
	return rel
}

func ofQuestTrend(r results, of *Contents) relation {
	says := "There, the CSP settings rise from quest to quest, and the language models hardly do."
	points := r.records("figure-2-points")
	for _, panel := range byPlace(points) {
		var rises []string
		for _, method := range []string{hypIG, study.Alone} {
			if curve := where(panel, "setting="+method, "split="+panel[0]["split"]); len(curve) > 1 {
				start, end := curve[0], curve[len(curve)-1]
				rises = append(rises, fmt.Sprintf("from %.2f in round %s to %.2f in round %s under %s",
					start.number(marginal), start["quest"], end.number(marginal), end["quest"], label.Method(method)))
			}
		}
		if rises != nil {
			says += fmt.Sprintf(" On %s here, marginal accuracy from the %s view goes %s.", label.Corpus(panel[0]["corpus"]), label.View(panel[0]["view"]), strings.Join(rises, ", and "))
		}
	}
	return ofFigure(r, of, points, says)
}

func ofPerspectives(r results, of *Contents) relation {
	says := "There, the objective view does worst and the evil views best."
	means := r.records("figure-3-means")
	corpora, byCorpus := analysis.GroupBy(where(means, "setting="+hypIG), func(m record) string { return m["corpus"] })
	byAccuracy := func(a, b record) int { return cmp.Compare(a.number(marginal), b.number(marginal)) }
	for _, corpus := range corpora {
		worst := slices.MinFunc(byCorpus[corpus], byAccuracy)
		best := slices.MaxFunc(byCorpus[corpus], byAccuracy)
		if worst["view"] != best["view"] {
			says += fmt.Sprintf(" On %s here, +HypIG's marginal accuracy is lowest from the %s view (%.2f) and highest from the %s view (%.2f).",
				label.Corpus(corpus), label.View(worst["view"]), worst.number(marginal), label.View(best["view"]), best.number(marginal))
		}
	}
	return ofFigure(r, of, means, says)
}
