package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// watched returns what is shown of work whose second stage starts after 1.1 s. The clock is not real.
func watched(t *testing.T, terminal bool, lasting time.Duration) string {
	var shown strings.Builder
	synctest.Test(t, func(*testing.T) {
		w := watch(&shown, "solving the game", terminal)
		defer w.Close()
		second := time.AfterFunc(1100*time.Millisecond, func() { w.Report("clues", 3, 8) })
		defer second.Stop()
		time.Sleep(lasting)
		w.Close()
	})
	return shown.String()
}

func TestAWatcherSpeaksByTheClock(t *testing.T) {
	for _, c := range []struct {
		terminal bool
		lasting  time.Duration
		want     string
	}{
		{false, 1900 * time.Millisecond, ""},
		{false, 13 * time.Second, "clues: 3 of 8 (2 s)\nclues: 3 of 8 (12 s)\n"},
		{true, 900 * time.Millisecond, ""},
		{true, 1300 * time.Millisecond, "\rsolving the game (1 s)\rclues: 3 of 8 (1 s)   \r                      \r"},
	} {
		if got := watched(t, c.terminal, c.lasting); got != c.want {
			t.Errorf("terminal %t, %v: it shows %q, want %q", c.terminal, c.lasting, got, c.want)
		}
	}
}
