package corpus

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/datasets/internal/avalonlogs"
	"csp4sdg/datasets/internal/avalonnlu"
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
	key   []byte
	parse func(id string, data []byte) (*datasets.Game, error)
}{{[]byte(`"missions"`), avalonlogs.Parse}, {[]byte(`"users"`), avalonnlu.Parse}}

func parseGame(name string, data []byte) (*datasets.Game, error) {
	plain := text(data)
	for _, f := range formats {
		if !bytes.Contains(plain, f.key) || !bytes.HasPrefix(bytes.TrimSpace(plain), []byte("{")) {
			continue
		}
		g, err := f.parse(strings.TrimSuffix(path.Base(name), ".json"), plain)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if g != nil {
			return g, nil
		}
	}
	return gamefile.Parse(name, data)
}

// text returns data as UTF-8 with no byte-order mark.
func text(data []byte) []byte {
	plain, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // Bad bytes become U+FFFD.
	return plain
}
