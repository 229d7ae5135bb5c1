package manifest_test

import (
	"fmt"

	"csp4sdg/ablations/internal/manifest"
)

func ExampleMoved() {
	was, now := "setting,accuracy\nstrict,0.25\nassert,0.30\n", "setting,accuracy\nstrict,0.25\nassert,0.31\n"
	fmt.Println(manifest.Moved("table.csv", []byte(was), []byte(now)))
	// Output: [table.csv, line 3 (assert): accuracy was "0.30", and is now "0.31"]
}
