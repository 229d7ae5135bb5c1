package site

import (
	"fmt"
	"math"
	"strings"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis/methods"
)

// A finding is a question that the folder's tables answer, and the page that has more.
type finding struct{ Question, Answer, More string }

// Each answer only reads a table's numbers out, so that it is true of any run.
var questions = []struct {
	text, table string
	answer      func([]record) string
}{
	{"Do the published numbers come back?", "audit-summary", verdicts},
	{"Do soft constraints add to the rules alone?", "means", softConstraints},
	{"How does a language model compare?", "means", languageModel},
	{"Do constraints beat a later language model?", "audit-model", modelClaims},
	{"Can weights fitted to games do better than the paper's?", "learned", fittedWeights},
	{"Does pooling a language model with learned gain anything?", "pooled", pooling},
	{"Can Merlin be found?", "merlin-shots", merlinShots},
	{"Does Theorem 1's bound hold?", "theorem-1", theoremBound},
	{"Does λ matter?", "lambda-change", lambdaChange},
}

// findings leaves out a question if the folder lacks any number of its answer.
func findings(folder Folder, studies []*Contents) []finding {
	var all []finding
	for _, q := range questions {
		rows, study := folder.records(q.table), studyOf(q.table, studies)
		if len(rows) == 0 || study == nil {
			continue
		}
		if answer := q.answer(rows); !strings.Contains(answer, "NaN") {
			all = append(all, finding{q.text, answer, studyFile(study.Study) + "#" + q.table})
		}
	}
	return all
}

// first returns the first row that meets the conditions, or one whose numbers are all NaN.
func first(rows []record, conditions ...string) record {
	return append(where(rows, conditions...), nil)[0]
}

func (r record) interval(column string) string {
	return fmt.Sprintf("%.3f [%.3f, %.3f]", r.number(column), r.number(column+"_low"), r.number(column+"_high"))
}

func verdicts(rows []record) string {
	all := first(rows, "table=all")
	if all.number("not_comparable") == all.number("numbers") {
		return "This run can't say, since it has none of the paper's games."
	}
	return fmt.Sprintf("Of %.0f published accuracies, %.0f are reproduced by the paper's equations, and %.0f more return once the departures of the authors' "+
		"released code are switched on. %.0f others lie within our 95%% intervals, which says little where games are few, and %.0f are unexplained.",
		all.number("numbers"), all.number("reproduced"), all.number("explained"), all.number("compatible"), all.number("unexplained"))
}

func truthfulAvalon(rows []record, setting string) record {
	return first(rows, "corpus=avalon-nlu", "split=truth", "view=objective", "setting="+setting)
}

func softConstraints(rows []record) string {
	strict, soft := truthfulAvalon(rows, "strict"), truthfulAvalon(rows, "hyp-ig")
	return fmt.Sprintf("On the %.0f truthful games of %s, from the objective view, marginal accuracy is %s under strict and %s under hyp-ig. Log-loss is %s and %s.",
		soft.number("games"), soft["corpus"], strict.interval("marginal_accuracy"), soft.interval("marginal_accuracy"), strict.interval("log_loss"), soft.interval("log_loss"))
}

func languageModel(rows []record) string {
	alone, advised := truthfulAvalon(rows, "llm-global"), truthfulAvalon(rows, "llm+hyp-ig")
	_, model, _ := strings.Cut(alone["setting"], "model=")
	return fmt.Sprintf("On the %.0f truthful games of %s, from the objective view, %s has a marginal accuracy of %s alone and %s with hyp-ig's advice, "+
		"where hyp-ig has %s. It is not one of the paper's models.", alone.number("games"), alone["corpus"], model,
		alone.interval("marginal_accuracy"), advised.interval("marginal_accuracy"), truthfulAvalon(rows, "hyp-ig").interval("marginal_accuracy"))
}

