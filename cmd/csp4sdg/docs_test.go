package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"csp4sdg/internal/full"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	shellBlock  = regexp.MustCompile("(?s)```sh\n(.*?)```")
	pythonFile  = regexp.MustCompile("(?s)```python\n(# (\\w+\\.py)\n.*?)```")
	redirect    = regexp.MustCompile(` > (\S+)`)
	link        = regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

func pages(t *testing.T) map[string]string {
	docs, _ := filepath.Glob("../../docs/*.md")
	texts := map[string]string{}
	for _, page := range append(docs, "../../README.md", "../../environment.md", "../../CONTRIBUTING.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		texts[page] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return texts
}

func TestDocs(t *testing.T) { runPages(t, "") }

func TestFullDocsInPython(t *testing.T) {
	python, err := filepath.Abs(full.Program(t, "../../.tools/python/bin/python"))
	if err != nil {
		t.Fatal(err)
	}
	runPages(t, filepath.Dir(python))
}

// runPages runs each page's csp4sdg and python commands, those in sh blocks, in order and in an empty
// folder. A block of Python starts with its file's name, and is linted and type-checked too.
// Given the folder of Python's programs, it runs the pages that have Python, and else the others.
func runPages(t *testing.T, python string) {
	p := scripts
	p.Dir = t.TempDir()
	for page, text := range pages(t) {
		var script, files strings.Builder
		programs := pythonFile.FindAllStringSubmatch(text, -1)
		if len(programs) != strings.Count(text, "```python") {
			t.Errorf("%s: a block of Python does not start with a line like # model.py", page)
		}
		if hasPython := len(programs) > 0; hasPython != (python != "") {
			continue
		}
		for _, program := range programs {
			fmt.Fprintf(&script, "env PATH='%s'${:}$PATH\nexec ruff check --extend-select ANN %s\nexec mypy --strict --ignore-missing-imports %[2]s\n", python, program[2])
			fmt.Fprintf(&files, "-- %s --\n%s", program[2], program[1])
		}
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			for line := range strings.Lines(strings.ReplaceAll(block[1], "\\\n", " ")) {
				if strings.HasPrefix(line, "csp4sdg ") || strings.HasPrefix(line, "python ") {
					line = strings.ReplaceAll(line, `"`, "'")
					script.WriteString("exec " + redirect.ReplaceAllString(line, "\ncp stdout $1"))
				}
			}
		}
		if script.Len() == 0 {
			continue
		}
		if err := os.WriteFile(filepath.Join(p.Dir, filepath.Base(page)+".txtar"), []byte(script.String()+files.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, p)
}

func TestDocsLinkToFilesAndHeadingsThatExist(t *testing.T) {
	texts := pages(t)
	for page, text := range texts {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			}
			if match[2] != "" && !slices.Contains(anchors(texts[target]), match[2]) {
				t.Errorf("%s: %s has no heading %s", page, target, match[2])
			}
		}
	}
}

// anchors returns the links to a page's headings, as GitHub makes them.
func anchors(text string) []string {
	var all []string
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		all = append(all, "#"+strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

// TestReadmeProgram runs the README's program as another module would.
func TestReadmeProgram(t *testing.T) {
	program := regexp.MustCompile("(?s)```go\n(package main.*// Output: ([^\n]*).*?)```").FindStringSubmatch(pages(t)["../../README.md"])
	root, err := filepath.Abs("../..")
	if program == nil || err != nil {
		t.Fatal("the README has no program with an output, or no path:", err)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"main.go": program[1],
		"go.mod":  "module reader\ngo 1.26.0\n",
		"go.work": "go 1.26.0\nuse .\nuse " + strconv.Quote(root) + "\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.CommandContext(t.Context(), "go", "run", ".")
	run.Dir, run.Env = dir, append(os.Environ(), "GOWORK="+filepath.Join(dir, "go.work"))
	var log strings.Builder
	run.Stderr = &log
	if out, err := run.Output(); err != nil || strings.TrimSpace(string(out)) != program[2] {
		t.Errorf("got %q, want %q: %v\n%s", out, program[2], err, &log)
	}
}
