package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// A Kind tells an earlier output, which may be replaced, from a user's file.
type Kind func(contents io.Reader) bool

// Starting is the kind of file that starts with a match of a regular expression, once it is gunzipped if need be.
func Starting(pattern string) Kind {
	return func(contents io.Reader) bool {
		head := bufio.NewReader(contents)
		if magic, _ := head.Peek(2); string(magic) == "\x1f\x8b" {
			unzipped, err := gzip.NewReader(head)
			if err != nil {
				return false
			}
			head = bufio.NewReader(unzipped)
		}
		return regexp.MustCompile("^" + pattern).MatchReader(head)
	}
}

// Check says why an output must not go to path, if it must not: the file is one of the others that the
// run uses, under any name, or it is a user's, or it can't be written. Call it before any work.
// An empty file is of every kind, and no other is of the nil kind.
func Check(path string, ours Kind, others ...string) error {
	old, statErr := os.Stat(path)
	for _, other := range others {
		info, _ := os.Stat(other)
		if os.SameFile(old, info) || filepath.Clean(other) == filepath.Clean(path) {
			return fmt.Errorf("cannot write %s: this run also uses it, as %s", path, other)
		}
	}
	if statErr == nil && !old.Mode().IsRegular() {
		return notAFile(path)
	}
	if statErr == nil && old.Size() > 0 {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()
		if ours == nil || !ours(f) {
			return fmt.Errorf("cannot write %s: the file there was edited, or is no earlier output of this kind: move it, or write elsewhere", path)
		}
	}
	return Writable(filepath.Dir(follow(path)))
}

// claimsFile lists the names that results may be written to in its folder, one a line.
const claimsFile = ".outputs"

// Claim is [Check] for results of many formats, which may replace only what was claimed in that folder before.
// A folder of results with no list of claims is known by its lock or by the file marker, and all that it holds is claimed.
func Claim(dir, marker string, names []string) error {
	list := filepath.Join(dir, claimsFile)
	text, err := os.ReadFile(list)
	var claims []string
	if errors.Is(err, fs.ErrNotExist) {
		claims = unlistedResults(dir, marker)
	} else if err != nil {
		return err
	}
	listed := strings.Split(string(text), "\n")
	for _, name := range names {
		if slices.Contains(listed, name) || slices.Contains(claims, name) {
			continue
		}
		if err := Check(filepath.Join(dir, name), nil); err != nil {
			return err
		}
		claims = append(claims, name)
	}
	return appendLines(list, claims)
}

// appendLines adds to a file in one write, so that two runs at once lose nothing.
func appendLines(path string, lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(strings.Join(lines, "\n") + "\n")
	return errors.Join(err, f.Close())
}

func unlistedResults(dir, marker string) []string {
	entries, _ := os.ReadDir(dir) // A new folder holds nothing.
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	if !slices.Contains(names, lockFile) && !slices.Contains(names, marker) {
		return nil
	}
	return names
}

// Writable says why no file can be written in dir, if none can, so that work need not be done in
// vain. dir need not exist yet, and nothing is left behind.
func Writable(dir string) error {
	existing := filepath.Clean(dir)
	for _, err := os.Lstat(existing); errors.Is(err, fs.ErrNotExist) && filepath.Dir(existing) != existing; _, err = os.Lstat(existing) {
		existing = filepath.Dir(existing)
	}
	f, err := os.CreateTemp(existing, ".writable-")
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write in %s: %w", dir, failed.Err)
	}
	return errors.Join(f.Close(), os.Remove(f.Name()))
}
