//go:build unix

package lobby

import (
	"syscall"
	"time"
)

// ProcessorTime returns how long the process has run, summed over the cores.
func ProcessorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on bad arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