// settingsAgainstModel reads the audit's rows that set the best of the paper's settings against the model alone.
func settingsAgainstModel(rows []record) string {
	rows = study.Where(rows, func(r record) bool { return methods.IsSetting(r["method"]) })
	_, ahead := signs(rows, "computed")
	clearlyBehind, _ := signs(rows, "computed_low")
	_, clearlyAhead := signs(rows, "computed_high")
	switch {
	case len(rows) == 0:
		return fmt.Sprint(math.NaN())
	case clearlyBehind == len(rows):
		return "Yes. The best setting is clearly ahead of a later model in every view."
	case clearlyBehind > 0:
		return fmt.Sprintf("In part. The best setting is clearly ahead in %d of %d views, and a later model in %d.", clearlyBehind, len(rows), clearlyAhead)
	}
	return fmt.Sprintf("No. A later model is ahead in %d of %d views, clearly so in %d.", ahead, len(rows), clearlyAhead)
}

// modelClaims answers for both of the paper's claims about language models.
func modelClaims(rows []record) string {
	advised := where(rows, "method="+study.Advised)
	helps, _ := signs(advised, "computed_low")
	_, harms := signs(advised, "computed_high")
	return fmt.Sprintf("%s The solver's advice clearly helps it in %d of %d views, and clearly harms it in %d. "+
		"“Clearly” means that the 95%% interval of the paired difference in marginal accuracy leaves out 0.", settingsAgainstModel(rows), helps, len(advised), harms)
}

// signs counts the rows in which a column is above 0, and those in which it is below.
func signs(rows []record, column string) (above, below int) {
	for _, r := range rows {
		if x := r.number(column); x > 0 {
			above++
		} else if x < 0 {
			below++
		}
	}
	return above, below
}

func fittedWeights(rows []record) string {
	rows = where(rows, "view=objective", "players=all")
	paper, learned := first(rows, "setting=hyp-ig"), first(rows, "setting=learned")
	return fmt.Sprintf("On %.0f games of %s, from the objective view, MAP accuracy is %s under hyp-ig and %s under learned. Log-loss is %s and %s.",
		learned.number("games"), learned["corpus"], paper.interval("map_accuracy"), learned.interval("map_accuracy"), paper.interval("log_loss"), learned.interval("log_loss"))
}

func pooling(rows []record) string {
	rows = where(rows, "corpus=avalon-nlu", "view=objective")
	pooled := first(rows, "setting=pooled")
	return fmt.Sprintf("On the %.0f games of %s, from the objective view, log-loss is %s pooled, %s for the model alone and %s for learned.", pooled.number("games"),
		pooled["corpus"], pooled.interval("log_loss"), first(rows, "setting=llm-global").interval("log_loss"), first(rows, "setting=learned").interval("log_loss"))
}

func merlinShots(rows []record) string {
	all := first(rows, "players=all")
	return fmt.Sprintf("Of %.0f shots, a share of %s hit Merlin when learned aims them, %s when the players did, and %.3f by chance.",
		all.number("shots"), all.interval("learned"), all.interval("human"), all.number("chance"))
}

func theoremBound(rows []record) string {
	for _, r := range rows {
		if r.number("assertion_weight") == 1e4 {
			return fmt.Sprintf("On %s at an assertion weight of 10,000, the gap between soft and hard assertions passes the bound of %.1e in %.1f%% of %.0f beliefs. The largest is %.1e.",
				r["corpus"], r.number("bound"), 100*r.number("over_bound"), r.number("beliefs"), r.number("largest_gap"))
		}
	}
	return fmt.Sprint(math.NaN())
}

func lambdaChange(rows []record) string {
	var marginal, best float64
	for _, r := range rows {
		marginal, best = max(marginal, r.number("marginal_points")), max(best, r.number("map_points"))
	}
	return fmt.Sprintf("Over the values tried, it moves marginal accuracy by at most %.2f percentage points, and MAP accuracy by at most %.2f.", marginal, best)
}
