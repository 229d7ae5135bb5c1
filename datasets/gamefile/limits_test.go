package gamefile_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

const (
	head  = "board: avalon\nplayers: [Ann, Bo, Cy, Di, Ed]\n"
	hunch = `{"type": "hypo_role_in", "args": {"speaker": "Di", "target": "Bo", "set": "evil"}, "weight": 0.2}`
)

// long returns a game of n constraints, in the format of the extension.
func long(ext string, n int) string {
	if ext == ".yaml" {
		return head + "quests:\n- hypotheses:\n" + strings.Repeat("  - "+strings.ReplaceAll(hunch, `"`, "")+"\n", n)
	}
	return `{"board": "avalon", "players": ["Ann", "Bo", "Cy", "Di", "Ed"], "quests": [{"constraints": {"hypotheses": [` +
		strings.Repeat(hunch+",\n", n-1) + hunch + "]}}]}"
}

// fill returns 4 MiB of unit between before and after.
func fill(before, unit, after string) string {
	return before + strings.Repeat(unit, 4<<20/len(unit)) + after
}

// crowd returns the start of a game of 64.
func crowd() string {
	text := "board: mafia\nplayers:\n"
	for seat := range solver.MaxPlayers {
		text += fmt.Sprintln("-", seat)
	}
	return text + "events:\n"
}

func laughs() string {
	text := head + "note:\n- &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		text += fmt.Sprintf("- &a%d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	return text
}

var excesses = []struct {
	name, want string
	text       func() string
}{
	{"size.json", "16 MiB", func() string { return stated + strings.Repeat(" ", gamefile.MaxBytes) }},
	{"constraints.json", "100000 constraints", func() string { return long(".json", solver.MaxConstraints+1) }},
	{"constraints.yaml", "100000 constraints", func() string { return long(".yaml", solver.MaxConstraints+1) }},
	{"spaced.json", "100000 constraints", func() string { return strings.ReplaceAll(long(".json", solver.MaxConstraints+1), `"args"`, `"Args" `) }},
	{"votes.yaml", "100000 constraints", func() string { return crowd() + strings.Repeat("- 0 proposes: all\n- reject: none\n", 30) }},
	{"talk.yaml", "100000 events", func() string { return crowd() + strings.Repeat("- 0 accuses: all\n", 50_000) }},
	{"players.json", "64 players", func() string { return fill(`{"players": [`, "1,", "1]}") }},
	{"players.yaml", "limit for YAML", func() string { return fill(`players: [`, "1,", "1]") }},
	{"roles.yaml", "64 roles", func() string {
		text := "players: [A]\nschema:\n role_counts:\n"
		for i := range 65 {
			text += fmt.Sprintf("  r%d: 0\n", i)
		}
		return text
	}},
	{"rounds.json", "100000 rounds", func() string { return fill(`{"board": "mafia", "players": [1,2,3,4], "days": [`, "{},", "{}]}") }},
	{"name.json", "256 bytes", func() string { return fill(`{"players": ["`, "x", `"]}`) }},
	{"key.json", "unknown key", func() string { return fill(`{"`, "x", `": 1}`) }},
	{"deep.json", "depth", func() string { return fill("", "[", "") }},
	{"deep.yaml", "32 levels", func() string { return head + "note: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) }},
	{"deeper.yaml", "depth", func() string { return strings.Repeat("- ", 50_000) }},
	{"laughs.yaml", "aliases", laughs},
	{"cycle.yaml", "32 levels", func() string { return head + "events: &a [*a]" }},
	{"echo.yaml", "aliases", func() string {
		return head + "note: &a " + strings.Repeat("x", 1<<20) + "\nfaults: [" + strings.Repeat("*a,", 1000) + "]"
	}},
}

func TestExcessIsRefusedInLittleMemory(t *testing.T) {
	for _, c := range excesses {
		data := []byte(c.text())
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := gamefile.Parse(c.name, data)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 400 {
			t.Errorf("%s: got %.500v, want %s", c.name, err, c.want)
		}
		if mib := (after.TotalAlloc - before.TotalAlloc) >> 20; mib > 200 {
			t.Errorf("%s: allocated %d MiB", c.name, mib)
		}
	}
}

func TestTheLimitItselfIsLegal(t *testing.T) {
	if g := parse(t, "g.json", long(".json", solver.MaxConstraints)); len(g.Rounds[0].Given) != solver.MaxConstraints {
		t.Errorf("read %d constraints", len(g.Rounds[0].Given))
	}
}

func TestAliasesInMeasure(t *testing.T) {
	g := parse(t, "g.yaml", head+"events:\n- Ann proposes: &us [Ann, Bo]\n- approve: *us")
	if p := g.Rounds[0].Proposals[0]; p.Approved != p.Team {
		t.Errorf("got %+v", p)
	}
}

// Time should grow tenfold from each first size to the second.
func BenchmarkParse(b *testing.B) {
	for _, ext := range []string{".json", ".yaml"} {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(n, ext), func(b *testing.B) {
				text := long(ext, n)
				for b.Loop() {
					parse(b, ext, text)
				}
			})
		}
	}
}

func BenchmarkRefuse(b *testing.B) {
	for _, c := range excesses {
		b.Run(c.name, func(b *testing.B) {
			data := []byte(c.text())
			for b.Loop() {
				if _, err := gamefile.Parse(c.name, data); err == nil {
					b.Fatal("accepted")
				}
			}
		})
	}
}
