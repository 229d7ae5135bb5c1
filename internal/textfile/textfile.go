// Package textfile reads text as people save it.
package textfile

import (
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader reads r as UTF-8, which r is unless a byte-order mark says otherwise. Bad bytes become U+FFFD.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// Decode is [NewReader] for text in memory. It leaves bad bytes as they are, for a reader that refuses them.
func Decode(data []byte) []byte {
	if len(data) > 0 && data[0] < utf8.RuneSelf { // No mark starts so, and a corpus is spared a copy.
		return data
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // These decoders never fail.
	return text
}

// Read returns all of [NewReader]'s text. It stops at once at the limit, which is in bytes and a whole number of KiB.
func Read(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(NewReader(r), int64(limit)+1))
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
