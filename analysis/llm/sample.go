package llm

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"

	"csp4sdg/datasets"
)

// Sample returns n of the games, picked by seed, in their own order. A larger sample with the same seed
// holds a smaller one, so no reply that was paid for is wasted.
func Sample(games []*datasets.Game, n int, seed uint64) []*datasets.Game {
	lots := make(map[*datasets.Game][]byte, len(games))
	for _, g := range games {
		lot := sha256.Sum256(fmt.Append(nil, seed, " ", g.ID))
		lots[g] = lot[:]
	}
	drawn := slices.SortedStableFunc(slices.Values(games), func(a, b *datasets.Game) int { return bytes.Compare(lots[a], lots[b]) })
	for _, g := range drawn[:max(0, min(n, len(games)))] {
		delete(lots, g)
	}
	return slices.DeleteFunc(slices.Clone(games), func(g *datasets.Game) bool { return lots[g] != nil })
}
