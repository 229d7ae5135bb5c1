package llm

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"csp4sdg/datasets"
	"csp4sdg/solver"
)

var table = []string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"}

const (
	village = "seer,medium,doctor,villager,villager,werewolf,werewolf,possessed"
	town    = "cop,doctor,town,town,town,town,mafia,mafia"
)

// chatOn returns a game of messages with " | " between them, and " || " between rounds. Ann speaks, unless one starts as "Bo> ".
func chatOn(board, chat string) *datasets.Game {
	game := &datasets.Game{Record: datasets.Record{Board: must(datasets.SetUp(board, table...)).Board}}
	id := 0
	for texts := range strings.SplitSeq(chat, " || ") {
		var round datasets.Round
		for text := range strings.SplitSeq(texts, " | ") {
			id++
			m := datasets.Message{ID: id, Text: text}
			if name, rest, ok := strings.Cut(text, "> "); ok && slices.Contains(table, name) {
				m.Speaker, m.Text = slices.Index(table, name), rest
			}
			round.Chat = append(round.Chat, m)
		}
		game.Rounds = append(game.Rounds, round)
	}
	return game
}

// disclosed describes a game's claims, and then its reports. It leaves out Ann's name.
func disclosed(t *testing.T, game *datasets.Game) string {
	t.Helper()
	var claims, reports []string
	for _, round := range game.Rounds {
		for _, c := range round.Labels {
			if c.Type == solver.TypeAssertRoleIs {
				claims = append(claims, strings.TrimPrefix(table[c.Speaker]+">"+c.Set, "Ann>"))
			}
			if c.Team == 0 && slices.ContainsFunc(round.Reports, func(r datasets.Report) bool { return r.Message == c.Ref && r.Target == c.Target }) {
				t.Errorf("a result is an opinion too: %s", game.Board.Describe(c))
			}
		}
		for _, r := range round.Reports {
			reports = append(reports, strings.TrimPrefix(fmt.Sprintf("%s>%s %s", table[r.Player], table[r.Target], r.Words()), "Ann>"))
		}
	}
	return strings.Join(append(claims, reports...), "; ")
}

func checkDisclosures(t *testing.T, board, want string, chats ...string) {
	t.Helper()
	for _, chat := range chats {
		for _, e := range []Extractor{Rules(), DefaultTagger()} {
			if got := disclosed(t, must(Relabel(t.Context(), e, chatOn(board, chat)))[0].Game); got != want {
				t.Errorf("%s on %q: got %q, want %q", e.Name(), chat, got, want)
			}
		}
	}
}

func TestClaims(t *testing.T) {
	checkDisclosures(t, village, "seer", "seer here", "Seer here!", "ok guys, real seer here", "I'm the seer", "im seer", "CO seer", "Seer CO.", "I CO as the seer",
		"hard claim seer", "Hard claim: seer", "hardclaiming seer", "I hard claim seer", "I'm claiming seer", "Claiming seer", "I claim seer", "cc seer",
		"I counterclaim seer", "I am the fortune teller", "I'm the village's oracle", "I am the detective", "My role is Seer.", "I drew the seer card",
		"I'm coming out as the Seer.", "I would like to come out as the seer", "As the seer, I will lead today.", "Bo is not the seer, I am", "The real seer is me",
		"no I'm the seer", "Bo claims seer, but I am the true seer", "I'm the seer, who should I check?", "Believe me, I am the seer", "I, the seer, am still alive",
		"I am the seer and I will check Bo tonight")
	checkDisclosures(t, village, "medium", "medium here", "I'm the psychic", "CO medium")
	checkDisclosures(t, village, "doctor", "doc here", "I am the bodyguard")
	checkDisclosures(t, town, "cop", "I'm the cop", "cop here", "I am the sheriff", "I'm the investigator", "detective here", "hard claim cop")
	checkDisclosures(t, "avalon", "percival", "im percy", "Percival here")
}

