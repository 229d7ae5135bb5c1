package gamefile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

// maxDepth is how deep YAML may nest. A game file needs eight levels.
const maxDepth = 32

// decode returns data as text: UTF-8, or what its byte-order mark says.
func decode(data []byte) (string, *Error) {
	if len(data) > MaxBytes {
		return "", &Error{Err: fmt.Errorf("the file is past the limit of %d MiB", MaxBytes>>20)}
	}
	text := string(textfile.Decode(data))
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		at := strings.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError })
		return "", &Error{Line: indexLines(text).at(at), Err: errors.New("this is not UTF-8 text: save the file as UTF-8")}
	}
	return text, nil
}

// root returns the value that text holds: as JSON if it is JSON or is named so, and else as YAML.
func root(name, text string) (node, *Error) {
	if strings.TrimSpace(text) == "" {
		return node{}, &Error{Err: errEmpty}
	}
	// Each constraint has one key "args", and counting those takes far less time than reading them.
	constraints := strings.Count(text, "args:") + strings.Count(text, `args":`)
	if constraints > solver.MaxConstraints {
		return node{}, &Error{Err: errTooMany}
	}
	data := []byte(text)
	if json.Valid(data) {
		return jsonNode(gjson.Parse(text), indexLines(text)), nil
	}
	if !strings.EqualFold(filepath.Ext(name), ".json") {
		if err := weighYAML(text, constraints); err != nil {
			return node{}, &Error{Err: err}
		}
		document, err := yamlDocument(text)
		if err != nil {
			return node{}, err
		}
		return yamlNode(document.Content[0]), nil
	}
	err := json.Unmarshal(data, new(struct{}))
	line := 0
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at := max(0, int(syntax.Offset)-1)
		line = indexLines(text).at(at)
		if rest := strings.TrimSpace(text[at:]); len(rest) > 1 {
			err = fmt.Errorf("%w, at %.20q", err, rest)
		}
	}
	return node{}, &Error{Line: line, Err: fmt.Errorf("this is not valid JSON: %w", err)}
}

var (
	errEmpty   = errors.New("the file is empty")
	errTooMany = fmt.Errorf("the game is past the limit of %d constraints", solver.MaxConstraints)
	// Text from a web page or a phone has other spaces where YAML needs plain ones.
	spaces    = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u3000", " ")
	yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
)

func yamlDocument(text string) (*yaml.Node, *Error) {
	var first, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(spaces.Replace(text)))
	err := decoder.Decode(&first)
	if errors.Is(err, io.EOF) {
		return nil, &Error{Err: errEmpty}
	}
	if err == nil {
		err = decoder.Decode(&second)
	}
	switch {
	case err == nil && !yamlNode(second.Content[0]).null():
		return nil, &Error{Line: second.Line, Err: errors.New("a second YAML document starts here, but a file holds one game")}
	case err != nil && !errors.Is(err, io.EOF):
		line, cause := 0, err.Error()
		if m := yamlError.FindStringSubmatch(cause); m != nil {
			line, _ = strconv.Atoi(m[1]) // 0 if the message has none
			cause = cause[len(m[0]):]
		}
		if strings.Contains(text, "\n\t") {
			cause += " (indent with spaces, not tabs)"
		}
		if line == 0 {
			return nil, &Error{Err: fmt.Errorf("this is not valid YAML: %.200s", cause)}
		}
		return nil, &Error{Line: line, Err: fmt.Errorf("this is not valid YAML, here or just below: %.200s", cause)}
	}
	room := 2 * MaxBytes
	return &first, expand(first.Content[0], 0, &room)
}

// weighYAML refuses text that is too large to parse, by its punctuation: the YAML library builds the
// whole tree at once, at some 200 bytes a value. Each constraint earns the file room for itself.
func weighYAML(text string, constraints int) error {
	const free, perConstraint = 250_000, 24
	marks := 0
	for _, mark := range ",:-?[{#" {
		marks += strings.Count(text, string(mark))
	}
	if marks > free+perConstraint*constraints {
		return fmt.Errorf("the file is past the limit for YAML of about %d values besides its constraints: write it as JSON", free)
	}
	return nil
}

// expand walks n as if its aliases were written out, for as long as there is room.
func expand(n *yaml.Node, depth int, room *int) *Error {
	const perValue = 8
	if depth > maxDepth {
		return &Error{Line: n.Line, Err: fmt.Errorf("values are nested past the limit of %d levels", maxDepth)}
	}
	n = cmp.Or(n.Alias, n)
	*room -= perValue + len(n.Value)
	if *room < 0 {
		return &Error{Err: fmt.Errorf("with its YAML aliases written out, the file is past the limit of %d MiB", MaxBytes>>20)}
	}
	for _, child := range n.Content {
		if err := expand(child, depth+1, room); err != nil {
			return err
		}
	}
	return nil
}
