package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"csp4sdg/analysis/llm/internal/chattest"
)

var good = chattest.Say(`{"evil": "Bo"}`)

// client reads a one-entry list, with more of the entry's fields in flow style.
func client(t *testing.T, url, fields string, o Options) *Client {
	t.Helper()
	list, err := ReadList(strings.NewReader(fmt.Sprintf("backbones: [{name: mock, base_url: %q, %s}]", url, fields)))
	if err != nil {
		t.Fatal(err)
	}
	if o.Cache == "" {
		o.Cache = t.TempDir()
	}
	c := New(list[0], o)
	c.second = time.Millisecond
	return c
}

func ask(ctx context.Context, c *Client, prompt string) (evil string, err error) {
	err = c.Ask(ctx, Question{
		Messages:  []Message{{"user", prompt}},
		Schema:    Object(Property{"evil", Enum("Ann", "Bo")}),
		MaxTokens: 20,
		Shape:     `{"evil":"Ann"}`,
		Read: func(object []byte) error {
			var answer struct{ Evil string }
			if err := json.Unmarshal(object, &answer); err != nil {
				return err
			}
			if answer.Evil != "Ann" && answer.Evil != "Bo" {
				return fmt.Errorf("unknown player %q", answer.Evil)
			}
			evil = answer.Evil
			return nil
		},
	})
	return evil, err
}

func wantBo(t *testing.T, c *Client, prompt string) {
	t.Helper()
	if evil, err := ask(t.Context(), c, prompt); evil != "Bo" || err != nil {
		t.Errorf("got %q, %v; want Bo", evil, err)
	}
}

func wantError(t *testing.T, c *Client, text string) {
	t.Helper()
	if _, err := ask(t.Context(), c, "who?"); err == nil || errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v; want an error that stops the run and says %q", err, text)
	}
}

func wantRequests(t *testing.T, s *chattest.Server, n int) {
	t.Helper()
	if got := len(s.Requests()); got != n {
		t.Fatalf("the server got %d requests, want %d", got, n)
	}
}

func files(t *testing.T, dir string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	if err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		contents[path] = string(data)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return contents
}

func TestRequest(t *testing.T) {
	s := chattest.Script(t, chattest.Finish(`{"evil":"Bo"}`, "stop", 11))
	c := client(t, s.URL, "model: m, options: {max_tokens: null, seed: 3}", Options{})
	wantBo(t, c, "who?")
	got, _ := json.Marshal(s.Requests()[0].Fields)
	want := `{"messages":[{"content":"who?","role":"user"}],"model":"m","response_format":{"json_schema":{"name":"answer",` +
		`"schema":{"additionalProperties":false,"properties":{"evil":{"enum":["Ann","Bo"],"type":"string"}},"required":["evil"],"type":"object"},` +
		`"strict":true},"type":"json_schema"},"seed":3,"temperature":0}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got, want := c.Usage(), (Usage{Calls: 1, PromptTokens: 11, ReplyTokens: 7}); got != want {
		t.Errorf("usage %v, want %v", got, want)
	}
}

func TestRefusedSchemaFallsBackToObject(t *testing.T) { // DeepSeek
	for _, status := range []int{400, 422} {
		s := chattest.New(t, func(_ int, r chattest.Request) chattest.Response {
			if r.Format.Type != "json_object" {
				return chattest.Response{Status: status, Body: "this response_format is unavailable"}
			}
			return good
		})
		c := client(t, s.URL, "retries: 0", Options{})
		wantBo(t, c, "one")
		wantBo(t, c, "two")
		wantRequests(t, s, 3)
	}
}

func TestAnswerIsFoundInItsWrapping(t *testing.T) { // Ollama, vLLM
	for _, text := range []string{
		"```json\n{\"evil\": \"Bo\"}\n```",
		`Perhaps {"evil": "Ann"}, or {Ann, Bo}, or {"evil": </think> {"evil": "Bo"}`,
		`<think>{"evil": "Ann"}</think>Of {Ann, Bo}: {"evil": "Bo"} is my answer {really}.`,
	} {
		wantBo(t, client(t, chattest.Script(t, chattest.Say(text)).URL, "retries: 0", Options{}), "who?")
	}
}

func TestInvalidReplyIsRetriedCountedAndNeverCached(t *testing.T) { // llama.cpp and others
	for name, bad := range map[string]chattest.Response{
		"prose":          chattest.Say("I think it is Bo."),
		"unknown player": chattest.Say(`{"evil": "Zed"}`),
		"empty":          chattest.Say(""),
		"spaces":         chattest.Say("   "),
		"only reasoning": chattest.Say(`{"evil": "Ann"}</think>`),
		"unclosed":       chattest.Say(`{"a": {"evil": "Ann"}, "evil": "B`),
		"cut off":        chattest.Finish(`{"evil": "Ann"}`, "length", 0),
	} {
		t.Run(name, func(t *testing.T) {
			s, cache := chattest.Script(t, bad, bad, bad, bad, good), t.TempDir()
			c := client(t, s.URL, "retries: 2", Options{Cache: cache})
			if _, err := ask(t.Context(), c, "who?"); !errors.Is(err, ErrInvalid) || c.Usage().Failed != 1 {
				t.Fatalf("got %v and %v, want one counted failure", err, c.Usage())
			}
			wantRequests(t, s, 3)
			if retry := s.Requests()[1].Prompt(); !strings.Contains(retry, "was refused") {
				t.Errorf("the retry gives no reason: %q", retry)
			}
			wantBo(t, client(t, s.URL, "retries: 2", Options{Cache: cache}), "who?")
			wantRequests(t, s, 5)
		})
	}
}

