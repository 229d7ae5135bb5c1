//go:build unix

package agents

import (
	"os/exec"
	"syscall"
)

// inGroup gives a process a group of its own, so that to cancel it ends its children too.
func inGroup(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
}
