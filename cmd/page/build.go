package main

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"csp4sdg/internal/atomicfile"
)

//go:embed web
var web embed.FS

// A site holds the page's files, by their paths.
type site map[string][]byte

// build writes the page to a folder.
func build(folder string) error {
	s, err := sources()
	if err != nil {
		return err
	}
	if s["solver.wasm"], err = compile(); err != nil {
		return err
	}
	if s["wasm_exec.js"], err = goRuntime(); err != nil {
		return err
	}
	s.stamp()
	return s.write(folder)
}

func sources() (site, error) {
	s := site{}
	return s, fs.WalkDir(web, "web", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			s[strings.TrimPrefix(path, "web/")], err = web.ReadFile(path)
		}
		return err
	})
}

// compile returns the service as WebAssembly, with no path of this machine in it.
func compile() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "csp4sdg-page")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, "solver.wasm")
	compiler := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "csp4sdg/cmd/page/wasm")
	compiler.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if output, err := compiler.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("compiling the solver: %w\n%s", err, output)
	}
	return os.ReadFile(program)
}

// goRuntime returns the script that runs Go's WebAssembly, which must be that of the compiler.
func goRuntime() ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("finding Go's own files: %w", err)
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
}

// stamp tells the service worker which files to keep, and gives it a version that changes with any of them.
func (s site) stamp() {
	kept := []string{"./"} // Some hosts redirect index.html to this.
	version := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(s)) {
		version.Write(s[path])
		if path != "sw.js" && path != "index.html" {
			kept = append(kept, path)
		}
	}
	filled := strings.NewReplacer("{{version}}", fmt.Sprintf("%.8x", version.Sum(nil)), "{{files}}", strings.Join(kept, " "))
	s["sw.js"] = []byte(filled.Replace(string(s["sw.js"])))
}

func (s site) write(folder string) error {
	for path, data := range s {
		if err := atomicfile.Write(filepath.Join(folder, path), data); err != nil {
			return err
		}
	}
	return nil
}