func TestWhatIsNoClaim(t *testing.T) {
	checkDisclosures(t, village, "", "any seer here?", "is the seer here", "no seer here", "the seer here is lying", "seer, please CO", "seer CO please", "Seer should claim",
		"I am not the seer", "I'm no seer", "If I am the seer I will say so", "if I were the seer I'd check Bo", "Bo says he is the seer", "Bo claims seer", "Bo hard claimed seer",
		"Bo's seer CO is odd", "Bo is claiming seer", "I will claim seer tomorrow", "I might claim seer", "I won't claim seer", "am I the seer?", "I am the seer's friend",
		"claiming seer is risky", "Bo thinks I am the seer", `Bo wrote "I am the seer"`, "I trust Bo as the seer, I think", "I am the seer. Just kidding!",
		"I am the seer | Bo> really? | jk", "seer here lol jk", "I never said I'm the seer", "I'm the seer or the doctor")
}

func TestResults(t *testing.T) {
	checkDisclosures(t, village, "Bo werewolf", "I checked Bo and Bo is a werewolf", "I checked Bo, he's a wolf", "checked Bo: wolf", "Checked Bo last night. Werewolf.",
		"I divined Bo and the result was black", "my result on Bo is black", "My divination result: Bo is a werewolf.", "Bo came back guilty", "Bo came up as a wolf",
		"I got a guilty on Bo", "I have a red check on Bo", "Last night I investigated Bo, who turned out to be a werewolf", "I checked Bo. He is not human.",
		"I checked Bo because he was quiet, and he is a werewolf", "I checked Bo | Cy> and? | he's a wolf", "I checked Bo | wolf", "N1 checked Bo = wolf",
		"I divined Bo as a werewolf", "I scanned Bo and found him to be a werewolf", "I checked Bo and he's a wolf, so who's with me?", "I checked @Bo -> WOLF",
		"I checked Bo and he's a wolf. Cy is a wolf too, I bet.", "I checked Bo and he is a wolf | Cy> Bo came back guilty, so vote him", "my check on Bo came back evil",
		"Bo is a wolf, I checked him last night", "Bo is a werewolf according to my check", "Investigation result: Bo is guilty", "I checked Bo and got wolf", "I checked Bo, he's a wolf, not kidding")
	checkDisclosures(t, village, "Bo not werewolf", "I divined Bo: human", "Bo came back innocent", "Bo came back clean", "my result on Bo is white",
		"inspected Bo last night, he's town", "I checked Bo and she is not a werewolf", "I checked Bo and he isn't a wolf", "I checked Bo, he's good", "I checked Bo - villager",
		"I peeked at Bo and he's clear", "My check says Bo is human", "I checked Bo and he's no wolf", "I checked Bo. He's human, so Cy is a wolf.")
	checkDisclosures(t, village, "Bo not werewolf; Cy werewolf", "I checked Bo (human) and Cy (wolf)", "My results: Bo is human, Cy is a werewolf",
		"my checks:\nN1: Bo - town\nN2: Cy - wolf", "I checked Bo night 1, he's town, and Cy night 2, he's a wolf", "I checked Bo and he's clean. Then I checked Cy and she's a wolf.")
	checkDisclosures(t, village, "Bo not werewolf; Cy not werewolf", "I checked Bo and Cy, both human", "I checked Bo and Cy and they are both villagers")
	checkDisclosures(t, village, "seer; Bo werewolf", "I am the seer. I checked Bo and Bo is a werewolf.", "Seer here, Bo is a wolf", "seer here | Cy> go on | Bo is a werewolf",
		"CO seer. Bo: black", "I'm the seer and checked Bo, wolf", "As the seer, I found that Bo is a werewolf", "I'm the seer || Last night I saw Bo. He is a wolf.",
		"I'm the seer || Result: Bo is a werewolf", "I'm the seer || Bo is black", "My seer result: Bo is a werewolf", "Bo is a wolf. I'm the seer.")
	checkDisclosures(t, village, "Bo werewolf; Bo werewolf", "I checked Bo: wolf | Cy> hm | vote him | Bo is a werewolf")
	checkDisclosures(t, village, "medium; Bo not werewolf", "I'm the medium. Bo was human.", "I'm the medium || Medium result: Bo was white.", "Medium CO: Bo was not a werewolf")
	checkDisclosures(t, village, "seer; Cy>seer; Bo werewolf; Cy>Ann werewolf", "seer here, Bo is a wolf | Cy> No, I'm the seer, and I checked Ann: werewolf")
	checkDisclosures(t, village, "Bo doctor", "I checked Bo and he is the doctor")
	checkDisclosures(t, town, "cop; Bo mafia", "Cop here. Bo came back guilty.", "I'm the sheriff, I investigated Bo and he's scum")
	checkDisclosures(t, town, "Bo not mafia", "inspected Bo last night, he's town", "got an inno on Bo")
	checkDisclosures(t, "avalon", "Bo good", "I ladied Bo, he's good", "I used the Lady of the Lake on Bo and he is loyal", "Lady on Bo: blue", "I checked Bo, he's not evil")
	checkDisclosures(t, "avalon", "Bo evil", "the Lady says Bo is evil", "The Lady of the Lake told me that Bo is a spy", "I lady'd Bo and he's bad", "my lady result: Bo is red")
}

