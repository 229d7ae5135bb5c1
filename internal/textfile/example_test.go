package textfile_test

import (
	"fmt"
	"strings"

	"csp4sdg/internal/textfile"
)

func ExampleRead() {
	for _, file := range []string{"\ufeffBo", "\xff\xfeB\x00o\x00", strings.Repeat("Bo", 513)} {
		text, err := textfile.Read(strings.NewReader(file), 1<<10)
		fmt.Printf("%q %v\n", text, err)
	}
	// Output:
	// "Bo" <nil>
	// "Bo" <nil>
	// "" past the limit of 1 KiB
}
