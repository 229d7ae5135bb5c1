//go:build unix

package agents_test

import (
	"errors"
	"io"
	"os"
	"testing"
	"time"

	"csp4sdg/analysis/agents"
	"csp4sdg/datasets"
)

func TestAProgramsChildrenAreEnded(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, script := range []string{"sleep 60 &\ncat >/dev/null\n", "sleep 60 &\nwait\n"} {
		// Every child holds the pipe, so it ends when the last of them does.
		held, log, err := os.Pipe()
		board, boardErr := datasets.StandardBoard("avalon-5")
		if err := errors.Join(err, boardErr, os.WriteFile("agent.sh", []byte(script), 0o666)); err != nil {
			t.Fatal(err)
		}
		agent := &agents.Command{Line: "sh agent.sh", Timeout: 300 * time.Millisecond, Log: log}
		match := agents.Match{Board: board, Good: agent, Evil: agent, Games: 1}
		if err := match.Play(t.Context(), func(agents.Result) error { return nil }); err == nil {
			t.Fatal("a silent program played")
		}
		err = errors.Join(agent.Close(), log.Close(), held.SetReadDeadline(time.Now().Add(10*time.Second)))
		if _, readErr := io.ReadAll(held); err != nil || readErr != nil {
			t.Errorf("%q: a child lives on: %v, %v", script, err, readErr)
		}
		held.Close()
	}
}
