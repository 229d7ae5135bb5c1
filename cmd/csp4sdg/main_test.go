package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"csp4sdg": main}) }

// scripts runs with no corpus and no network. "status N ARGS..." runs csp4sdg and wants that exit status.
var scripts = testscript.Params{
	Setup: func(env *testscript.Env) error {
		env.Setenv("CSP4SDG_OFFLINE", "1")
		env.Setenv("CSP4SDG_CACHE", filepath.Join(env.WorkDir, ".cache"))
		env.Setenv("GORACE", "atexit_sleep_ms=0")
		return nil
	},
	Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"status": func(ts *testscript.TestScript, _ bool, args []string) {
			exit, ok := errors.AsType[*exec.ExitError](ts.Exec("csp4sdg", args[1:]...))
			if !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
				ts.Fatalf("got %v, want exit status %s", exit, args[0])
			}
		},
	},
}

func TestScripts(t *testing.T) {
	p := scripts
	p.Dir = "testdata"
	// A script can hold only text, so it finds other files under $RELEASE.
	p.Setup = func(env *testscript.Env) error {
		release, err := filepath.Abs(filepath.Join("testdata", "release"))
		env.Setenv("RELEASE", release)
		return errors.Join(err, scripts.Setup(env))
	}
	testscript.Run(t, p)
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range newRoot().Commands() {
		if cmd.Example == "" {
			t.Errorf("%s has none", cmd.Name())
		}
	}
}

// Many examples need a corpus, a key or minutes, so they are parsed and not run.
func TestExamplesNameFlagsAndStudiesThatExist(t *testing.T) {
	for _, owner := range append(newRoot().Commands(), newRoot()) {
		for line := range strings.Lines(strings.ReplaceAll(owner.Example, "&&", "\n")) {
			line, _, _ = strings.Cut(line, ">")
			cmd, args, err := newRoot().Find(strings.Fields(line)[1:])
			err = errors.Join(err, cmd.ParseFlags(args), cmd.ValidateArgs(cmd.Flags().Args()))
			studies, _ := cmd.Flags().GetStringSlice("study")
			if cmd.Name() == "ablate" {
				studies = cmd.Flags().Args()
			}
			for _, name := range studies {
				err = errors.Join(err, checkStudy(name))
			}
			if err != nil {
				t.Errorf("%s: %v", strings.TrimSpace(line), err)
			}
		}
	}
}
