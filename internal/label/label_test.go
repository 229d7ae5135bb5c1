package label

import (
	"fmt"
	"testing"
)

func ExampleMethod() {
	for _, name := range []string{"hyp-ig", "llm-global model=gpt-4o", "llm+hyp-m model=mine lambda=2", "hyp-m paper: 0.5, 0.2", "my own_rule x=1"} {
		fmt.Println(Method(name))
	}
	// Output:
	// +HypIG
	// GChat (GPT-4o)
	// LLM+CSP+HypM (mine, λ = 2)
	// +HypM (paper: 0.5, 0.2)
	// my own_rule x=1
}

func TestEveryLabelCanBeTyped(t *testing.T) {
	check := func(label, got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("%q is read as %q, not %q", label, got, want)
		}
	}
	for name := range methods {
		method, _ := TypedMethod(Method(name))
		check(Method(name), method, name)
		method, _ = TypedMethod(name)
		check(name, method, name)
	}
	for label, want := range map[string]string{
		"CSP–+HypIG": "hyp-ig ", "CSP–Strict": "strict ", "CSP+HypIG": "hyp-ig ", "TurnIG": "turn-ig ", "LLM": "llm-global ", "LLM-Global": "llm-global ",
		"LLM + CSP": "llm+hyp-ig ", "GChat (GPT-4o)": "llm-global gpt-4o", "Mine (v2)": "mine (v2) ", "CSP4SDG": "csp4sdg ",
	} {
		method, backbone := TypedMethod(label)
		check(label, method+" "+backbone, want)
	}
	for name := range corpora {
		check(Corpus(name), TypedCorpus(Corpus(name)), name)
		check(Corpus("simulated-"+name), TypedCorpus(Corpus("simulated-"+name)), "simulated-"+name)
	}
	check("a path", TypedCorpus("Games/Mafia"), "Games/Mafia")
	for name := range abbreviations {
		check(View(name), TypedView(View(name)), name)
		check(ShortView(name), TypedView(ShortView(name)), name)
	}
	for name := range shortSplits {
		check(Split(name), TypedSplit(Split(name)), name)
		check(ShortSplit(name), TypedSplit(ShortSplit(name)), name)
	}
	for name := range metrics {
		check(Metric(name), TypedMetric(Metric(name)), name)
	}
}

func ExampleInSentence() {
	fmt.Println(InSentence("Left out: llm-global model=gpt-4.1 in the mafia view of mafia, since data/mafia has only strict."))
	// Output: Left out: GChat (GPT-4.1) in the mafia view of Mafia-UCB, since data/mafia has only Strict.
}
