// Package kernel stands between JupyterLab and GoNB, and relays their messages. It adds three things
// that GoNB has no hook for:
//
//   - A notebook's setup cells are run before any cell that comes after them.
//   - A slow cell shows what it is doing, from compiling on.
//   - Stop reaches a cell that is not running yet.
//
// The messages are those of https://jupyter-client.readthedocs.io/en/stable/messaging.html.
package kernel

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"time"

	"csp4sdg/internal/progress"
)

// A kernel is the relay of one notebook.
type kernel struct {
	key                 []byte
	shell, stdin, iopub channel
	setup               setup
	stageFile           string // where the running cell says what it is doing

	current atomic.Pointer[turn] // the request that GoNB is working on
	asking  atomic.Bool          // whether the cell waits for the user's input
	stopped atomic.Bool          // whether Stop was pressed since the cell was begun
}

// Run starts the program gonb behind the ports of Jupyter's connection file, and returns when it has ended.
func Run(connectionFile, gonb string, flags ...string) error {
	dir, err := os.MkdirTemp("", "csp4sdg-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// GoNB reads the kernel's ID from the name of the file.
	innerFile := filepath.Join(dir, filepath.Base(connectionFile))
	outer, inner, err := interpose(connectionFile, innerFile)
	if err != nil {
		return err
	}
	k := &kernel{key: []byte(outer.Key), stageFile: filepath.Join(dir, "stage")}
	k.setup = setup{path: os.Getenv("JPY_SESSION_NAME"), ran: map[string]bool{}}

	// Jupyter signals the whole group, so GoNB gets each of these too, and decides whether to end.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for range signals {
			k.stop()
		}
	}()

	ctx, fail := context.WithCancelCause(context.Background())
	defer fail(nil)
	cmd := exec.CommandContext(ctx, gonb, append([]string{"-kernel", innerFile}, flags...)...)
	cmd.Env = append(cmd.Environ(), progress.Variable+"="+k.stageFile)
	cmd.Stdout = os.Stdout
	cmd.Stderr = gonbLog{k}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 2 * time.Second
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		if err := k.connect(ctx, outer, inner); err != nil {
			fail(err)
			return
		}
		k.relay()
	}()
	if err := cmd.Wait(); err != nil {
		return errors.Join(fmt.Errorf("GoNB: %w", err), context.Cause(ctx))
	}
	return nil
}

// gonbLog passes on GoNB's log, which alone tells when a cell has been compiled and started.
type gonbLog struct{ *kernel }

func (l gonbLog) Write(p []byte) (int, error) {
	if t := l.current.Load(); t != nil && bytes.Contains(p, []byte("Executing: ")) {
		t.started.Store(true)
	}
	return os.Stderr.Write(p)
}

// relay passes messages both ways for as long as the sockets are open.
func (k *kernel) relay() {
	// GoNB's own queue is as long. It too takes these requests one at a time.
	queue := make(chan message, 10_000)
	go each(k.stdin.gonb, func(prompt message) {
		k.asking.Store(true)
		k.stdin.toJupyter(prompt)
	})
	go each(k.stdin.jupyter, func(input message) {
		k.asking.Store(false)
		k.stdin.toGoNB(input)
	})
	go each(k.iopub.gonb, k.publish)
	go each(k.shell.gonb, func(reply message) {
		if len(reply.route) > 0 { // else the request was our own
			k.shell.toJupyter(reply)
		}
	})
	go each(k.shell.jupyter, func(request message) {
		switch kind := request.header().Type; {
		case !request.signedWith(k.key): // or it could have us sign requests of our own
			fmt.Fprintln(os.Stderr, "the kernel: a request with a wrong signature is dropped")
		case kind == execute, kind == complete, kind == "inspect_request":
			queue <- request
		default:
			k.shell.toGoNB(request)
		}
	})
	for request := range queue {
		k.answer(request)
	}
}

// publish passes on what GoNB publishes, by way of the turn that it belongs to.
func (k *kernel) publish(m message) {
	if t := k.current.Load(); t != nil && m.parent().ID == t.id {
		t.take(m)
		return
	}
	k.iopub.toJupyter(m)
}
