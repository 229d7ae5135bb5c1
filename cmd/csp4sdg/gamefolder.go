package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/atomicfile"
)

// checksumFile lists the SHA-256 of each game that was written to its folder, one a line.
const checksumFile = ".checksums"

// A gameFolder takes invented games. It replaces only the files that it wrote and nobody has edited.
type gameFolder struct {
	dir       string
	checksums *os.File
	ours      map[string]bool
	written   int
	kept      []string
}

func openGameFolder(dir string) (*gameFolder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(dir, checksumFile), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	f := &gameFolder{dir: dir, checksums: file, ours: map[string]bool{}}
	for sum := range strings.FieldsSeq(string(text)) {
		f.ours[sum] = true
	}
	return f, nil
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (f *gameFolder) write(game *datasets.Game) error {
	data, err := gamefile.Marshal(game)
	if err != nil {
		return err
	}
	// A file goes by its number, so that a run with another seed replaces the last one's games.
	path := filepath.Join(f.dir, fmt.Sprintf("game-%06d.json", f.written+len(f.kept)+1))
	old, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !bytes.Equal(old, data) && !f.ours[checksum(old)]:
		f.kept = append(f.kept, path)
		return nil
	}
	if sum := checksum(data); !f.ours[sum] {
		if _, err := fmt.Fprintln(f.checksums, sum); err != nil {
			return err
		}
	}
	f.written++
	return atomicfile.Write(path, data)
}

// close says what was written, and fails if any game was not.
func (f *gameFolder) close(log io.Writer) error {
	if err := f.checksums.Close(); err != nil {
		return err
	}
	fmt.Fprintf(log, "Wrote the simulated games to %s, %d in all.\n", f.dir, f.written)
	if len(f.kept) > 0 {
		return fmt.Errorf("%s was edited, or comes from elsewhere, so it was kept in place of the new game (files kept: %d): move such files, or choose another --out",
			f.kept[0], len(f.kept))
	}
	if files, _ := os.ReadDir(f.dir); len(files) > f.written+1 {
		fmt.Fprintln(log, "The folder holds other files too, and eval would read any games among them.")
	}
	return nil
}
