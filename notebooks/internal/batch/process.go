package batch

import (
	"cmp"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"csp4sdg/notebooks/internal/ipynb"
)

// forms holds one display by MIME type.
type forms = map[string]ipynb.Text

// A session stands in for the kernel of one notebook.
type session struct {
	program, dir string
	env          []string
	displays     map[string]forms // those with an ID, which any later cell may update
}

// run starts the program as the named cell, and returns the outputs as a kernel would give them.
func (s session) run(ctx context.Context, cell string) ([]ipynb.Output, error) {
	fromCell, cellWrites, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer fromCell.Close()
	cellReads, toCell, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, cellWrites.Close())
	}
	defer toCell.Close()

	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, s.program)
	cmd.Args = []string{cell}
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), protocol.GONB_PIPE_ENV+"=/dev/fd/3", protocol.GONB_PIPE_BACK_ENV+"=/dev/fd/4", "JPY_SESSION_NAME=")
	cmd.Env = append(cmd.Env, s.env...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.ExtraFiles = []*os.File{cellWrites, cellReads}
	cmd.WaitDelay = 5 * time.Second
	if err := errors.Join(cmd.Start(), cellWrites.Close(), cellReads.Close()); err != nil {
		return nil, err
	}
	// A child of the cell may hold the pipe open after the cell has been killed.
	defer context.AfterFunc(ctx, func() { fromCell.Close() })()

	outputs, err := s.listen(fromCell, toCell)
	if err != nil {
		_ = cmd.Process.Kill() // or it would wait for an answer
	}
	ending := cmd.Wait()
	outputs = append(outputs,
		ipynb.Output{Name: "stdout", Text: ipynb.Text(stdout.String())},
		ipynb.Output{Name: "stderr", Text: ipynb.Text(stderr.String())})
	return outputs, cmp.Or(err, ending)
}

var errNeedsFrontEnd = errors.New("it has a widget or asks for input, which only JupyterLab can answer")

// listen returns what a cell displays until it ends.
func (s session) listen(fromCell io.Reader, toCell io.Writer) ([]ipynb.Output, error) {
	messages, answers := gob.NewDecoder(fromCell), gob.NewEncoder(toCell)
	var outputs []ipynb.Output
	for {
		var message protocol.DisplayData
		if err := messages.Decode(&message); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return outputs, nil
		} else if err != nil {
			return outputs, err
		}
		value, isValue := message.Data[protocol.MIMECommValue].(protocol.CommValue)
		if value.Address == protocol.GonbuiSyncAddress {
			// Only a cell that has ended can fail to get this, and its status says why.
			_ = answers.Encode(protocol.CommValue{Address: protocol.GonbuiSyncAckAddress, Value: value.Value})
			continue
		}
		if isValue || message.Data[protocol.MIMECommSubscribe] != nil || message.Data[protocol.MIMEJupyterInput] != nil {
			return outputs, errNeedsFrontEnd
		}
		display, err := asStored(message.Data)
		if err != nil {
			return outputs, err
		}
		if earlier := s.displays[message.DisplayID]; earlier != nil {
			clear(earlier)
			maps.Copy(earlier, display)
			continue
		}
		if message.DisplayID != "" {
			s.displays[message.DisplayID] = display
		}
		outputs = append(outputs, ipynb.Output{Data: display})
	}
}

// asStored takes a display through JSON, as the kernel does, which turns pictures into base64.
func asStored(data map[protocol.MIMEType]any) (display forms, err error) {
	text, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &display)
	return display, err
}
