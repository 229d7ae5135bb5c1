package batch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"csp4sdg/internal/atomicfile"
	"csp4sdg/notebooks/internal/ipynb"
)

// A Program holds the cells of some notebooks, each as a package.
type Program struct {
	dir        string
	complaints map[string]string // the compiler's, by package
}

func (p *Program) path() string { return filepath.Join(p.dir, "cells") }

// Close removes the program.
func (p *Program) Close() error { return os.RemoveAll(p.dir) }

func (p *Program) fault(c cell) error {
	if c.err != nil {
		return fmt.Errorf("%s%w", ipynb.DoesNotCompile, c.err)
	}
	if complaint := p.complaints[c.pkg()]; complaint != "" {
		return errors.New(ipynb.DoesNotCompile + complaint)
	}
	return nil
}

// Link builds the notebooks' cells with the packages of a checkout, which needs goimports in .tools/bin.
// A cell that does not compile, and a notebook that needs the kernel, fail only when they are executed.
func Link(ctx context.Context, checkout string, notebooks ...ipynb.Notebook) (*Program, error) {
	checkout, err := filepath.Abs(checkout)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, nb := range notebooks {
		cells, _ := cellsOf(nb)
		for _, c := range cells {
			if c.err == nil {
				files[c.pkg()] = c.file
			}
		}
	}
	p := &Program{complaints: map[string]string{}}
	if p.dir, err = os.MkdirTemp("", "csp4sdg-"); err != nil {
		return nil, err
	}
	if err := p.build(ctx, checkout, files); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// module has a path outside the project's, so that a cell can't import its internal packages, as in GoNB.
const module = "cells"

// Both give a cell's package, and what is wrong with it.
var (
	compileError = regexp.MustCompile(`(?m)^# ` + module + `/(\w+)\n((?:[^#].*\n)+)`)
	importError  = regexp.MustCompile(`(?m)^\t?(\w+)/cell\.go:[\d:]+ (.*?)(?:; to add it:)?$`)
)

// build works in the same folder every time, so that Go's cache spares an unchanged cell.
func (p *Program) build(ctx context.Context, checkout string, files map[string]string) error {
	dir := filepath.Join(checkout, ".tools", "cells")
	unlock, err := atomicfile.Lock(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()
	run := func(name string, args ...string) (string, error) {
		cmd := exec.CommandContext(ctx, name, args...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "GOWORK="+filepath.Join(dir, "go.work"))
		log, err := cmd.CombinedOutput()
		if err != nil {
			err = fmt.Errorf("%s: %w\n%s", filepath.Base(name), err, log)
		}
		return string(log), err
	}
	os.Remove(filepath.Join(dir, "go.work"))
	if err := atomicfile.Write(filepath.Join(dir, "go.mod"), []byte("module "+module+"\n\ngo 1.26\n")); err != nil {
		return err
	}
	if _, err := run("go", "work", "init", ".", checkout); err != nil {
		return err
	}
	for name, text := range files {
		if err := atomicfile.Write(filepath.Join(dir, name, "cell.go"), []byte(text)); err != nil {
			return err
		}
		defer os.RemoveAll(filepath.Join(dir, name))
	}
	if _, err := run(filepath.Join(checkout, ".tools", "bin", "goimports"), "-w", "."); err != nil {
		return err
	}
	// Each failure takes out the cells that it names, until the rest link.
	for {
		if err := atomicfile.Write(filepath.Join(dir, "main.go"), mainFile(slices.Sorted(maps.Keys(files)))); err != nil {
			return err
		}
		log, err := run("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", p.path(), ".")
		before := len(files)
		for _, m := range append(importError.FindAllStringSubmatch(log, -1), compileError.FindAllStringSubmatch(log, -1)...) {
			p.complaints[m[1]] = strings.TrimSpace(m[2])
			delete(files, m[1])
		}
		if err == nil || len(files) == before {
			return err
		}
	}
}

// mainFile runs the cell whose name the program was started under, which leaves the arguments to the cell.
func mainFile(packages []string) []byte {
	var imports, entries string
	for _, name := range packages {
		imports += fmt.Sprintf("import %s %q\n", name, module+"/"+name)
		entries += fmt.Sprintf("%q: %[1]s.MainOfThisCell,\n", name)
	}
	return fmt.Appendf(nil, "package main\nimport \"os\"\n%sfunc main() { map[string]func(){\n%s}[os.Args[0]]() }\n", imports, entries)
}
