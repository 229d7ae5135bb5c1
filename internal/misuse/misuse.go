// Package misuse marks an error as a fault in the command line, as opposed to one in the input.
package misuse

import (
	"errors"
	"fmt"
)

type marked struct{ error }

// Mark returns err as a misuse. It returns nil for nil.
func Mark(err error) error {
	if err == nil {
		return nil
	}
	return marked{err}
}

// Errorf returns a new misuse.
func Errorf(format string, args ...any) error { return marked{fmt.Errorf(format, args...)} }

// Is reports whether err is a misuse, or wraps one.
func Is(err error) bool {
	return errors.As(err, new(marked))
}