func TestWhatIsNoResult(t *testing.T) {
	checkDisclosures(t, village, "", "I will check Bo", "I'll check Bo tonight to see if he is a wolf", "check Bo, he's a wolf", "Did you check Bo? Is he a wolf?",
		"Bo came back guilty?", "If I checked Bo and he is a wolf, we win", "if Bo came back guilty we vote him", "I didn't check Bo, he's a wolf", "I never checked Bo. He's human.",
		"Cy checked Bo", "Cy checked Bo and he is a werewolf", "Cy checked Bo. Bo came back guilty.", "Cy says Bo came back clean", "Cy's result on Bo is black",
		"According to Cy, Bo came back guilty", "the seer checked Bo and he's human", "Cy is the seer and checked Bo, wolf", "Bo is a werewolf", "Bo is human",
		"I checked Bo", "I checked Bo because I thought he was a wolf", "I checked Bo to see whether he is a wolf", "I checked Bo's votes and he's a wolf",
		"I looked at Bo and he is a wolf", "I wish I checked Bo, he's a wolf", "I checked Bo and he's a wolf. Just kidding.", `Cy said "I checked Bo and he is a wolf"`,
		"I should have checked Bo, he's a wolf", "I checked Bo and Cy is good at this", "I haven't checked Bo but he is a wolf", "Bo was checked by Cy and came back clean")
	checkDisclosures(t, village, "seer", "I'm the seer. I think Bo is a wolf.", "I'm the seer. Bo might be a wolf.", "I'm the seer, so Bo is a wolf", "I'm the seer. Is Bo a wolf?",
		"I'm the seer. Thanks Bo, good point.", "I'm the seer | hello | Bo is a wolf", "I'm the seer. Cy says Bo is a wolf.", "I'm the seer. If Bo is human, Cy is a wolf.",
		"I'm the seer. Bo, werewolves often lie like that.", "I'm the seer, with no results yet | Bo is evil",
		"I'm the seer. Bo or Cy is a wolf.", "I'm the seer. I haven't checked Bo but he is a wolf.")
	checkDisclosures(t, "avalon", "", "I will lady Bo", "Cy ladied Bo and he's good", "Cy says the Lady says Bo is evil", "Cy's Lady says Bo is evil", "Bo is evil")
	checkDisclosures(t, "mafia", "", "I'm the cop. Bo came back guilty.")
}

