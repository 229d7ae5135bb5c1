package corpus

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/atomicfile"
)

// checksumFile lists the SHA-256 of each game that was written to its folder, one a line.
const checksumFile = ".checksums"

// WriteInvented writes the n games that play saves to a folder, as game files, and tells the log.
// It fails before play starts unless each file that it would replace is one that it wrote, and that nobody has edited.
func WriteInvented(dir string, n int, log io.Writer, play func(save func(*datasets.Game) error) error) error {
	// A file goes by its number, so that a run with another seed replaces the last one's games.
	path := func(i int) string { return filepath.Join(dir, fmt.Sprintf("game-%06d.json", i+1)) }
	listed, _ := os.ReadFile(filepath.Join(dir, checksumFile)) // With no list, no file is ours.
	ours := map[string]bool{}
	for sum := range strings.FieldsSeq(string(listed)) {
		ours[sum] = true
	}
	unedited := func(contents io.Reader) bool {
		data, err := io.ReadAll(contents)
		return err == nil && ours[checksum(data)]
	}
	for i := range n {
		if err := atomicfile.Check(path(i), unedited); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	list, err := os.OpenFile(filepath.Join(dir, checksumFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	written := 0
	err = play(func(g *datasets.Game) error {
		data, err := gamefile.Marshal(g)
		if err == nil && !ours[checksum(data)] {
			_, err = fmt.Fprintln(list, checksum(data))
		}
		if err != nil {
			return err
		}
		written++
		return atomicfile.Write(path(written-1), data)
	})
	if err := errors.Join(err, list.Close()); err != nil {
		return err
	}
	fmt.Fprintf(log, "Wrote the simulated games to %s, %d in all.\n", dir, written)
	if files, _ := os.ReadDir(dir); len(files) > written+1 {
		fmt.Fprintln(log, "The folder holds other files too, and eval would read any games among them.")
	}
	return nil
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }
