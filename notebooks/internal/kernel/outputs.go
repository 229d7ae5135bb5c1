package kernel

import (
	"crypto/rand"
	"fmt"
	"sync"
	"time"
)

// patience is how long a cell may show nothing new before it shows its progress.
const patience = 1800 * time.Millisecond

// outputs passes on those of one cell, and keeps a line of progress below them while the cell is quiet.
//
// Jupyter can't delete one output. So the line is cleared if it is the only one, or else the next display
// takes its place. Failing both it is emptied, and then shows as nothing.
type outputs struct {
	publish func(message)
	own     func(kind string, content object) message
	begun   time.Time

	mu         sync.Mutex
	quietSince time.Time
	others     bool   // whether the cell has any output of its own
	ended      bool   // whether it has ended
	line       string // the ID of the display that holds the line, if that is shown
	text       string
}

// report shows a stage, if the cell has been quiet for long.
func (o *outputs) report(stage string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.ended || time.Since(o.quietSince) < patience {
		return
	}
	text := fmt.Sprintf("%s (%.0f s)", stage, time.Since(o.begun).Seconds())
	kind := "update_display_data"
	if o.line == "" {
		o.line = rand.Text()
		kind = "display_data"
	} else if text == o.text {
		return
	}
	o.text = text
	o.fill(kind, object{"data": object{"text/plain": text}, "metadata": object{}})
}

// makeWay keeps the line away from a prompt, which is an output that we do not see.
func (o *outputs) makeWay() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.quietSince = time.Now()
	o.others = true
	o.takeAway()
}

// fill puts content where the line is.
func (o *outputs) fill(kind string, content object) {
	content["transient"] = object{"display_id": o.line}
	o.publish(o.own(kind, content))
}

// pass publishes one of GoNB's messages, and first takes the line away if that is an output or the cell's end.
func (o *outputs) pass(m message) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch kind := m.header().Type; kind {
	case "status":
		o.ended = m.content()["execution_state"] == "idle"
		if o.ended {
			o.takeAway()
		}
	case "stream", "display_data", "execute_result", "error":
		o.quietSince = time.Now()
		if o.line != "" && o.others && kind == "display_data" && !updatable(m) {
			o.fill("update_display_data", m.content())
			o.line = ""
			return
		}
		o.takeAway()
		o.others = true
	}
	o.publish(m)
}

// updatable reports whether a display has an ID of its own.
func updatable(display message) bool {
	transient, _ := display.content()["transient"].(object)
	return transient["display_id"] != nil
}

func (o *outputs) takeAway() {
	switch {
	case o.line == "":
	case o.others:
		o.fill("update_display_data", object{"data": object{}, "metadata": object{}})
	default:
		o.publish(o.own("clear_output", object{"wait": false}))
	}
	o.line = ""
}
