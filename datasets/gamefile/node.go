package gamefile

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"csp4sdg/internal/names"
)

// A node is a value in a JSON or a YAML file. The zero node is a value that is missing.
// JSON is read where it lies, so a huge file is refused before it takes any memory.
type node struct {
	yaml *yaml.Node
	json gjson.Result
}

func yamlNode(n *yaml.Node) node {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	return node{yaml: n}
}

func (n node) given() bool { return n.yaml != nil || n.json.Exists() }

// null reports whether n is missing or left empty.
func (n node) null() bool {
	if n.yaml != nil {
		return n.yaml.Tag == "!!null"
	}
	return n.json.Type == gjson.Null
}

func (n node) isList() bool {
	return n.json.IsArray() || n.yaml != nil && n.yaml.Kind == yaml.SequenceNode
}

func (n node) isMap() bool {
	return n.json.IsObject() || n.yaml != nil && n.yaml.Kind == yaml.MappingNode
}

// verbatim returns a scalar as it is written, so that No, 007 and null are names like any other.
func (n node) verbatim() string {
	switch {
	case n.isList() || n.isMap():
		n.failf("expected one value, but found %s", n.shape())
	case n.yaml != nil:
		return n.yaml.Value
	case n.json.Type == gjson.Number:
		return n.json.Raw
	}
	return n.json.String()
}

func (n node) text() string { return names.Trim(n.verbatim()) }

func (n node) shape() string {
	switch {
	case n.isList():
		return "a list"
	case n.isMap():
		return "keys and values"
	case n.null():
		return "nothing"
	}
	return "one value"
}

// items yields the values of a list. A missing list is empty.
func (n node) items() iter.Seq[node] {
	return func(yield func(node) bool) {
		switch {
		case n.null():
		case !n.isList():
			n.failf("expected a list, but found %s", n.shape())
		case n.yaml == nil:
			n.json.ForEach(func(_, v gjson.Result) bool { return yield(node{json: v}) })
		default:
			for _, v := range n.yaml.Content {
				if !yield(yamlNode(v)) {
					return
				}
			}
		}
	}
}

// pairs yields the keys and values of a mapping. A missing mapping is empty.
func (n node) pairs() iter.Seq2[node, node] {
	return func(yield func(node, node) bool) {
		switch {
		case n.null():
		case !n.isMap():
			n.failf("expected keys and values, but found %s", n.shape())
		case n.yaml == nil:
			n.json.ForEach(func(k, v gjson.Result) bool { return yield(node{json: k}, node{json: v}) })
		default:
			for i := 0; i < len(n.yaml.Content); i += 2 {
				if !yield(yamlNode(n.yaml.Content[i]), yamlNode(n.yaml.Content[i+1])) {
					return
				}
			}
		}
	}
}

// line returns the line on which n starts in text.
func (n node) line(text string) int {
	if n.yaml != nil {
		return n.yaml.Line
	}
	return lineAt(text, n.json.Index)
}

func lineAt(text string, offset int) int {
	before := text[:min(offset, len(text))]
	return 1 + max(strings.Count(before, "\n"), strings.Count(before, "\r"))
}
