package chat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis/llm/internal/chattest"
)

type batchRequest struct {
	ID          string `json:"custom_id"`
	Method, URL string
	Body        map[string]any
}

func (r batchRequest) prompt() string {
	return r.Body["messages"].([]any)[0].(map[string]any)["content"].(string)
}

// batchOf returns the batch that asks these prompts, sorted by prompt.
func batchOf(t *testing.T, url, cache string, prompts ...string) []batchRequest {
	return written(t, client(t, url, "retries: 0", Options{Cache: cache, DryRun: true, Batch: true}), prompts...)
}

func written(t *testing.T, c *Client, prompts ...string) (requests []batchRequest) {
	for _, prompt := range prompts {
		_, _ = ask(t.Context(), c, prompt)
	}
	paths, err := c.WriteBatch(filepath.Join(t.TempDir(), "batch.jsonl"))
	if err != nil || len(paths) != 1 {
		t.Fatal(paths, err)
	}
	data, _ := os.ReadFile(paths[0])
	for line := range bytes.Lines(data) {
		var r batchRequest
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		requests = append(requests, r)
	}
	slices.SortFunc(requests, func(a, b batchRequest) int { return strings.Compare(a.prompt(), b.prompt()) })
	return requests
}

func resultLine(id string, r chattest.Response) string {
	return fmt.Sprintf(`{"id": "batch_req_1", "custom_id": %q, "response": {"status_code": %d, "request_id": "r", "body": %s}, "error": null}`+"\n", id, r.Status, r.Body)
}

func saved(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "results.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func readBatch(t *testing.T, c *Client, files ...string) {
	t.Helper()
	for _, text := range files {
		if err := c.ReadBatch(saved(t, text)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestBatchHoldsTheRequestsThatTheCacheLacks(t *testing.T) {
	s, cache := chattest.Script(t, good), t.TempDir()
	live := client(t, s.URL, "retries: 0", Options{Cache: cache})
	wantBo(t, live, "known")
	batch := batchOf(t, s.URL, cache, "known", "new", "new")
	wantBo(t, live, "new")
	if len(batch) != 1 || len(batch[0].ID) > 64 || batch[0].Method != http.MethodPost || batch[0].URL != "/v1/chat/completions" ||
		!reflect.DeepEqual(batch[0].Body, s.Requests()[1].Fields) {
		t.Errorf("got %v, want the one request %v", batch, s.Requests()[1].Fields)
	}
}

func TestBatchResultsComeBackInAnyOrderAndWithErrors(t *testing.T) {
	s, cache := chattest.Script(t, good), t.TempDir()
	prompts := []string{"a good", "b good", "c invalid", "d refused", "e expired", "f missing"}
	batch := batchOf(t, s.URL, cache, prompts...)
	expired := func(id string) string {
		return fmt.Sprintf(`{"custom_id": %q, "response": null, "error": {"code": "batch_expired", "message": "too late"}}`+"\n", id)
	}
	output := "\ufeff" + strings.ReplaceAll(resultLine(batch[2].ID, chattest.Say("Bo"))+
		fmt.Sprintf(`{"custom_id": %q, "response": %s}`, batch[1].ID, good.Body)+"\n\n"+
		resultLine("../another run's", good)+resultLine(batch[0].ID, good), "\n", "\r\n")
	errorFile := resultLine(batch[3].ID, chattest.Response{Status: 400, Body: `{"error": {"message": "no such model"}}`}) + expired(batch[4].ID) + expired(batch[0].ID)

	var log strings.Builder
	c := client(t, s.URL, "retries: 0", Options{Cache: cache, Log: &log})
	readBatch(t, c, output, errorFile, "")
	for i, want := range []error{nil, nil, ErrInvalid, ErrUnanswered, ErrUnanswered, ErrUnanswered} {
		wantErrorIs(t, c, prompts[i], want)
	}
	if got, want := c.Usage(), (Usage{Batched: 3, Failed: 1, Unanswered: 3, ReplyTokens: 21}); got != want || c.Unasked() != 1 {
		t.Errorf("got %v and %d unasked, want %v and 1", got, c.Unasked(), want)
	}
	wantOnce(t, &log, "no such model")
	wantBo(t, client(t, s.URL, "retries: 0", Options{Cache: cache}), "a good")
	wantRequests(t, s, 0)

	second := client(t, s.URL, "retries: 0", Options{Cache: cache, DryRun: true, Batch: true})
	readBatch(t, second, output)
	if again := written(t, second, prompts...); len(again) != 4 || again[0].ID != batch[2].ID || !strings.Contains(again[0].prompt(), "was refused") {
		t.Errorf("want the four that are left, the invalid one with its reason, not %v", again)
	}
}

func TestBadResultsNameTheirLine(t *testing.T) {
	line := resultLine("a", good)
	for text, want := range map[string]string{
		line + line[:60]:                 "line 2: this is not a whole JSON object",
		`{"custom_id": "a", "body": {}}`: "line 1: this is a batch's request",
	} {
		if err := client(t, "http://localhost", "retries: 0", Options{}).ReadBatch(saved(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLargeBatchIsSplit(t *testing.T) {
	lines := bytes.Fields([]byte("a b c d eeee ffffff g"))
	if got, want := fmt.Sprintf("%s", splitBatch(lines, 5)), "[[a b c d] [eeee] [ffffff] [g]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPartsFitAQueueAndNoStaleOneStays(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(questions int) ([]string, error) {
		c := client(t, "http://localhost", "retries: 0", Options{DryRun: true, Batch: true})
		for i := range questions { // of 600,000 tokens each
			wantErrorIs(t, c, fmt.Sprint(i, strings.Repeat("yes", 600_000)), ErrDryRun)
		}
		return c.WriteBatch("q.jsonl")
	}
	if paths, err := write(4); err != nil || len(paths) != 4 {
		t.Fatalf("got %v, %v", paths, err)
	}
	if err := errors.Join(os.Remove("q-2.jsonl"), os.WriteFile("q-3.jsonl", []byte("mine"), 0o666)); err != nil {
		t.Fatal(err)
	}
	_, err := write(1)
	if left, _ := filepath.Glob("*"); err != nil || fmt.Sprint(left) != "[q-3.jsonl q.jsonl]" {
		t.Errorf("got %v, %v", left, err)
	}
	if _, err := write(3); err == nil || !strings.Contains(err.Error(), "cannot write q-3.jsonl") {
		t.Errorf("got %v for a user's file", err)
	}
}
