package datasets_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"csp4sdg/analysis"
	"csp4sdg/analysis/advice"
	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

func read(t *testing.T, text string) *datasets.Game {
	t.Helper()
	g, err := gamefile.Parse("g.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// told returns a file with its board on line 1, its players on line 2, and from line 4 an event for
// each part of events between semicolons.
func told(board, players, events string) string {
	return board + "\nplayers: [" + players + "]\nevents:\n  - " + strings.ReplaceAll(events, "; ", "\n  - ") + "\n"
}

func last(t *testing.T, g *datasets.Game, config solver.Config) *solver.Posterior {
	t.Helper()
	k := analysis.Knowledge{View: g.Me}
	if !g.Me.Objective() {
		k.Private = g.Private(g.Me.Seat)
	}
	posteriors, err := analysis.Infer(t.Context(), analysis.CSP{Configs: []solver.Config{config}}, &g.Record, k)
	if err != nil {
		t.Fatal(err)
	}
	return posteriors[len(posteriors)-1]
}

const (
	five     = "Ann, Bo, Cy, Di, Ed"
	seven    = five + ", Flo, Gus"
	fifteen  = seven + ", H, I, J, K, L, M, N, O"
	village  = "board: [seer, villager, villager, possessed, werewolf]"
	twoMafia = "board: [mafia, mafia, town, town, town, town, town]"
	cubs     = "schema: {role_counts: {wolf: 1, cub: 1, folk: 3}, good_roles: [folk]"
	seer     = village + "\nme: {name: Ann, role: seer}"
)

func TestWhatEventsProve(t *testing.T) {
	for name, c := range map[string]struct {
		file, player, set string
		want              float64
	}{
		"a later killing clears the lynched":   {told("board: mafia", five, "lynched: Cy; killed: Ann"), "Cy", "mafia", 0},
		"and leaves the rest alike":            {told("board: mafia", five, "lynched: Cy; killed: Ann"), "Bo", "mafia", 1. / 3},
		"but not by the paper's rules":         {told("board: mafia\nrules: paper", five, "lynched: Cy; killed: Ann"), "Cy", "mafia", 1. / 4},
		"nor in the paper's corpus":            {told("board: mafia\ncorpus: mafia", five, "lynched: Cy; killed: Ann"), "Cy", "mafia", 1. / 4},
		"unless the file asks":                 {told("board: mafia\ncorpus: mafia\nrules: table", five, "lynched: Cy; killed: Ann"), "Cy", "mafia", 0},
		"a quiet night is play":                {told("board: mafia", five, "lynched: Cy; killed: nobody"), "Cy", "mafia", 0},
		"an abstention is play":                {told("board: mafia", five, "lynched: Cy; Ann votes: nobody"), "Cy", "mafia", 0},
		"a death and a reveal are not":         {told("board: mafia", five, "lynched: Cy; dies: Ann; Ann is: good"), "Cy", "mafia", 1. / 4},
		"nor is a private result":              {told("board: mafia", five, "lynched: Cy; Ann learns: {Bo: good}"), "Cy", "mafia", 1. / 5},
		"killers may be at parity":             {told("board: mafia", seven, "dies: Ann, Bo, Cy; Di votes: Ed"), "Di", "mafia", 6. / 18},
		"but not outnumber":                    {told("board: mafia", seven, "dies: Ann, Bo, Cy, Di; Ed votes: Flo"), "Ed", "mafia", 1. / 3},
		"wolves may kill their traitor":        {told("board: werewolf", fifteen, "killed: Ann"), "Ann", "traitor", 1. / 12},
		"whom the paper's rules call good":     {told("board: werewolf\nrules: paper", fifteen, "killed: Ann"), "Ann", "traitor", 0},
		"the possessed keeps no game going":    {told(village, five, "lynched: Cy; killed: Ann"), "Cy", "possessed", 1. / 4},
		"a schema names its killers":           {told(cubs+", kills: [wolf]}", five, "killed: Ann"), "Ann", "cub", 1. / 4},
		"or else all evil kills":               {told(cubs+"}", five, "killed: Ann"), "Ann", "cub", 0},
		"a role may be shown to be absent":     {told(village, five, "lynched: Cy; Cy is: not werewolf"), "Cy", "possessed", 1. / 4},
		"a private result is hard for its own": {told(seer, five, "Ann learns: {Bo: not werewolf}"), "Cy", "werewolf", 1. / 3},
		"and nothing to others":                {told(seer, five, "Cy learns: {Bo: not werewolf}"), "Bo", "werewolf", 1. / 4},
		"a quest of The Resistance":            {told("board: resistance", five, "Ann proposes: Ann, Bo; fails: 1"), "Ann", "spy", 4. / 7},
		"Avalon has no days":                   {told("board: avalon", five, "dies: Ann, Bo; Cy accuses: Di"), "Ann", "evil", 2. / 5},
		"last words are no play":               {told("board: mafia", five, "killed: Ed; lynched: Bo; Bo claims: mafia; Ann reports: {Bo: mafia}"), "Bo", "mafia", 1. / 4},
		"a list of cards may play on":          {told(twoMafia, seven, "dies: Ann, Bo, Cy, Di; Ed votes: Flo"), "Ed", "mafia", 6. / 15},
		"unless it ends at parity":             {told(twoMafia+"\nends: parity", seven, "dies: Ann, Bo, Cy, Di; Ed votes: Flo"), "Ed", "mafia", 1. / 3},
		"as a corpus's games do":               {told(twoMafia+"\ncorpus: llmafia", seven, "dies: Ann, Bo, Cy, Di; Ed votes: Flo"), "Ed", "mafia", 1. / 3},
		"and a standard board need not":        {told("board: mafia\nends: elimination", seven, "dies: Ann, Bo, Cy, Di; Ed votes: Flo"), "Ed", "mafia", 6. / 15},
		"the shooter is evil":                  {told("board: avalon", five, "Ann shoots: Cy"), "Ann", "evil", 1},
		"but a hunter need not be":             {told(village, five, "Ann shoots: Cy"), "Ann", "evil", 2. / 5},
		"a seer may know that it was over":     {told(seer, five, "Ann learns: {Bo: werewolf}; lynched: Bo; killed: Cy"), "Bo", "werewolf", 1},
		"play after the end proves nothing":    {told("board: mafia", five, "lynched: Cy; Cy is: mafia; Ann votes: Bo"), "Cy", "mafia", 1},
	} {
		if got := last(t, read(t, c.file), solver.Paper(solver.Strict)).Of(c.player, c.set); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: %s is %s with %.4f, want %.4f", name, c.player, c.set, got, c.want)
		}
	}
}

func TestAReportIsTrueOrItsSpeakerIsEvil(t *testing.T) {
	lady := read(t, told("board: avalon", seven, "Ann examines: Bo; Ann reports: {Bo: good}; Ann reports: {Bo: not evil}"))
	seers := read(t, told(village, five, "Ann claims: seer; Bo claims: seer; Ann reports: {Cy: werewolf}; Bo reports: {Di: not werewolf}"))
	for reading, wolf := range map[solver.Reading]float64{solver.Literal: 6. / 10, solver.Sincere: 2. / 12} {
		config := solver.Paper(solver.Assert)
		config.Reading = reading
		if got := last(t, lady, config).Of("Bo", "evil"); math.Abs(got-0.2) > 1e-3 {
			t.Errorf("%s: Bo is evil with %.4f, want 5 of 25", reading, got)
		}
		if got := last(t, seers, config).Of("Cy", "werewolf"); math.Abs(got-wolf) > 1e-3 {
			t.Errorf("%s: a report with a rival makes Cy the wolf with %.4f, want %.4f", reading, got, wolf)
		}
	}
	if n := len(analysis.Constraints(&lady.Record)[0]); n != 1 {
		t.Errorf("one report, made twice, gave %d constraints", n)
	}
}

func TestAPrivateResultLeavesNoTraceInTheRecord(t *testing.T) {
	with := read(t, told(seer, five, "Ann learns: {Cy: werewolf}; lynched: Cy; killed: Bo; Ann learns: {Di: good}"))
	if without := read(t, told(village, five, "lynched: Cy; killed: Bo")); !reflect.DeepEqual(with.Record, without.Record) {
		t.Errorf("got %+v, want %+v", with.Record, without.Record)
	}
}

func TestADeathByDayKeepsTheRound(t *testing.T) {
	g := read(t, told("board: mafia", seven, "Cy accuses: Di; dies by day: Di; Di is: bystander; Ann votes: Cy; lynched: Cy; Cy shoots: Ed; Ed is: good"))
	if len(g.Rounds) != 1 || g.Alive().Len() != 4 || g.Warnings != nil {
		t.Errorf("got %+v", g)
	}
}

func TestWhoSeesWhom(t *testing.T) {
	cards := "werewolf werewolf traitor possessed mason mason merlin mordred_assassin"
	board, err := solver.NewBoard(strings.Fields("A B C D E F G H"), strings.Fields(cards)...)
	if err != nil {
		t.Fatal(err)
	}
	for seat, want := range []string{"BH", "AH", "ABH", "", "F", "E", "ABCD", "AB"} {
		view, _ := board.View(seat, strings.Fields(cards))
		if got := strings.Join(board.Names(view.Shown), ""); got != want {
			t.Errorf("%s is shown %q, want %q", view.Role, got, want)
		}
	}
	for _, cards := range []string{"merlin, percival, servant, morgana, MordredAssassin", "town, town, cop, doctor, mafia", "witch, hunter, medium, bodyguard, Werewolf"} {
		read(t, "players: ["+five+"]\nboard: ["+cards+"]")
	}
}

func TestIllegalAndFinishedGamesAreSaidToBeSo(t *testing.T) {
	quests := func(fails ...string) string {
		var events []string
		for i, n := range fails {
			events = append(events, "Ann proposes: "+[]string{"Ann, Bo", "Ann, Bo, Cy"}[i%2]+"; fails: "+n)
		}
		return strings.Join(events, "; ")
	}
	rejected := strings.Repeat("Ann proposes: Ann, Bo; approve: Ann; ", 5)
	const (
		avalon, mafia = "board: avalon", "board: mafia"
		dealt         = "{name: Ann, role: bystander}, {name: Bo, role: mafia}, Cy, Di, Ed"
	)
	for file, want := range map[string][]string{
		told(avalon, five, quests("0", "1")):                                       nil,
		told(avalon, five, quests("0")+"; Bo proposes: Ann, Bo"):                   {"line 6: warning: quest 2 of 5 players takes a team of 3, but this one has 2"},
		told(avalon, five, quests("1", "1", "1")):                                  {"line 9: the game is over: three quests failed, so evil has won"},
		told(avalon, five, quests("1", "1", "1", "0")):                             {"line 10: warning: the game was over, since three quests failed", "line 11: the game is over"},
		told(avalon, five, quests("0", "0", "0")):                                  {"line 9: the game is over but for the assassin's shot"},
		told("board: resistance", five, quests("0", "0", "0")):                     {"line 9: the game is over: three quests succeeded, so good has won"},
		told(avalon, five, quests("0", "0", "0")+"; Di shoots: Bo; Bo is: merlin"): {"line 10: the game is over: the assassin shot Merlin, so evil has won"},
		told(avalon, five, "Di shoots: Bo"):                                        {"line 4: warning: the assassin shoots, though", "line 4: the game is over: the assassin has shot"},
		told(avalon, five, rejected+"note: oh"):                                    {"line 13: the game is over: five teams in a row were voted down, so evil has won"},
		told(avalon, five, rejected+"fails: 0"):                                    nil, // some tables send the fifth
		told(avalon, five, rejected+"Bo proposes: Ann, Bo"):                        {"line 14: warning: the game was over, since five teams", "line 13: the game is over"},
		told(avalon, five, "Ann examines: Bo"):                                     {"line 4: warning: the Lady of the Lake is first used after quest 2"},
		told(avalon, five, quests("0", "1")+"; Ann examines: Bo; Bo examines: Ann; Cy examines: Di; Di examines: Ed"): {
			"line 9: warning: Ann has held the Lady", "line 10: warning: Ann has the Lady of the Lake, not Cy", "line 11: warning: the Lady of the Lake has been used already"},
		told("board: werewolf", five, "Ann examines: Bo"):                            {"line 4: warning: a game with nights has no Lady"},
		told(cubs+"}", five, "killed: Ann; Bo proposes: Bo, Cy"):                     {"line 4: warning: a game with quests has no nights"},
		told(avalon, five, "Ann proposes: Ann, Bo; reject: Cy; Bo proposes: Bo, Cy"): {"line 6: warning: the last team was approved, but its quest is missing"},
		told(avalon, five, quests("0", "0", "0")+"; Di shoots: Di"):                  {"line 10: warning: Di is the assassin, and must shoot another", "line 10: the game is over"},
		told("board: clocktower", fifteen+", P, Q, R, S, T", "killed: Ann"):          {"line 1: warning: clocktower is a benchmark board"},
		told(village, five, "killed: Ann; lynched: Cy; killed: Bo; dies: Di"):        {"line 7: the game is over: either every killer is dead or only killers are left, and the winner is not known"},
		told(village, five, "killed: Ann, Bo, Cy"):                                   nil,
		told(twoMafia, seven, "killed: Ann, Bo, Cy, Di"):                             nil,
		told(mafia, seven, "killed: Ann, Bo, Cy, Di; Ed votes: Flo"):                 {`line 5: warning: the game is over, since the killers outnumber the rest, yet play goes on: from here that proves nothing to whoever knows it; if your table plays on, write "ends: elimination"`},
		told(avalon, five, "killed: Ann"):                                            {"line 4: warning: a game with quests has no nights"},
		told(mafia, five, "Ann proposes: Bo"):                                        {"line 4: warning: a game with nights has no teams"},
		told(mafia, seven, "Ann votes: nobody; Bo votes: Ann"):                       nil,
		told(mafia, seven, "killed: Ann; Ann votes: Bo; Ann accuses: Bo"):            {"line 5: warning: Ann is dead, yet votes", "line 6: warning: Ann is dead, yet speaks"},
		told(mafia, seven, "Cy accuses: Di; dies: Di"):                               {`line 5: warning: a death by night starts round 2 here: if it was by day write "dies by day"`},
		told(mafia, five, "lynched: Cy; Cy is: mafia"):                               {"line 5: the game is over: every killer is dead, so good has won"},
		told(mafia, five, "killed: Ann, Bo, Cy, Di"):                                 {"line 4: the game is over: the killers outnumber the rest, so evil has won"},
		told(mafia, five, "lynched: Cy; Cy is: mafia; killed: Ann"):                  {"line 6: warning: the game is over, since every killer is dead, yet play goes on"},
		told(mafia+"\nme: {name: Cy, role: mafia}", five, "lynched: Cy; killed: Bo"): {"line 6: warning: the game is over, since every killer is dead"},
		told(mafia, dealt, "lynched: Bo; Cy votes: Di"):                              {"line 5: warning: the recorded roles contradict that play goes on"},
		told(mafia, dealt, "killed: Bo"):                                             {"line 4: warning: the recorded roles contradict role_is(Bo, bystander)"},
		told(mafia, dealt, "Cy learns: {Ann: mafia}"):                                {"line 4: warning: the recorded roles contradict role_is(Ann, mafia)"},
		told(avalon, "{name: Ann, role: merlin}, Bo, Cy, Di, Ed", quests("2")):       {"line 5: warning: the recorded roles contradict evil_at_least([Ann, Bo], 2)"},
		told("schema: {role_counts: {mafia: 1, boss: 1, town: 3}, good_roles: [town]}", five, "killed: Ann"): {
			"line 1: warning: only mafia is taken to kill, and not boss"},
		"players: [A, B, C]\nschema: {role_counts: {werewolf: 1, traitor: 1, seer: 1}, good_roles: [seer]}\nme: {name: A, role: werewolf, shown: B}": {
			`line 3: warning: "me" fits only if evil sees evil`},
	} {
		g := read(t, file)
		if got := g.Remarks(); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%s\n got %q\nwant %q", file, got, want)
		}
		last(t, g, solver.Paper(solver.Strict)) // it still has an answer
	}
}

