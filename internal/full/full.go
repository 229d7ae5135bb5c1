// Package full is for the tests that need more than Go: a corpus, a browser or another program.
// Their names start with TestFull, by which "make test" leaves them to "make test-full".
package full

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

// named is the Makefile's pattern.
var named = regexp.MustCompile(`^TestFull[A-Z]`)

// Needs skips a test if what it needs is missing, and fails one that "make test" would run.
func Needs(t testing.TB, missing error) {
	t.Helper()
	if _, isTest := t.(*testing.T); isTest && !named.MatchString(t.Name()) {
		t.Fatal("this test needs more than Go, so its name must start with TestFull and a capital")
	}
	if missing != nil {
		t.Skip(missing)
	}
}

// Program returns the path of the first of the named programs that is installed. A name may be a path.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	var path string
	var err error
	for _, name := range names {
		if path, err = exec.LookPath(name); err == nil {
			break
		}
	}
	Needs(t, err)
	return path
}

// Variable returns the value of an environment variable, which must be set.
func Variable(t testing.TB, name string) string {
	t.Helper()
	var err error
	value := os.Getenv(name)
	if value == "" {
		err = fmt.Errorf("%s is not set", name)
	}
	Needs(t, err)
	return value
}
