package chat

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A Property is a field of an object in a JSON schema.
type Property struct {
	Name   string
	Schema json.RawMessage
}

// Object is the schema of an object with exactly these properties, in this order.
// All are required, as OpenAI's strict mode demands.
func Object(properties ...Property) json.RawMessage {
	names, fields := make([]string, len(properties)), make([]string, len(properties))
	for i, p := range properties {
		names[i], fields[i] = p.Name, Quote(p.Name)+":"+string(p.Schema)
	}
	return fmt.Appendf(nil, `{"type":"object","properties":{%s},"required":%s,"additionalProperties":false}`, strings.Join(fields, ","), Quote(names))
}

// Array is the schema of a list of least to most items.
func Array(item json.RawMessage, least, most int) json.RawMessage {
	return fmt.Appendf(nil, `{"type":"array","items":%s,"minItems":%d,"maxItems":%d}`, item, least, most)
}

// Integer is the schema of a whole number from least to most.
func Integer(least, most int) json.RawMessage {
	return fmt.Appendf(nil, `{"type":"integer","minimum":%d,"maximum":%d}`, least, most)
}

// Enum is the schema of one of the given words.
func Enum(words ...string) json.RawMessage {
	return fmt.Appendf(nil, `{"type":"string","enum":%s}`, Quote(words))
}

// Quote writes text as JSON. In a prompt it can't then end its line or its quotation, nor, with < and >
// escaped, spell one of the tokens by which chat templates mark a turn.
func Quote[T string | []string](text T) string {
	quoted, _ := json.Marshal(text) // strings always encode
	return string(quoted)
}
