package ipynb

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func ExampleNotebook_Edits() {
	edits, _ := code("%noautoget", `%%
wA := 10000 // the weight of an assertion; try 2.5 or math.Inf(1)
corpora := []string{"mafia", "http://a"} // try {"this or that"}
online := false // not tried: it calls a server

show(wA, corpora, online)`).Edits()
	for _, e := range edits {
		fmt.Println(e.Kind == Invited, e)
	}
	// Output:
	// true cell [2] with wA := 2.5
	// true cell [2] with wA := math.Inf(1)
	// false cell [2] with wA := -1
	// false cell [2] with wA := 0
	// true cell [2] with corpora := []string{"this or that"}
	// false cell [2] with corpora := []string{"nonesuch"}
}

func TestParametersKeepTheRules(t *testing.T) {
	for source, want := range map[Text]string{
		"%%\nwA := 2":                       "needs a comment",
		"%%\nviews := []string{\"all\"}":    "needs a comment",
		"%%\nf()\n\nwA := 2 // try 3":       "at the top",
		"%%\nplayer, set := \"Cy\", \"a\"":  "a line of its own",
		"%%\nwA := 2 // try something else": "no value",
	} {
		if _, err := code("%noautoget", source).Edits(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func TestAnEditReachesTheCellsThatSeeIt(t *testing.T) {
	nb := code("%noautoget", "%%\nplain()", "const n = true // try false", "%%\nm := true // try false", "%%\nlast()")
	nb.Cells[2].Metadata = Metadata{"tags": []byte(`["setup"]`)}
	edits, err := nb.Edits()
	var got string
	for _, e := range edits {
		for _, c := range e.Cells {
			got += c.ID[2:]
		}
		got += " "
	}
	if err != nil || got != "0234 023 " {
		t.Errorf("got the cells %q, and %v", got, err)
	}
}

func showing(forms map[string]Text) Notebook {
	nb := code("%%")
	nb.Cells[0].Outputs = []Output{{Data: forms}}
	return nb
}

func TestJudge(t *testing.T) {
	before, after := showing(map[string]Text{"text/html": "0.5"}), showing(map[string]Text{"text/html": "0.6"})
	refused, panicked := Result{Err: errors.New("choose from a, b")}, Result{Err: errors.New("panic: x\n\ngoroutine 1 [running]")}
	for i, c := range []struct {
		kind   EditKind
		result Result
		passes bool
	}{
		{Invited, Result{Notebook: after}, true}, {Invited, Result{Notebook: before}, false}, {Invited, refused, false},
		{WrongName, refused, true}, {WrongName, Result{Notebook: after}, false}, {WrongName, panicked, false},
		{OddNumber, Result{Notebook: before}, true}, {OddNumber, refused, true}, {OddNumber, Result{Err: errors.New(DoesNotCompile)}, false},
	} {
		if err := (Edit{Kind: c.kind}).Judge(before, c.result); (err == nil) != c.passes {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}

func TestACellThatNeedsAnEarlierOneIsToldOfTheTag(t *testing.T) {
	err := Edit{}.Judge(Notebook{}, Result{Err: errors.New(DoesNotCompile + "undefined: half")})
	if err == nil || !strings.Contains(err.Error(), `the tag "setup"`) {
		t.Errorf("got %v", err)
	}
}
