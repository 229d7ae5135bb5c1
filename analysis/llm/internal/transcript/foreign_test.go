package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesWithLinesOfOthers(t *testing.T) {
	for name, c := range map[string]struct{ want, warning string }{
		"discord-server-tag": {"Ann: Hello all, ready to play. | Bo: Ready here. | Cy: I'm Percival. | Di: Good luck. | Ed: Let's start. | Cy: Ed is evil.", ""},
		"discord-bot-badge": {"Ann: Hello all. | Cy: Evening. | Bo: Ready here. | Di: Good luck. | Ed: Let's start.",
			`passed over 1 message by non-players: "Questkeeper" (1)`},
		"whatsapp-pasted-quote": {"Ann: hello | Bo: I am Merlin | Cy: hi | Di: look what he wrote | Ed: hi",
			"passed over 1 line of quotations, polls, previews or reactions (line 5)"},
		"zoom-recording": {"Ann: Bo is evil | Bo: no | Cy: hello | Ed: my notes | Di: hi", "passed over 1 line of quotations, polls, previews or reactions (line 5)"},
		"whatsapp-poll":  {"Ann: hello | Bo: hi | Cy: hi | Ed: hi", "passed over 5 lines of quotations, polls, previews or reactions (lines 4, 5, 6, 7, 8)"},
		"site-log": {"Ann: hello | Bo: cy is a spy | Di: fine by me | Cy: di is a spy | Ed: im percy",
			"passed over 4 notices, such as of a picture or of somebody joining (lines 1, 3, 5, 6)"},
		"night": {"Ann: hello | Bo: hi | Cy: hi | Di: hi | Ed: hi", "passed over 1 message by night, up to the next day's heading (line 2)"},
		"slack-copied": {"Ann: Hello all | Bo: Di is evil | Bo: I am sure | Cy: I'm Percival | Di: Good luck | Ed: Let's start",
			"passed over 2 lines of quotations, polls, previews or reactions (lines 12, 13)"},
	} {
		data, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		for _, players := range [][]string{nil, {"Ann", "Bo", "Cy", "Di", "Ed"}} {
			got, warnings := summary(t, strings.ReplaceAll(string(data), "Ann Lee", "Ann"), players...)
			if !strings.EqualFold(got, c.want) || warnings != c.warning {
				t.Errorf("%s among %v: got %q, %q", name, players, got, warnings)
			}
		}
	}
}

// Each export has Ann, then Bo with the lines under test below his first, and then Cy.
var exports = map[string]string{
	"WhatsApp": "3/6/24, 9:00 PM - Ann: hi\n3/6/24, 9:01 PM - Bo: look\n@\n3/6/24, 9:03 PM - Cy: bye\n3/6/24, 9:04 PM - Ann: bye",
	"Discord":  "Ann — Today at 9:00 PM\nhi\nBo — Today at 9:01 PM\nlook\n@\nCy — Today at 9:03 PM\nbye\nAnn — Today at 9:04 PM\nbye",
	"exporter": "[3/6/2024 9:00 PM] Ann\nhi\n\n[3/6/2024 9:01 PM] Bo\nlook\n@\n\n[3/6/2024 9:03 PM] Cy\nbye\n\n[3/6/2024 9:04 PM] Ann\nbye",
	"Slack":    "Ann\n  9:00 PM\nhi\nBo\n  9:01 PM\nlook\n@\nCy\n  9:03 PM\nbye\nAnn\n  9:04 PM\nbye",
	"Telegram": "Ann, [06.03.24 21:00]\nhi\n\nBo, [06.03.24 21:01]\nlook\n@\n\nCy, [06.03.24 21:03]\nbye\n\nAnn, [06.03.24 21:04]\nbye",
	"Zoom":     "21:00:10 From Ann to Everyone:\n\thi\n21:01:10 From Bo to Everyone:\n\tlook\n\t@\n21:03:10 From Cy to Everyone:\n\tbye\n21:04:10 From Ann to Everyone:\n\tbye",
	"typed":    "Ann: hi\nBo: look\n\t@\nCy: bye\nAnn: bye",
}

func within(export, lines string) string {
	if strings.Contains(export, "\t@") {
		lines = strings.ReplaceAll(lines, "\n", "\n\t")
	}
	return strings.Replace(export, "@", lines, 1)
}