func TestCutPromptWarns(t *testing.T) { // Ollama
	for tokens, want := range map[int]int{0: 0, 2048: 1, 5000: 0} {
		s, cache := chattest.Script(t, chattest.Finish(`{"evil":"Bo"}`, "stop", tokens)), t.TempDir()
		for range 2 { // from the server, then from the cache
			var log strings.Builder
			wantBo(t, client(t, s.URL, "retries: 0", Options{Cache: cache, Log: &log}), strings.Repeat("word ", 4000))
			if got := strings.Count(log.String(), "probably cut"); got != want {
				t.Errorf("%d tokens: %d warnings, want %d", tokens, got, want)
			}
		}
	}
}

func TestPromptPastTheContextIsACountedFailure(t *testing.T) {
	s := chattest.Script(t, chattest.Response{Status: 400, Body: `{"error": {"type": "exceed_context_size_error"}}`})
	if _, err := ask(t.Context(), client(t, s.URL, "retries: 2", Options{}), "who?"); !errors.Is(err, ErrInvalid) {
		t.Errorf("got %v", err)
	}
	wantRequests(t, s, 1)
}

func TestBusyServerIsRetriedByStatus(t *testing.T) { // Gemini
	busy := chattest.Response{Status: 429, Body: `[{"error": {"code": 429, "message": "slow down"}}]`, RetryAfter: "0"}
	wantBo(t, client(t, chattest.Script(t, busy, chattest.Response{Status: 503}, good).URL, "retries: 2", Options{}), "who?")

	wantError(t, client(t, chattest.Script(t, busy).URL, "retries: 2", Options{}), "slow down")

	s := chattest.Script(t, chattest.Response{Status: 503, Body: "loading", RetryAfter: "0"})
	wantError(t, client(t, s.URL, "retries: 2", Options{}), ErrUnanswered.Error())
	wantRequests(t, s, 3)
}

func TestServerFaultsStopTheRun(t *testing.T) {
	hung := chattest.New(t, func(int, chattest.Request) chattest.Response { <-t.Context().Done(); return good })
	wantError(t, client(t, hung.URL, "timeout: 50ms", Options{}), "timed out after 50ms")

	page := chattest.Script(t, chattest.Response{Status: 200, Body: "<html>"})
	wantError(t, client(t, page.URL, "retries: 0", Options{}), "OpenAI-compatible")

	endless := chattest.Script(t, chattest.Say(strings.Repeat("x", maxResponseBytes)))
	wantError(t, client(t, endless.URL, "retries: 0", Options{}), "too large")

	page.Close()
	wantError(t, client(t, page.URL, "retries: 0", Options{}), "no server answers at "+page.URL)
}

func TestKeyGoesOnlyToItsServer(t *testing.T) {
	const key = "invented-secret-123"
	t.Setenv("MOCK_KEY", key+"\r\n")
	t.Setenv("OPENAI_API_KEY", key)
	s := chattest.Script(t, chattest.Response{Status: 401, Body: "wrong key " + key}, chattest.Say(`{"evil": "Bo", "key": "`+key+`"}`))
	var log strings.Builder
	cache := t.TempDir()
	c := client(t, s.URL, "key_env: MOCK_KEY", Options{Cache: cache, Log: &log})
	wantError(t, c, "wrong key [key]")
	wantBo(t, c, "who?")
	if kept := fmt.Sprint(files(t, cache), log.String()); strings.Contains(kept, key) {
		t.Errorf("the key was kept: %s", kept)
	}
	wantBo(t, client(t, s.URL, "retries: 0", Options{}), "who?")
	for i, want := range []string{"Bearer " + key, "Bearer " + key, ""} {
		if got := s.Requests()[i].Header.Get("Authorization"); got != want {
			t.Errorf("request %d is authorised by %q, want %q", i, got, want)
		}
	}

	t.Setenv("MOCK_KEY", "")
	wantBo(t, client(t, s.URL, "key_env: MOCK_KEY", Options{Cache: cache}), "who?")
	wantError(t, client(t, s.URL, "key_env: MOCK_KEY", Options{}), "MOCK_KEY")
}

