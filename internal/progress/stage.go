package progress

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// Variable names a file in which the process keeps a line on what it is doing. The notebooks' kernel sets
// it and shows the line, so every [Counter] counts there too, whatever writer it was given.
const Variable = "CSP4SDG_PROGRESS_FILE"

// reported holds the counters that are open, oldest first, if there is a file to report to.
var reported = sync.OnceValue(func() *stages {
	file := os.Getenv(Variable)
	if file == "" {
		return nil
	}
	s := new(stages)
	go func() {
		for range time.Tick(redraw) {
			s.write(file)
		}
	}()
	return s
})

// Stage starts work that has no steps to count. Only the file of [Variable] is told of it, until it is closed.
func Stage(label string) *Counter { return Count(nil, label, 0) }

// stages is a list of open counters. A nil one keeps none.
type stages struct {
	mu   sync.Mutex
	open []*Counter
}

func (s *stages) add(c *Counter) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = append(s.open, c)
}

func (s *stages) remove(c *Counter) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = slices.DeleteFunc(s.open, func(other *Counter) bool { return other == c })
}

// line names the work from the outside in. Of work that runs side by side under one label, the oldest stands for all.
func (s *stages) line() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var parts []string
	named := map[string]bool{}
	for _, c := range s.open {
		if !named[c.label] {
			named[c.label] = true
			parts = append(parts, c.String())
		}
	}
	return strings.Join(parts, ", ")
}

// write replaces the file in one step. That it cannot be written is no reason to stop working.
func (s *stages) write(file string) {
	draft := fmt.Sprint(file, ".", os.Getpid())
	if os.WriteFile(draft, []byte(s.line()), 0o600) == nil {
		_ = os.Rename(draft, file)
	}
}
