package table

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"csp4sdg/internal/browser"
)

// cueFaults lists the tables that scroll with no cue in sight, or have a cue and don't scroll.
const cueFaults = `[...document.querySelectorAll(".csp4sdg-table")].flatMap(table => {
	const box = table.querySelector(":scope > div"), title = innerWidth + " px, " + table.querySelector("b").textContent;
	const hidden = box.querySelector("table").getBoundingClientRect().width - box.clientWidth;
	const shown = left => {
		box.scrollTo(left, 0);
		box.scrollIntoView();
		const edge = box.getBoundingClientRect(), cue = box.querySelector("caption > div > div");
		return [10, box.clientWidth - 10].every(x => document.elementFromPoint(edge.left + x, edge.top + 10) == cue);
	};
	const height = box.querySelector("caption").offsetHeight;
	return [
		...hidden > 1 && !(shown(0) && shown(1e5)) ? [title + ": columns are hidden with no cue"] : [],
		...hidden <= 0 && height > 0 ? [title + ": a cue, but nothing is hidden"] : [],
		...box.scrollHeight > box.clientHeight && !box.previousElementSibling.textContent.includes("↓") ? [title + ": rows are hidden with no cue"] : [],
	];
})`

func TestFullACueShowsJustWhenATableScrolls(t *testing.T) {
	// A narrow pane in a wide window is what a notebook has.
	page := `<!DOCTYPE html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><body style="max-width:900px">`
	for _, rows := range []int{2, longTable + 40} {
		for columns := 1; columns <= 24; columns++ {
			tab := New("t", fmt.Sprintf("%d rows of %d columns", rows, columns), strings.Fields("name"+strings.Repeat(" x", columns))...)
			for i := range rows {
				cells := []any{fmt.Sprint("row ", i)}
				for range columns {
					cells = append(cells, 0.5)
				}
				tab.Add(cells...)
			}
			var b strings.Builder
			if err := tab.Write(&b, Scrolling); err != nil {
				t.Fatal(err)
			}
			page += b.String()
		}
	}
	path := filepath.Join(t.TempDir(), "tables.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	// A scroll bar takes some of the box's width.
	b := browser.Start(t, chromedp.NoSandbox, chromedp.Flag("hide-scrollbars", false))
	for _, width := range []int64{360, 390, 768, 1280} {
		b.Open(path, width)
		b.Faults(cueFaults)
		if n := browser.Value[int](b, `[...document.querySelectorAll("caption")].filter(cue => cue.offsetHeight).length`); n == 0 || n == 48 {
			t.Errorf("at %d px, %d tables have a cue", width, n)
		}
	}
}
