package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// mockReply repeats the last reply that a prompt shows. It fails on every question of a second round.
func mockReply(prompt string) string {
	reply := `{"statements": []}`
	if i := strings.LastIndex(prompt, `{"posterior"`); i >= 0 && (!strings.Contains(prompt, "Round 2") || strings.Contains(prompt, "Round 3")) {
		reply, _, _ = strings.Cut(prompt[i:], "\n")
	}
	return fmt.Sprintf(`{"choices": [{"message": {"content": %q}}]}`, reply)
}

// hostedMock lists one backbone, "mine", that wants a key and gives mockReply.
func hostedMock(t *testing.T) (calls *atomic.Int32, stop func()) {
	calls = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []struct{ Content string } }
		if calls.Add(1); r.Header.Get("Authorization") != "Bearer invented-key" || json.NewDecoder(r.Body).Decode(&request) != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, mockReply(request.Messages[len(request.Messages)-1].Content))
	}))
	t.Cleanup(server.Close)
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mine.yaml", fmt.Appendf(nil, "backbones:\n  - {name: mine, base_url: %q, key_env: MY_KEY, retries: 0}\n", server.URL), 0o666); err != nil {
		t.Fatal(err)
	}
	for name, value := range map[string]string{"MY_KEY": "invented-key", "CSP4SDG_BACKBONES": "mine.yaml", "CSP4SDG_CACHE": "cache", "CSP4SDG_OFFLINE": "1", "CSP4SDG_DATA": ""} {
		t.Setenv(name, value)
	}
	return calls, server.Close
}

func printedBy(t *testing.T, line string, patterns ...string) string {
	t.Helper()
	var out, log strings.Builder
	root := newRoot()
	root.SetArgs(strings.Fields(line))
	root.SetOut(&out)
	root.SetErr(&log)
	if err := root.ExecuteContext(t.Context()); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(out.String()) {
			t.Errorf("%s printed nothing like %s:\n%s", line, pattern, &out)
		}
	}
	return out.String()
}

func TestOneEntryAddsAHostedModel(t *testing.T) {
	calls, stop := hostedMock(t)
	if printedBy(t, "ablate backbones"); calls.Load() != 0 {
		t.Fatal("a backbone was called without being named")
	}
	const line = "ablate backbones --backbone mine --save-answers answers.jsonl"
	first := printedBy(t, line, `(?i)simulated`, `measured +mine +GChat +6 `, `measured +mine +LLM\+CSP\+HypIG +6 `, `mine +\+HypIG +Objective +6 `)
	stop()
	t.Setenv("MY_KEY", "")
	if again := printedBy(t, line); again != first || calls.Load() != 36 {
		t.Errorf("after %d calls, a rerun with no server printed:\n%s", calls.Load(), again)
	}
	if answers, _ := os.ReadFile("answers.jsonl"); strings.Count(string(answers), "\n") != 36 {
		t.Errorf("want 36 answers in:\n%s", answers)
	}
}

func TestOnlyABackboneThatIsRunOnAllGamesJoinsTable4(t *testing.T) {
	calls, _ := hostedMock(t)
	printedBy(t, "simulate --like avalon-nlu --games 2 --out games")
	const line = "ablate backbones --corpus games --view objective --backbone mine --table table-4 --format latex"
	if printed := printedBy(t, line); strings.Contains(printed, "mine") || calls.Load() != 4 {
		t.Errorf("two questions were to be asked in two ways, but %d calls gave\n%s", calls.Load(), printed)
	}
	printedBy(t, line+" --games all", `(?m)^mine & 0\.\d\d/0\.\d\d & 0\.\d\d/0\.\d\d `, "LLM-Global", "2 games .* every round")
	printedBy(t, "ablate backbones --corpus games --view objective --backbone mine --games all --ask TChat", "Every method", `mine +TChat +2 `)
}

