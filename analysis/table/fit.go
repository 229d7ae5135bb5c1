package table

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Lengths in points, for tables set in 8-point type.
const (
	columnWidth = 219.0 // the narrowest column of common two-column styles
	lineWidth   = 345.0 // the line of a one-column article, narrower than any two columns
	widest      = 378.0 // what shrinks to that line with type still over 7 points
	pageHeight  = 520.0 // leaves room to spare on an article's page
	spareHeight = 30.0  // that room

	lineHeight = 9.6
	ruleHeight = 5.5
	padding    = 8.0   // between columns
	narrowText = 50.0  // text is not wrapped to less
	wideText   = 210.0 // and is always wrapped beyond
)

// fit returns the table as one or more parts that each fit the line, with their widths set. It takes
// the shape with the fewest parts, and of those the lowest.
func (l layout) fit() []layout {
	if l.printed {
		if whole, ok := l.whole(); ok {
			return []layout{whole}
		}
	}
	if whole := l.sized(); whole.width() <= lineWidth && whole.height(whole.rows) <= l.unwrappedHeight() {
		return []layout{whole}
	}
	stacked := l
	stacked.stacked = true
	best := slices.MinFunc([][]layout{l.split(), l.headed().split(), stacked.split(), stacked.headed().split()}, func(a, b []layout) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(totalHeight(a), totalHeight(b)))
	})
	if len(best) > 1 && !l.printed && len(l.rows) < 2*len(l.columns) {
		if turned := l.transposed().split(); len(turned) < len(best) {
			return turned
		}
	}
	return best
}

// stacks reports whether a cell's interval or SD stands on a line of its own.
func (l layout) stacks(cell []span) bool { return l.stacked && len(cell) == 2 }

func totalHeight(parts []layout) (height float64) {
	for _, p := range parts {
		height += p.height(p.rows)
	}
	return height
}

// widthRange returns the least and the most width that each column has use for.
func (l layout) widthRange() (least, most []float64) {
	least, most = make([]float64, len(l.columns)), make([]float64, len(l.columns))
	for j, c := range l.columns {
		least[j], most[j] = longestWord(c.label), min(textWidth(c.label), wideText)
		for _, r := range l.rows {
			width := cellWidth(r.cells[j])
			if l.stacks(r.cells[j]) {
				least[j] = max(least[j], cellWidth(r.cells[j][:1]), textWidth(strings.TrimSpace(r.cells[j][1].text)))
			} else if r.cells[j][0].ranked {
				least[j] = max(least[j], width)
			} else {
				least[j] = max(least[j], min(width, narrowText), longestWord(plain(r.cells[j])))
				most[j] = max(most[j], min(width, wideText))
			}
		}
	}
	for _, h := range l.headings() {
		least[h.first] += max(0, longestWord(h.text)-spanned(least[h.first:h.end]))
	}
	for j := range most {
		most[j] = max(most[j], least[j])
	}
	return least, most
}

func longestWord(text string) (width float64) {
	for _, piece := range pieces(text, narrowText) {
		width = max(width, textWidth(strings.TrimSpace(piece)))
	}
	return width
}

func spanned(widths []float64) float64 {
	total := -padding
	for _, w := range widths {
		total += w + padding
	}
	return total
}

// sized sets the columns' widths. It goes past the line only if that saves a tenth of the height.
func (l layout) sized() layout {
	least, most := l.widthRange()
	// What there is to spare goes to the columns with text to unwrap.
	within := func(room float64) layout {
		share := 1.0
		if spanned(most) > room {
			share = max(0, room-spanned(least)) / max(spanned(most)-spanned(least), 1)
		}
		l.columns = slices.Clone(l.columns)
		for j := range l.columns {
			l.columns[j].width = least[j] + share*(most[j]-least[j])
		}
		return l
	}
	narrow, wide := within(lineWidth), within(widest)
	if wide.height(wide.rows) < 0.9*narrow.height(narrow.rows) {
		return wide
	}
	return narrow
}

func (l layout) width() float64 { return l.widthOf(0, len(l.columns)) }

func (l layout) widthOf(first, end int) float64 {
	total := -l.gap
	for _, c := range l.columns[first:end] {
		total += c.width + l.gap
	}
	return total
}

