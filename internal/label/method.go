package label

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var methods = map[string]string{
	"strict": "Strict", "assert": "+Assert", "hyp-ig": "+HypIG", "hyp-m": "+HypM", "turn-ig": "+TurnIG", "random": "Random",
	"llm-global": "GChat", "llm-turn": "TChat",
	"llm+strict": "LLM+CSP+Strict", "llm+assert": "LLM+CSP+Assert", "llm+hyp-ig": "LLM+CSP+HypIG", "llm+hyp-m": "LLM+CSP+HypM", "llm+turn-ig": "LLM+CSP+TurnIG",
	"learned": "learned", "pooled": "pooled",
}

// Method returns the label of a method, which may be followed by its parameters:
// "GChat (large-model)" for "llm-global model=large-model".
func Method(name string) string {
	method, params, _ := strings.Cut(name, " ")
	switch {
	case methods[method] == "":
		return name
	case params == "":
		return methods[method]
	case strings.HasPrefix(params, "("):
		return methods[method] + " " + params
	}
	return methods[method] + " (" + Params(params) + ")"
}

var (
	parameter = regexp.MustCompile(`^([a-z-]+)=(\S+)$`)
	symbols   = map[string]string{"lambda": "λ", "beta": "β", "assertion-weight": "w_A", "ig": "IG"}
)

// Params returns the label of a method's parameters: "λ = 2" for "lambda=2". Those in plain words stay as they are.
func Params(params string) string {
	var labels []string
	for word := range strings.FieldsSeq(params) {
		switch match := parameter.FindStringSubmatch(word); {
		case match == nil:
			return params
		case match[1] == "model":
			labels = append(labels, Backbone(match[2]))
		case match[1] == "setting":
			labels = append(labels, Method(match[2]))
		default:
			labels = append(labels, cmp.Or(symbols[match[1]], match[1])+" = "+match[2])
		}
	}
	return strings.Join(labels, ", ")
}

var backbones = map[string]string{
	"gpt-4o-mini": "GPT-4o-mini", "gpt-4o": "GPT-4o", "gpt-4.1": "GPT-4.1", "deepseek-v3": "DeepSeek-v3", "gemini-2.0-flash": "Gemini-2.0-flash",
}

// Backbone returns a language model's label.
func Backbone(name string) string { return cmp.Or(backbones[name], name) }

var withModel = regexp.MustCompile(`^(.+?)\s*\((.+)\)$`)

// TypedMethod returns the name of the method that has a label, or else what was typed in lower case.
// If the label names a language model, as "GChat (large-model)" does, it returns that too.
func TypedMethod(label string) (method, backbone string) {
	label = strings.ToLower(strings.TrimSpace(label))
	if match := withModel.FindStringSubmatch(label); match != nil {
		if method, _ := TypedMethod(match[1]); strings.HasPrefix(method, "llm") || method == "pooled" {
			return method, match[2]
		}
	}
	// The paper's Tables 3, 4, 5 and 8 have more names for the same methods.
	switch folded := fold(label); {
	case slices.Contains([]string{"llm", "global", "llmglobal"}, folded):
		return "llm-global", ""
	case folded == "llmcsp":
		return "llm+hyp-ig", ""
	case strings.HasPrefix(folded, "csp"):
		if setting := typed(methods, folded[len("csp"):]); methods[setting] != "" {
			return setting, ""
		}
	}
	return typed(methods, label), ""
}
