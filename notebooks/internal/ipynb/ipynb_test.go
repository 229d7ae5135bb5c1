package ipynb

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func code(sources ...Text) (nb Notebook) {
	for i, s := range sources {
		nb.Cells = append(nb.Cells, Cell{Type: "code", ID: fmt.Sprint("id", i), Source: s})
	}
	return nb
}

// ran is a run in which the second code cell gave outputs.
func ran(t *testing.T, outputs string) [][]Output {
	t.Helper()
	var second []Output
	if err := json.Unmarshal([]byte("["+outputs+"]"), &second); err != nil {
		t.Fatal(err)
	}
	return [][]Output{nil, second}
}

func TestRunsThatDifferInNoiseGiveOneFile(t *testing.T) {
	var files []string
	for _, outputs := range []string{
		`{"output_type": "stream", "name": "stdout", "text": ["a\n", "b\n"]},
		 {"output_type": "display_data", "data": {"text/html": "<p>\n</p>"}, "metadata": {"x": 1}}`,
		`{"output_type": "display_data", "data": {"text/html": ["<p>\n", "</p>"]}, "metadata": {}},
		 {"output_type": "stream", "name": "stdout", "text": "a"},
		 {"output_type": "stream", "name": "stderr", "text": "10%\r20%\r\n"},
		 {"output_type": "stream", "name": "stdout", "text": "\nb\n"}`,
	} {
		nb := code("%noautoget", "%%").Refreshed(ran(t, outputs))
		if nb.Err != nil {
			t.Fatal(nb.Err)
		}
		data, err := nb.Encode()
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, string(data))
	}
	if files[0] != files[1] || !strings.Contains(files[0], `"b\n"`) || !strings.Contains(files[0], `"</p>"`) {
		t.Errorf("got\n%s\nand\n%s", files[0], files[1])
	}
}

func TestWarningsAreHandedBackOnce(t *testing.T) {
	warnings := code("%noautoget", "%%").Refreshed(ran(t, `{"output_type": "stream", "name": "stderr", "text": "5%\rodd\nodd\n"}`)).Warnings
	if !slices.Equal(warnings, []string{"odd"}) {
		t.Errorf("got %q", warnings)
	}
}

func TestFailureQuotesTheCell(t *testing.T) {
	err := code("%noautoget", "%%\nboom()").Refreshed(ran(t,
		`{"output_type": "stream", "name": "stderr", "text": "no such view\n"}, {"output_type": "error", "evalue": "exit status 1"}`)).Err
	for _, want := range []string{"cell [2]", "boom()", "no such view", "exit status 1"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestATimingIsTakenOnce(t *testing.T) {
	nb := code("%noautoget", "%%")
	nb.Cells[1].Metadata.Tags = []string{keepOutput}
	for _, took := range []string{"1s", "2s"} {
		nb = nb.Refreshed(ran(t, `{"output_type": "stream", "name": "stdout", "text": "`+took+`"}`)).Notebook
		if got := nb.Cells[1].Outputs[0].Text; got != "1s" {
			t.Errorf("after a run of %s, the cell shows %s", took, got)
		}
	}
}