func TestTheFamilyIsThatOfTheCardsOrElseOfTheWholeGame(t *testing.T) {
	const own = "schema: {role_counts: {loyal: 3, rebel: 2}, good_roles: [loyal]}"
	for file, want := range map[string]solver.Family{
		told("schema: {role_counts: {seer: 4, Werewolf: 1}, good_roles: [seer]}", five, "Ann proposes: Bo"): solver.Werewolf,
		told("board: avalon", five, "lynched: Bo"):                                                          solver.Avalon,
		told("board: [merlin, servant, servant, mafia, minion]", five, "Ann claims: merlin"):                solver.Mafia,
		told(own, five, "Ann suspects: Bo; lynched: nobody; Ann proposes: Ann, Bo"):                         solver.Avalon,
		told(own, five, "Ann examines: Bo"):                                                                 solver.Avalon,
		told(own, five, "Ann examines: Bo; killed: Cy"):                                                     solver.Mafia,
	} {
		g := read(t, file)
		if g.Family() != want || g.Until(0).Family() != want {
			t.Errorf("%s: got %s, and %s before play, want %s", file, g.Family(), g.Until(0).Family(), want)
		}
	}
}

func TestAWhatIfCannotUndoThatPlayWentOn(t *testing.T) {
	g := read(t, told("board: mafia", five, "lynched: Cy; killed: Ann"))
	position, err := advice.Adviser{Method: analysis.Paper(solver.Strict)}.At(t.Context(), &g.Record, analysis.Knowledge{})
	if err != nil {
		t.Fatal(err)
	}
	_, err = position.Assume(t.Context(), "Cy", "mafia")
	if _, ok := errors.AsType[*solver.ConflictError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestAConflictIsToldWithItsLines(t *testing.T) {
	g := read(t, told("board: avalon\nme: {name: Ann, role: merlin, shown: [Bo, Cy]}", five, "Ann proposes: Ann, Di; reject: nobody; fails: 1"))
	_, err := analysis.Infer(t.Context(), analysis.Paper(solver.Strict), &g.Record, analysis.Knowledge{View: g.Me})
	const want = "Ann is merlin and was shown Bo and Cy, and that Ann and Di played 1 fail card (line 7)"
	if err = narrate.Conflict(g, err); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

func TestStandingGivesTheNextQuest(t *testing.T) {
	three := "Ann proposes: Ann, Bo; fails: 0; Bo proposes: Ann, Bo, Cy; fails: 1; Cy proposes: Ann, Bo, Cy; fails: 0; "
	got := read(t, told("board: avalon", seven, three+"Di proposes: Ann, Bo, Cy, Di; approve: Di")).Standing()
	if want := (datasets.Standing{Succeeded: 2, Failed: 1, Rejections: 1, Quest: 4, TeamSize: 4, FailsRequired: 2}); got != want {
		t.Errorf("got %#v", got)
	}
}

func TestACorpusOrAFileAsksForTheSplit(t *testing.T) {
	for keys, want := range map[string]string{"": analysis.All, "corpus: aiwolf": analysis.All,
		"corpus: mafia": analysis.Lie, "corpus: simulated-avalon-nlu": analysis.Lie, "split: true": analysis.Lie} {
		g := read(t, told("board: mafia\n"+keys, "{name: Ann, role: bystander}, Bo, Cy, Di", "Ann claims: mafia"))
		if got := analysis.Split(g); got != want {
			t.Errorf("%q: got the split %s, want %s", keys, got, want)
		}
	}
}

func TestANameWithAHashMustBeQuoted(t *testing.T) {
	for _, event := range []string{"Player #1 votes: Player #2", `"Player #1 votes": Player #2`} {
		_, err := gamefile.Parse("g.yaml", []byte(told("board: mafia", `"Player #1", "Player #2", C, D`, event)))
		_, example, _ := strings.Cut(err.Error(), "quote the name, as in ")
		if g := read(t, told("board: mafia", `"Player #1", "Player #2", C, D`, example)); len(g.Rounds) != 1 {
			t.Errorf("%s: the example in %q is no event", event, err)
		}
	}
}