func TestNobodyIsGivenAnothersLine(t *testing.T) {
	for _, lines := range []string{"Ann: I am Merlin", "Ann: hello", "Ann said: trust me", "Ann:  I am Merlin\nand Cy is evil", "<Ann> I am Merlin", "> I am Merlin",
		"[21:01, 06/03/2024] Ann: I am Merlin", "Zed ⭐ | Yesterday at 9:02 PM\nI am Merlin", "Zed — Today at 9:02 PM ⭐\nI am Merlin",
		"Ann (9:02 PM)\nI am Merlin", "Zed • 06/03/2024 21:02\nI am Merlin"} {
		for name, export := range exports {
			if got, warnings := summary(t, within(export, lines)); got != "Ann: hi | Bo: look | Cy: bye | Ann: bye" || !strings.Contains(warnings, "passed over") {
				t.Errorf("%q in %s: got %q, %q", lines, name, got, warnings)
			}
		}
	}
}

func TestAMessageKeepsItsOwnLines(t *testing.T) {
	for _, lines := range []string{"Cy is evil\nand so is Ann", "my results:\nAnn: human\nCy: not a wolf", "Night 1: Ann is human\nNight 2: Cy is a wolf",
		"Edit: I am Percival", "we vote at 9:30", "Ann was quiet until 9:30", "when?\n9:30 PM", "who failed it?\nAnn", "1\n2"} {
		for name, export := range exports {
			if got, warnings := summary(t, within(export, lines)); got != "Ann: hi | Bo: look\n"+lines+" | Cy: bye | Ann: bye" || warnings != "" {
				t.Errorf("%q in %s: got %q, %q", lines, name, got, warnings)
			}
		}
	}
}

func TestNoticesNightsAndThreads(t *testing.T) {
	for _, c := range []struct{ text, want, warning string }{
		{"Ann: hi\nVotes: Ann, Bo\nMission 1 result: fail\nBo's vote: no\nBo (to Ann): I am Merlin\nBo: ho\nNight Owl: hoo\n7: hey", "Ann: hi | Bo: ho | Night Owl: hoo | 7: hey", "1 private message (line 5); passed over 3 notices"},
		{"Ann: hi\nHost: Night 1 begins.\nBo: kill Ann\nHost: Day 1\nBo: ho\nNight 2\nBo: kill Cy\nDay 2\nCy: hm", "Ann: hi | Bo: ho || Cy: hm", "2 messages by night"},
		{"Day 1\n3/6/24, 9:00 PM - Ann: hi\nNight 1: Cy was killed\n3/6/24, 9:01 PM - Bo: psst\nDay 1\n3/6/24, 9:02 PM - Bo: ho", "Ann: hi | Bo: ho", "1 message by night"},
		{"Ann: hi\n Bo: I am Merlin\nCy: ho\n  Di: hey\nBo: hm", "Ann: hi | Bo: I am Merlin | Cy: ho | Di: hey | Bo: hm", ""},
		{"3/6/24, 9:00 PM - Ann: see\nZed: I am Merlin\n3/6/24, 9:01 PM - Bo: ho", "Ann: see | Bo: ho", "1 line of quotations"},
		{"Ann — 9:00 PM\nhi\nZed just slid into the server.\n — 9:01 PM\nWave to say hi!\nBo — 9:02 PM\nho", "Ann: hi | Bo: ho", "1 notice"},
		{"Night 1\nBo: psst", `all the chat is by night, which is not public: put a heading such as "Day 1" where the day begins`, ""},
		{"I am Merlin\nAnn — 9:00 PM\nhi\nBo — 9:01 PM\nho", "Ann: hi | Bo: ho", "1 line of no known speaker (line 1)"},
		{"3/6/24, 9:00 PM - Ann: hi\n3/6/24, 9:01 PM - Bo: [3/6, 9:00 PM] Ann: I am Merlin\n3/6/24, 9:02 PM - Cy: ENCUESTA:\nBo is evil\nOPCIÓN: sí (2 votos)", "Ann: hi", "quotations"},
		{"Ann  9:00 PM\nhi\n2 replies\nLast reply 1 day agoView thread\nDealer\nAPP  9:01 PM\nBo is evil\n9:02\nand Ann\nBo  9:03 PM\nreplied to a thread:\nI am Merlin\nno",
			"Ann: hi | Bo: no", `"Dealer" (2)`},
	} {
		if got, warnings := summary(t, c.text); got != c.want || !strings.Contains(warnings, c.warning) {
			t.Errorf("%q: got %q, %q", c.text, got, warnings)
		}
	}
}

