// Package label gives the names that people read, which are the paper's, for those that programs
// use: +HypIG for hyp-ig, Avalon-NLU for avalon-nlu. It also reads them back, so that any name
// that is shown can be typed. A name that it does not know stays as it is.
package label

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"csp4sdg/solver"
)

// fold returns what two spellings of a name have in common: its letters and digits, in lower case.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// typed returns the name that has a label, or else what was typed in lower case.
func typed(labels map[string]string, label string) string {
	for name, known := range labels {
		if fold(known) == fold(label) {
			return name
		}
	}
	return strings.ToLower(strings.TrimSpace(label))
}

var corpora = map[string]string{
	"avalon-nlu": "Avalon-NLU", "mafia": "Mafia-UCB", "avalonlogs": "AvalonLogs", "aiwolf": "AIWolf", "llmafia": "LLMafia",
}

const simulated = "simulated"

// Corpus returns a corpus's label.
func Corpus(name string) string {
	if like, ok := strings.CutPrefix(name, simulated+"-"); ok && corpora[like] != "" {
		return simulated + " " + corpora[like]
	}
	return cmp.Or(corpora[name], name)
}

// TypedCorpus returns the name of the corpus that has a label. Anything else may be a path, so it stays as it is.
func TypedCorpus(label string) string {
	for name := range corpora {
		for _, name := range []string{name, simulated + "-" + name} {
			if strings.EqualFold(Corpus(name), label) {
				return name
			}
		}
	}
	return label
}

var abbreviations = map[string]string{
	"objective": "Obj", "merlin": "MRL", "percival": "PCV", "assassin": "ASN", "morgana": "MRG",
	"servant": "LSV", "minion": "EVM", "bystander": "BYS", "mafia": "MAF",
}

// View returns a view's label, such as Merlin.
func View(name string) string {
	if name == "" || name != "objective" && solver.CardOf(name).Name != name {
		return name
	}
	return Capital(strings.ReplaceAll(name, "_", " "))
}

// Capital gives a capital to one of our own words or sentences.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// ShortView returns the paper's abbreviation of a view, such as MRL, or else its label.
func ShortView(name string) string { return cmp.Or(abbreviations[name], View(name)) }

// TypedView returns the name of the view that has an abbreviation, or else what was typed in lower case.
func TypedView(label string) string { return typed(abbreviations, label) }

var (
	splits      = map[string]string{"truth": "Truth", "lie": "Lie"}
	shortSplits = map[string]string{"truth": "T", "lie": "L", "none": "T+L"}
)

// Split returns a split's label.
func Split(name string) string { return cmp.Or(splits[name], name) }

// ShortSplit returns what stands for a split of a dialogue corpus in the paper's column "Cond.".
func ShortSplit(name string) string { return cmp.Or(shortSplits[name], shortSplits["none"]) }

// TypedSplit returns the name of the split that has a label.
func TypedSplit(label string) string { return typed(shortSplits, label) }

var metrics = map[string]string{
	"marginal_accuracy": "Marginal accuracy", "map_accuracy": "MAP accuracy", "log_loss": "Log-loss", "brier": "Brier score", "failed": "Failed",
}

// Metric returns a metric's label, or "" if there is no such metric.
func Metric(name string) string { return metrics[name] }

// TypedMetric returns the name of the metric that has a label.
func TypedMetric(label string) string { return typed(metrics, label) }

var columns = map[string]string{
	"marginal_sd": "Marginal SD", "map_sd": "MAP SD", "lambda": "λ", "assertion_weight": "w_A",
	"strong": "w_strong", "mid": "w_mid", "low": "w_low", "wilcoxon_p": "p_W", "f1": "F1", "exact_f1": "exact F1",
	"with_shipped": "with shipped", "side_agrees": "side agrees", "win_rate": "win rate", "speaker_role": "speaker's role", "false_assertion": "false assertion",
	"largest_gap": "largest gap", "over_bound": "over bound", "largest_marginal_gap": "largest marginal gap",
}

// Column returns the heading of a column that has none of its own.
func Column(name string) string { return cmp.Or(metrics[name], columns[name], name) }

// Cell returns the label of a name in a column of names, such as "setting" or "corpus". Other text stays as it is.
func Cell(column, text string) string {
	switch column {
	case "setting", "method", "against", "agent", "opponent", "who":
		return Method(text)
	case "model":
		return Backbone(text)
	case "params":
		return Params(text)
	case "corpus":
		return Corpus(text)
	case "view":
		return View(text)
	case "split":
		return Split(text)
	case "metric":
		return cmp.Or(metrics[text], text)
	}
	return text
}

// named matches a word of a sentence, with the model that follows a language model's method, or the word "view".
var named = regexp.MustCompile(`[^\s,;:()]*[^\s,;:().]( model=[^\s,;:]*[^\s,;:.]| view)?`)

// InSentence returns one of our own sentences with labels in place of the names of methods and corpora.
func InSentence(sentence string) string {
	return named.ReplaceAllStringFunc(sentence, func(name string) string {
		if strings.HasSuffix(name, " view") { // The mafia view is not the corpus.
			return name
		}
		return Corpus(Method(name))
	})
}

// MethodsIn is [InSentence] for the names of language models' methods alone, which no flag has in that form.
func MethodsIn(sentence string) string {
	return named.ReplaceAllStringFunc(sentence, func(name string) string {
		if strings.HasPrefix(name, "llm") {
			return Method(name)
		}
		return name
	})
}

// Player returns a player's name as tables and figures show it, as in "Bo (seer, dead)".
func Player(name string, dead bool, roles ...string) string {
	if dead {
		roles = append(slices.Clip(roles), "dead")
	}
	if len(roles) == 0 {
		return name
	}
	return name + " (" + strings.Join(roles, ", ") + ")"
}
