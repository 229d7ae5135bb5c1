// Package notebooks shows results in a GoNB cell. It is the only package that speaks to Jupyter.
//
// A cell is a small program, so these functions return no error: they stop the cell with the
// message. Outside a notebook they print text, so that a cell can be pasted into a program.
package notebooks

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"csp4sdg/internal/names"
)

// Check stops the cell if err is not nil.
func Check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Must returns value, or stops the cell if err is not nil.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Choose returns name as it is spelt among choices, or stops the cell with a list of them.
// kind says what they are, as in "view".
func Choose[Name ~string](kind, name string, choices ...Name) Name {
	var all []string
	for _, choice := range choices {
		if names.Term(string(choice)) == names.Term(name) {
			return choice
		}
		if !slices.Contains(all, string(choice)) {
			all = append(all, string(choice))
		}
	}
	Check(fmt.Errorf("unknown %s %q: choose from \"%s\"", kind, name, strings.Join(all, `", "`)))
	return ""
}

// Within returns n, or stops the cell if it is not from low to high. what names it, as in "round".
func Within[Number int | float64](what string, n, low, high Number) Number {
	if n < low || n > high || math.IsNaN(float64(n)) {
		Check(fmt.Errorf("%s is %v: choose from %v to %v", what, n, low, high))
	}
	return n
}

// Say shows Markdown, formatted as by [fmt.Sprintf]. Unlike printed text, it keeps its place among
// a cell's tables and figures.
func Say(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	display(bundle{protocol.MIMETextMarkdown: text}, text)
}

// A bundle holds the forms of one output, of which a front end shows the richest that it can.
type bundle = map[protocol.MIMEType]any

// display shows content in a notebook, and prints plain anywhere else.
func display(content bundle, plain string) {
	if !gonbui.IsNotebook {
		fmt.Println(plain)
		return
	}
	gonbui.SendData(&protocol.DisplayData{Data: content})
	gonbui.Sync() // or the cell may end before the kernel has read it
	Check(gonbui.Error())
}

// watched reports whether a Jupyter server started the kernel, so that a browser is there to run scripts.
func watched() bool {
	return gonbui.IsNotebook && os.Getenv("JPY_SESSION_NAME") != ""
}
