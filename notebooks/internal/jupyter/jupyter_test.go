package jupyter

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"csp4sdg/internal/full"
	"csp4sdg/notebooks/internal/ipynb"
)

// draft returns a notebook of the given cells, after a setup cell, in a folder with a space in its name.
func draft(t testing.TB, cells ...ipynb.Text) (Checkout, string, ipynb.Notebook) {
	t.Helper()
	checkout, err := Open("../../..")
	full.Needs(t, err)
	var nb ipynb.Notebook
	for i, source := range append([]ipynb.Text{"%noautoget\nconst shared = 7"}, cells...) {
		nb.Cells = append(nb.Cells, ipynb.Cell{Type: "code", ID: fmt.Sprint("c", i), Source: source})
	}
	path := filepath.Join(t.TempDir(), "my notebooks", "draft.ipynb")
	if err := nb.Write(path); err != nil {
		t.Fatal(err)
	}
	return checkout, path, nb
}

func TestFullAHungCellIsStopped(t *testing.T) {
	checkout, path, nb := draft(t, "%%\nos.WriteFile(\"started\", nil, 0o666)\ntime.Sleep(time.Hour)")
	late := errors.New("late")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	go func() {
		for ctx.Err() == nil {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), "started")); err == nil {
				cancel(late)
			}
			time.Sleep(50 * time.Millisecond)
		}
	}()
	if err := checkout.Execute(ctx, path, nb).Err; !errors.Is(err, late) {
		t.Errorf("got %v", err)
	}
}

func ExampleOpen() {
	_, err := Open("no checkout")
	fmt.Println(errors.Is(err, ErrNotInstalled))
	// Output: true
}
