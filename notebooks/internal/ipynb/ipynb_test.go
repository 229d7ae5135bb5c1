package ipynb

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
		`{"output_type": "stream", "name": "stdout", "text": "so far"},
		 {"output_type": "stream", "name": "stderr", "text": "no such view\n"}, {"output_type": "error", "evalue": "exit status 1"}`)).Err
	for _, want := range []string{"cell [2]", "boom()", "so far\nno such view", "exit status 1"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestATimingIsTakenOnce(t *testing.T) {
	nb := code("%noautoget", "%%")
	nb.Cells[1].Metadata = Metadata{"tags": json.RawMessage(`["keep-output"]`)}
	for _, took := range []string{"1s", "2s"} {
		nb = nb.Refreshed(ran(t, `{"output_type": "stream", "name": "stdout", "text": "`+took+`"}`)).Notebook
		if got := nb.Cells[1].Outputs[0].Text; got != "1s" {
			t.Errorf("after a run of %s, the cell shows %s", took, got)
		}
	}
}

func TestAnOlderNotebookIsSavedValidWithWhatItsAuthorWrote(t *testing.T) {
	file, link := filepath.Join(t.TempDir(), "old.ipynb"), filepath.Join(t.TempDir(), "link.ipynb")
	const old = `{"nbformat": 4, "nbformat_minor": 2, "metadata": {"title": "Mine"}, "cells": [
		{"cell_type": "code", "source": "", "metadata": {"slideshow": {"slide_type": "skip"}, "execution": {"busy": "noon"}}},
		{"cell_type": "code", "source": "", "metadata": {}}]}`
	if err := errors.Join(os.WriteFile(file, []byte(old), 0o600), os.Symlink(file, link)); err != nil {
		t.Fatal(err)
	}
	nb, err := Read(link)
	if err != nil {
		t.Fatal(err)
	}
	if err := nb.Refreshed(ran(t, "")).Write(link); err != nil {
		t.Fatal(err)
	}
	if first, second := nb.Cells[0].ID, nb.Cells[1].ID; first == "" || first == second {
		t.Errorf("the cells' IDs are %q and %q", first, second)
	}
	saved, _ := os.ReadFile(file)
	for text, want := range map[string]bool{`"title": "Mine"`: true, `"slide_type": "skip"`: true, nb.Cells[0].ID: true, "noon": false} {
		if strings.Contains(string(saved), text) != want {
			t.Errorf("want %s to be kept: %v, in\n%s", text, want, saved)
		}
	}
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is no longer private: %v, %v", info, err)
	}
}

func TestACellKeepsItsNumberWhenItRunsAlone(t *testing.T) {
	alone := code("%noautoget", "%%", "%%").Edited(2, "%%\nboom()")
	err := alone.Refreshed(ran(t, `{"output_type": "error", "evalue": "exit status 1"}`)).Err
	if err == nil || !strings.Contains(err.Error(), "cell [3]") {
		t.Errorf("got %v", err)
	}
}
