package table

import (
	"strings"

	"github.com/mattn/go-runewidth"
)

// terminal measures text the same way whatever the locale.
var terminal = &runewidth.Condition{StrictEmojiNeutral: true}

const gutter = "  "

func (l layout) text(b *strings.Builder) {
	grid := l.grid(func(c column) string { return c.label }, plain)
	widths := columnWidths(grid, 0)
	spanned := func(h heading) int {
		total := -len(gutter)
		for _, w := range widths[h.first:h.end] {
			total += w + len(gutter)
		}
		return total
	}
	line := func(cells []string) { b.WriteString(strings.TrimRight(strings.Join(cells, gutter), " ") + "\n") }

	if l.title != "" {
		b.WriteString(l.title + "\n\n")
	}
	var headings, rule []string
	for _, h := range l.headings() {
		widths[h.first] += max(0, terminal.StringWidth(h.text)-spanned(h))
		indent := strings.Repeat(" ", (spanned(h)-terminal.StringWidth(h.text))/2)
		headings = append(headings, terminal.FillRight(indent+h.text, spanned(h)))
	}
	if headings != nil {
		line(headings)
	}
	for _, w := range widths {
		rule = append(rule, strings.Repeat("-", w))
	}
	line(l.pad(grid[0], widths))
	line(rule)
	for i, r := range l.rows {
		if r.ruled {
			line(nil)
		}
		if r.heading != "" {
			b.WriteString(r.heading + "\n")
		}
		line(l.pad(grid[i+1], widths))
	}
	if notes := l.allNotes(); len(notes) > 0 {
		b.WriteString("\n" + strings.Join(notes, "\n") + "\n")
	}
}

// grid returns the header and the rows as strings.
func (l layout) grid(header func(column) string, cell func([]span) string) [][]string {
	grid := make([][]string, 1+len(l.rows))
	for j, c := range l.columns {
		grid[0] = append(grid[0], header(c))
		for i, r := range l.rows {
			grid[i+1] = append(grid[i+1], cell(r.cells[j]))
		}
	}
	return grid
}

func columnWidths(grid [][]string, least int) []int {
	widths := make([]int, len(grid[0]))
	for _, cells := range grid {
		for j, c := range cells {
			widths[j] = max(widths[j], least, terminal.StringWidth(c))
		}
	}
	return widths
}

// pad aligns numbers to the right and text to the left, in place.
func (l layout) pad(cells []string, widths []int) []string {
	for j, c := range cells {
		if l.columns[j].numeric {
			cells[j] = terminal.FillLeft(c, widths[j])
		} else {
			cells[j] = terminal.FillRight(c, widths[j])
		}
	}
	return cells
}
