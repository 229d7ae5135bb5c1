// Package textfile reads text as people save it.
package textfile

import (
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// newReader reads r as UTF-8, which r is unless a byte-order mark says otherwise. Bad bytes become U+FFFD.
func newReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// Decode is [Read] for text in memory. It leaves bad bytes as they are, for a reader that refuses them.
func Decode(data []byte) []byte {
	if len(data) > 0 && data[0] < utf8.RuneSelf { // No mark starts so, and a corpus is spared a copy.
		return data
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // These decoders never fail.
	return text
}

// Read returns all of r as UTF-8, by its byte-order mark if it has one. It stops at once at the limit, which is in bytes and a whole number of KiB.
func Read(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(newReader(r), int64(limit)+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) <= limit:
		return data, nil
	case limit%(1<<20) == 0:
		return nil, fmt.Errorf("past the limit of %d MiB", limit>>20)
	}
	return nil, fmt.Errorf("past the limit of %d KiB", limit>>10)
}

// ReadFile is [Read] of a file, which every error names.
func ReadFile(path string, limit int) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := Read(f, limit)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Lines yields the lines of a text that are not blank, trimmed, each with its number from 1.
func Lines(text []byte) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(lineEnds.Replace(string(text))) {
			number++
			line = strings.TrimSpace(line)
			if line != "" && !yield(number, line) {
				return
			}
		}
	}
}
