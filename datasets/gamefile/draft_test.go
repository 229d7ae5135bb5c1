package gamefile_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/solver"
)

// must returns what fails the test at an edit's error.
func must(t *testing.T) func(*gamefile.Draft, error) *gamefile.Draft {
	return func(d *gamefile.Draft, err error) *gamefile.Draft {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
}

func entry(who, verb, what string, players ...string) gamefile.Entry {
	return gamefile.Entry{Who: who, Verb: verb, What: what, Players: players}
}

func verbsOf(d *gamefile.Draft) string {
	var verbs []string
	for _, e := range d.Entries {
		verbs = append(verbs, fmt.Sprint(e.Round, e.Verb))
	}
	return strings.Join(verbs, " ")
}

const untidy = `# secret 1
id: secret 2
note: secret 3
Board: [assassin, servant, merlin, minion, servant] # secret 4

players:
  - {name: Ann, role: assassin, note: secret 5}
  - Bo # secret 6
  - Cy
  - note
  - Ed
me: {name: Bo, role: servant}
guesses: [{player: Ed, about: Cy, role: secret 7, round: 1}]
days:
  - day: 2
    events: [{bo proposes: &team [Ann, bo, Cy], reject: nobody}]
    chat:
      - {id: 1, speaker: Ed, text: "hello: # there", note: secret 8}
      - Ed thinks: {note: evil}
    result: {team: *team, fails: 1, note: secret 17} # secret 18
  - day: 1
    note: secret 9
    events:
      # secret 10
      - Ann proposes: Ann, Bo # secret 11
        note: secret 12
      - fails: 0
events:
  - Ed says: {note: GOOD, Cy: evil} # secret 13

  # secret 14
  - Bo learns: {Ann: not good}
  - note: secret 15
  - Cy trusts: *team
# secret 16
`

func TestADraftIsTheSameGameAndKeepsEveryRemark(t *testing.T) {
	ok := must(t)
	d := ok(gamefile.Open("g.yaml", []byte(untidy)))
	original, _ := gamefile.Parse("g.yaml", []byte(untidy))
	if got, want := marshal(t, d.Game), marshal(t, original); string(got) != string(want) {
		t.Errorf("opened\n%s\nwant\n%s", got, want)
	}
	if got, want := verbsOf(d), "1proposes 1fails 2proposes 2reject 2fails 3says 3says 3learns 3trusts"; got != want {
		t.Errorf("the entries are %s, want %s", got, want)
	}
	if got, want := d.Entries[7].Entry, entry("Bo", "learns", "evil", "Ann"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if again := ok(gamefile.Open(d.Name, []byte(d.Text))); again.Text != d.Text {
		t.Errorf("opening\n%s\nagain gave\n%s", d.Text, again.Text)
	}

	d = ok(d.Replace(0, entry("Cy", "proposes", "", "Cy", "Ed")))
	d = ok(d.Replace(5, entry("Ed", "accuses", "", "Ann", "Bo")))
	d = ok(d.Remove(7))
	d = ok(d.Insert(1, entry("", "reject", "")))
	d = ok(d.Insert(len(d.Entries), entry("Cy", "claims", "merlin")))
	if got, want := verbsOf(d), "1proposes 1reject 1fails 2proposes 2reject 2fails 3accuses 3says 3trusts 3claims"; got != want {
		t.Errorf("the entries are %s, want %s", got, want)
	}
	for i := 1; i <= 18; i++ {
		if !slices.ContainsFunc([]string{"\n", "}", ","}, func(end string) bool { return strings.Contains(d.Text, fmt.Sprint("secret ", i, end)) }) {
			t.Errorf("remark %d is lost from\n%s", i, d.Text)
		}
	}
	if r := d.Game.Rounds[1]; len(r.Chat) != 1 || len(r.Labels) != 1 || r.Quest.Fails != 1 || d.Game.Truth[0] != "assassin" || len(d.Game.Guesses) != 1 {
		t.Errorf("what was not edited is lost from\n%s", d.Text)
	}
}

func TestThePublicDraftHasTheRecordAndNoSecret(t *testing.T) {
	d := must(t)(gamefile.Open("g.yaml", []byte(untidy)))
	public := must(t)(d.Public())
	for _, secret := range []string{"secret", "role:", "me:", "learns", "[assassin"} {
		if strings.Contains(public.Text, secret) {
			t.Errorf("%q is in\n%s", secret, public.Text)
		}
	}
	d.Game.ID = "g"
	if !reflect.DeepEqual(public.Game.Record, d.Game.Record) {
		t.Errorf("the record differs in\n%s", public.Text)
	}
}

func TestWhatTheCommandWritesCanBePlayedOn(t *testing.T) {
	players := []string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"}
	quests := datasets.Play("avalon", players...).Propose("Ann", "Ann", "Bo").Quest(0).Propose("Bo", "Bo", "Cy", "Di")
	nights := datasets.Play("werewolf", players...).Deal("seer", "doctor", "werewolf", "villager", "villager", "villager", "villager").
		Kill("Ed").Learn("Ann", "Bo", "good").Vote("Ann", "Cy")
	for _, c := range []struct {
		play    *datasets.Builder
		entries []gamefile.Entry
		then    func(*datasets.Builder)
	}{
		{quests, []gamefile.Entry{entry("", "reject", "", "Ann"), entry("", "fails", "1"), entry("Cy", "accuses", "", "Bo")},
			func(b *datasets.Builder) { b.Reject("Ann").Quest(1).Accuse("Cy", "Bo") }},
		{nights, []gamefile.Entry{entry("Bo", "votes", ""), entry("", "lynched", ""), entry("Bo", "claims", "doctor"), entry("", "killed", "", "Flo")},
			func(b *datasets.Builder) { b.Abstain("Bo").Lynch().Claim("Bo", "doctor").Kill("Flo") }},
	} {
		before, _ := c.play.Game()
		c.then(c.play)
		want, _ := c.play.Game()
		want.ID = "g"
		for name, write := range map[string]func(*datasets.Game) ([]byte, error){"g.json": gamefile.Marshal, "g.yaml": gamefile.MarshalYAML} {
			data, _ := write(before)
			d := must(t)(gamefile.Open(name, data))
			if name == "g.json" && before.Rounds[0].Quest == nil && d.Text != string(data) {
				t.Errorf("opening\n%s\ngave\n%s", data, d.Text)
			}
			for _, e := range c.entries {
				d = must(t)(d.Insert(len(d.Entries), e))
			}
			if got, want := marshal(t, d.Game), marshal(t, want); string(got) != string(want) {
				t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
			}
			if public := must(t)(d.Public()).Game; !reflect.DeepEqual(public.Record, d.Game.Record) || public.Truth != nil || public.Findings != nil {
				t.Errorf("%s in public is %+v", name, public)
			}
		}
	}
}

func TestTheStartersKeepTheirComments(t *testing.T) {
	for _, players := range [][]string{nil, {"A", "B", "C", "D", "E"}} {
		for _, board := range []string{"avalon", "mafia"} {
			starter, _ := gamefile.Starter(board, players...)
			d := must(t)(gamefile.Open("g.yaml", starter))
			someone := d.Game.Board.Players[0]
			d = must(t)(d.Insert(len(d.Entries), entry(someone, "claims", "good")))
			d = must(t)(d.Remove(0))
			for line := range strings.Lines(string(starter)) {
				if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") && !strings.Contains(d.Text, line) {
					t.Errorf("%q is lost from\n%s", line, d.Text)
				}
			}
		}
	}
}

func TestATeamIsRemovedWithItsVoteAndQuest(t *testing.T) {
	d := must(t)(gamefile.Open("g.yaml", []byte(`{board: avalon, players: [A, B, C, D, E], events: [
 A proposes: [A, B], approve: A, B proposes: [B, C], C accuses: B, reject: A, fails: 1, C proposes: [A, B, C]]}`)))
	if got, want := verbsOf(must(t)(d.Remove(2))), "1proposes 1approve 1accuses 1proposes"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if before := d.Before(5); len(before.Rounds) != 1 || before.Rounds[0].Quest != nil || before.Rounds[0].Proposals[1].Rejected != 1 {
		t.Errorf("before the quest, the game is %+v", before.Rounds)
	}
	if _, err := d.Replace(4, entry("", "reject", "", "A", "B", "C")); err == nil || !strings.Contains(err.Error(), "voted down") {
		t.Errorf("a quest by a rejected team gave %v", err)
	}
}

func TestAnyNameStaysAName(t *testing.T) {
	awkward := []string{"No", "007", "null", "nobody", "everyone", "note", "a, b", "x: y", "p #1", "<b>", "[q]", "'", `"`, "*a", "- z", "1.0", "🐺", "李", "dies by", "~", "? k"}
	random := rand.New(rand.NewPCG(1, 2))
	for try := range 100 {
		random.Shuffle(len(awkward), reflect.Swapper(awkward))
		players := awkward[:6]
		board, _ := datasets.StandardBoard("werewolf", players...)
		ok := must(t)
		d := ok(gamefile.New("g.yaml", gamefile.Header{Board: board, Me: solver.View{Role: "seer"}, Ends: datasets.Parity}))
		if try%2 == 0 {
			data, _ := gamefile.Marshal(d.Game)
			d = ok(gamefile.Open("g.json", data))
		}
		entries := []gamefile.Entry{entry("", "killed", ""), entry(players[0], "learns", "not werewolf", players[1]), entry(players[1], "trusts", "", players[2:5]...),
			entry(players[2], "votes", ""), entry(players[3], "votes", "", players[4]), entry("", "lynched", "", players[4]), entry(players[4], "is", "villager")}
		for i, e := range entries {
			d = ok(d.Insert(i, e))
		}
		for i, e := range entries {
			if got := d.Entries[i].Entry; fmt.Sprintf("%q", got) != fmt.Sprintf("%q", e) {
				t.Fatalf("%q came back as %q from\n%s", e, got, d.Text)
			}
		}
		if public := ok(d.Public()); !reflect.DeepEqual(public.Game.Record, d.Game.Record) {
			t.Fatalf("the record differs in\n%s", public.Text)
		}
	}
}

func TestAHeaderChangesOnlyWhatDiffers(t *testing.T) {
	d := must(t)(gamefile.Open("g.yaml", []byte(`board: mafia # the usual
players: [Ann, {name: Bob, role: mafia}, Cy, Di]
me: {name: Cy, role: bystander}
events:
  - Bob accuses: Ann # loudly
  - Ann thinks: {bob: evil}
`)))
	if same := must(t)(d.Under(d.Header())); same.Text != d.Text {
		t.Errorf("its own header gave\n%s", same.Text)
	}
	h := d.Header()
	h.Board, _ = solver.NewBoard([]string{"Cy", "Bo", "Ann", "Di"}, "bystander", "bystander", "cop", "mafia")
	h.Me = solver.View{Seat: 0, Role: "cop"}
	h.Setting = "hyp-m"
	want := `board: [bystander, bystander, cop, mafia] # the usual
players: [Cy, {name: Bo, role: mafia}, Ann, Di]
me: {name: Cy, role: cop, shown: []}
ends: parity
setting: hyp-m
events:
  - Bo accuses: Ann # loudly
  - Ann thinks: {Bo: evil}
`
	if got := must(t)(d.Under(h)).Text; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAPlayerIsRenamedWhereverTheFileMeansThem(t *testing.T) {
	d := must(t)(gamefile.Open("g.yaml", []byte(untidy+"shot: {assassins: Ann, target: ED}\n")))
	h := d.Header()
	h.Board = &solver.Board{Players: []string{"Anna, Jr.", "Bob", "Cy", "Di", "Eddie"}, Roles: h.Board.Roles}
	got := must(t)(d.Under(h)).Game
	d.Game.Board = h.Board
	if got, want := marshal(t, got), marshal(t, d.Game); string(got) != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	h.Board = &solver.Board{Players: []string{"Ann", "Bo", "Cy", "note", "Nobody"}, Roles: h.Board.Roles}
	if _, err := must(t)(gamefile.Open("g.yaml", []byte(untidy))).Under(h); err == nil {
		t.Error(`a vote of "nobody" became that of a player`)
	}
	for _, players := range [][]string{{"Maya", "Ugo", "Thomas", "Cy"}, {"Cy", "Thomas", "Mia"}} {
		if renamed, err := gamefile.Renames([]string{"Maya", "Tom", "Cy"}, players); err == nil {
			t.Errorf("it guessed %v", renamed)
		}
	}
}