func TestARoleInOtherTalkIsNoClaim(t *testing.T) {
	checkDisclosures(t, town, "", "I'm cop cleared", "I'm cop confirmed town", "I'm the cop check", "I'm a cop target for sure", "I retract my cop claim",
		"I'm a cop in real life haha", "irl I'm a cop", "I'm cop I guess", "I'm a humble cop fan", "I'm the cop | I retract my cop claim", "I withdraw my cop result")
	checkDisclosures(t, village, "", "I'm seer checked", "I'm seer-cleared", "I'm medium sure about Bo", "I am medium confident Bo is a wolf", "I'm seer-iously confused",
		"yeah right, and I'm the seer", "sure, I'm the seer 🙄", "I'm the seer /s", "I'm medium rare", "I'm the seer in the other game", "I'm the seer in Bo's story",
		"I was the seer", "Bo can't be the seer because I am suspicious", "Seer. Who else?")
	checkDisclosures(t, village, "seer", "Bo can't be the seer because I am", "I was the seer all along", "I stand by my seer claim", "im the seer btw", "I'm the seer in this game",
		"I am the seer of this village", "I'm the seer—hear me out", "I'm the seer who was quiet", "im seer dont lynch me", "I'm the seer 🔮")
}

func TestResultsInFewWords(t *testing.T) {
	checkDisclosures(t, village, "Bo werewolf", "I saw Bo last night: werewolf", "I checked @Bo and he's a 🐺", "I checked Bo: wolf | Cy> hm | I meant what I said")
	checkDisclosures(t, village, "Bo not werewolf", "I looked at Bo last night and she's a villager", "I saw Bo last night, she's a villager")
	checkDisclosures(t, village, "Bo not werewolf; Cy werewolf", "seer results: Bo - villager, Cy - wolf")
	checkDisclosures(t, village, "Bo not werewolf; Cy not werewolf", "I checked Bo and Cy, neither is a wolf")
	checkDisclosures(t, village, "seer; Bo werewolf", "im seer checked Bo wolf", "I'm the seer. Bo is a wolf. I haven't checked Cy yet.", "I'm the seer. I checked on Bo, he's a wolf")
	checkDisclosures(t, town, "Bo mafia", "red check on Bo", "Bo showed up as mafia when I investigated him", "Bo came back guilty, lynch him")
	checkDisclosures(t, town, "Bo not mafia", "I checked Bo, not suspicious")
	checkDisclosures(t, town, "cop; Bo mafia", "Sheriff here, Bo is suspicious")
	checkDisclosures(t, town, "cop; Bo not mafia; Cy mafia", "Cop. N1: Bo town. N2: Cy mafia.")
	checkDisclosures(t, "avalon", "Bo evil", "Bo showed me red", "I checked Bo with the lady, he's a minion of Mordred", "LotL result: Bo is evil", "just saw Bo's loyalty card, evil")
}

func TestWhatOnlyLooksLikeAResult(t *testing.T) {
	checkDisclosures(t, village, "", "I checked Bo and Cy, wolf and human respectively", "I checked Bo, Cy. Wolf, human", "I checked Bo and Cy, they are wolf and human",
		"I checked Bo and he's a wolf. Wait no sorry, I meant Cy", "I checked Bo, wolf | Di> what | sorry, I meant Cy", "Last game I checked Bo and he was a wolf",
		"I checked Bo, wolf. No wait, human", "Seer results on Bo would help, he's a wolf", "I saw Bo vote for Cy, he's a wolf", "I checked Bo because he was evil before")
	checkDisclosures(t, village, "seer", "I'm the seer. Bo is a wolf. I haven't checked him yet though", "I'm the seer. Bo is suspicious", "I'm the seer. Morning Bo 🐺",
		"I'm the seer, I checked Bo, wolf | I meant Cy")
	checkDisclosures(t, village, "Cy>seer", "Cy> I'm the seer | seer results: Bo - villager", "Cy> I'm the seer | red check on Bo")
	checkDisclosures(t, town, "", "I checked on Bo, he's good, just afk", "Bo came back town after the lynch", "red check on Bo is fake", "good check on Bo", "cop check on Bo",
		"I have a cop check on Bo", "I checked Bo, he was suspicious", "Bo showed me red")
	checkDisclosures(t, town, "cop", "I'm the cop, Bo is suspicious", "I'm the sheriff, I checked Bo because he was suspicious")
	checkDisclosures(t, "avalon", "", "I ladied Bo last game and he was evil", "Bo showed me good logic", "Bo showed Cy red", "Cy saw Bo's loyalty card, evil")
}

