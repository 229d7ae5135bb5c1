package kernel

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"csp4sdg/notebooks/internal/ipynb"
)

var (
	key     = []byte("key")
	request = message{parts: [][]byte{headerPart: encode(header{ID: "request", Session: "browser"})}}
)

func TestOnlySetupCellsThatMerelyDeclareAreRunUnasked(t *testing.T) {
	tagged := ipynb.Metadata{"tags": json.RawMessage(`["setup"]`)}
	nb := ipynb.Notebook{Cells: []ipynb.Cell{
		{ID: "first", Source: "%noautoget\nimport \"os\"\nvar ctx = context.Background()"},
		{ID: "untagged", Source: "const a = 1"},
		{ID: "rule", Source: "func rule() {}", Metadata: tagged},
		{ID: "runs", Source: "%%\nos.Remove(\"a\")", Metadata: tagged},
		{ID: "main", Source: "func main() { os.Remove(\"a\") }", Metadata: tagged},
		{ID: "starts", Source: "var _ = os.Remove(\"a\")", Metadata: tagged},
		{ID: "init", Source: "func init() { os.Remove(\"a\") }", Metadata: tagged},
		{ID: "shell", Source: "!rm a", Metadata: tagged},
	}}
	for i := range nb.Cells {
		nb.Cells[i].Type = "code"
	}
	path := filepath.Join(t.TempDir(), "mine.ipynb")
	if err := nb.Write(path); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path, ran, cell string
		want            []string
	}{
		{path, "", "first", []string{openingID}},
		{path, "", "untagged", []string{openingID, "first"}},
		{path, openingID, "unsaved", []string{"first", "rule"}},
		{path, "first", "shell", []string{openingID, "rule"}},
		{"no file", "", "first", []string{openingID}},
	} {
		var got []string
		for _, cell := range (setup{c.path, map[string]bool{c.ran: true}}).before(c.cell) {
			got = append(got, cell.ID)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("after %q and before %q it runs %q, want %q", c.ran, c.cell, got, c.want)
		}
	}
}

// published returns what the front end is sent of a cell's steps, each a pause or a kind of output. The clock is not real.
func published(t *testing.T, steps ...string) string {
	var sent []string
	synctest.Test(t, func(*testing.T) {
		o := &outputs{begun: time.Now(), quietSince: time.Now()}
		o.own = func(kind string, content object) message { return request.child(key, kind, content) }
		o.publish = func(m message) {
			data, _ := m.content()["data"].(object)
			sent = append(sent, fmt.Sprintf("%s[%v]", m.header().Type, cmp.Or(data["text/plain"], "")))
		}
		for _, step := range append(steps, "status") {
			if pause, err := time.ParseDuration(step); err == nil {
				time.Sleep(pause)
				o.report("Running")
			} else if step == "prompt" {
				o.makeWay()
			} else {
				o.pass(o.own(step, object{"data": object{"text/plain": "own"}, "execution_state": "idle"}))
			}
		}
		time.Sleep(time.Minute)
		o.report("too late")
	})
	return strings.Join(sent[:len(sent)-1], " ")
}

func TestTheLineOfProgressIsTakenAway(t *testing.T) {
	for steps, want := range map[string]string{
		"2s prompt 1s":           "display_data[Running (2 s)] update_display_data[]",
		"1s stream 1s":           "stream[own]",
		"2s 0s 1s":               "display_data[Running (2 s)] update_display_data[Running (3 s)] clear_output[]",
		"2s display_data":        "display_data[Running (2 s)] clear_output[] display_data[own]",
		"stream 2s display_data": "stream[own] display_data[Running (2 s)] update_display_data[own]",
		"stream 2s error":        "stream[own] display_data[Running (2 s)] update_display_data[] error[own]",
	} {
		if got := published(t, strings.Fields(steps)...); got != want {
			t.Errorf("%s: got %s, want %s", steps, got, want)
		}
	}
}

func TestEveryAnswerIsInOneSession(t *testing.T) {
	answer := request.child(key, "status", object{})
	answer.parts[headerPart] = encode(header{ID: "answer", Type: "status", Session: "server"})
	if answer.signedWith(key) {
		t.Error("a changed message passes for signed")
	}
	got, ok := parse(answer.inSession(key).frames())
	if want := (header{ID: "answer", Type: "status", Session: session}); !ok || got.header() != want || !got.signedWith(key) {
		t.Errorf("got %q", got.parts)
	}
}

func TestACellWithABareDotIsMadeToParse(t *testing.T) {
	for typed, want := range map[string]string{"λ.|": "λ. _", "f(w.|)": "f(w. _)", "w.|Evil()": "w.Evil()", "w.E|": "w.E"} {
		before, after, _ := strings.Cut(typed, "|")
		if got := parsable(object{"code": before + after, "cursor_pos": float64(len([]rune(before)))})["code"]; got != want {
			t.Errorf("%s became %q, want %q", typed, got, want)
		}
	}
}
