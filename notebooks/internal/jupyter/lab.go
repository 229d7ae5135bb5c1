package jupyter

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"csp4sdg/internal/atomicfile"
)

// StartPage is where JupyterLab opens, from the root of the checkout.
const StartPage = "notebooks/README.md"

// labConfig holds JupyterLab's files of settings.
var labConfig = map[string]string{
	"page_config.json": `{"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": true}}`,
	// Errors name the lines of a cell, so cells show their numbers. JupyterLab drops a cell that is run before it
	// has a kernel, and says so only if it is told to. GoNB's first completion may take half a minute.
	"default_setting_overrides.json": `{
		"@jupyterlab/docmanager-extension:plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
		"@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineNumbers": true}, "enableKernelInitNotification": true},
		"@jupyterlab/completer-extension:manager": {"providerTimeout": 120000}}`,
}

// Lab returns the command that serves the folder root in JupyterLab, which calls no outside host.
// root is the checkout, or has a copy of its notebooks folder.
func (c Checkout) Lab(ctx context.Context, root string, flags ...string) (*exec.Cmd, error) {
	for name, settings := range labConfig {
		if err := atomicfile.Write(c.tool("jupyter/lab/labconfig/"+name), []byte(settings)); err != nil {
			return nil, err
		}
	}
	if err := c.registerRelay(ctx); err != nil {
		return nil, err
	}
	if err := c.trust(ctx, filepath.Join(root, StartPage)); err != nil {
		return nil, err
	}
	args := []string{
		"--ServerApp.root_dir=" + root,
		"--LabApp.default_url=/lab/tree/" + StartPage,
		"--MappingKernelManager.default_kernel_name=gonb",
		"--KernelSpecManager.allowed_kernelspecs=gonb",
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
		"--LabApp.extension_manager=readonly",
	}
	for _, glob := range []string{"*.go", "internal", "testdata", "requirements.txt"} { // links still open them
		args = append(args, "--ContentsManager.hide_globs="+glob)
	}
	if os.Geteuid() == 0 {
		args = append(args, "--allow-root")
	}
	cmd, err := c.command(ctx, "lab", "lab", append(args, flags...)...)
	if err != nil {
		return nil, err
	}
	// Or every cell would repeat the corpora's known faults, in red. The user's own setting comes later, and wins.
	cmd.Env = append([]string{"CSP4SDG_QUIET=1"}, cmd.Env...)
	return cmd, nil
}

// registerRelay builds the program that stands between JupyterLab and GoNB, and makes it the kernel.
func (c Checkout) registerRelay(ctx context.Context) error {
	relay := c.tool("lab/kernel")
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", relay, "./notebooks/internal/cmd/kernel")
	build.Dir = string(c)
	if log, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the kernel: %w\n%s", err, log)
	}
	return c.register("lab", relay, "{connection_file}", c.tool("bin/gonb"))
}

var notebookLink = regexp.MustCompile(`\]\(([^):]+\.ipynb)\)`)

// trust lets the stored outputs of the project's own notebooks, those that the start page links to,
// run their scripts. Any other notebook in the folder stays untrusted.
func (c Checkout) trust(ctx context.Context, startPage string) error {
	page, err := os.ReadFile(startPage)
	if err != nil {
		return err
	}
	var paths []string
	for _, m := range notebookLink.FindAllStringSubmatch(string(page), -1) {
		path := filepath.Join(filepath.Dir(startPage), m[1])
		if _, err := os.Stat(path); err == nil {
			paths = append(paths, path)
		}
	}
	cmd, err := c.command(ctx, "lab", "trust", paths...)
	if err != nil {
		return err
	}
	// A damaged notebook must not keep JupyterLab, where it could be mended, from opening.
	if log, err := cmd.CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "Some stored outputs will stay still until their cells are run: jupyter trust: %v\n%s", err, log)
	}
	return nil
}
