package simulate_test

import (
	"fmt"
	"hash/crc32"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/simulate"
)

// checksum covers every field that the simulator sets.
func checksum(games []*datasets.Game) uint32 {
	sum := crc32.NewIEEE()
	for _, g := range games {
		number := g.ID[:len("game-000001")] // The rest of the name is later than the checksums.
		fmt.Fprintln(sum, g.Corpus, number, g.Board.Players, g.Truth, g.Shot, g.Guesses)
		for _, r := range g.Rounds {
			var chat []string
			for _, m := range r.Chat {
				chat = append(chat, fmt.Sprintf("{%d %d %s}", m.ID, m.Speaker, m.Text))
			}
			fmt.Fprintln(sum, r.Proposals, r.Quest, r.Victims, r.Lynched, r.Votes, r.Reveals, r.Assassination, chat)
			for _, c := range r.Labels {
				fmt.Fprintln(sum, g.Board.Describe(c), c.Tier, c.Ref)
			}
		}
	}
	return sum.Sum32()
}

// Release 0.1.0 gave these checksums. A seed is promised to give the same games for good.
func TestReleasedGamesRemain(t *testing.T) {
	for o, want := range map[simulate.Options]uint32{
		{Like: datasets.AvalonLogs}:                      2169860621,
		{Like: datasets.AvalonNLU}:                       615670192,
		{Like: datasets.AvalonNLU, Players: 10, Seed: 7}: 2014122439,
		{Like: datasets.Mafia}:                           3793308950,
		{Like: datasets.Mafia, Players: 23, Seed: 7}:     2056285307,
	} {
		if got := checksum(play(t, o)); got != want {
			t.Errorf("%+v: got %d, want %d", o, got, want)
		}
	}
}
