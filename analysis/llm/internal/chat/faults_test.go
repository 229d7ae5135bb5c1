package chat

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"csp4sdg/analysis/llm/internal/chattest"
)

func ok(body string) chattest.Response { return chattest.Response{Status: 200, Body: body} }

func wantErrorIs(t *testing.T, c *Client, prompt string, want error) {
	t.Helper()
	if _, err := ask(t.Context(), c, prompt); !errors.Is(err, want) {
		t.Errorf("%s: got %v, want %v", prompt, err, want)
	}
}

func wantOnce(t *testing.T, log *strings.Builder, text string) {
	t.Helper()
	if strings.Count(log.String(), text) != 1 {
		t.Errorf("want %q once in:\n%s", text, log)
	}
}

func TestServersFaultIsNeverTheModelsFailure(t *testing.T) {
	for reason, fault := range map[string]chattest.Response{
		"upstream is down":             ok(`{"error": {"code": 502, "message": "upstream is down"}}`),
		"out of memory":                ok(`{"error": "out of memory"}`),
		"in a list":                    ok(`[{"error": {"message": "in a list"}}]`),
		"half way":                     ok(`{"choices": [{"message": {"content": "{"}, "error": {"message": "half way"}}]}`),
		"insufficient_system_resource": chattest.Finish(`{"evil": "Ann"}`, "insufficient_system_resource", 0),
		"no choices":                   ok(`{"choices": [], "error": null}`),
	} {
		t.Run(reason, func(t *testing.T) {
			wantBo(t, client(t, chattest.Script(t, fault, good).URL, "retries: 1", Options{}), "who?")

			var log strings.Builder
			c := client(t, chattest.Script(t, fault).URL, "retries: 1", Options{Log: &log})
			for i := range maxFaults {
				wantErrorIs(t, c, fmt.Sprint(i), ErrUnanswered)
			}
			wantError(t, c, reason)
			if wantOnce(t, &log, reason); c.Usage().Failed != 0 {
				t.Errorf("counted as failures: %v", c.Usage())
			}
		})
	}
	wantError(t, client(t, chattest.Script(t, ok(`{"error": {"code": 402, "message": "no credit"}}`)).URL, "retries: 1", Options{}), "no credit")
}

func TestUnusableReplySaysItsRemedyOnce(t *testing.T) {
	for _, c := range []struct{ response, remedy string }{
		{`{"message": {"content": "", "reasoning_content": "Hm"}, "finish_reason": "length"}`, "reasoning used up max_tokens"},
		{`{"message": {"content": "<think>Hm"}, "finish_reason": "length"}`, "reasoning used up max_tokens"},
		{`{"message": {"content": null}, "finish_reason": "length"}`, "max_completion_tokens"},
		{`{"message": {"content": "{"}, "finish_reason": "length"}`, "raise it"},
		{`{"message": {"content": null, "reasoning": "{\"evil\": \"Bo\"}"}, "finish_reason": "stop"}`, "only in its reasoning field"},
		{`{"message": {"content": null, "refusal": "I can't."}, "finish_reason": "stop"}`, "refused to answer"},
		{`{"message": {"content": "Bo"}, "finish_reason": "stop"}`, "holds no JSON object"},
	} {
		var log strings.Builder
		client := client(t, chattest.Script(t, ok(`{"choices": [`+c.response+`]}`)).URL, "retries: 1", Options{Log: &log})
		wantErrorIs(t, client, "one", ErrInvalid)
		wantErrorIs(t, client, "two", ErrInvalid)
		wantOnce(t, &log, c.remedy)
	}
}

// The tests' clients take a millisecond for a second.
func TestRateLimitWithNoRetryAfterIsOutwaited(t *testing.T) {
	var mu sync.Mutex
	var reset time.Time
	left := 0
	admits := func() bool {
		mu.Lock()
		defer mu.Unlock()
		if time.Now().After(reset) {
			reset, left = time.Now().Add(600*time.Millisecond), 2
		}
		left--
		return left >= 0
	}
	s := chattest.New(t, func(int, chattest.Request) chattest.Response {
		if !admits() {
			return chattest.Response{Status: 429}
		}
		time.Sleep(30 * time.Millisecond) // An answer takes longer than a refusal.
		return good
	})
	c := client(t, s.URL, "retries: 1, concurrency: 6", Options{})
	c.second = 10 * time.Millisecond
	var group sync.WaitGroup
	for i := range 6 { // The last two wait for two minutes.
		group.Go(func() { wantBo(t, c, fmt.Sprint(i)) })
	}
	group.Wait()

	wantError(t, client(t, chattest.Script(t, chattest.Response{Status: 429, Body: "never"}).URL, "retries: 1", Options{}), "never")
}