func TestCacheIsKeyedByTheWholeRequest(t *testing.T) {
	s, o := chattest.Script(t, good), Options{Cache: t.TempDir()}
	for range 2 {
		for _, fields := range []string{"model: a", "model: b", "model: a, format: text", "model: a, options: {top_p: 0.5}"} {
			wantBo(t, client(t, s.URL, fields, o), "one")
			wantBo(t, client(t, s.URL, fields, o), "two")
		}
		wantRequests(t, s, 8)
	}
	other := chattest.Script(t, good)
	wantBo(t, client(t, other.URL, "model: a", o), "one")
	wantRequests(t, other, 1)
}

func TestDamagedCacheIsMended(t *testing.T) {
	s, cache := chattest.Script(t, good), t.TempDir()
	c := client(t, s.URL, "retries: 0", Options{Cache: cache})
	wantBo(t, c, "who?")
	for path, whole := range files(t, cache) {
		for _, damaged := range []string{"", "{}", whole[:len(whole)/2], strings.Replace(whole, "Bo", "Ann", 1), strings.Replace(whole, ":1,", ":2,", 1)} {
			if err := os.WriteFile(path, []byte(damaged), 0o666); err != nil {
				t.Fatal(err)
			}
			wantBo(t, c, "who?")
			wantBo(t, c, "who?")
		}
	}
	wantRequests(t, s, 6)
}

func TestUnwritableCacheCostsNothing(t *testing.T) {
	s, file := chattest.Script(t, good), filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	wantError(t, client(t, s.URL, "retries: 0", Options{Cache: file}), "reply cache")
	wantRequests(t, s, 0)
}

func TestTwoRunsAtOncePayOnceWithinTheirBounds(t *testing.T) {
	var inFlight atomic.Int32
	s := chattest.New(t, func(int, chattest.Request) chattest.Response {
		defer inFlight.Add(-1)
		if n := inFlight.Add(1); n > 4 {
			t.Errorf("%d calls in flight from two clients of two", n)
		}
		time.Sleep(5 * time.Millisecond)
		return good
	})
	var group sync.WaitGroup
	o := Options{Cache: t.TempDir()}
	for range 2 {
		c := client(t, s.URL, "concurrency: 2", o)
		for i := range 12 {
			group.Go(func() { wantBo(t, c, fmt.Sprint(i)) })
		}
	}
	group.Wait()
	wantRequests(t, s, 12)
}

func TestKilledRunResumes(t *testing.T) {
	run := func(url, cache string) {
		c := client(t, url, "retries: 0", Options{Cache: cache})
		for i := range 5 {
			wantBo(t, c, fmt.Sprint(i))
		}
	}
	if url := os.Getenv("DOOMED_URL"); url != "" {
		run(url, os.Getenv("DOOMED_CACHE"))
		return
	}
	reached, killed, cache := make(chan bool), make(chan bool), t.TempDir()
	s := chattest.New(t, func(n int, _ chattest.Request) chattest.Response {
		if n == 3 {
			close(reached)
			<-killed
		}
		return good
	})
	doomed := exec.Command(os.Args[0], "-test.run=^TestKilledRunResumes$")
	doomed.Env = append(os.Environ(), "DOOMED_URL="+s.URL, "DOOMED_CACHE="+cache)
	if err := doomed.Start(); err != nil {
		t.Fatal(err)
	}
	<-reached
	_, _ = doomed.Process.Kill(), doomed.Wait()
	close(killed)
	run(s.URL, cache)
	wantRequests(t, s, 6) // only the call in flight is made twice
}

func TestDryRunCountsWhatIsNotCached(t *testing.T) {
	s, cache := chattest.Script(t, good), t.TempDir()
	wantBo(t, client(t, s.URL, "retries: 0", Options{Cache: cache}), "known")
	c := client(t, s.URL, "key_env: UNSET_MOCK_KEY", Options{Cache: cache, DryRun: true})
	wantBo(t, c, "known")
	for range 2 {
		if _, err := ask(t.Context(), c, strings.Repeat("x", 300)); !errors.Is(err, ErrDryRun) {
			t.Errorf("got %v", err)
		}
	}
	if got, want := c.Usage(), (Usage{Calls: 1, Cached: 1, PromptTokens: 100, ReplyTokens: 20}); got != want {
		t.Errorf("usage %v, want %v", got, want)
	}
	wantRequests(t, s, 1)
}

func TestOfflineCallsOnlyThisMachine(t *testing.T) {
	// The unset key would stop the call too, before any connection.
	wantError(t, client(t, "https://models.invalid/v1", "key_env: UNSET_MOCK_KEY", Options{Offline: true}), "not in the cache")
	wantBo(t, client(t, chattest.Script(t, good).URL, "retries: 0", Options{Offline: true}), "who?")
}

func FuzzLastObject(f *testing.F) {
	f.Add("```json\n{\"a\": [1]}\n```")
	f.Add(`{a} {"b": {"c": 1}, ]</think>{{"d": "}"}`)
	f.Fuzz(func(t *testing.T, reply string) {
		if object, err := lastObject(reply); err == nil && (!json.Valid(object) || object[0] != '{' || !strings.Contains(reply, string(object))) {
			t.Errorf("found %q in %q", object, reply)
		}
	})
}
