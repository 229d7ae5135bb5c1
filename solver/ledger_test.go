package solver

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestIncrementalScoresMatchARecount(t *testing.T) {
	b, err := NewBoard([]string{"a", "b", "c", "d", "e", "f", "g"}, "merlin", "percival", "servant", "servant", "morgana", "minion", "minion")
	if err != nil {
		t.Fatal(err)
	}
	seat, set := rapid.IntRange(0, 6), rapid.SampledFrom([]string{"merlin", "minion", "servant", "percival", "morgana", Good, Evil})
	rapid.Check(t, func(t *rapid.T) {
		var ws worlds
		view := rapid.SampledFrom([]View{{}, {Seat: 2, Role: "servant"}, {Seat: 1, Role: "minion", Shown: SeatsOf(0, 6)}}).Draw(t, "view")
		if _, _, err := ws.restrict(b, view, nil, b.allRoles()); err != nil {
			t.Fatal(err)
		}
		l := newLedger(&ws.partition)
		var entries []costed
		for i := range 12 {
			team := SeatsOf(rapid.SliceOfN(seat, 0, 4).Draw(t, "team")...)
			c := rapid.SampledFrom([]Constraint{
				AssertRoleIn(0, seat.Draw(t, "target"), set.Draw(t, "set")), AssertTeamGood(0, team), EvilAtLeast(team, 2),
				Custom(Assertion, "", func(w World) bool { return w.Holding("merlin")&team != 0 }, "merlin"),
			}).Draw(t, "constraint")
			p, err := b.compile(&c)
			if err != nil {
				t.Fatal(err)
			}
			p.unless = SeatsOf(rapid.SliceOfN(seat, 0, 1).Draw(t, "sincere speaker")...)
			entries = append(entries, costed{p, 1 << i})
			l.add(p, 1<<i, false)
		}
		free := slices.Collect(ws.free.All())
		l, s := l.fork(), newState(&ws.partition, free)
		running := l.total(s)
		for range 30 {
			running += l.swap(s, uint8(rapid.SampledFrom(free).Draw(t, "i")), uint8(rapid.SampledFrom(free).Draw(t, "j")))
			var want loss
			for _, e := range entries {
				if !e.holds(s.world) {
					want += e.cost
				}
			}
			if running != want || l.total(s) != want {
				t.Fatalf("running loss %b and total %b, want %b", running, l.total(s), want)
			}
		}
	})
}
