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
// If path is a link, the link stays and the file behind it is replaced.
func Stream(path string, write func(io.Writer) error) error {
	target := follow(path)
	dir, _ := filepath.Split(target)
	if err := os.MkdirAll(dir+".", 0o777); err != nil {
		return err
	}
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return notAFile(path)
		}
		mode = old.Mode().Perm() // a private file stays private
	}
	// Not os.CreateTemp, whose files only their owner can read.
	f, err := os.OpenFile(dir+partial+rand.Text(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	buffer := bufio.NewWriter(f)
	if err = write(buffer); err == nil {
		err = errors.Join(buffer.Flush(), f.Sync())
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(f.Name(), target)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("writing %s: %w", path, err), os.Remove(f.Name()))
	}
	return nil
}

// follow returns the path that links lead to, where there need be no file yet.
// It cleans no path, since ".." after a linked folder is not its parent in the text.
func follow(path string) string {
	const mostLinks = 40
	for range mostLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			dir, _ := filepath.Split(path)
			link = dir + link
		}
		path = link
	}
	return path
}

func notAFile(path string) error {
	return fmt.Errorf("cannot write %s: it is a folder or a device", path)
}
