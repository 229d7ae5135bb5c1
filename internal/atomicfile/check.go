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

// CheckFolder is [Check] for results of many formats. They may replace files only in a folder that
// [Lock] has held before, or that has the file marker.
func CheckFolder(dir, marker string, names []string) error {
	for _, name := range []string{lockFile, marker} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return nil
		}
	}
	for _, name := range names {
		if err := Check(filepath.Join(dir, name), nil); err != nil {
			return err
		}
	}
	return nil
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
