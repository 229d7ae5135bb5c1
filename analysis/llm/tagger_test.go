package llm

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/internal/realdata"
	"csp4sdg/solver"
)

// labelsOf describes the labels of Ann's messages, sent while she and Will are up for a vote.
func labelsOf(t *testing.T, e Extractor, board string, texts ...string) string {
	t.Helper()
	b := must(datasets.StandardBoard(board, "Ann", "Michael Ray", "Elizabeth Fox", "Jonathan", "Will"))
	round := datasets.Round{}
	if board == "avalon" {
		round.Proposals = []datasets.Proposal{{Team: solver.SeatsOf(0, 4)}}
	}
	for i, text := range texts {
		round.Chat = append(round.Chat, datasets.Message{ID: i + 1, Text: text})
	}
	var all []string
	for _, c := range must(e.Extract(t.Context(), &datasets.Record{Board: b, Rounds: []datasets.Round{round}})) {
		all = append(all, b.Describe(c))
	}
	return strings.Join(all, " ")
}

func TestTaggerReadsPlainEnglish(t *testing.T) {
	for board, cases := range map[string]map[string]string{
		"avalon": {
			"I agree with this team":         "hypo_team_good(Ann, [Ann, Will])",
			"I don't agree with this team":   "",
			"I propose Jon and me":           "hypo_team_good(Ann, [Ann, Jonathan])",
			"I'm Percival":                   "assert_role_is(Ann, percival)",
			"Maybe I am Merlin":              "hypo_role_in(Ann, Ann, merlin)",
			"Michael is evil":                "assert_role_in(Ann, Michael Ray, evil)",
			"Mike is evil":                   "hypo_role_in(Ann, Michael Ray, evil)", // a guess at a name is never asserted
			"player 3 is evil":               "hypo_role_in(Ann, Elizabeth Fox, evil)",
			"Elizabth has been acting weird": "hypo_role_in(Ann, Elizabeth Fox, evil)",
			"I don't think Michael is evil":  "hypo_role_in(Ann, Michael Ray, good)",
			"Liz says Michael is evil":       "",
			"Michael is evil, says Liz":      "",
			"Michael is Merlin's friend":     "",
			"hi Mike, what time is it?":      "",
		},
		"werewolf": {
			"I am the seer":        "assert_role_is(Ann, seer)",
			"Liz must be the wolf": "hypo_role_in(Ann, Elizabeth Fox, werewolf)",
			"don't vote Mike":      "hypo_role_in(Ann, Michael Ray, good)",
			"I agree with Mike":    "",
		},
	} {
		for text, want := range cases {
			if got := labelsOf(t, DefaultTagger(), board, text); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestDenialsGiveNoLabel(t *testing.T) {
	for _, e := range []Extractor{Rules(), DefaultTagger()} {
		if got := labelsOf(t, e, "avalon", "Neither Michael nor Will is evil", "No way Will is evil", "I never thought Jonathan is evil",
			"It is not true that Michael is evil", "Jonathan is bad at this game", "Nobody believes Will is evil", "I never said I am Merlin"); got != "" {
			t.Errorf("%s: got %s", e.Name(), got)
		}
	}
}

func TestNumberOfAQuestIsNoPlayer(t *testing.T) {
	const chat = "1: quest 2 is bad for us\n2: 4 is evil\n3: quests 1 and 2 are bad\n4: hi\n5: hi"
	game := must(ReadTranscript(write(t, "chat.txt", chat), "avalon"))
	for _, e := range []Extractor{Rules(), DefaultTagger()} {
		if got := must(Relabel(t.Context(), e, game))[0].Rounds[0].Labels; len(got) != 1 || got[0].Ref != 2 || got[0].Target != 3 {
			t.Errorf("%s: got %+v", e.Name(), got)
		}
	}
}

func TestLabelsRestOnNoLaterMessage(t *testing.T) {
	chat := []string{"Mike is odd", "he dodged the question", "ok", "I propose Liz and me", "sounds good", "Jon is evil"}
	whole := labelsOf(t, DefaultTagger(), "avalon", chat...)
	for n := 1; n < len(chat); n++ {
		if early := labelsOf(t, DefaultTagger(), "avalon", chat[:n]...); early == "" || !strings.HasPrefix(whole, early) {
			t.Errorf("%d messages give %q, but all give %q", n, early, whole)
		}
	}
}

// Each game has a word of its own for an accusation, which only weights that saw the game can know.
func TestTaggerNeverReadsAGameWithWeightsThatSawIt(t *testing.T) {
	board := must(datasets.StandardBoard("mafia", "Ann", "Bo", "Cy", "Di"))
	game := func(id, word string, messages int) *datasets.Game {
		var round datasets.Round
		for i := range messages {
			round.Chat = append(round.Chat, datasets.Message{ID: i, Text: fmt.Sprint("Bo ", []string{word, "plim", "plam", "plum", "plom", "plem"}[i%6])})
			if c := solver.HypoRoleIn(0, 1, "mafia", solver.Mid); i%6 == 0 {
				c.Ref = i
				round.Labels = append(round.Labels, c)
			}
		}
		return &datasets.Game{Record: datasets.Record{ID: id, Board: board, Rounds: []datasets.Round{round}}}
	}
	fitted := must(FitTagger(t.Context(), []*datasets.Game{game("a", "zork", 300), game("b", "blick", 300), game("c", "frop", 300)}))
	var file bytes.Buffer
	if err := fitted.Write(&file); err != nil {
		t.Fatal(err)
	}
	tagger := must(ReadTagger(write(t, "mine.json.gz", file.String())))
	if !tagger.Equal(fitted) || tagger.Equal(DefaultTagger()) {
		t.Error("the file does not hold the fit")
	}
	for _, c := range []struct {
		game   *datasets.Game
		fitted bool
	}{{game("a", "zork", 1), true}, {game("renamed", "zork", 300), true}, {game("new", "zork", 1), false}} {
		knows := len(must(tagger.Extract(t.Context(), &c.game.Record))) > 0
		if tagger.FittedTo(&c.game.Record) != c.fitted || knows == c.fitted {
			t.Errorf("game %s: knows its word: %v", c.game.ID, knows)
		}
	}
}

func TestBadTaggerFile(t *testing.T) {
	zipped := func(text string) string {
		var out bytes.Buffer
		z := gzip.NewWriter(&out)
		must(z.Write([]byte(text)))
		if err := z.Close(); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	for data, want := range map[string]string{
		"{}":                                    "not a file of the tagger's weights",
		zipped(`{"version": 2, "folds": 1}`):    "of version 2",
		zipped(`{"version": 1, "folds": [{}]}`): "not a whole file",
	} {
		if _, err := ReadTagger(write(t, "x.gz", data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFullTaggerOnTheCorpora(t *testing.T) {
	for _, name := range []string{datasets.AvalonNLU, datasets.Mafia} {
		games := realdata.Corpus(t, name).Games
		var read []*datasets.Game
		for _, x := range must(Relabel(t.Context(), DefaultTagger(), games...)) {
			read = append(read, x.Game)
			if talked := slices.ContainsFunc(x.Rounds, func(r datasets.Round) bool { return len(r.Chat) > 0 }); talked && !DefaultTagger().FittedTo(&x.Record) {
				t.Errorf("game %s is not known to be a labelled game", x.ID)
			}
		}
		if _, gist := Agreement(read, games); gist.F1() < 0.62 {
			t.Errorf("%s: F1 is %.3f: if the features changed, run csp4sdg fit tagger", name, gist.F1())
		}
		// The tagger must not copy the labels that a game comes with.
		again := must(Relabel(t.Context(), DefaultTagger(), read[0]))[0]
		if !reflect.DeepEqual(again.Rounds, read[0].Rounds) {
			t.Errorf("%s: a second reading differs", name)
		}
	}
}
