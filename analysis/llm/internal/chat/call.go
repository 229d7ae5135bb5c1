package chat

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

const maxResponseBytes = 4 << 20

type reply struct {
	text                      string
	cutOff                    bool
	promptTokens, replyTokens int
}

func (r reply) object() ([]byte, error) {
	if r.cutOff {
		return nil, errors.New("the reply was cut off at the token limit")
	}
	return lastObject(r.text)
}

// A refusal is an HTTP error, with what the server said.
type refusal struct {
	status int
	text   string
}

func (r *refusal) Error() string {
	return fmt.Sprintf("the server answered %d %s: %.300q", r.status, http.StatusText(r.status), r.text)
}

var contextLimit = regexp.MustCompile(`(?i)context.(size|length|window)`)

// tooLong reports whether the server refused a prompt for its length, which is a limit of the model.
func tooLong(err error) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && refused.status == http.StatusBadRequest && contextLimit.MatchString(refused.text)
}

// call gets one reply. A server that refuses a JSON schema is asked for any JSON object from then on.
func (c *Client) call(ctx context.Context, q Question) (reply, error) {
	format := c.backbone.Format
	if c.noSchema.Load() {
		format = formatObject
	}
	r, err := c.post(ctx, q, format)
	if refused, ok := errors.AsType[*refusal](err); ok && format == formatSchema && !tooLong(err) &&
		(refused.status == http.StatusBadRequest || refused.status == http.StatusUnprocessableEntity) {
		if r, err = c.post(ctx, q, formatObject); err == nil {
			c.noSchema.Store(true)
			c.warn("the server refuses json_schema, so json_object is used")
		}
	}
	return r, err
}

// post makes one request, which the SDK repeats while the server is busy or out of reach.
func (c *Client) post(ctx context.Context, q Question, format string) (reply, error) {
	b := &c.backbone
	key := strings.TrimSpace(os.Getenv(b.KeyEnv))
	if key == "" && b.KeyEnv != "" {
		return reply{}, fmt.Errorf("put its key in the environment variable %s", b.KeyEnv)
	}
	body, err := b.body(q, format)
	if err != nil {
		return reply{}, err
	}
	// Not openai.NewClient, which would send OPENAI_API_KEY to whatever server this is.
	service := openai.NewChatCompletionService(option.WithBaseURL(b.BaseURL), option.WithAPIKey(key),
		option.WithMaxRetries(*b.Retries), option.WithRequestTimeout(b.Timeout), option.WithMiddleware(limitResponse))
	var response *http.Response
	completion, err := service.New(ctx, openai.ChatCompletionNewParams{},
		option.WithRequestBody("application/json", body), option.WithResponseInto(&response))

	switch _, unreached := errors.AsType[*url.Error](err); {
	case ctx.Err() != nil && err != nil:
		return reply{}, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return reply{}, fmt.Errorf("timed out after %v: raise the backbone's timeout if the server is only slow", b.Timeout)
	case response != nil && response.StatusCode >= http.StatusBadRequest:
		// By status, since servers shape their error bodies as they like. The SDK leaves the body in memory.
		text, _ := io.ReadAll(response.Body)
		return reply{}, &refusal{response.StatusCode, redact(string(text), key)}
	case unreached:
		return reply{}, fmt.Errorf("no server answers at %s: %s", b.BaseURL, redact(errors.Unwrap(err).Error(), key))
	case err != nil:
		return reply{}, fmt.Errorf("%s does not answer as an OpenAI-compatible server: %s", b.BaseURL, redact(err.Error(), key))
	case completion == nil:
		return reply{}, nil
	}
	r := reply{promptTokens: int(completion.Usage.PromptTokens), replyTokens: int(completion.Usage.CompletionTokens)}
	if len(completion.Choices) > 0 {
		choice := completion.Choices[0]
		r.text, r.cutOff = redact(choice.Message.Content, key), choice.FinishReason == "length"
	}
	return r, nil
}

func limitResponse(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	response, err := next(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	}
	return response, err
}

// redact removes a key that the server has echoed. A stand-in such as "x" is no secret, and would match ordinary text.
func redact(text, key string) string {
	if len(key) < 8 {
		return text
	}
	return strings.ReplaceAll(text, key, "[key]")
}