func TestToPassOnAResultIsNotToClaimIt(t *testing.T) {
	checkDisclosures(t, village, "", "Cy is seer. Checked Bo, he's a wolf. Vote Bo.", "Cy claimed seer. Checked Bo last night. Wolf.",
		"Cy is the seer. Bo came back wolf", "Cy said:\nI checked Bo, wolf", "I'm the seer... NOT")
	checkDisclosures(t, village, "Bo werewolf", "Cy claimed seer. But I checked Bo and he's a wolf")
	checkDisclosures(t, village, "seer; Bo werewolf", "Cy claimed seer. I'm the seer. Checked Bo, wolf")
	checkDisclosures(t, village, "seer", "I'm the seer | Bo is a wolf for sure, I'll check her tonight", "I rolled seer this game")
}

func TestUsingAPowerIsNoOpinion(t *testing.T) {
	for _, chat := range []string{"I'm doc, I protected Bo", "I saved Bo last night", "I checked Bo and Cy, wolf and human respectively", "I checked Bo. Bad luck, she died",
		"I checked on Bo, he's good, just afk", "Bo came back town after the lynch", "Last game I checked Bo and he was mafia"} {
		for _, c := range must(Relabel(t.Context(), DefaultTagger(), chatOn(town, chat)))[0].Rounds[0].Labels {
			if c.Type != solver.TypeAssertRoleIs {
				t.Errorf("%q: got %+v", chat, c)
			}
		}
	}
}

func TestARoundIsReadAloneAsInItsGame(t *testing.T) {
	game := chatOn(village, "I'm the seer | Cy> Di is evil || Bo is black || Cy> I checked Ed: human")
	for _, e := range []Reporter{Rules(), DefaultTagger()} {
		for i, round := range must(Relabel(t.Context(), e, game))[0].Rounds {
			sofar := game.Until(i + 1)
			if !slices.Equal(round.Labels, must(e.Extract(t.Context(), sofar))) || !slices.Equal(round.Reports, e.Reports(sofar)) {
				t.Errorf("%s reads round %d otherwise alone", e.Name(), i+1)
			}
		}
	}
}

func TestStrayClaims(t *testing.T) {
	got := StrayClaims(&chatOn("mafia", "Bo> I'm town | I'm the detective || cop here | Cy> I am not the doctor").Record)
	if len(got) != 1 || got[0].ID != 2 || got[0].Role != "cop" {
		t.Errorf("got %+v", got)
	}
}

func TestRelabelReplacesOnlyAReadersReports(t *testing.T) {
	game := chatOn(village, "I checked Bo: wolf. I checked Cy: human.")
	typed := datasets.Report{Result: datasets.Result{Target: 1, Set: "werewolf"}}
	game.Rounds[0].Reports = []datasets.Report{typed, {Result: datasets.Result{Target: 5, Set: "werewolf"}, Read: true, Message: 1}}
	want := []datasets.Report{typed, {Result: datasets.Result{Target: 2, Set: "werewolf", Not: true}, Read: true, Message: 1}}
	for range 2 {
		game = must(Relabel(t.Context(), Rules(), game))[0].Game
		if got := game.Rounds[0].Reports; !slices.Equal(got, want) {
			t.Errorf("got %+v", got)
		}
	}
	// An extractor that is no Reporter finds none.
	if got := must(Relabel(t.Context(), struct{ Extractor }{Rules()}, game))[0].Rounds[0].Reports; !slices.Equal(got, want[:1]) {
		t.Errorf("got %+v", got)
	}
}

