package exchange

import (
	"fmt"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/internal/textfile"
)

// Only returns those of the games that a file names, in its order: one a line, or in the column "game" of a CSV file.
func Only(file string, games []*datasets.Game) ([]*datasets.Game, error) {
	byName := map[string]*datasets.Game{}
	for _, g := range games {
		for _, name := range spellings(g.ID) {
			if name == g.ID || byName[name] == nil {
				byName[name] = g
			}
		}
	}
	var named []*datasets.Game
	taken := map[*datasets.Game]bool{}
	err := textfile.Columns{Needed: []string{"game"}}.ReadFile(file, func(_ int, cells []string) error {
		name := strings.TrimSpace(cells[0])
		g := byName[name]
		if g == nil && name != "" {
			return fmt.Errorf("%q is not among the chosen games", name)
		}
		if g != nil && !taken[g] {
			named = append(named, g)
		}
		taken[g] = true
		return nil
	})
	if err == nil && len(named) == 0 {
		return nil, fmt.Errorf("%s names no game", file)
	}
	return named, err
}
