package transcript

import (
	"slices"
)

// A layout is what the lines of a file have in common.
type layout struct {
	// form is that of a program's export, in which only such a line starts a message. It is unstamped for a typed file.
	form form
	// marks is the punctuation of that form's stamps, if it tells the file's own lines from pasted ones.
	marks string
	// headers is whether a speaker has a line to themselves, and irc whether speakers are in angle brackets.
	headers, irc bool
	// flush is whether a typed file's messages start at the margin, so that an indented line starts none.
	flush bool
}

func layoutOf(lines []line) layout {
	var inline, alone [forms]int
	var bracketed, enveloped, typed, plain int
	for i, l := range lines {
		switch {
		case l.bracketed:
			bracketed++
		case l.form != unstamped && l.speaker == "" && i+1 < len(lines) && lines[i+1].form == unstamped:
			alone[l.form]++
		case l.speaker == "":
		case l.form != unstamped:
			inline[l.form]++
			if l.to != "" {
				enveloped++
			}
		case slices.Max(inline[:])+slices.Max(alone[:]) > 0 || bracketed > 0:
			typed++
		default:
			plain++
		}
	}
	most := func(counts [forms]int) form { return form(slices.Index(counts[:], slices.Max(counts[:]))) }
	switch said, headed := slices.Max(inline[:]), slices.Max(alone[:]); {
	case bracketed > said+typed && bracketed > headed:
		return layout{irc: true}
	case headed > said && 2*headed > typed:
		return layout{form: most(alone), headers: true}
	case said > 1 && most(inline) == dated:
		return layout{form: dated, marks: commonMarks(lines)}
	// People type a time too, but not before nearly every message.
	case said > 1 && (most(inline) != clocked || said > 2*(typed+plain)) || enveloped > 0:
		return layout{form: most(inline)}
	}
	// An indented file may have lost the indent of its first line.
	atMargin := func(l line) bool { return l.speaker != "" && !l.indented && l.whole[0] != '#' }
	return layout{flush: slices.ContainsFunc(lines[1:], atMargin)}
}

// commonMarks returns the punctuation that most dated stamps have.
func commonMarks(lines []line) (most string) {
	counts := map[string]int{}
	for _, l := range lines {
		if l.form == dated {
			counts[l.marks]++
			if counts[l.marks] > counts[most] {
				most = l.marks
			}
		}
	}
	return most
}

func (f layout) export() bool { return f.form != unstamped || f.irc }

// own reports whether a line has the stamp that the file's program writes.
func (f layout) own(l line) bool {
	if f.irc {
		return l.bracketed
	}
	// Zoom indents a message's text, which may start with a time.
	if l.inset && l.speaker == "" && !f.headers {
		return false
	}
	// Where a speaker has a line to themselves, one with text too was pasted.
	return l.form == f.form && (f.marks == "" || l.marks == f.marks) && (!f.headers || l.speaker == "" || l.text == "")
}
