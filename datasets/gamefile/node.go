package gamefile

import (
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"csp4sdg/internal/names"
)

// A node is a value in a JSON or a YAML file. The zero node is a value that is missing.
// JSON is read where it lies, so a huge file is refused before it takes any memory.
type node struct {
	yaml   *yaml.Node
	json   string // the value as it is written
	offset int    // of json, in the file
}

func yamlNode(n *yaml.Node) node {
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	return node{yaml: n}
}

func (n node) given() bool { return n.yaml != nil || n.json != "" }

// null reports whether n is missing or left empty.
func (n node) null() bool {
	if n.yaml != nil {
		return n.yaml.Tag == "!!null"
	}
	return n.json == "" || n.json == "null"
}

func (n node) isList() bool { return n.is('[', yaml.SequenceNode) }

func (n node) isMap() bool { return n.is('{', yaml.MappingNode) }

func (n node) is(bracket byte, kind yaml.Kind) bool {
	return n.json != "" && n.json[0] == bracket || n.yaml != nil && n.yaml.Kind == kind
}

// verbatim returns a scalar as it is written, so that No, 007 and null are names like any other.
func (n node) verbatim() string {
	switch {
	case n.isList() || n.isMap():
		n.failf("expected one value, but found %s", n.shape())
	case n.yaml != nil:
		return n.yaml.Value
	case n.null() || n.json[0] == '"':
		return gjson.Parse(n.json).Str
	}
	return n.json
}

// members calls yield with the keys, if it has them, and the values of a JSON object or array.
func (n node) members(yield func(key, value node) bool) {
	gjson.Result{Type: gjson.JSON, Raw: n.json, Index: n.offset}.ForEach(func(k, v gjson.Result) bool {
		return yield(node{json: k.Raw, offset: k.Index}, node{json: v.Raw, offset: v.Index})
	})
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
			n.members(func(_, v node) bool { return yield(v) })
		default:
			for _, v := range n.yaml.Content {
				if !yield(yamlNode(v)) {
					return
				}
			}
		}
	}
}

// several is items for a list of names, which may also be one value with commas in it.
func (n node) several() iter.Seq[node] {
	if n.null() || n.isList() || n.isMap() {
		return n.items()
	}
	return func(yield func(node) bool) {
		for name := range strings.FieldsFuncSeq(n.text(), isComma) {
			part := node{yaml: &yaml.Node{Kind: yaml.ScalarNode, Value: name}, offset: n.offset}
			if n.yaml != nil {
				part.yaml.Line = n.yaml.Line
			}
			if !yield(part) {
				return
			}
		}
	}
}

func isComma(r rune) bool { return strings.ContainsRune(",，、،", r) }

// pairs yields the keys and values of a mapping. A missing mapping is empty.
func (n node) pairs() iter.Seq2[node, node] {
	return func(yield func(node, node) bool) {
		switch {
		case n.null():
		case !n.isMap():
			n.failf("expected keys and values, but found %s", n.shape())
		case n.yaml == nil:
			n.members(yield)
		default:
			for i := 0; i < len(n.yaml.Content); i += 2 {
				if !yield(yamlNode(n.yaml.Content[i]), yamlNode(n.yaml.Content[i+1])) {
					return
				}
			}
		}
	}
}

// A lineIndex holds the offsets of the line breaks in a text.
type lineIndex []int32

func indexLines(text string) (breaks lineIndex) {
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			breaks = append(breaks, int32(i))
		}
	}
	return breaks
}

// at returns the line, from 1, of an offset.
func (x lineIndex) at(offset int) int {
	before, _ := slices.BinarySearch(x, int32(offset))
	return 1 + before
}

// of returns the line on which n starts.
func (x lineIndex) of(n node) int {
	if n.yaml != nil && n.yaml.Line > 0 {
		return n.yaml.Line
	}
	return x.at(n.offset)
}
