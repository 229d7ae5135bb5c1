// Package notebooks shows results in a GoNB cell. It is the only package that speaks to Jupyter.
//
// A cell is a small program, so these functions return no error: they stop the cell with the
// message. Outside a notebook they print text, so that a cell can be pasted into a program.
package notebooks

import (
	"fmt"
	"os"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"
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
