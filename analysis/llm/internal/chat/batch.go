package chat

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"

	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/textfile"
)

// maxBatchBytes holds a file to about a million tokens, since a new account may queue two million or fewer.
// That is far within OpenAI's limits on a file's lines and bytes.
const maxBatchBytes = 3_000_000

// BatchFile is the kind of file that [Client.WriteBatch] writes.
var BatchFile = atomicfile.Starting(`\{"custom_id":"[0-9a-f]{64}","method":"POST"`)

const maxResultsBytes = 1 << 30

// postpone counts a question of a dry run, and keeps it as a line of a batch. Its custom_id is its key in the cache.
func (c *Client) postpone(s slot, q Question) error {
	var line []byte
	if c.options.Batch {
		body, err := c.backbone.body(q, c.backbone.Format)
		if err != nil {
			return err
		}
		line = fmt.Appendf(nil, `{"custom_id":%q,"method":"POST","url":"/v1/chat/completions","body":%s}`+"\n", s.id(), body)
	}
	if _, seen := c.pending.LoadOrStore(s, line); !seen {
		c.add(Usage{Calls: 1, PromptTokens: q.characters() / 3, ReplyTokens: q.MaxTokens})
	}
	return ErrDryRun
}

// WriteBatch writes the questions that were kept as an input file of OpenAI's Batch API, and returns its path.
// Those past the limit of one file go to others, numbered from 2, and an earlier batch's further parts are removed.
// With no questions the file is empty.
func (c *Client) WriteBatch(path string) ([]string, error) {
	var lines [][]byte
	for _, line := range c.pending.Range {
		lines = append(lines, line.([]byte))
	}
	slices.SortFunc(lines, bytes.Compare)
	parts := splitBatch(lines, maxBatchBytes)
	var paths []string
	for i := range parts {
		paths = append(paths, partName(path, i+1))
		if err := atomicfile.Check(paths[i], BatchFile); err != nil {
			return nil, err
		}
	}
	for i, part := range parts {
		if err := atomicfile.Write(paths[i], bytes.Join(part, nil)); err != nil {
			return nil, err
		}
	}
	return paths, removeParts(path, len(parts))
}

func partName(path string, number int) string {
	if number == 1 {
		return path
	}
	ext := filepath.Ext(path)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), number, ext)
}

// removeParts removes the batch files that are numbered as parts of path after the last, lest they be paid for again.
func removeParts(path string, last int) error {
	entries, err := os.ReadDir(filepath.Dir(path))
	for _, e := range entries {
		stem := strings.TrimSuffix(e.Name(), filepath.Ext(path))
		number, _ := strconv.Atoi(stem[strings.LastIndex(stem, "-")+1:])
		part := partName(path, number)
		if number > last && filepath.Base(part) == e.Name() && atomicfile.Check(part, BatchFile) == nil {
			err = errors.Join(err, os.Remove(part))
		}
	}
	return err
}

func splitBatch(lines [][]byte, maxBytes int) [][][]byte {
	var parts [][][]byte
	start, size := 0, 0
	for i, line := range lines {
		size += len(line)
		if i > start && size > maxBytes {
			parts = append(parts, lines[start:i])
			start, size = i, len(line)
		}
	}
	return append(parts, lines[start:])
}

// A result is a line of a batch's output file or error file.
type result struct {
	reply reply
	err   error
	asked atomic.Bool
}

// take marks the result, which may be nil, as one that the run asked for.
func (r *result) take() *result {
	if r != nil {
		r.asked.Store(true)
	}
	return r
}

// ReadBatch takes in a batch's output file or error file, before any question is asked. The client then makes no call.
// Of two replies to one question the later counts, and an error never replaces a reply.
func (c *Client) ReadBatch(path string) error {
	data, err := textfile.ReadFile(path, maxResultsBytes)
	if err != nil {
		return err
	}
	if c.results == nil {
		c.results = map[string]*result{}
	}
	for number, line := range textfile.Lines(data) {
		id, r, err := readResult(line)
		if err != nil {
			return fmt.Errorf("%s, line %d: %w", path, number, err)
		}
		if r.err == nil || c.results[id] == nil {
			c.results[id] = r
		}
	}
	return nil
}

func readResult(text string) (id string, r *result, err error) {
	line := gjson.Parse(text)
	id, r = line.Get("custom_id").Str, &result{}
	status, body, failure := int(line.Get("response.status_code").Int()), line.Get("response.body"), line.Get("error")
	if line.Get("response.choices").Exists() { // as some versions of vLLM write it
		body = line.Get("response")
	}
	switch {
	case !gjson.Valid(text) || id == "":
		return "", nil, errors.New("this is not a whole JSON object with a custom_id, as each line of a batch's results is")
	case line.Get("body").Exists() && !line.Get("response").Exists():
		return "", nil, errors.New("this is a batch's request: give the output file that came back for it")
	case isError(failure) || !body.IsObject():
		r.err = &serverError{cmp.Or(status, http.StatusInternalServerError), failure.String()}
	default:
		r.reply, r.err = readReply(status, body.Raw)
	}
	return id, r, nil
}

// fromBatch takes a result as it would the server's last reply. A dry run puts off a question that the result does not answer.
func (c *Client) fromBatch(s slot, q Question, r *result) error {
	var e entry
	err := c.ifTooLong(r.err)
	if err == nil {
		c.add(Usage{Batched: 1})
		if e, err = c.read(q, r.reply); err != nil {
			q, err = q.again(err), fmt.Errorf("%w: %w", ErrInvalid, err)
		}
	}
	switch {
	case err != nil && c.options.DryRun:
		return c.postpone(s, q)
	case err != nil && !errors.Is(err, ErrInvalid):
		return c.leaveOut("the batch failed on a question, which is left out; a new batch would ask it again: %v", err)
	}
	return c.remember(s, e, err)
}

// Unasked returns how many of the batch's results are for no question that has been asked.
func (c *Client) Unasked() (n int) {
	for _, r := range c.results {
		if !r.asked.Load() {
			n++
		}
	}
	return n
}