// split shares the columns among as few parts as fit the line, evenly, each with the rows' labels.
// Columns under one heading stay together if that takes no more parts.
func (l layout) split() []layout {
	least, _ := l.widthRange()
	if spanned(least) <= widest {
		return []layout{l.sized()}
	}
	keys := l.keys()
	for keys > 1 && (keys == len(l.columns) || spanned(least[:keys])+padding+slices.Max(least[keys:]) > widest) {
		keys--
	}
	// cuts returns the column at which each part starts, and then the end.
	cuts := func(room float64, byHeading bool) []int {
		starts := []int{keys}
		for j := keys; j < len(l.columns); {
			end := j + 1
			for byHeading && end < len(l.columns) && l.columns[end].group != "" && l.columns[end].group == l.columns[j].group {
				end++
			}
			if start := starts[len(starts)-1]; j > start && spanned(least[:keys])+padding+spanned(least[start:end]) > room {
				starts = append(starts, j)
			}
			if spanned(least[:keys])+padding+spanned(least[j:end]) > widest && end > j+1 {
				return nil
			}
			j = end
		}
		return append(starts, len(l.columns))
	}
	fewest := len(cuts(widest, false))
	byHeading := len(cuts(widest, true)) == fewest
	room := widest
	for room > columnWidth && len(cuts(room-padding, byHeading)) == fewest {
		room -= padding
	}
	var parts []layout
	for starts := cuts(room, byHeading); len(starts) > 1; starts = starts[1:] {
		parts = append(parts, l.pick(append(between(0, keys), between(starts[0], starts[1])...)).sized())
	}
	return parts
}

// height is that of a tabular of the header and some of the rows.
func (l layout) height(rows []row) float64 {
	height := l.headerHeight()
	for i, r := range rows {
		height += l.rowHeight(r, i == 0)
	}
	return height
}

// unwrappedHeight is the height with no cell wrapped.
func (l layout) unwrappedHeight() float64 {
	l.columns = slices.Clone(l.columns)
	for j := range l.columns {
		l.columns[j].width = math.Inf(1)
	}
	return l.height(l.rows)
}

func (l layout) headerHeight() float64 {
	over, labels := 0, 1
	for _, h := range l.headings() {
		over = max(over, lineCount(h.text, l.widthOf(h.first, h.end)))
	}
	for _, c := range l.columns {
		labels = max(labels, lineCount(c.label, c.width))
	}
	return 3*ruleHeight + lineHeight*float64(over+labels)
}

// rowHeight includes the rule and the heading of a row that starts a group or is the first of its tabular.
func (l layout) rowHeight(r row, first bool) float64 {
	lines, rule := 1, 0.0
	for j, spans := range r.cells {
		if l.stacks(spans) {
			lines = max(lines, 2)
		} else if !spans[0].ranked {
			lines = max(lines, lineCount(plain(spans), l.columns[j].width))
		}
	}
	if first || r.ruled {
		rule = ruleHeight
		if r.heading != "" {
			lines += lineCount(r.heading, l.width())
		}
	}
	return rule + lineHeight*float64(lines)
}

// paginate shares the parts' rows among floats of at most a page, the first of which has less room.
// A part, or a group of rows, is broken only if no float could hold it.
func paginate(parts []layout, firstRoom float64) [][]layout {
	const laterRoom = pageHeight - 3*lineHeight // under "continued"
	floats, room := [][]layout{nil}, firstRoom
	for _, part := range parts {
		if height := part.height(part.rows); height > room && height <= laterRoom && floats[len(floats)-1] != nil {
			floats = append(floats, nil)
			room = laterRoom
		}
		for rest := part.rows; ; {
			var n, whole int
			used := part.headerHeight()
			for ; n < len(rest) && used+part.rowHeight(rest[n], n == 0) <= room; n++ {
				used += part.rowHeight(rest[n], n == 0)
				if n+1 == len(rest) || rest[n+1].ruled {
					whole = n + 1
				}
			}
			last := len(floats) - 1
			if whole == 0 && floats[last] == nil {
				whole = min(max(n, 1), len(rest))
			}
			if whole > 0 || len(rest) == 0 {
				piece := part
				piece.rows, rest = rest[:whole], rest[whole:]
				floats[last] = append(floats[last], piece)
				room = room - piece.height(piece.rows) - lineHeight
			}
			if len(rest) == 0 {
				break
			}
			floats = append(floats, nil)
			room = laterRoom
		}
	}
	return floats
}
