// Package slip turns a fault in a user's function, a panic or a result that is no number, into one
// error that names the line.
//
// Whoever calls such a function recovers its panic, and passes that to [Of]. A caller that can return
// no error panics with the [*Error], for a [Catch] further out. Our own panics keep their traces.
package slip

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
)

// An Error is a slip.
type Error struct {
	// Round counts from 1, and is 0 if it is not known.
	Round int
	// What says who slipped and how, as in `the rule "mine" failed: index out of range`.
	What string
	File string
	Line int
}

// Error gives the place a line of its own, as a trace does. GoNB then adds the cell and its line.
func (e *Error) Error() string {
	text := e.What
	if e.Round > 0 {
		text = fmt.Sprintf("round %d: %s", e.Round, text)
	}
	source, err := os.ReadFile(e.File)
	lines := strings.Split(string(source), "\n")
	if err != nil || e.Line < 1 || e.Line > len(lines) {
		return fmt.Sprintf("%s\n\t%s:%d", text, filepath.Base(e.File), e.Line)
	}
	return fmt.Sprintf("%s\n\t%s:%d\n\t%s", text, e.File, e.Line, strings.TrimSpace(lines[e.Line-1]))
}

// In sets the round, unless that is known already, and returns e.
func (e *Error) In(round int) *Error {
	if e.Round == 0 {
		e.Round = round
	}
	return e
}

// Of returns the slip of the function f, which panicked with cause. It must be called while that
// panic's deferred calls run. who names f, as in `the rule "mine"`.
func Of(cause any, who string, f any) *Error {
	if inner, ok := cause.(*Error); ok {
		return inner
	}
	what := strings.TrimPrefix(fmt.Sprint(cause), "runtime error: ")
	e := Wrong(f, "%s failed: %s", who, what)

	// The line is the last that f's package ran, since the panic may be in a library that it called.
	own := packageOf(funcOf(f).Name())
	callers := make([]uintptr, 256)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	for more, panicked := true, false; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if panicked && packageOf(frame.Function) == own {
			e.File, e.Line = frame.File, frame.Line
			break
		}
		panicked = panicked || frame.Function == "runtime.gopanic"
	}
	return e
}

// Wrong returns the slip of the function f, which gave a wrong result. Its line is f's first.
func Wrong(f any, format string, args ...any) *Error {
	fn := funcOf(f)
	file, line := fn.FileLine(fn.Entry())
	return &Error{What: fmt.Sprintf(format, args...), File: file, Line: line}
}

// Catch, when deferred, makes *err of a slip that is under way as a panic. Any other panic goes on.
// *round is read at that time, and round may be nil.
func Catch(err *error, round *int) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		if round != nil {
			cause = cause.In(*round)
		}
		*err = cause
	default:
		panic(cause)
	}
}

// InGame adds the name of the game, if it has one, to a slip. It returns any other error as it is.
func InGame(game string, err error) error {
	if game == "" || !Is(err) {
		return err
	}
	return fmt.Errorf("game %s: %w", game, err)
}

// Is reports whether err is a slip, or wraps one.
func Is(err error) bool {
	return errors.As(err, new(*Error))
}

func funcOf(f any) *runtime.Func { return runtime.FuncForPC(reflect.ValueOf(f).Pointer()) }

// packageOf returns the path in a function's name, such as "example.com/mine.rule.func1".
func packageOf(function string) string {
	function, _, _ = strings.Cut(function, "[")
	slash := strings.LastIndex(function, "/") + 1
	name, _, _ := strings.Cut(function[slash:], ".")
	return function[:slash] + name
}
