package chat

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// A reply is what the model said to one request.
type reply struct {
	text, reasoning, refusal  string
	finish                    string // the finish_reason
	reasoned                  bool   // some tokens went on reasoning, whether or not it is shown
	promptTokens, replyTokens int
}

// readReply reads a response. It is lenient about types, since servers differ in all but the main fields.
// A response in which the model had no say is a [serverError], whatever its status.
func readReply(status int, body string) (reply, error) {
	if status >= http.StatusBadRequest {
		return reply{}, &serverError{status, body}
	}
	if !gjson.Valid(body) {
		return reply{}, fmt.Errorf("it sent %.60q, which is not JSON", body)
	}
	response := gjson.Parse(body)
	choice := response.Get("choices.0")
	message := choice.Get("message")
	r := reply{
		text:         message.Get("content").String(),
		reasoning:    message.Get("reasoning").String() + message.Get("reasoning_content").String(),
		refusal:      message.Get("refusal").String(),
		finish:       choice.Get("finish_reason").String(),
		promptTokens: int(response.Get("usage.prompt_tokens").Int()),
		replyTokens:  int(response.Get("usage.completion_tokens").Int()),
	}
	r.reasoned = r.reasoning != "" || strings.Contains(r.text, "<think>") || response.Get("usage.completion_tokens_details.reasoning_tokens").Int() > 0

	for _, e := range []gjson.Result{response.Get("error"), response.Get("0.error"), choice.Get("error")} {
		if isError(e) {
			// A gateway that has already sent 200 puts the true status in the body.
			status = int(e.Get("code").Int())
			if status < 400 || status > 599 {
				status = http.StatusInternalServerError
			}
			return reply{}, &serverError{status, e.Raw}
		}
	}
	switch {
	case r.finish == "insufficient_system_resource" || r.finish == "error" || r.finish == "abort":
		return reply{}, &serverError{http.StatusServiceUnavailable, "finish_reason: " + r.finish}
	case !choice.Exists():
		return reply{}, &serverError{http.StatusBadGateway, "no choices in " + body}
	}
	return r, nil
}

func (r reply) object() ([]byte, error) {
	if r.finish == "length" {
		return nil, errors.New("the reply was cut off at the token limit")
	}
	return lastObject(r.text)
}

// remedy explains an invalid reply that a change to the backbone's entry may mend. It is empty for any other.
func (r reply) remedy() string {
	empty := strings.TrimSpace(r.text) == ""
	switch {
	case r.refusal != "" || r.finish == "content_filter":
		return "the model, or its content filter, refused to answer: try format: json_object, or another model"
	case r.finish == "length" && (r.reasoned || empty):
		return "reasoning used up max_tokens before the answer: give the backbone options: {max_tokens: 8000}, " +
			"or for OpenAI {max_tokens: null, max_completion_tokens: 8000}"
	case r.finish == "length":
		return "a reply was cut off at max_tokens: raise it in the backbone's options"
	case empty && r.reasoning != "":
		return "the reply's text is only in its reasoning field, which is not read as an answer: " +
			"turn off the model's thinking or the server's reasoning parser, or give the backbone format: text"
	}
	return ""
}

// A serverError is a response that holds no reply, with what the server said.
type serverError struct {
	status int
	text   string
}

func (e *serverError) Error() string {
	return fmt.Sprintf("the server reports an error (%d %s): %.400q", e.status, http.StatusText(e.status), e.text)
}

// statusOf returns the HTTP status of a [serverError], and 0 for any other error.
func statusOf(err error) int {
	if e, ok := errors.AsType[*serverError](err); ok {
		return e.status
	}
	return 0
}

var contextLimit = regexp.MustCompile(`(?i)context.(size|length|window)|maximum model length`)

// tooLong reports whether the server refused a prompt for its length, which is a limit of the model.
func tooLong(err error) bool {
	e, ok := errors.AsType[*serverError](err)
	return ok && e.status == http.StatusBadRequest && contextLimit.MatchString(e.text)
}

// isError reports whether a field named "error" holds one: servers also leave it null or empty.
func isError(field gjson.Result) bool { return len(field.Map()) > 0 || field.Str != "" }
