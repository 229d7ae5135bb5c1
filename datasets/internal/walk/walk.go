// Package walk visits the files of a folder or an archive, without unpacking anything to disk.
package walk

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// The limits on one file, and on all that an archive unpacks to.
const (
	maxFile    = 16 << 20
	maxArchive = 2 << 30
)

// A Walker calls Visit with each file that Want takes, and Pass with the name of each other one.
// Hidden files and the litter of macOS are ignored. A zip inside the source is entered.
type Walker struct {
	// Within, if set, names a folder at any depth. Files outside it are ignored.
	Within string
	// Want is given a file's name and its first bytes.
	Want  func(name string, head []byte) bool
	Visit func(name string, data []byte) error
	Pass  func(name string)

	unpacked int64
	nested   bool
	buffer   *bufio.Reader
}

// isArchive reports whether name is that of an archive that a Walker can read.
func isArchive(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".tar.gz") || path.Ext(name) == ".tgz" || path.Ext(name) == ".tar" || isZip(name)
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// Path walks a folder, an archive or a single file. Names are relative to it.
func (w *Walker) Path(source string) error {
	f, err := os.Open(source)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return w.folder(os.DirFS(source))
	case isZip(source):
		return w.zip("", f, info.Size())
	case strings.EqualFold(filepath.Ext(source), ".tar"):
		return w.tar(f)
	case isArchive(source):
		return w.TarGz(f)
	}
	return w.file(filepath.Base(source), info.Size(), f)
}

// TarGz walks a gzipped tar archive.
func (w *Walker) TarGz(r io.Reader) error {
	unzipped, err := gzip.NewReader(bufio.NewReaderSize(r, 1<<16))
	if err != nil {
		return fmt.Errorf("not a .tar.gz archive: %w", err)
	}
	if err := w.tar(unzipped); err != nil {
		return err
	}
	// The checksum comes after the tar's last member.
	_, err = io.Copy(io.Discard, io.LimitReader(unzipped, maxFile))
	return damaged(err)
}

func (w *Walker) tar(r io.Reader) error {
	archive := tar.NewReader(r)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		if err := w.count(uint64(header.Size) + 512); err != nil {
			return err
		}
		if header.Typeflag == tar.TypeReg && !w.skips(header.Name) {
			if err := w.file(header.Name, header.Size, archive); err != nil {
				return err
			}
		}
	}
}

func (w *Walker) zip(prefix string, r io.ReaderAt, size int64) error {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return damaged(err)
	}
	for _, f := range archive.File {
		if err := w.count(f.UncompressedSize64); err != nil {
			return err
		}
	}
	for _, f := range archive.File {
		if !f.Mode().IsRegular() || w.skips(path.Join(prefix, f.Name)) {
			continue
		}
		member, err := f.Open()
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, damaged(err))
		}
		if err := errors.Join(w.file(path.Join(prefix, f.Name), int64(f.UncompressedSize64), member), member.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (w *Walker) folder(root fs.FS) error {
	return fs.WalkDir(root, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && ignored(name):
			return fs.SkipDir
		case w.skips(name):
			return nil
		}
		info, err := fs.Stat(root, name) // follows a link, which d would not
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		f, err := root.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		return w.file(name, info.Size(), f)
	})
}

func (w *Walker) file(name string, size int64, r io.Reader) error {
	if w.buffer == nil {
		w.buffer = bufio.NewReaderSize(nil, 64)
	}
	w.buffer.Reset(r)
	head, _ := w.buffer.Peek(64) // A failure shows again below.
	enter := isZip(name) && !w.nested && size <= maxFile
	if !enter && !w.Want(name, head) {
		w.Pass(name)
		return nil
	}
	if size > maxFile {
		return fmt.Errorf("%s: its %d bytes are past the limit of 16 MiB a file", name, size)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(w.buffer, data); err != nil {
		return fmt.Errorf("%s: %w", name, damaged(err))
	}
	// A zip reports a wrong checksum only at the end of a member.
	if _, err := w.buffer.Peek(1); !errors.Is(err, io.EOF) && err != nil {
		return fmt.Errorf("%s: %w", name, damaged(err))
	}
	if !enter {
		return w.Visit(name, data)
	}
	w.nested = true
	defer func() { w.nested = false }()
	if err := w.zip(name, bytes.NewReader(data), size); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (w *Walker) count(size uint64) error {
	w.unpacked += int64(min(size, maxArchive+1))
	if w.unpacked > maxArchive {
		return errors.New("the archive is past the limit of 2 GiB unpacked")
	}
	return nil
}

func (w *Walker) skips(name string) bool {
	return ignored(name) || w.Within != "" && !strings.Contains("/"+name, "/"+w.Within+"/")
}

func ignored(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if part == "__MACOSX" || strings.HasPrefix(part, ".") && part != "." && part != ".." {
			return true
		}
	}
	return false
}

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the archive is cut short or damaged: %w", err)
}
