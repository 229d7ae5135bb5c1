package gamefile

import (
	"encoding/json"
	"slices"
)

type (
	// fields is a JSON object whose keys keep their order.
	fields []field
	field  struct {
		key   string
		value any
	}
	// lines is a JSON array that is printed one item a line.
	lines []any
)

// with adds a key, unless its value is empty.
func (f fields) with(key string, value any) fields {
	switch v := value.(type) {
	case lines:
		if len(v) == 0 {
			return f
		}
	case fields:
		if len(v) == 0 {
			return f
		}
	case string, int, bool:
		if v == "" || v == 0 || v == false {
			return f
		}
	}
	return append(f, field{key, value})
}

// tall reports whether f takes more than one line.
func tall(f field) bool {
	inner, _ := f.value.(fields)
	items, _ := f.value.(lines)
	return len(items) > 0 || slices.ContainsFunc(inner, tall)
}

// print writes value as JSON. newline is a line break with the present indent.
func (w *writer) print(value any, newline string) {
	switch v := value.(type) {
	case fields:
		w.join("{}", len(v), slices.ContainsFunc(v, tall), newline, func(i int, newline string) {
			w.print(v[i].key, newline)
			w.out.WriteString(": ")
			w.print(v[i].value, newline)
		})
	case lines:
		w.join("[]", len(v), len(v) > 0, newline, func(i int, newline string) { w.print(v[i], newline) })
	case []any:
		w.join("[]", len(v), false, newline, func(i int, newline string) { w.print(v[i], newline) })
	default:
		text, err := json.Marshal(v)
		w.fail(err)
		w.out.Write(text)
	}
}

// join prints n items between brackets, on one line or on a line each.
func (w *writer) join(brackets string, n int, broken bool, newline string, item func(i int, newline string)) {
	w.out.WriteByte(brackets[0])
	for i := range n {
		if i > 0 {
			w.out.WriteByte(',')
		}
		if broken {
			w.out.WriteString(newline + " ")
		} else if i > 0 {
			w.out.WriteByte(' ')
		}
		item(i, newline+" ")
	}
	if broken {
		w.out.WriteString(newline)
	}
	w.out.WriteByte(brackets[1])
}
