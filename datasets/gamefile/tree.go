package gamefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"csp4sdg/internal/names"
)

// A tree is all that a game file holds, comments too, in a form that can be changed and printed.
type tree struct {
	document *yaml.Node
	top      *yaml.Node
	isJSON   bool
}

// treeOf returns the tree of a text that [Parse] has read.
func treeOf(text string) tree {
	if json.Valid([]byte(text)) {
		top := jsonTree(gjson.Parse(text), indexLines(text))
		return tree{&yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{top}}, top, true}
	}
	document, _ := yamlDocument(text)
	document = unaliased(document)
	t := tree{document: document, top: document.Content[0]}
	t.keepBlankLines(text)
	return t
}

func jsonTree(v gjson.Result, lines lineIndex) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: lines.at(v.Index)}
	switch {
	case v.Type == gjson.String:
		n.SetString(v.Str)
	case v.IsObject():
		n.Kind = yaml.MappingNode
		for key, value := range v.ForEach {
			n.Content = append(n.Content, jsonTree(key, lines), jsonTree(value, lines))
		}
	case v.IsArray():
		n.Kind = yaml.SequenceNode
		for _, value := range v.ForEach {
			n.Content = append(n.Content, jsonTree(value, lines))
		}
	case v.Type == gjson.Null:
		n.Tag = "!!null"
		fallthrough
	default:
		n.Value = v.Raw
	}
	return n
}

// unaliased returns a copy of n with its aliases written out, so that an edit changes one place alone.
func unaliased(n *yaml.Node) *yaml.Node {
	plain := *cmp.Or(n.Alias, n)
	plain.Anchor = ""
	plain.Line = n.Line
	plain.HeadComment, plain.LineComment, plain.FootComment = n.HeadComment, n.LineComment, n.FootComment
	plain.Content = slices.Clone(plain.Content)
	for i, child := range plain.Content {
		plain.Content[i] = unaliased(child)
	}
	return &plain
}

// keepBlankLines makes a blank line before a key or an event part of its comment, since the YAML library keeps only those.
func (t tree) keepBlankLines(text string) {
	lines := strings.Split(text, "\n")
	keep := func(n *yaml.Node) {
		above := n.Line - 2
		if n.HeadComment != "" {
			above -= 1 + strings.Count(n.HeadComment, "\n")
		}
		if above >= 0 && above < len(lines) && strings.TrimSpace(lines[above]) == "" {
			n.HeadComment = "\n" + n.HeadComment
		}
	}
	for pair := range slices.Chunk(t.top.Content[2:], 2) {
		keep(pair[0])
	}
	for _, list := range t.eventLists() {
		for _, item := range list.Content[min(1, len(list.Content)):] {
			keep(item)
		}
	}
}

// text prints t in the format that it came in.
func (t tree) text() (string, error) {
	if t.isJSON {
		var w writer
		w.print(jsonValue(t.top), "\n")
		return w.out.String() + "\n", w.err
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(t.document), encoder.Close())
	return strings.ReplaceAll(out.String(), "\n\n\n", "\n\n"), err
}

// jsonValue returns n as [writer.print] takes it.
func jsonValue(n *yaml.Node) any {
	switch {
	case n.Kind == yaml.MappingNode:
		var object fields
		for pair := range slices.Chunk(n.Content, 2) {
			object = append(object, field{pair[0].Value, jsonValue(pair[1])})
		}
		return object
	case n.Kind == yaml.SequenceNode:
		var items []any
		for _, item := range n.Content {
			items = append(items, jsonValue(item))
		}
		if slices.ContainsFunc(n.Content, func(item *yaml.Node) bool { return item.Kind == yaml.MappingNode }) {
			return lines(items)
		}
		return items
	case n.Tag == "!!str":
		return n.Value
	}
	return json.RawMessage(n.Value)
}

// nodeOf returns a value as [MarshalYAML] lays it out.
func nodeOf(value any) *yaml.Node { return new(writer).yaml(value) }

func inLine(value any) *yaml.Node {
	n := nodeOf(value)
	n.Style = yaml.FlowStyle
	return n
}

func listOf(words []string) *yaml.Node {
	var items []any
	for _, word := range words {
		items = append(items, word)
	}
	return nodeOf(items)
}

func isKey(key *yaml.Node, spellings ...string) bool {
	return slices.Contains(spellings, names.Term(key.Value))
}

// indexOf returns the place in a mapping's content of a key, or -1.
func indexOf(mapping *yaml.Node, spellings ...string) int {
	for i := 0; i < len(mapping.Content); i += 2 {
		if isKey(mapping.Content[i], spellings...) {
			return i
		}
	}
	return -1
}

// valueOf returns the value of a key in a mapping, or nil.
func valueOf(mapping *yaml.Node, spellings ...string) *yaml.Node {
	if i := indexOf(mapping, spellings...); i >= 0 {
		return mapping.Content[i+1]
	}
	return nil
}

// replace puts n in the place of old, and keeps the comments there.
func replace(old, n *yaml.Node) {
	n.HeadComment, n.LineComment, n.FootComment = old.HeadComment, old.LineComment, old.FootComment
	*old = *n
}

// set gives a key of the file a value. A new key goes before the rounds and events.
func (t tree) set(key string, value *yaml.Node) {
	if old := valueOf(t.top, key); old != nil {
		replace(old, value)
		return
	}
	at := indexOf(t.top, append(roundsKeys, "events")...)
	if at < 0 {
		at = len(t.top.Content)
	}
	t.top.Content = slices.Insert(t.top.Content, at, nodeOf(key), value)
}

// unset takes a key out of the file.
func (t tree) unset(key string) {
	if at := indexOf(t.top, key); at >= 0 {
		t.cut(t.top, at, at+2)
	}
}

// cut removes some of a node's content. The comments on lines of their own move to what follows.
func (t tree) cut(parent *yaml.Node, from, to int) {
	var comments []string
	for _, n := range parent.Content[from:to] {
		walk(n, func(n *yaml.Node) { comments = append(comments, n.HeadComment, n.FootComment) })
	}
	parent.Content = slices.Delete(parent.Content, from, to)
	heir := &t.document.FootComment
	if from < len(parent.Content) {
		heir = &parent.Content[from].HeadComment
	}
	comments = slices.DeleteFunc(append(comments, *heir), func(c string) bool { return c == "" })
	*heir = strings.Join(comments, "\n")
}

func keepPairs(mapping *yaml.Node, keep func(key *yaml.Node) bool) {
	var kept []*yaml.Node
	for pair := range slices.Chunk(mapping.Content, 2) {
		if keep(pair[0]) {
			kept = append(kept, pair...)
		}
	}
	mapping.Content = kept
}

// walk visits n, and then all that it holds.
func walk(n *yaml.Node, visit func(*yaml.Node)) {
	visit(n)
	for _, child := range n.Content {
		walk(child, visit)
	}
}
