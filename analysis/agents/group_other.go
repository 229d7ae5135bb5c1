//go:build !unix

package agents

import "os/exec"

// inGroup does nothing: here, to cancel a process ends it alone.
func inGroup(*exec.Cmd) {}