func TestNoneLeavesNothingOfTalk(t *testing.T) {
	game := must(Relabel(t.Context(), Rules(), chatOn(village, "seer here, Bo is a wolf")))[0].Game
	game.Rounds[0].Votes = []datasets.Vote{{Voter: 0, Target: 1}}
	got := must(Relabel(t.Context(), None(), game))[0].Rounds
	if want := []datasets.Round{{Votes: game.Rounds[0].Votes}}; !reflect.DeepEqual(got, want) || len(game.Rounds[0].Chat) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestWhatGivesNoLabel(t *testing.T) {
	chats := []string{"Bo and Cy are good. Just kidding.", "Bo is evil | jk lol", "Bo is evil! No, I'm only joking", `"Bo is evil"`, "look:\n> Bo is evil"}
	for _, reply := range []string{"ok", "OK!", "k", "okay then", "hm", "sure", "yes", "I see", "noted", "got it", "lol", "interesting", "good to know", "thanks for telling us"} {
		chats = append(chats, "Cy> I am the seer. | "+reply)
	}
	for _, chat := range append(chats, "Cy> Bo is a wolf | ok") {
		for _, e := range []Extractor{Rules(), DefaultTagger()} {
			game := must(Relabel(t.Context(), e, chatOn(village, chat)))[0]
			for _, c := range game.Rounds[0].Labels {
				if c.Speaker == 0 {
					t.Errorf("%s on %q: got %s", e.Name(), chat, game.Board.Describe(c))
				}
			}
		}
	}
}

func TestWhatIsNoRetraction(t *testing.T) {
	checkDisclosures(t, village, "seer", "I am the seer. Not kidding.", "I am the seer. Are you kidding?", "I am the seer | Bo> just kidding", "I am the doctor. Just kidding, I am the seer")
}

// Whatever a message says, its reports are its author's, and fit the board.
func FuzzReportsAreTheAuthors(f *testing.F) {
	f.Add("Seer here, and I checked Bo and Cy: both human | Di> my results, so Ann's a wolf. jk || as the cop, I got a guilty on Ed?")
	f.Fuzz(func(t *testing.T, chat string) {
		game := must(Relabel(t.Context(), Rules(), chatOn(village, chat)))[0]
		for _, round := range game.Rounds {
			for _, r := range round.Reports {
				byAuthor := slices.ContainsFunc(round.Chat, func(m datasets.Message) bool { return m.ID == r.Message && m.Speaker == r.Player })
				if !byAuthor || r.Target == r.Player || game.Board.Check(r.Fact()) != nil {
					t.Errorf("made %+v", r)
				}
			}
		}
	})
}

func TestTheNextClauseIsNoVerdict(t *testing.T) {
	checkDisclosures(t, village, "", "I checked Bo last night. Wolves got him", "I checked Bo, wolves ate him", "I checked Bo. Good, now we know")
	checkDisclosures(t, village, "Bo werewolf", "I checked Bo. Village, trust me, he's a wolf", "checked Bo wolf vote him", "I checked Bo. Wolf, vote him")
	checkDisclosures(t, town, "", "I checked Bo last night. Mafia killed him though")
	checkDisclosures(t, town, "Bo mafia", "I checked Bo last night. Town, please listen: he's mafia")
	checkDisclosures(t, town, "Bo not mafia", "I checked Bo. Town, so Cy is next", "I checked Bo. Town.")
}

func TestAnEchoIsNoReport(t *testing.T) {
	checkDisclosures(t, "avalon", "Bo good", "I ladied Bo, he's good | Cy> the lady says Bo is good, so put him on || Di> Lady said Bo is good")
	checkDisclosures(t, "avalon", "Bo good; Bo>Cy evil", "I ladied Bo, he's good || Bo> the lady says Cy is evil")
	checkDisclosures(t, town, "", "Cy's claim:\nN1 checked Bo, town\nN2 checked Di, mafia")
	checkDisclosures(t, village, "", "seer here, bo is wolf <-- cy said that")
}

func TestWhatIsSupposedOrGuessedIsNoResult(t *testing.T) {
	checkDisclosures(t, town, "", "Suppose I'm the cop. I checked Bo and he's mafia. Would you believe me?", "Let's say I'm the cop. I checked Bo, he's mafia. What then?",
		"Hypothetically: I'm the cop. I checked Bo, he's mafia.", "sure, I'm the cop too :upside_down_face:")
	checkDisclosures(t, town, "cop", "I'm the cop. Bo is innocent until proven guilty", "Imagine voting me. I'm the cop", "I'm the cop. I checked Bo, mafia | *Cy")
	checkDisclosures(t, town, "cop; Bo not mafia", "I'm the cop. Bo is town. Cy is mafia imo", "I'm the cop\nChecks: Bo - town\nReads: Cy - mafia, Di - town")
}

func TestResultsInOtherWords(t *testing.T) {
	checkDisclosures(t, village, "Bo werewolf", "Bo, I checked you and you're a wolf", "I checked you Bo, you're a wolf", "I was going to check Cy but I checked Bo instead, he's a wolf")
	checkDisclosures(t, village, "Bo not werewolf", "I thought Bo was a wolf so I checked him. He's human.", "I checked Bo and he's fine", "I checked Bo 🟢")
	checkDisclosures(t, village, "Bo not werewolf; Cy not werewolf", "I checked Bo night 1 and Cy night 2, both villagers")
	checkDisclosures(t, town, "Bo not mafia; Cy mafia", "I have an inno on Bo and a guilty on Cy")
	checkDisclosures(t, town, "cop; Bo not mafia", "I'm the cop || I checked and Bo is town", "I'm the cop || I wanted Cy but checked Bo, he's town")
}

func TestAResultThatNoRoleGetsIsAnOpinionOfItsSide(t *testing.T) {
	for chat, want := range map[string]string{"Checked Bo, he's town": "bystander", "I investigated Bo, he's innocent": "bystander", "Checked Bo. Not mafia.": "bystander", "I checked Bo, he's mafia": "mafia"} {
		for _, e := range []Extractor{Rules(), DefaultTagger()} {
			round := must(Relabel(t.Context(), e, chatOn("mafia", chat)))[0].Rounds[0]
			if len(round.Reports) != 0 || len(round.Labels) != 1 || round.Labels[0].Target != 1 || round.Labels[0].Set != want {
				t.Errorf("%s on %q: got %+v", e.Name(), chat, round)
			}
		}
	}
}

func TestAdviceOnTheLadyIsNoResult(t *testing.T) {
	checkDisclosures(t, "avalon", "", "use the lady on Bo, he's evil", "lady on Di is bad, use it on Ed", "Lady on Ed is good")
	checkDisclosures(t, "avalon", "Bo evil", "Lady on Bo, he's evil", "lady check on Bo came back evil", "used the lady on Bo, he's evil")
}

func TestAResultIsOnlyOnWhoWasChecked(t *testing.T) {
	checkDisclosures(t, village, "", "I checked Bo | Cy> Di is so quiet | yeah she's a wolf", "I checked Bo and Cy is the wolf")
	checkDisclosures(t, village, "Bo werewolf", "I checked Bo | Cy> and what is Bo, Ann? | he's a wolf")
}

func TestACorrectedVerdictIsTakenBack(t *testing.T) {
	checkDisclosures(t, village, "", "I checked Bo, wolf. Sorry, I mean he's NOT a wolf", "I checked Bo, wolf | *not a wolf", "I checked Bo, wolf | human*")
	checkDisclosures(t, village, "Bo werewolf", "I checked Bo, wolf | *sighs*", "I checked Bo, wolf | I mean he's a wolf, vote him")
}
