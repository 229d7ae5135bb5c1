package gamefile

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"csp4sdg/internal/names"
)

// A node is a value in a file, whether that is JSON or YAML. The zero node is a value that is missing.
type node struct {
	shape shape
	line  int32
	// value is a scalar as it is written, so that No, 007 and null are names like any other.
	value string
	// comment is the one after a scalar, on its line.
	comment string
	// members yields the keys and values of a mapping, or the values of a list. It makes them as it
	// goes, so a huge JSON file is refused before it takes any memory.
	members iter.Seq2[node, node]
}

type shape uint8

const (
	missing shape = iota
	empty
	scalar
	sequence
	mapping
)

func (s shape) String() string {
	return [...]string{"nothing", "nothing", "one value", "a list", "keys and values"}[s]
}

func jsonNode(v gjson.Result, lines lineIndex) node {
	n := node{shape: scalar, line: int32(lines.at(v.Index)), value: v.Raw}
	switch v.Type {
	case gjson.Null:
		n.shape = empty
		n.value = ""
	case gjson.String:
		n.value = v.Str
	case gjson.JSON:
		n.shape = mapping
		if v.IsArray() {
			n.shape = sequence
		}
		raw, index := v.Raw, v.Index // v is large, and the closure would copy it.
		n.members = func(yield func(node, node) bool) {
			whole := gjson.Result{Type: gjson.JSON, Raw: raw, Index: index}
			whole.ForEach(func(key, value gjson.Result) bool { return yield(jsonNode(key, lines), jsonNode(value, lines)) })
		}
	}
	return n
}

func yamlNode(v *yaml.Node) node {
	v = cmp.Or(v.Alias, v)
	n := node{shape: scalar, line: int32(v.Line), value: v.Value, comment: v.LineComment}
	width := 1 // of a member, in v.Content
	switch {
	case v.Tag == "!!null":
		n.shape = empty
		return n
	case v.Kind == yaml.ScalarNode:
		return n
	case v.Kind == yaml.SequenceNode:
		n.shape = sequence
	default:
		n.shape = mapping
		width = 2
	}
	n.members = func(yield func(node, node) bool) {
		for member := range slices.Chunk(v.Content, width) {
			if !yield(yamlNode(member[0]), yamlNode(member[width-1])) {
				return
			}
		}
	}
	return n
}

func (n node) given() bool { return n.shape != missing }

// null reports whether n is missing or left empty.
func (n node) null() bool { return n.shape == missing || n.shape == empty }

func (n node) isList() bool { return n.shape == sequence }

func (n node) isMap() bool { return n.shape == mapping }

// expect fails unless n has that shape, or is null.
func (n node) expect(s shape) {
	if n.shape != s && !n.null() {
		n.failf("expected %s, but found %s", s, n.shape)
	}
}

func (n node) verbatim() string {
	n.expect(scalar)
	return n.value
}

func (n node) text() string { return names.Trim(n.verbatim()) }

// pairs yields the keys and values of a mapping. A missing mapping is empty.
func (n node) pairs() iter.Seq2[node, node] {
	n.expect(mapping)
	if n.null() {
		return func(func(node, node) bool) {}
	}
	return n.members
}

// items yields the values of a list. A missing list is empty.
func (n node) items() iter.Seq[node] {
	n.expect(sequence)
	return func(yield func(node) bool) {
		if !n.null() {
			n.members(func(_, value node) bool { return yield(value) })
		}
	}
}

// several is items for a list of names, which may also be one value with commas in it.
func (n node) several() iter.Seq[node] {
	if n.shape != scalar {
		return n.items()
	}
	return func(yield func(node) bool) {
		for name := range strings.FieldsFuncSeq(n.text(), names.IsComma) {
			if !yield(node{shape: scalar, line: n.line, value: name}) {
				return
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
