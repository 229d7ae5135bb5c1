package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Message is one turn of a conversation with a model.
type Message struct {
	Role    string `json:"role"` // system, user or assistant
	Content string `json:"content"`
}

// A Question asks for one JSON object.
type Question struct {
	Messages  []Message
	Schema    json.RawMessage // raw, since servers write properties in the schema's order
	MaxTokens int
	Shape     string // an example of a valid reply, for the user

	// Read takes the reply's object. Its error is shown to the model, which then tries again.
	Read func(object []byte) error
}

func (q Question) characters() int {
	n := 0
	for _, m := range q.Messages {
		n += utf8.RuneCountInString(m.Content)
	}
	return n
}

// again returns q with the reason why its last reply was refused. At temperature 0 the same words would get the same reply.
func (q Question) again(reason error) Question {
	q.Messages = slices.Clone(q.Messages)
	q.Messages[len(q.Messages)-1].Content += fmt.Sprintf("\nAn earlier reply was refused: %v. Reply with the JSON object alone.", reason)
	return q
}

// body is the request for q. Equal requests give equal bytes.
func (b *Backbone) body(q Question, format string) ([]byte, error) {
	fields := map[string]any{"model": b.Model, "messages": q.Messages, "temperature": 0, "max_tokens": q.MaxTokens}
	switch format {
	case formatSchema:
		fields["response_format"] = map[string]any{"type": format, format: map[string]any{"name": "answer", "strict": true, "schema": q.Schema}}
	case formatObject:
		fields["response_format"] = map[string]any{"type": format}
	}
	for name, value := range b.Options {
		fields[name] = value
		if value == nil {
			delete(fields, name)
		}
	}
	return json.Marshal(fields)
}

// lastObject finds the answer in a reply: the last whole JSON object after any reasoning.
// Code fences and remarks around it are passed over.
func lastObject(reply string) ([]byte, error) {
	const endOfThought = "</think>"
	if i := strings.LastIndex(reply, endOfThought); i >= 0 {
		reply = reply[i+len(endOfThought):]
	}
	var last json.RawMessage
	for {
		start := strings.IndexByte(reply, '{')
		if start < 0 {
			break
		}
		reply = reply[start:]
		decoder := json.NewDecoder(strings.NewReader(reply))
		var object json.RawMessage
		var syntax *json.SyntaxError
		switch err := decoder.Decode(&object); {
		case err == nil:
			last, reply = object, reply[decoder.InputOffset():]
		case errors.As(err, &syntax):
			// Go on from the fault, so that no part of a broken object is taken for the whole.
			reply = reply[max(1, syntax.Offset-1):]
		default:
			return nil, errors.New("the JSON object is not closed")
		}
	}
	if last == nil {
		return nil, errors.New("the reply holds no JSON object")
	}
	return last, nil
}