func TestABatchGivesWhatTheServerWould(t *testing.T) {
	calls, _ := hostedMock(t)
	const line = "eval mafia --games 2 --view objective --setting strict --backbone mine --format csv"
	printedBy(t, line+" --batch-out questions.jsonl", `would make \d+ calls`, "questions.jsonl")
	questions, _ := os.ReadFile("questions.jsonl")
	var results []string
	for line := range strings.Lines(string(questions)) {
		var request struct {
			ID   string `json:"custom_id"`
			Body struct{ Messages []struct{ Content string } }
		}
		if err := json.Unmarshal([]byte(line), &request); err != nil {
			t.Fatal(err)
		}
		results = append(results, fmt.Sprintf(`{"custom_id": %q, "response": {"status_code": 200, "body": %s}, "error": null}`,
			request.ID, mockReply(request.Body.Messages[1].Content)))
	}
	slices.Reverse(results)
	if err := os.WriteFile("results.jsonl", []byte(strings.Join(results, "\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	batched := printedBy(t, line+" --batch-in results.jsonl --save-answers answers.jsonl", "llm-global")
	replayed := printedBy(t, line+" --answers answers.jsonl")
	if calls.Load() != 0 {
		t.Errorf("%d calls were made", calls.Load())
	}
	t.Setenv("CSP4SDG_CACHE", "another")
	if live := printedBy(t, line); batched != live || replayed != live || int(calls.Load()) != len(results) {
		t.Errorf("%d calls gave\n%s\na batch of %d gave\n%s\nand its saved answers\n%s", calls.Load(), live, len(results), batched, replayed)
	}
}

// Advice rests on the chat's labels, so its questions must wait for them.
func TestABatchReadsTheChatFirst(t *testing.T) {
	hostedMock(t)
	printedBy(t, "eval mafia --games 1 --backbone mine --extractor mine --batch-out questions.jsonl", "only reads the chat")
	if questions, _ := os.ReadFile("questions.jsonl"); len(questions) == 0 || strings.Contains(string(questions), "posterior") {
		t.Errorf("want questions about the chat alone, not:\n%s", questions)
	}
}

func TestModelsAppearInThePapersTablesAndFigures(t *testing.T) {
	hostedMock(t)
	const flags = " --backbone mine --ask all --games 2 --view objective"
	printedBy(t, "ablate tables --corpus mafia,avalonlogs"+flags, `(?s)Table 2.*TChat.*The LLM is mine.*Table 8.*LLM\+CSP\+TurnIG`, `invalid.* \d\d\.\d% of those of GChat \(mine\)`, "one quest a game")
	printedBy(t, "ablate significance --corpus mafia --games 2 --backbone mine --view objective", `\+HypIG against GChat \(mine\)`)
	printedBy(t, "ablate quest-trend --corpus avalon-nlu --out drawn"+flags)
	printedBy(t, "ablate perspectives --corpus avalon-nlu --out drawn"+flags)
	drawn, _ := filepath.Glob("drawn/simulated/*.svg")
	for _, file := range drawn {
		if svg, _ := os.ReadFile(file); !strings.Contains(string(svg), "LLM+CSP+HypIG") {
			t.Errorf("%s lacks the model", file)
		}
	}
	if len(drawn) < 2 {
		t.Errorf("drew only %v", drawn)
	}
}

func TestAnyModelCanBePooled(t *testing.T) {
	hostedMock(t)
	const line = "eval mafia --games 1 --view objective --setting strict --backbone mine --by game --format csv --ask global"
	printedBy(t, line+",pooled --dry-run --beliefs beliefs.csv")
	if _, err := os.Stat("beliefs.csv"); err == nil {
		t.Error("a dry run wrote beliefs that rest on no answer")
	}
	printedBy(t, line+",pooled", "pooled,model=mine")
}

func TestAdviceFollowsTheSolversFlags(t *testing.T) {
	hostedMock(t)
	printedBy(t, "eval mafia --games 1 --view objective --backbone mine --ask hyp-m --reading sincere --weights 0.3,0.2,0.1 --by game --format csv",
		`llm\+hyp-m,"model=mine reading=sincere weights=0.3,0.2,0.1"`)
}

func TestAModelStandsInForTheLabels(t *testing.T) {
	hostedMock(t)
	printedBy(t, "ablate extractors --corpus mafia --games 3 --extractor mine --format csv", `simulated-mafia,mine,3,0,0,[1-9]`, `simulated-mafia,rules,3,0,[1-9]`)
}
