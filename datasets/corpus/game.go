package corpus

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/datasets/internal/avalonlogs"
	"csp4sdg/datasets/internal/avalonnlu"
	"csp4sdg/datasets/internal/seating"
	"csp4sdg/solver"
)

// ReadGame reads a game file, or one AvalonLogs or Avalon-NLU game as its corpus stores it.
// An Avalon-NLU game gets the shipped labels that go with its file's name.
func ReadGame(file string) (*datasets.Game, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, gamefile.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > gamefile.MaxBytes {
		return nil, fmt.Errorf("%s is past the limit of 16 MiB a file", file)
	}
	g, err := parseGame(filepath.ToSlash(file), data)
	if err != nil {
		return nil, err
	}
	labelled, err := withShippedLabels([]*datasets.Game{g})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return labelled[0], nil
}

// A corpus's own format is told by a key that game files lack.
var formats = []struct {
	key   string
	parse func(id string, data []byte) (*datasets.Game, error)
}{{"missions", avalonlogs.Parse}, {"users", avalonnlu.Parse}}

// maxLogValues is twenty times what the longest real log holds. A value takes far more memory than its bytes.
const maxLogValues = 100_000

func parseGame(name string, data []byte) (*datasets.Game, error) {
	plain := text(data)
	for _, f := range formats {
		if !bytes.HasPrefix(bytes.TrimSpace(plain), []byte("{")) || !gjson.GetBytes(plain, f.key).Exists() {
			continue
		}
		if bytes.Count(plain, []byte(",")) > maxLogValues {
			return nil, fmt.Errorf("%s is past the limit of %d values in a corpus's log", name, maxLogValues)
		}
		g, err := f.parse(strings.TrimSuffix(path.Base(name), ".json"), plain)
		if err == nil && seating.Implied(g) > solver.MaxConstraints {
			err = fmt.Errorf("the game is past the limit of %d constraints", solver.MaxConstraints)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return g, nil
	}
	return gamefile.Parse(name, data)
}

// text returns data as UTF-8 with no byte-order mark.
func text(data []byte) []byte {
	plain, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Bad bytes become U+FFFD.
	return plain
}
