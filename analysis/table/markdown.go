package table

import (
	"regexp"
	"strings"
)

func (l layout) markdown(b *strings.Builder) {
	// Markdown has one header row, so a group's heading joins each of its labels.
	header := func(c column) string {
		if c.group == "" {
			return escapeMarkdown(c.label)
		}
		return escapeMarkdown(c.group + ": " + c.label)
	}
	grid := l.grid(header, func(spans []span) string { return markUp(spans, escapeMarkdown, "**", "**") })
	widths := columnWidths(grid, 3)
	line := func(cells []string) { b.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

	if l.title != "" {
		b.WriteString("**" + escapeMarkdown(strings.TrimSpace(l.title)) + "**\n\n")
	}
	rule := make([]string, len(widths))
	for j, w := range widths {
		rule[j] = strings.Repeat("-", w)
		if l.columns[j].numeric {
			rule[j] = rule[j][1:] + ":"
		}
	}
	line(l.pad(grid[0], widths))
	line(rule)
	for _, cells := range grid[1:] {
		line(l.pad(cells, widths))
	}
	for _, note := range l.allNotes() {
		b.WriteString("\n" + blockMarker.ReplaceAllString(escapeMarkdown(strings.TrimSpace(note)), `$1\$2`) + "\n")
	}
}

// blockMarker finds what would make a paragraph a list or a heading.
var blockMarker = regexp.MustCompile(`^(\d*)([-+#]|[.)] )`)

// A link needs "](", so the brackets of an interval can stay as they are.
var escapeMarkdown = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "~", `\~`, "$", `\$`,
	"<", `\<`, ">", `\>`, "&", `\&`, "](", `\]\(`, "]:", `\]:`,
).Replace