func TestHopelessRateLimitIsNotWaitedFor(t *testing.T) {
	for _, response := range []chattest.Response{
		{Status: 429, Body: `{"error": {"code": "insufficient_quota"}}`},
		{Status: 429, RetryAfter: "86400"},
	} {
		s := chattest.Script(t, response)
		wantError(t, client(t, s.URL, "retries: 3", Options{}), "429")
		wantRequests(t, s, 1)
	}
}

func TestQuestionsThatAlwaysGetA500BlockNoRerun(t *testing.T) {
	mended := false
	s, cache := chattest.New(t, func(_ int, r chattest.Request) chattest.Response {
		if strings.HasPrefix(r.Prompt(), "bad") && !mended {
			return chattest.Response{Status: 500}
		}
		return good
	}), t.TempDir()
	for range 2 { // In the second run the server is asked nothing that it can answer.
		c := client(t, s.URL, "retries: 1", Options{Cache: cache})
		for i := range 2 * maxFaults {
			wantErrorIs(t, c, fmt.Sprint("bad", i), ErrUnanswered)
			wantBo(t, c, fmt.Sprint(i))
		}
	}
	mended = true
	wantBo(t, client(t, s.URL, "retries: 1", Options{Cache: cache}), "bad0")
}

func TestOfflineAsksThisMachineAgainOrSaysWhyNot(t *testing.T) {
	s, cache := chattest.Script(t, chattest.Say(""), chattest.Say(""), good), t.TempDir()
	var log strings.Builder
	offline := func(url string) *Client {
		log.Reset()
		return client(t, url, "retries: 0", Options{Cache: cache, Offline: true, Log: &log})
	}
	wantErrorIs(t, offline(s.URL), "one", ErrInvalid)
	wantErrorIs(t, offline(s.URL), "two", ErrInvalid)
	wantBo(t, offline(s.URL), "one")

	s.Close()
	wantErrorIs(t, offline(s.URL), "two", ErrInvalid)
	wantOnce(t, &log, "failed again, with no new reply: no server answers")

	// Another machine's failure, which comes from a batch so that nothing is called.
	const remote = "https://models.invalid/v1"
	hosted := offline(remote)
	readBatch(t, hosted, resultLine(batchOf(t, remote, cache, "one")[0].ID, chattest.Say("")))
	wantErrorIs(t, hosted, "one", ErrInvalid)
	wantErrorIs(t, offline(remote), "one", ErrInvalid)
	wantOnce(t, &log, "offline only a server on this machine is called")
}

func TestRateLimitWithAShortRetryAfterIsOutwaited(t *testing.T) {
	busy := chattest.Response{Status: 429, RetryAfter: "0.01"}
	c := client(t, chattest.Script(t, busy, busy, busy, busy, busy, good).URL, "retries: 1", Options{})
	c.second = 20 * time.Millisecond
	wantBo(t, c, "who?")
}

func TestPromptsPastVLLMsLimitFailAndStopNothing(t *testing.T) {
	s := chattest.Script(t, chattest.Response{Status: 400, Body: `{"message": "The prompt (9000) is longer than the maximum model length of 4096."}`})
	c := client(t, s.URL, "retries: 1", Options{})
	for i := range 2 * maxInvalid {
		wantErrorIs(t, c, fmt.Sprint(i), ErrInvalid)
	}
}

func TestAModelWithNoValidReplyStopsTheRun(t *testing.T) {
	bad := chattest.Say("It is Bo.")
	url := chattest.Script(t, bad).URL
	cache := t.TempDir()
	for run := 1; run <= 2; run++ { // Failures that are known do not count, so a rerun gets further.
		c := client(t, url, "retries: 0", Options{Cache: cache})
		for i := range run * (maxInvalid - 1) {
			wantErrorIs(t, c, fmt.Sprint(i), ErrInvalid)
		}
		_, err := ask(t.Context(), c, "last")
		if err == nil || errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), "\"It is Bo.\"\nA valid reply is like: {\"evil\":\"Ann\"}") {
			t.Errorf("run %d: got %v", run, err)
		}
	}

	url = chattest.Script(t, good, bad).URL
	for run := range 2 { // One valid reply is enough, from the server or the cache.
		c := client(t, url, "retries: 0", Options{Cache: cache})
		wantBo(t, c, "easy")
		for i := range 2 * maxInvalid {
			wantErrorIs(t, c, fmt.Sprint(run, i), ErrInvalid)
		}
	}
}
