package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// summary is a transcript without its line numbers.
func summary(t *testing.T, text string, players ...string) (chat, warnings string) {
	t.Helper()
	got, err := Read(strings.NewReader(text), players)
	if err != nil {
		return err.Error(), ""
	}
	var rounds []string
	for _, round := range got.Rounds {
		var messages []string
		for _, m := range round {
			messages = append(messages, got.Players[m.Speaker]+": "+m.Text)
		}
		rounds = append(rounds, strings.Join(messages, " | "))
	}
	return strings.Join(rounds, " || "), strings.Join(got.Warnings, "; ")
}

func TestSavedFiles(t *testing.T) {
	const five = "Ann: I am Percival | Bo: Di is evil | Cy: I trust Ann | Di: hello | Ed: hi"
	for name, want := range map[string]string{
		"whatsapp-android": five, "whatsapp-iphone": five, "whatsapp-photo": five, "discord": five, "telegram": five, "zoom": five,
		"two-lines":        five + " | Bo: two things\nCy is evil",
		"heading":          "Ann: I trust Bo | Bo: hi | Cy: hi | Di: hi | Ed: hi || Ann: I suspect Cy",
		"heading-markdown": "Ann: Bo is evil || Bo: Cy is evil || Cy: Di is evil",
	} {
		data, err := os.ReadFile(filepath.Join("testdata", name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		for _, players := range [][]string{nil, {"Ann", "Bo", "Cy", "Di", "Ed"}} {
			if got, _ := summary(t, string(data), players...); got != want {
				t.Errorf("%s among %v: got %q", name, players, got)
			}
		}
	}
}

func TestEveryShapeOfStamp(t *testing.T) {
	for _, shape := range []string{
		// WhatsApp
		"3/6/24, 9:00\u202fPM - %s: %s", "06/03/2024, 21:00 - %s: %s", "06.03.24, 21:00 - %s: %s", "2024-03-06, 9:00 p.m. - %s: %s",
		"6/3/24 9:00\u00a0p.\u00a0m. - %s: %s", "06/03/2024 à 21:00 - %s: %s", "6.3.2024 klo 21.00 - %s: %s", "06.03.24, 9:00 nachm. - %s: %s",
		"2024/3/6 下午9:00 - %s: %s", "2024. 3. 6. 오후 9:00 - %s: %s", "2024-03-06 21 h 00 - %s: %s", "6/3/24, 9:00 in the evening - %s: %s",
		"٦\u200f/٣\u200f/٢٠٢٤، ٩:٠٠ م - %s: %s", "[06.03.24, 21:00:10] ~\u202f%s: %s", "[2024/3/6 下午9:00:10] %s: %s", "[21:00, 06/03/2024] %s: %s",
		"3/6/24, 9:00:10 PM: %s: %s", "[6/3/24, 21.00.10] \u202a%s\u202c: %s",
		// Discord
		"[06-Mar-24 09:00 PM] %s#0042\n%s\n", "[2024-03-06 21:00] %s (pinned)\n%s\n\n{Reactions}\n👍 (2)\n", "%s — Today at 9:00 PM\n%s",
		"%s — 06/03/2024 21:00\n%s",
		"%s [OWL],  — Yesterday at 9:00 PM\n%s", "%sRole icon, Knights — 3/6/24, 9:00 PM\n%s", "%s [OWL], Role icon, Knights\nOP\n — 06.03.2024 21:00\n%s",
		"%s\nRole icon, Knights — Today at 9:00 PM\n%s", "%s\n [OWL], Role icon, Knights — 9:00 PM\n%s", "%s\n [OWL],  — 9:00 PM\n%s",
		"%s\n [OWL], \n — 21:00\n%s", "%s\n—\n9:00 PM\n%s", "%s — 昨天21:00\n%s", "%s — gestern um 21:00\n%s (edited)",
		// Slack
		"%s\n  9:00 PM\n%s\n", "%s\n9:00 PM\n%s", "%s  21:00\n%s", "%s\n  21:00\n%s", "%s\n:palm_tree:  9:00 PM\n%s", "%s:owl:  9:00 PM\n%s", "%s  [9:00 PM]\n%s",
		"%s\n  Yesterday at 9:00 PM\n%s", "%s\n  2 hours ago\n%s",
		// Telegram
		"%s, [3/6/2024 9:00 PM]\n%s\n", "%s, [06.03.24 21:00]\n[In reply to Zed]\n%s\n", "[06.03.2024 21:00] %s: %s", "%s, [6 Mar 2024 at 21:00:10]:\n%s\n",
		// Zoom
		"21:00:10 From  %s  to  Everyone : %s", "21:00:10\t From %s : %s", "00:01:02\t%s:\t%s", "2024-03-06 21:00:10 From %s to Everyone:\n\t%s\n",
		"21:00:10 From %s To Everyone:\n\tReplying to \"Zed is evil\"\n\t\n\t%s",
		// IRC
		"21:00 < %s> %s", "[21:00:10] <@%s> %s", "<%s> %s", "Mar 06 21:00:10 <%s>\t%s", "2024-03-06 21:00:10\t+%s\t%s", "2024-03-06T21:00:10Z <%s> %s",
		"21:00 <\x0304%s\x03> \x02%s\x0f", "21:00:10\u00a0From\u00a0%s\u00a0to\u00a0Everyone:\n\t\x1b[31m%s\x1b[0m",
		// Typed
		"**%s:** %s", "- %s: %s", "%s (21:00): %s", "9:00 pm %s: %s",
	} {
		text := fmt.Sprintf(shape+"\n"+shape+"\nQuest 2: the rematch\n"+shape+"\n", "Amy", "at 9:30: Bo", "Pmf", "Quest 2", "Amy", "bye")
		extras := strings.Contains(shape, "Zed") || strings.Contains(shape, "{Reactions}")
		if got, warnings := summary(t, text); got != "Amy: at 9:30: Bo | Pmf: Quest 2 || Amy: bye" || (warnings != "") != extras {
			t.Errorf("%q: got %q, %q", shape, got, warnings)
		}
	}
}

func TestWhatIsPassedOver(t *testing.T) {
	for _, c := range []struct{ text, players, want, warning string }{
		{`3/6/24, 9:00 PM - Messages and calls are end-to-end encrypted.
3/6/24, 9:00 PM - Ann created group "Avalon: Friday"
3/6/24, 9:00 PM - Ann: my list
Bo: evil
21:00 Cy: good
3/6/24, 9:01 PM - Bo: <Media omitted>
3/6/24, 9:02 PM - Bo: no <This message was edited>`, "", "Ann: my list\nBo: evil | Bo: no", "3 notices, such as of a picture or of somebody joining (lines 1, 2, 6); passed over 1 line of quotations"},
		{"[3/6/24, 9:00:10 PM] Friday: \u200eMessages are encrypted.\n[3/6/24, 9:00:11 PM] Ann: hi\n[3/6/24, 9:00:12 PM] Bo: ho", "", "Ann: hi | Bo: ho", "1 notice"},
		{"[3/6/2024 9:00 PM] Ann\n> Cy is evil\nnot so\n\n{Embed}\nBo is evil\n\n[3/6/2024 9:01 PM] AvalonBot\nQuest 2\n\n[3/6/2024 9:02 PM] Bo\nNote: hi\n\n" +
			strings.Repeat("=", 62) + "\nExported 3 message(s)", "", "Ann: not so || Bo: Note: hi", `"AvalonBot" (1)`},
		{"21:00:10 From Ann to Bo(Direct Message):\n\tI am Merlin\n21:00:11 From Bo to Everyone:\n\thi", "", "Bo: hi", "1 private message"},
		{"--- Log opened Wed Mar 06 21:00:00 2024\n21:00 -!- Topic for #x: play\n21:00 <Ann> Bo: hi\n21:01  * Bo waves\n21:01 <Bo> ho", "", "Ann: Bo: hi | Bo: ho", "3 notices"},
		{"2024-03-06 21:00:10\t-->\tCy has joined\n2024-03-06 21:00:11\tAnn\tBo: hi\n2024-03-06 21:00:12\tBo\tho", "", "Ann: Bo: hi | Bo: ho", "1 notice"},
		{"Ann: hi\nNight 2\nGame-Manager: Day 2\nBo: ho", "", "Ann: hi || Bo: ho", `1 message by non-players: "Game-Manager" (1)`},
		{"Host: hi\nAnne: hi\nAnne: ho\nDay 2: hm", "Host,Ann,Day 2", "Host: hi | Day 2: hm", `"Anne" (2; did you mean Ann?)`},
		{"Ann Lee: hi\nBo Fox: a\nBo Ray: b", "Ann,Bo", "Ann: hi", `"Ann Lee" is taken to be Ann; passed over 2 messages`},
		{"Round 2\n# round 1 went well\nAnn: hi\n  there", "", " || Ann: hi\nthere", ""},
	} {
		got, warnings := summary(t, c.text, strings.FieldsFunc(c.players, func(r rune) bool { return r == ',' })...)
		if got != c.want || !strings.Contains(warnings, c.warning) {
			t.Errorf("%q: got %q, %q", c.text, got, warnings)
		}
	}
}
