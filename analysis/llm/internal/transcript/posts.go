package transcript

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A post is a message with all its lines, or else a heading.
type post struct {
	line        int
	speaker, to string
	text        []string
	title       title
	// stamped is whether a program wrote its first line, and hidden whether it is none of its speaker's own words.
	stamped, hidden bool
}

// A layout is what the lines of a file have in common.
type layout struct {
	// form is that of a program's export, in which only such a line starts a message. It is unstamped for a typed file.
	form form
	// headers is whether a speaker has a line to themselves, and irc whether speakers are in angle brackets.
	headers, irc bool
}

func layoutOf(lines []line) layout {
	var inline, alone [forms]int
	var bracketed, enveloped, typed int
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
		}
	}
	most := func(counts [forms]int) form { return form(slices.Index(counts[:], slices.Max(counts[:]))) }
	switch said, headed := slices.Max(inline[:]), slices.Max(alone[:]); {
	case bracketed > said+typed:
		return layout{irc: true}
	case headed > said && 2*headed > typed:
		return layout{form: most(alone), headers: true}
	case said > 1 && most(inline) != clocked || enveloped > 0:
		return layout{form: most(inline)}
	}
	return layout{}
}

var (
	// attachment starts what a program appends to a message: files, previews, reactions, forwards, its own footer.
	attachment = regexp.MustCompile(`^(?:\{\pL[\pL ]*\}|={20,}|\[Forwarded from .*\])$`)
	// quotation is a line that repeats another's words, or stands for a picture or a reaction.
	quotation = regexp.MustCompile(`^(?:>+ .*|\[In reply to .*\]|\[ .* \]|<[^<>]+>|(?:Replying to|Reacted to|Removed an? .* reaction from) ["“].*|` +
		`This message was deleted\.?|You deleted this message\.?|Pinned a message\.|Joined the server\.)$`)
	edited = regexp.MustCompile(`\s*<This message was edited>$`)
)

// posts groups lines into messages and headings, and counts the notices that it passes over.
func posts(lines []line, isPlayer func(string) bool) (all []post, notices int, err error) {
	file := layoutOf(lines)
	export := file.form != unstamped || file.irc
	open := false // whether the last post takes more lines
	round := 0    // of the last heading. In an export, an earlier one is a message's text.
	for i, l := range lines {
		if file.headers && l.form == file.form {
			l.speaker, l.text = l.rest, ""
		}
		starts := l.speaker != "" && (!export || file.irc && l.bracketed || !file.irc && l.form == file.form)
		// The line after a speaker's own line is their text, whatever it says.
		awaited := export && open && len(all[len(all)-1].text) == 0 && lines[i-1].whole != ""
		t, titled := parseTitle(l.rest)
		switch {
		case l.whole == "":
		case titled && !awaited && !isPlayer(l.speaker) && (!export || !l.indented && (t.night || t.round > round)):
			all, open = append(all, post{line: l.number, title: t}), false
			if !t.night {
				round = t.round
			}
		case !export && l.whole[0] == '#':
		case starts:
			all, open = append(all, post{line: l.number, speaker: l.speaker, to: l.to, stamped: l.form != unstamped}), !file.irc
			all[len(all)-1].add(l.text)
		case file.irc, l.form != unstamped && (!export || l.form == file.form):
			notices, open = notices+1, false
		case open && (export || l.indented || all[len(all)-1].stamped):
			all[len(all)-1].add(l.whole)
		case !export:
			return nil, 0, fmt.Errorf(`line %d: %.40q is neither "Name: text" nor a heading such as "Round 2"; start a remark with #`, l.number, l.whole)
		}
	}
	messages := len(all)
	all = slices.DeleteFunc(all, func(p post) bool { return p.speaker != "" && p.stamped && len(p.text) == 0 })
	return all, notices + messages - len(all), nil
}

// add adds a line of text, unless it is a program's or another person's.
func (p *post) add(text string) {
	text = strings.TrimSpace(edited.ReplaceAllString(text, ""))
	p.hidden = p.hidden || p.stamped && attachment.MatchString(text)
	if text != "" && !p.hidden && (!p.stamped || !quotation.MatchString(text)) {
		p.text = append(p.text, text)
	}
}
