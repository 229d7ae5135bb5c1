package agents

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"
)

// grace is how long a program has to end by itself.
const grace = time.Second

// A program is a process that takes and gives lines. It starts with the first that it is sent.
type program struct {
	args    []string
	timeout time.Duration
	log     io.Writer

	process *exec.Cmd
	kill    context.CancelFunc
	input   io.WriteCloser
	lines   chan []byte // closed at the end of its output
	// fault says why there are no more lines, once lines is closed.
	fault error
}

func (p *program) start() error {
	if len(p.args) == 0 {
		return errors.New("it names no command")
	}
	ctx, kill := context.WithCancel(context.Background())
	process := exec.CommandContext(ctx, p.args[0], p.args[1:]...)
	process.Stderr = p.log
	process.WaitDelay = grace
	inGroup(process)
	input, inErr := process.StdinPipe()
	output, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		kill()
		return fmt.Errorf("it cannot be started: %w", err)
	}
	p.process, p.kill = process, kill
	p.input = input
	p.lines = make(chan []byte)
	go func() {
		defer close(p.lines)
		scanner := bufio.NewScanner(output)
		for scanner.Scan() {
			if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
				select {
				case p.lines <- bytes.Clone(line):
				case <-ctx.Done():
					return
				}
			}
		}
		p.fault = scanner.Err()
	}()
	return nil
}

func (p *program) send(ctx context.Context, m message) error {
	if p.process == nil {
		if err := p.start(); err != nil {
			return err
		}
	}
	select {
	case line, open := <-p.lines:
		if open {
			return fmt.Errorf("it wrote %.200q, though nothing was asked: other output belongs on standard error", line)
		}
	default:
	}
	// A program that reads nothing would block the write, once the pipe is full.
	wait, cancel := context.WithTimeout(ctx, p.timeout)
	defer cancel()
	defer context.AfterFunc(wait, p.hangUp)()
	if err := json.NewEncoder(p.input).Encode(m); err != nil {
		if wait.Err() != nil {
			return cmp.Or(ctx.Err(), fmt.Errorf("it was silent, and read nothing, for %v", p.timeout))
		}
		return p.crash()
	}
	return nil
}

func (p *program) receive(ctx context.Context) ([]byte, error) {
	select {
	case line, open := <-p.lines:
		if open {
			return line, nil
		} else if p.fault != nil {
			return nil, fmt.Errorf("it gave an illegal answer: %w", p.fault)
		}
		return nil, p.crash()
	case <-time.After(p.timeout):
		return nil, fmt.Errorf("it was silent for %v: is each answer a whole line, and flushed?", p.timeout)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// crash says how a program ended too soon.
func (p *program) crash() error {
	p.stop()
	return fmt.Errorf("it crashed or stopped before the match was over (%v)", p.process.ProcessState)
}

func (p *program) hangUp() {
	if p.input != nil {
		p.input.Close()
	}
}

// stop waits a moment for the program to end, and then ends it and its children.
func (p *program) stop() {
	if p.process == nil || p.process.ProcessState != nil {
		return
	}
	p.hangUp()
	defer p.kill()
	defer time.AfterFunc(grace, p.kill).Stop()
	_ = p.process.Wait()   // ProcessState says how it ended.
	_ = p.process.Cancel() // It fails if no child is left.
}
