// Package gamefile reads and writes one game as a file, in JSON or YAML. A file may state its
// constraints outright, as the paper's authors' files do, or tell the events of the game:
//
//	board: avalon
//	players: [Ann, Bo, Cy, Di, Ed]
//	me: {name: Cy, role: percival, shown: [Ann, Bo]}
//	events:
//	  - Ann proposes: Ann, Di
//	  - reject: Bo
//	  - fails: 1
//	  - Bo accuses: Ann
//
// docs/game-file.md describes every key. A [Draft] edits a file, and keeps whatever the edit does not touch.
package gamefile

import (
	"fmt"
	"path/filepath"
	"strings"

	"csp4sdg/datasets"
)

// MaxBytes is the size of the largest game file.
const MaxBytes = 16 << 20

// version is that of the format. A file that gives none has this one.
const version = 1

// An Error says what is wrong with a game file, and where.
type Error struct {
	File string
	// Line counts from 1. It is 0 if the fault is with the file as a whole.
	Line int
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s: line %d: %v", e.File, e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Parse returns the game that data holds. name is the file's, for messages and as the game's ID if
// it gives none. Keys and names may be in any letter case. The error is an [*Error].
func Parse(name string, data []byte) (*datasets.Game, error) { return parseLogging(name, data, nil) }

func parseLogging(name string, data []byte, events *log) (*datasets.Game, error) {
	base := filepath.Base(name)
	id := strings.TrimSuffix(base, filepath.Ext(base))
	return parse(name, data, func(top node) *datasets.Game { return readGame(top, id, events) })
}

func parse(name string, data []byte, read func(top node) *datasets.Game) (g *datasets.Game, _ error) {
	var top node
	text, err := decode(data)
	if err == nil {
		top, err = root(name, text)
	}
	if err != nil {
		err.File = name
		return nil, err
	}
	if m := attempt(func() { g = read(top) }); m != nil {
		return nil, &Error{name, int(m.at.line), m.err}
	}
	return g, nil
}
