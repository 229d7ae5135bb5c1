package corpus

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/datasets/internal/aiwolf"
	"csp4sdg/datasets/internal/avalonlogs"
	"csp4sdg/datasets/internal/avalonnlu"
	"csp4sdg/datasets/internal/seating"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

// ReadGame reads a game file, or one game as its corpus stores it: a file, or for Mafia and LLMafia
// a folder. An Avalon-NLU game gets the shipped labels that go with its file's name.
func ReadGame(file string) (*datasets.Game, error) {
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return readOnlyGame(file)
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadGameFrom(file, f)
}

// ReadGameFrom is like [ReadGame] for the contents of a file, such as standard input, of the given name.
func ReadGameFrom(file string, r io.Reader) (*datasets.Game, error) {
	data, err := io.ReadAll(io.LimitReader(r, gamefile.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > gamefile.MaxBytes {
		return nil, fmt.Errorf("%s is past the limit of 16 MiB a file", file)
	}
	return parseGame(filepath.ToSlash(file), data)
}

func readOnlyGame(folder string) (*datasets.Game, error) {
	c, err := readPath(context.Background(), folder, "")
	if err != nil {
		return nil, err
	}
	if len(c.Games) > 1 {
		return nil, fmt.Errorf("%s is a directory of %d games: name one of them", folder, len(c.Games))
	}
	return c.Games[0], nil
}

// formats holds the corpora's own formats of one file a game.
var formats = []struct {
	is    func(text []byte) bool
	id    func(file string) string
	parse func(id string, text []byte) (*datasets.Game, error)
}{
	{isAvalonLog, jsonName, avalonlogs.Parse},
	{hasKey("users"), jsonName, avalonnlu.Parse},
	{aiwolf.IsLog, logName, aiwolf.Parse},
}

func isAvalonLog(text []byte) bool {
	return isObject(text) && avalonlogs.HasMissions(text) || hasKey("missions")(text) // The first test is much the quicker.
}

func isObject(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) }

// hasKey tells a format by a key that game files lack.
func hasKey(key string) func([]byte) bool {
	return func(text []byte) bool { return isObject(text) && gjson.GetBytes(text, key).Exists() }
}

func jsonName(file string) string { return strings.TrimSuffix(path.Base(file), ".json") }

// logName names an AIWolf game by its folder too, since the names of files repeat. A name that
// starts with a time goes on to list the teams, which is left out.
func logName(file string) string {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	if start, _, _ := strings.Cut(name, "_"); len(start) == 10 && strings.Trim(start, "0123456789") == "" {
		name = start
	}
	return strings.TrimLeft(path.Base(path.Dir(file))+"-"+name, "./-")
}

// maxLogValues is twenty times what the longest real log holds. A value takes far more memory than its bytes.
const maxLogValues = 100_000

func parseGame(name string, data []byte) (*datasets.Game, error) {
	plain := textfile.Decode(data)
	for _, f := range formats {
		if !f.is(plain) {
			continue
		}
		if bytes.Count(plain, []byte(",")) > maxLogValues {
			return nil, fmt.Errorf("%s is past the limit of %d values in a corpus's log", name, maxLogValues)
		}
		g, err := f.parse(f.id(name), plain)
		if err == nil && seating.Implied(g) > solver.MaxConstraints {
			err = fmt.Errorf("the game is past the limit of %d constraints", solver.MaxConstraints)
		}
		if err == nil {
			g, err = withShippedLabels(g)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return g, nil
	}
	return gamefile.Parse(name, data)
}
