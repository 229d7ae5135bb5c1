package gamefile

import (
	"bytes"
	"errors"
	"slices"

	"go.yaml.in/yaml/v3"

	"csp4sdg/datasets"
)

const howToEdit = `# Below each message is how it was read. Correct, delete or add such lines, then run csp4sdg infer on this file.
#   Hunches:     - Ann suspects: Bo      - Ann trusts: [Bo, Cy]      - Ann thinks: {Bo: ROLE}
#   Assertions:  - Ann claims: ROLE      - Ann vouches: [Bo, Cy]     - Ann says: {Bo: evil}
#   Results:     - Ann reports: {Bo: evil}                           - Ann reports: {Bo: not ROLE}
# A hunch may have a tier: strong, mid (the default) or low.
`

// MarshalYAML is [Marshal] for a person to edit: in YAML, with each label as an event below its message.
func MarshalYAML(g *datasets.Game) ([]byte, error) {
	w := writer{Board: g.Board, editable: true}
	file, err := w.game(g)
	if err != nil {
		return nil, err
	}
	out := bytes.NewBufferString(howToEdit)
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(w.yaml(file)), encoder.Close(), w.err); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// yaml lays a value out as [writer.print] does, so that each message and event has one line.
func (w *writer) yaml(value any) *yaml.Node {
	n := &yaml.Node{Kind: yaml.SequenceNode}
	switch v := value.(type) {
	case fields:
		n.Kind = yaml.MappingNode
		if len(v) > 1 && !slices.ContainsFunc(v, tall) {
			n.Style = yaml.FlowStyle
		}
		for _, f := range v {
			item := w.yaml(f.value)
			if inner, ok := f.value.(fields); ok && !slices.ContainsFunc(inner, tall) {
				item.Style = yaml.FlowStyle
			} else if f.key == "text" && item.Tag == "!!str" {
				item.Style = yaml.DoubleQuotedStyle
			}
			n.Content = append(n.Content, w.yaml(f.key), item)
		}
	case lines:
		for _, item := range v {
			n.Content = append(n.Content, w.yaml(item))
		}
	case []any:
		n = w.yaml(lines(v))
		n.Style = yaml.FlowStyle
	case string:
		n.SetString(v)
	default:
		w.fail(n.Encode(v))
	}
	return n
}
