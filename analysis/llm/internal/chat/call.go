package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const maxResponseBytes = 4 << 20

// call gets one reply. A server that refuses a JSON schema is asked for any JSON object from then on.
func (c *Client) call(ctx context.Context, q Question) (reply, error) {
	format := c.backbone.Format
	if c.noSchema.Load() {
		format = formatObject
	}
	r, err := c.post(ctx, q, format)
	if status := statusOf(err); format == formatSchema && !tooLong(err) &&
		(status == http.StatusBadRequest || status == http.StatusUnprocessableEntity) {
		if r, err = c.post(ctx, q, formatObject); err == nil {
			c.noSchema.Store(true)
			c.warn("the server refuses json_schema, so json_object is used")
		}
	}
	return r, err
}

// post makes one request, and repeats it while the server is busy or out of reach.
func (c *Client) post(ctx context.Context, q Question, format string) (r reply, err error) {
	b := &c.backbone
	key := strings.TrimSpace(os.Getenv(b.KeyEnv))
	if key == "" && b.KeyEnv != "" {
		return r, fmt.Errorf("put its key in the environment variable %s", b.KeyEnv)
	}
	body, err := b.body(q, format)
	if err != nil {
		return r, err
	}
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, b.BaseURL+"/chat/completions", body)
	if err != nil {
		return r, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json")
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	request.SetResponseHandler(func(response *http.Response) error {
		defer response.Body.Close()
		text, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxResponseBytes))
		if err == nil {
			r, err = readReply(response.StatusCode, redact(string(text), key))
		}
		return err
	})

	_, err = c.retrying().Do(request) //nolint:bodyclose // The handler closes it.
	unreached, isUnreached := errors.AsType[*url.Error](err)
	switch {
	case err == nil:
		c.answered.Add(1)
		return r, nil
	case ctx.Err() != nil:
		return r, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return r, fmt.Errorf("timed out after %v: raise the backbone's timeout if the server is only slow", b.Timeout)
	case statusOf(err) != 0:
		return r, err
	case isUnreached:
		return r, fmt.Errorf("no server answers at %s: %s", b.BaseURL, redact(unreached.Err.Error(), key))
	}
	return r, fmt.Errorf("%s does not answer as an OpenAI-compatible server: %w", b.BaseURL, err)
}

// Waits, in seconds.
const (
	// Quotas are counted by the minute. The second minute is for the questions that took the next
	// quota, since a refusal comes at once and their answers do not.
	patience    = 125
	longestWait = 300 // A server that asks for more has a daily quota, or is down.
)

// retrying returns an HTTP client for one request. It repeats the request as often as the backbone's retries allow.
// Rate limits are apart from that: it waits them out for as long as the server answers any question in two minutes.
func (c *Client) retrying() *retryablehttp.Client {
	retries := *c.backbone.Retries
	answered := c.answered.Load()
	var attempts int
	var wait, waited time.Duration
	return &retryablehttp.Client{
		HTTPClient:   &http.Client{Timeout: c.backbone.Timeout},
		RetryMax:     1 << 30,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		Backoff:      func(_, _ time.Duration, _ int, _ *http.Response) time.Duration { return wait },
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			if err == nil || ctx.Err() != nil || !transient(err) || retries == 0 {
				return false, nil
			}
			limited := statusOf(err) == http.StatusTooManyRequests
			if last := c.answered.Load(); limited && last != answered { // Other questions took the quota.
				answered = last
				attempts = 0
				waited = 0
			}
			attempts++
			wait = c.second << min(attempts, 5) / 4
			if limited {
				c.warn("the server limits the rate of calls, so the run waits for it; a lower concurrency may help")
				wait = c.second << min(attempts, 4)
			}
			wait = max(wait, retryAfter(response))
			if wait > longestWait*c.second {
				return false, nil
			}
			again := attempts <= retries || limited && waited < patience*c.second
			waited += wait
			return again, nil
		},
	}
}

// transient reports whether the same request may succeed later.
func transient(err error) bool {
	if status := statusOf(err); status != 0 {
		// OpenAI says 429 of an empty account too.
		return status >= http.StatusInternalServerError || status == http.StatusRequestTimeout || status == http.StatusConflict ||
			status == http.StatusTooManyRequests && !strings.Contains(err.Error(), "insufficient_quota")
	}
	_, unreached := errors.AsType[*url.Error](err)
	return unreached && !errors.Is(err, context.DeadlineExceeded) || errors.Is(err, io.ErrUnexpectedEOF)
}

// retryAfter returns how long the server asks to be left alone, or 0.
func retryAfter(response *http.Response) time.Duration {
	if response == nil {
		return 0
	}
	header := response.Header.Get("Retry-After")
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	seconds, _ := time.ParseDuration(header + "s")
	milliseconds, _ := time.ParseDuration(response.Header.Get("Retry-After-Ms") + "ms")
	return cmp.Or(milliseconds, seconds)
}

// redact removes a key that the server has echoed. A stand-in such as "x" is no secret, and would match ordinary text.
func redact(text, key string) string {
	if len(key) < 8 {
		return text
	}
	return strings.ReplaceAll(text, key, "[key]")
}