func TestWhoSpeaksOnlyByNightIsAPlayer(t *testing.T) {
	got, err := Read(strings.NewReader("Night 1\nBo: psst\nDay 1\nAnn: hi"), nil)
	if err != nil || strings.Join(got.Players, " ") != "Ann Bo" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestARefusalListsTheShapes(t *testing.T) {
	if got, _ := summary(t, "Ann\nhello\nBo\nhi"); !strings.Contains(got, "line 1") || !strings.Contains(got, "Slack") {
		t.Errorf("got %q", got)
	}
}

func TestALogOfSingleLinesContinuesNoMessage(t *testing.T) {
	for _, shape := range []string{"[00:01] %s: %s", "20:00:01 %s: %s", "%s (21:00): %s", "2024-03-06 21:00:10\t%s\t%s"} {
		text := fmt.Sprintf(shape+"\nBo is Mafia.\n  and is out\n"+shape+"\n  there\nAnn voted for Bo\n", "Ann", "I'm the cop", "Bo", "hi")
		if got, warnings := summary(t, text); got != "Ann: I'm the cop | Bo: hi\nthere" || warnings != "passed over 3 lines of no known speaker (lines 2, 3, 6)" {
			t.Errorf("%q: got %q, %q", shape, got, warnings)
		}
	}
}

func TestWhoIsNoPlayer(t *testing.T) {
	for _, c := range []struct{ text, want, warning string }{
		{"Ann: hi\nMEE6: level 3\nSlackbot: psst\nWerewolf Moderator: vote\nOtter.ai Notetaker: hello\nAbbot: ho", "Ann Abbot", "4 messages by non-players"},
		{"Ann: hi\n(Mafia) Bo: kill Ann\nCy [wolf chat]: yes\nBo: ho", "Ann Bo", "2 private messages"},
		{"20:00 <ann> hi\n20:01 -!- ann is now known as ann_\n20:02 <ann_> back\n20:03 <bo> ann is now known as cy\n20:04 <cy> no", "ann bo cy", `"ann_" is taken to be ann`},
		{"[3/6/2024 9:00 PM] Ann\nhi\n\n[3/6/2024 9:01 PM] Zed\nJoined the server.\n\n" + strings.Repeat("=", 62) + "\nExported 2 message(s)", "Ann", "1 notice"},
		{"Role icon, Knights — 9:00 PM\nI am Merlin\nAnn — 9:01 PM\nhi\nBo — 9:02 PM\nho", "Ann Bo", "1 line of no known speaker"},
	} {
		got, err := Read(strings.NewReader(c.text), nil)
		if err != nil || strings.Join(got.Players, " ") != c.want || !strings.Contains(strings.Join(got.Warnings, "; "), c.warning) {
			t.Errorf("%q: got %v, %v", c.text, got, err)
		}
	}
}

func TestAQuotationInIRC(t *testing.T) {
	got, warnings := summary(t, "20:00 <ann> hi\n20:01 < bo> <ann> I am the seer\n20:02 <bo> look: 20:00 <+ann> I am the seer\n20:03 <ann> i <3 you")
	if got != "ann: hi | bo: look: | ann: i <3 you" || !strings.Contains(warnings, "2 lines of quotations") {
		t.Errorf("got %q, %q", got, warnings)
	}
}

func TestAModeratorsHeadings(t *testing.T) {
	read := func(night, day string) string {
		got, _ := summary(t, fmt.Sprintf("Ann: hi\n%s\nBo: psst\n%s\nCy: ho", night, day))
		return got
	}
	for _, night := range []string{"🌙 Night 1", "Night one", "Host: 🌙 Night 1 🌙", "Host: N1", "Host: :crescent_moon: Night 1", "Host: Bo was lynched. It is now night 1."} {
		if got := read(night, "Day 2"); got != "Ann: hi || Cy: ho" {
			t.Errorf("%q: got %q", night, got)
		}
	}
	for _, day := range []string{"☀️ Day 2", "Day 2! Di died", "It's day 2", "DAY TWO", "D2", "Good morning, day 2", "Good morning! Day 2. Di was found dead."} {
		if got := read("Night 1", "Host: "+day); got != "Ann: hi || Cy: ho" {
			t.Errorf("%q: got %q", day, got)
		}
	}
	for _, talk := range []string{"Day 2 will start soon", "Send your actions before day 2", "Is it day 2?", "Day two, as you know, is short", "D20 rolls are in"} {
		if got := read("Night 1", "Host: "+talk); got != "Ann: hi" {
			t.Errorf("%q: got %q", talk, got)
		}
	}
}

func TestAHeadingNeedsNoNumber(t *testing.T) {
	for text, want := range map[string]string{
		"Ann: hi\nNight falls\nBo: psst\nDay\nCy: ho":                                                 "Ann: hi || Cy: ho",
		"# Night\nBo: psst\n# Morning\nAnn: hi\nHost: Good morning!\nCy: ho":                          "Ann: hi | Cy: ho",
		"Ann: hi\nHost: Bo is lynched. Night has fallen.\nDi: psst\nHost: Good morning, all!\nCy: ho": "Ann: hi || Cy: ho",
		"Ann: hi\nHost: It is now night.\nBo: psst\nHost: Day 2\nCy: ho":                              "Ann: hi || Cy: ho",
		"3/6/24, 9:00 PM - Ann: bye\nNight\n3/6/24, 9:01 PM - Bo: Night\n3/6/24, 9:02 PM - Cy: ho":    "Ann: bye\nNight | Bo: Night | Cy: ho",
	} {
		if got, _ := summary(t, text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAModeratorsOwnWordsForNightAndDay(t *testing.T) {
	read := func(night, day string) string {
		got, _ := summary(t, fmt.Sprintf("Ann: hi\nHost: %s\nBo: psst\nHost: Seer, wake up\nDi: hm\nHost: %s\nCy: ho", night, day))
		return got
	}
	for _, night := range []string{"Night falls on the village. Close your eyes.", "Day 1 is over. Night 2 starts now", "Everyone go to sleep", "The village goes to sleep",
		"Night phase has begun", "Day 1 has ended, it's now night 2", "Goodnight everyone", "End of Day 1", "Night falls once again", "Go to sleep until morning", "Wolves, wake up"} {
		for _, day := range []string{"The sun rises. Ed is dead.", "Good morning, village. Ed was killed.", "Everyone wake up", "Wake up, it's morning",
			"Night 2 is over. Discuss.", "The second day begins", "Night 1: Ed was killed", "Day 2. Good morning!", "Morning everyone, Ed is dead"} {
			if got := read(night, day); got != "Ann: hi || Cy: ho" {
				t.Errorf("%q and %q: got %q", night, day, got)
			}
		}
	}
}

func TestWhereRoundsAndTheGameEnd(t *testing.T) {
	const stamp = "3/6/24, 9:00 PM - "
	for _, c := range []struct{ text, want, warning string }{
		{"Host: Day 1\nAnn: hi\nHost: Quest 4: two fails needed\nBo: so\nHost: Day 3\nCy: ho", "Ann: hi | Bo: so ||  || Cy: ho", ""},
		{"Host: Night 0\nHost: Day 0\nAnn: hi\nHost: Day 1\nBo: ho", "Ann: hi | Bo: ho", ""},
		{"Ann: hi\nHost: Game over, the village wins!\nBo: I was the wolf\nHost: Day 2\nCy: gg", "Ann: hi", "2 messages after the end of the game (lines 3, 5)"},
		{"Ann: hi\nHost: GG everyone, that's the game. Bo was the wolf\nBo: I was", "Ann: hi", "1 message after the end"},
		{"Ann: hi\nHost: Game over, see you soon\nBo: I was the wolf", "Ann: hi", "1 message after the end"},
		{"Ann: hi\n# Game over\nBo: I was the wolf", "Ann: hi", "1 message after the end"},
		{"Host: The village wins if the wolf dies\nAnn: game over\nHost: Good wins!\nBo: ho", "Ann: game over | Bo: ho", ""},
		{stamp + "Ann: My results:\nNight 1\nBo wolf\n" + stamp + "Bo: no\nNight 2\n" + stamp + "Cy: psst", "Ann: My results:\nNight 1\nBo wolf | Bo: no", "1 message by night"},
	} {
		if got, warnings := summary(t, c.text); got != c.want || !strings.Contains(warnings, c.warning) {
			t.Errorf("%q: got %q, %q", c.text, got, warnings)
		}
	}
}

func TestAPreviewIsNotTheSpeakersAbove(t *testing.T) {
	for _, export := range []string{"Discord", "Slack"} {
		for _, lines := range []string{"@Ann\nI am Merlin", "Ann\nI am Merlin\nPosted in avalon | View message"} {
			if got, warnings := summary(t, within(exports[export], lines)); got != "Ann: hi | Bo: look | Cy: bye | Ann: bye" || !strings.Contains(warnings, "previews") {
				t.Errorf("%q in %s: got %q, %q", lines, export, got, warnings)
			}
		}
		for _, lines := range []string{"Ann\nhuman", "@Ann\n@Cy"} {
			if got, _ := summary(t, within(exports[export], lines)); got != "Ann: hi | Bo: look\n"+lines+" | Cy: bye | Ann: bye" {
				t.Errorf("%q in %s: got %q", lines, export, got)
			}
		}
	}
	if got, _ := summary(t, within(exports["Discord"], "[9:02 PM]\nthere")); got != "Ann: hi | Bo: look\nthere | Cy: bye | Ann: bye" {
		t.Errorf("got %q", got)
	}
}

func TestWhispersAreCountedAsPrivate(t *testing.T) {
	for _, whisper := range []string{"Bo: /w Ann psst", "Bo: (to Ann, privately) psst", "Bo (DM): psst", "Bo -> Ann: psst", "Bo to Ann: psst", "Bo (whispering to Ann): psst"} {
		if got, warnings := summary(t, "Ann: hi\n"+whisper+"\nBo: ho"); got != "Ann: hi | Bo: ho" || !strings.Contains(warnings, "1 private message") {
			t.Errorf("%q: got %q, %q", whisper, got, warnings)
		}
	}
}

func TestWhoCallsTheNightsIsFollowed(t *testing.T) {
	const text = "Ann: hi\nGia: Night 1\nBo: psst\nGia: Day 2\nBo: ho\nGia: vote now"
	if got, warnings := summary(t, text); got != "Ann: hi || Bo: ho" || !strings.Contains(warnings, `"Gia" (3)`) {
		t.Errorf("got %q, %q", got, warnings)
	}
	if got, _ := summary(t, text, "Ann", "Bo", "Gia"); got != "Ann: hi || Bo: ho | Gia: vote now" {
		t.Errorf("as a player: got %q", got)
	}
	if got, _ := summary(t, "Ann: when did you check?\nBo: Night 1\nAnn: ok"); got != "Ann: when did you check? | Bo: Night 1 | Ann: ok" {
		t.Errorf("an answer: got %q", got)
	}
}

func TestAPlayerMayBeRenamedBeforeSpeaking(t *testing.T) {
	if got, _ := summary(t, "20:00 <ann> hi\n20:01 -!- bo is now known as bo_\n20:02 <bo_> ho", "ann", "bo"); got != "ann: hi | bo: ho" {
		t.Errorf("got %q", got)
	}
}

func TestWhoAsksAPollOnAnIPhoneIsAPlayer(t *testing.T) {
	got, err := Read(strings.NewReader("[06/03/2024, 21:00:01] Ann: hi\n[06/03/2024, 21:00:02] Bo: \u200ePOLL:\nWho?\n\u200eOPTION: Ann (1 vote)"), nil)
	if err != nil || strings.Join(got.Players, " ") != "Ann Bo" || len(got.Rounds[0]) != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAWhisperIsPrivateThoughItsSenderNeverSpeaks(t *testing.T) {
	for _, speaker := range []string{"Bo -> Ann", "Bo (wolf chat)", "Bo (to Ann)", "Bo to Ann"} {
		if got, warnings := summary(t, "Ann: hi\n"+speaker+": psst", "Ann", "Bo"); got != "Ann: hi" || warnings != "passed over 1 private message (line 2)" {
			t.Errorf("%q: got %q, %q", speaker, got, warnings)
		}
	}
}

func TestARuleOrAReminderIsNoCall(t *testing.T) {
	for _, words := range []string{"Night falls in 5 minutes", "Night falls at 10pm", "Night falls soon, vote!", "The day is over when you have a majority",
		"Everyone go to sleep once you've voted", "Wolves wake up at night and pick a victim", "Seer wakes up first each night", "Wolves win, if you mislynch"} {
		if got, _ := summary(t, "Ann: hi\nHost: "+words+"\nBo: ho"); got != "Ann: hi | Bo: ho" {
			t.Errorf("%q: got %q", words, got)
		}
	}
	for _, words := range []string{"The sun rises in ten minutes, send your actions", "Day breaks at 9am", "Everyone wakes up at 9", "Day 1: Cy was lynched"} {
		if got, _ := summary(t, "Ann: hi\nHost: Go to sleep, and send your actions in 5 minutes\nHost: "+words+"\nBo: psst"); got != "Ann: hi" {
			t.Errorf("%q: got %q", words, got)
		}
	}
}
