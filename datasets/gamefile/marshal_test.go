package gamefile_test

import (
	"bytes"
	"errors"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

func marshal(t *testing.T, g *datasets.Game) []byte {
	t.Helper()
	data, err := gamefile.Marshal(g)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// whole returns a game in which every field is set.
func whole() *datasets.Game {
	board, _ := datasets.StandardBoard("avalon", `</script>"`, "a, b", "No", "everyone", "Zoë is")
	vote, label := solver.HypoRoleIn(0, 1, solver.Good, solver.Low), solver.AssertRoleIs(2, "percival")
	vote.Source, vote.Ref, vote.Weight = solver.FromYesVote, 3, new(0.0)
	label.Source, label.Ref = solver.FromChat, 7
	return &datasets.Game{
		Record: datasets.Record{Corpus: "simulated-avalon", ID: "x/1", Board: board, Rounds: []datasets.Round{{
			Proposals: []datasets.Proposal{{Leader: 4, Team: 3, Approved: 5, Rejected: 2}, {Leader: solver.Nobody, Team: 8}},
			Quest:     &datasets.Quest{Team: 6, Fails: 1, Uncounted: true, Failed: true, Required: 2},
			Chat:      []datasets.Message{{ID: 7, Speaker: 2, Text: " I am\nPercival "}, {ID: 8, Speaker: 0}},
			Labels:    []solver.Constraint{label},
			Given: []solver.Constraint{solver.RoleIs(0, "merlin"), solver.RoleNot(1, "evil"), solver.EvilAtLeast(6, 1),
				solver.AssertTeamGood(1, 3), solver.AssertRoleIn(1, 2, "morgana"), vote, solver.HypoTeamGood(solver.Nobody, 0, solver.Strong)},
		}, {}, {
			Victims: 3, Lynched: 4, Votes: []datasets.Vote{{Voter: 2, Target: 3}},
			Reveals: []datasets.Reveal{{Seat: 3, Role: "assassin"}}, Assassination: true,
		}}},
		Truth:   []string{"merlin", "servant", "percival", "assassin", "morgana"},
		Me:      solver.View{Seat: 3, Role: "assassin", Shown: 16},
		Shot:    &datasets.Shot{Assassins: 8, Target: 1},
		Guesses: []datasets.Guess{{Player: 1, About: 0, Role: "evil", Round: 2}},
		Aliases: []string{"n1", "n2", "n3", "n4", "n5"},
		Faults:  []string{"round 2 was left out"},
	}
}

func TestMarshalReadsBackWhole(t *testing.T) {
	wolves, _ := datasets.Play("werewolf").Kill("P1").Claim("P2", "seer").Game()
	wolves.ID = "g"
	for _, g := range []*datasets.Game{whole(), wolves, parse(t, "g", stated), parse(t, "g", told), parse(t, "g", custom)} {
		data := string(marshal(t, g))
		same(t, parse(t, "other.json", data), g)
		same(t, parse(t, "other.yaml", "# JSON is YAML too\n"+data), g)
	}
}

func TestMarshalRefusesWhatCannotBeRead(t *testing.T) {
	for name, spoil := range map[string]func(*datasets.Game){
		"custom": func(g *datasets.Game) {
			g.Rounds[0].Given[0] = solver.Custom(solver.Evidence, "x", func(solver.World) bool { return true })
		},
		"seat": func(g *datasets.Game) { g.Shot.Target = 9 },
		"case": func(g *datasets.Game) { g.Board.Players[0] = "NO" },
	} {
		g := whole()
		spoil(g)
		if _, err := gamefile.Marshal(g); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

// Whatever Parse accepts is a valid game, which survives being written and read.
func FuzzParse(f *testing.F) {
	full, _ := gamefile.Marshal(whole())
	for _, seed := range []string{stated, told, custom, string(full), head + "events: [killed: Ann, Bo votes: Cy, lynched: &x Cy, Cy is: evil]"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		g, err := gamefile.Parse("g", data)
		if err != nil {
			if e, ok := errors.AsType[*gamefile.Error](err); !ok || e.Line > len(data)+1 {
				t.Fatalf("a bad error: %v", err)
			}
			return
		}
		written := marshal(t, g)
		if again := marshal(t, parse(t, "g.json", string(written))); !bytes.Equal(written, again) {
			t.Fatalf("wrote %s\nand then %s", written, again)
		}
	})
}
