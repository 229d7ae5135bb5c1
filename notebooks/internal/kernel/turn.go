package kernel

import (
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// A turn is one request in GoNB's hands.
type turn struct {
	id      string
	show    func(message) // is given what GoNB publishes for it
	started atomic.Bool   // whether its program has been compiled and started
	reached atomic.Bool   // whether Stop has reached that program
	failed  bool
	done    chan struct{}
}

func (t *turn) take(m message) {
	t.show(m)
	switch kind := m.header().Type; {
	case kind == "error":
		t.failed = true
	case kind == "status" && m.content()["execution_state"] == "idle":
		close(t.done)
	}
}

// answer has GoNB answer a request to run, complete or inspect a cell, after any setup that the cell lacks.
func (k *kernel) answer(request message) {
	k.stopped.Store(false)
	k.asking.Store(false)
	out := &outputs{begun: time.Now(), quietSince: time.Now(), publish: k.iopub.toJupyter}
	out.own = func(kind string, content object) message { return request.child(k.key, kind, content) }
	report := func(string) {}
	if request.header().Type == execute {
		report = out.report
	}

	for _, cell := range k.setup.before(request.cellID()) {
		content := object{"code": string(cell.Source), "silent": true, "store_history": cell.ID != openingID}
		sound := k.await(request.child(k.key, execute, content), k.showStatus, func(bool) { report("Running the setup cell first") })
		if !sound {
			if request.header().Type == execute && !k.stopped.Load() {
				out.pass(out.own("stream", object{"name": "stderr", "text": faultySetup}))
			}
			break
		}
		k.setup.ran[cell.ID] = true
	}
	k.setup.ran[request.cellID()] = true

	if request.header().Type == complete {
		request = request.with(k.key, contentPart, parsable(request.content()))
	}
	os.Remove(k.stageFile)
	k.await(request, out.pass, func(started bool) {
		if k.asking.Load() {
			out.makeWay()
		}
		report(k.stage(started))
	})
}

// parsable returns a request for completion with a name after the cursor, if that follows a bare dot. GoNB gives a
// cell the notebook's imports only if the cell parses.
func parsable(request object) object {
	code, _ := request["code"].(string)
	cursor, _ := request["cursor_pos"].(float64)
	letters := []rune(code)
	at := min(max(0, int(cursor)), len(letters))
	before, after := string(letters[:at]), string(letters[at:])
	if strings.HasSuffix(before, ".") && !startsWithName.MatchString(after) {
		request["code"] = before + " _" + after
	}
	return request
}

var startsWithName = regexp.MustCompile(`^[\pL_]`)

const faultySetup = "A setup cell above this one has not been run, and fails as it was last saved. Run it, to see why.\n"

// await gives GoNB a request, calls tick until that is answered, and reports whether it went well.
func (k *kernel) await(request message, show func(message), tick func(started bool)) bool {
	t := &turn{id: request.header().ID, show: show, done: make(chan struct{})}
	k.current.Store(t)
	defer k.current.Store(nil)
	k.shell.toGoNB(request)
	ticker := time.NewTicker(200 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-t.done:
			return !t.failed
		case <-ticker.C:
		}
		// Stop ends only the programs that are running. If it came between two of GoNB's steps, or during
		// the setup, it is repeated until the cell has ended or its own program has had it.
		if k.stopped.Load() && !t.reached.Load() {
			_ = syscall.Kill(-os.Getpid(), syscall.SIGINT) // Jupyter makes a kernel the leader of a group.
		}
		tick(t.started.Load())
	}
}

// stop notes that Stop was pressed.
func (k *kernel) stop() {
	if t := k.current.Load(); t != nil && t.started.Load() {
		t.reached.Store(true)
	}
	k.stopped.Store(true)
}

// showStatus passes on, of a setup cell's messages, only that the kernel is busy or idle.
func (k *kernel) showStatus(m message) {
	if m.header().Type == "status" {
		k.iopub.toJupyter(m)
	}
}

// stage says what the cell is doing.
func (k *kernel) stage(started bool) string {
	if !started {
		return "Compiling"
	}
	if said, err := os.ReadFile(k.stageFile); err == nil && len(said) > 0 {
		return "Running: " + string(said)
	}
	return "Running"
}
