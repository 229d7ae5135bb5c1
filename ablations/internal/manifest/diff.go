package manifest

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Moved names each cell that differs between two versions of a CSV file.
func Moved(name string, was, now []byte) []string {
	before, err := csv.NewReader(bytes.NewReader(was)).ReadAll()
	if err != nil {
		return []string{fmt.Sprintf("%s: the stored file cannot be read: %v", name, err)}
	}
	after, err := csv.NewReader(bytes.NewReader(now)).ReadAll()
	if err != nil || len(before) == 0 || len(after) == 0 || !startsWith(after[0], before[0]) {
		return []string{name + ": its columns have changed"}
	}
	var moved []string
	if gained := after[0][len(before[0]):]; len(gained) > 0 {
		moved = append(moved, fmt.Sprintf("%s: it has gained columns: %s", name, strings.Join(gained, ", ")))
	}
	if len(before) != len(after) {
		moved = append(moved, fmt.Sprintf("%s: it had %d rows, and now has %d", name, len(before)-1, len(after)-1))
	}
	for i := 1; i < min(len(before), len(after)); i++ {
		for j, column := range before[0] {
			if before[i][j] != after[i][j] {
				moved = append(moved, fmt.Sprintf("%s, line %d (%s): %s was %q, and is now %q",
					name, i+1, key(after[i]), column, before[i][j], after[i][j]))
			}
		}
	}
	return moved
}

func startsWith(columns, first []string) bool {
	return len(columns) >= len(first) && slices.Equal(columns[:len(first)], first)
}

// key returns the cells that say what a row is about: those before its first decimal.
func key(row []string) string {
	var words []string
	for _, cell := range row {
		if _, err := strconv.ParseFloat(cell, 64); err == nil && strings.Contains(cell, ".") && len(words) > 0 {
			break
		}
		if cell != "" {
			words = append(words, cell)
		}
	}
	return strings.Join(words, ", ")
}
