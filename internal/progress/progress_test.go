package progress

import (
	"strings"
	"testing"
	"time"
)

// slowly counts four steps, of which the second ends a minute's wait.
func slowly(c *Counter) {
	c.Step()
	c.since = c.since.Add(-time.Minute)
	c.Step()
	c.Step()
	c.Step()
	c.Close()
}

func TestALogGetsLinesAndATerminalABar(t *testing.T) {
	var log, screen strings.Builder
	slowly(Count(&log, "games", 4))
	if log.String() != "games: 2 of 4\n" {
		t.Errorf("the log has %q", &log)
	}
	c := Count(&screen, "games", 4)
	c.terminal = true
	if slowly(c); !strings.Contains(screen.String(), "\rgames") {
		t.Errorf("the screen has %q", &screen)
	}
	slowly(Count(nil, "games", 4))
}

func TestAQuickDownloadLeavesNothingInALog(t *testing.T) {
	var log strings.Builder
	w := Bytes(&log, "mafia", 1<<20)
	_, err := w.Write(make([]byte, 1<<20))
	w.Close()
	if err != nil || log.Len() > 0 {
		t.Errorf("the log has %q: %v", &log, err)
	}
}

func TestTheLineOfOpenWork(t *testing.T) {
	var s stages
	study, games, others := Stage("lambda"), Count(nil, "games", 4), Count(nil, "games", 9)
	download := Bytes(nil, "mafia", -1)
	for _, c := range []*Counter{study, games, others, download} {
		s.add(c)
	}
	games.Step()
	download.add(2_500_000)
	if got := s.line(); got != "lambda, games: 1 of 4, mafia: 2.5 MB so far" {
		t.Errorf("got %q", got)
	}
	s.remove(games)
	s.remove(download)
	if got := s.line(); got != "lambda, games: 0 of 9" {
		t.Errorf("got %q", got)
	}
}
