package table

import (
	"regexp"
	"strings"
)

func (l layout) markdown(b *strings.Builder) {
	// Markdown has one header row, so a group's heading joins each of its labels, or in a printed table the first.
	var previous string
	header := func(c column) string {
		repeated := l.printed && c.group == previous
		previous = c.group
		if c.group == "" || repeated {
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
	for i, cells := range grid[1:] {
		if heading := l.rows[i].heading; heading != "" {
			line(append([]string{"*" + escapeMarkdown(heading) + "*"}, make([]string, len(cells)-1)...))
		}
		line(l.pad(cells, widths))
	}
	for _, note := range l.allNotes() {
		b.WriteString("\n" + blockMarker.ReplaceAllString(escapeMarkdown(strings.TrimSpace(note)), `$1\$2`) + "\n")
	}
}

// blockMarker finds what would make a paragraph a list or a heading.
var blockMarker = regexp.MustCompile(`^(\d*)([-+#]|[.)] )`)

func escapeMarkdown(text string) string { return withMaths(text, symbol, symbolInHTML, escapeMarkup) }

// A link needs "](", so the brackets of an interval can stay as they are.
var escapeMarkup = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "~", `\~`, "$", `\$`,
	"<", `\<`, ">", `\>`, "&", `\&`, "](", `\]\(`, "]:", `\]:`,
).Replace
