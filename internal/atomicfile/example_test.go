package atomicfile_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"csp4sdg/internal/atomicfile"
)

func ExampleStream() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "table.csv")
	err = atomicfile.Stream(path, func(w io.Writer) error {
		fmt.Fprint(w, "half a table")
		return errors.New("interrupted")
	})
	_, absent := os.Stat(path)
	fmt.Println(err != nil, errors.Is(absent, os.ErrNotExist))
	// Output: true true
}
