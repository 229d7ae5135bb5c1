// Package jupyter starts the Jupyter and the GoNB kernel that make installs under a checkout's
// .tools folder. It neither reads nor changes the user's own Jupyter settings.
package jupyter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"csp4sdg/internal/atomicfile"
	"csp4sdg/notebooks/internal/ipynb"
)

// ErrNotInstalled is the error of [Open] before make has installed the tools.
var ErrNotInstalled = errors.New("run `make tools` to install it")

// A Checkout is the absolute path of a copy of the project whose tools are installed.
type Checkout string

// Open returns the checkout at dir.
func Open(dir string) (Checkout, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	c := Checkout(dir)
	for _, tool := range []string{"bin/gonb", "bin/goimports", "venv/bin/jupyter-execute", "venv/bin/jupyter-lab"} {
		if _, err := os.Stat(c.tool(tool)); err != nil {
			return "", fmt.Errorf("%s is missing: %w", c.tool(tool), ErrNotInstalled)
		}
	}
	return c, nil
}

func (c Checkout) tool(path string) string { return filepath.Join(string(c), ".tools", path) }

// Execute runs all of a notebook's cells in the kernel with no front end, in the folder of path.
func (c Checkout) Execute(ctx context.Context, path string, nb ipynb.Notebook, env ...string) ipynb.Result {
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return ipynb.Result{Err: err}
	}
	opening := ipynb.Cell{Type: "code", ID: "csp4sdg-opening", Source: ipynb.Text(fmt.Sprintf("%%cd %q\n%s", dir, ipynb.Opening))}
	run, err := c.execute(ctx, ipynb.Notebook{Cells: append([]ipynb.Cell{opening}, nb.Code()...)}, env)
	if err != nil {
		return ipynb.Result{Err: err}
	}
	var outputs [][]ipynb.Output
	for _, cell := range run.Cells[1:] {
		outputs = append(outputs, cell.Outputs)
	}
	return nb.Refreshed(outputs)
}

func (c Checkout) execute(ctx context.Context, nb ipynb.Notebook, env []string) (ipynb.Notebook, error) {
	scratch, err := os.MkdirTemp("", "csp4sdg-")
	if err != nil {
		return nb, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "run.ipynb")
	if err := nb.Write(path); err != nil {
		return nb, err
	}
	if err := c.register("execute", c.tool("bin/gonb"), "-kernel", "{connection_file}", "-raw_error"); err != nil {
		return nb, err
	}
	cmd, err := c.command(ctx, "execute", "execute", "--inplace", "--allow-errors", path)
	if err != nil {
		return nb, err
	}
	// GoNB builds cells under TMPDIR, and leaves them there when it is stopped.
	cmd.Env = slices.Concat(cmd.Env, env, []string{"TMPDIR=" + scratch})
	log, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return nb, context.Cause(ctx)
	}
	if err != nil {
		return nb, fmt.Errorf("jupyter execute: %w\n%s", err, log)
	}
	return ipynb.Read(path)
}

// register names the kernel for a use afresh, in case the checkout has moved. argv ends in GoNB's flags.
func (c Checkout) register(use string, argv ...string) error {
	spec, err := json.Marshal(map[string]any{
		"argv":         append(argv, "-go_work", string(c)),
		"display_name": "Go (gonb)",
		"language":     "go",
		// A signal reaches the compiler too. GoNB passes a message on only to a cell that is running.
		"interrupt_mode": "signal",
	})
	if err != nil {
		return err
	}
	return atomicfile.Write(c.tool("jupyter/"+use+"/kernels/gonb/kernel.json"), spec)
}

// command returns a Jupyter command. Commands for the same use share their settings.
func (c Checkout) command(ctx context.Context, use, name string, args ...string) (*exec.Cmd, error) {
	home := c.tool("jupyter/" + use)
	goFlags, err := exec.CommandContext(ctx, "go", "env", "GOFLAGS").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	// The script's own first line names the Python of wherever the checkout was at install time.
	cmd := exec.CommandContext(ctx, c.tool("venv/bin/python"), append([]string{c.tool("venv/bin/jupyter-" + name)}, args...)...)
	cmd.Env = append(os.Environ(),
		"PATH="+strings.Join([]string{c.tool("bin"), c.tool(use), os.Getenv("PATH")}, string(os.PathListSeparator)),
		// Every cell is linked anew, and debug tables are much of that work.
		"GOFLAGS=-ldflags=-s "+strings.TrimSpace(string(goFlags)),
		"JUPYTER_PATH="+home,
		"JUPYTER_DATA_DIR="+home,
		"JUPYTER_CONFIG_DIR="+home,
		"JPY_SESSION_NAME=", // a server sets it for its kernels, and cells take it to mean that someone is watching
		"PYTHONUTF8=1",
	)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // so that Jupyter stops its kernels
	cmd.WaitDelay = 15 * time.Second
	return cmd, nil
}
