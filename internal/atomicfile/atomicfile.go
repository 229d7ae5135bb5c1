// Package atomicfile writes files that are either whole or absent, on every operating system.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// partial starts the name of a file that is still being written.
const partial = ".partial-"

// Write replaces the file at path with data, making its folder if need be.
func Write(path string, data []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream replaces the file at path with what write produces. If write fails, the old file stays.
func Stream(path string, write func(io.Writer) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode().Perm() // a private file stays private
	}
	// Not os.CreateTemp, whose files only their owner can read.
	f, err := os.OpenFile(filepath.Join(dir, partial+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	buffer := bufio.NewWriter(f)
	if err = write(buffer); err == nil {
		err = errors.Join(buffer.Flush(), f.Sync())
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("writing %s: %w", path, err), os.Remove(f.Name()))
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

// WritableFile is [Writable] for the path of a file.
func WritableFile(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is a folder or a device", path)
	}
	return Writable(filepath.Dir(path))
}
