package analysis

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"csp4sdg/datasets"
	"csp4sdg/internal/label"
)

// Omissions collects what a run was asked for and left out: a corpus, view, method, game or question.
// A nil *Omissions forgets what it is told.
type Omissions struct {
	// Log, if not nil, gets a warning for each.
	Log io.Writer

	mu     sync.Mutex
	notes  []string
	unsaid []string // warnings
	// unanswered says that Evaluate has left something out for lack of an answer.
	unanswered bool
}

// Add records that something was left out, as in Add("mafia", "it has no merlin view"). A repeat is ignored.
func (o *Omissions) Add(what, cause string) {
	o.hold(what, cause)
	o.Warn()
}

// hold is Add with the warning put off, since an error may say the same.
func (o *Omissions) hold(what, cause string) {
	note := label.InSentence(fmt.Sprintf("Left out: %s, since %s.", what, cause))
	if o == nil {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if !slices.Contains(o.notes, note) {
		o.notes = append(o.notes, note)
		o.unsaid = append(o.unsaid, label.MethodsIn(fmt.Sprintf("warning: left out: %s, since %s\n", what, cause)))
	}
}

// Warn gives the warnings that were put off. A run that goes on after [ErrNothingScored] calls it by its end.
func (o *Omissions) Warn() {
	if o != nil && o.Log != nil {
		o.mu.Lock()
		defer o.mu.Unlock()
		fmt.Fprint(o.Log, strings.Join(o.unsaid, ""))
		o.unsaid = nil
	}
}

// AddGames records that n of some games of one corpus were left out, unless n is 0.
func (o *Omissions) AddGames(n int, of []*datasets.Game, cause string) {
	if n > 0 {
		o.Add(gamesOf(n, len(of), of[0].Corpus), cause)
	}
}

func gamesOf(n, all int, corpus string) string {
	return fmt.Sprintf("%d of the %d games of %s", n, all, corpus)
}

// Unanswered reports whether a run of [Evaluate] has left out any view, method, game or question.
func (o *Omissions) Unanswered() bool { return o != nil && o.unanswered }

// Notes returns a sentence for each omission, in the order in which they came.
func (o *Omissions) Notes() []string {
	if o == nil {
		return nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.notes)
}
