package transcript

import (
	"fmt"
	"slices"
	"strings"
)

// A post is a message with all its lines, or else a heading.
type post struct {
	line        int
	speaker, to string
	text        []string
	title       title
	bot         bool
	// stamped is whether a program wrote its first line, and headed whether that line held only its speaker.
	stamped, headed bool
	// single is whether only an indented line can continue it, and joining whether it says that its speaker joined.
	single, joining bool
	// ended is whether the speaker's own words are over, and quoting whether the next line is another's.
	ended, quoting bool
	// quoted is whether any of its lines was passed over as no words of its speaker's.
	quoted bool
	// lost is whether the lines are by somebody else, whose header was not understood.
	lost bool
	// reacted is whether the last line was a reaction, which its count may follow.
	reacted bool
}

// A grouper gathers lines into posts. A line joins the message above it only if nothing shows it to be another's.
type grouper struct {
	layout
	speakers roll
	isPlayer func(string) bool
	passed   *tally

	posts []post
	// open is whether the last post takes more lines.
	open bool
	// round is that of the last heading. In an export, an earlier one is a message's text, unless it ends a night.
	round int
	night bool
}

// posts groups lines into messages and headings, and counts what it passes over.
func posts(lines []line, players []string, isPlayer func(string) bool, passed *tally) ([]post, error) {
	joinHeaders(lines)
	g := grouper{layout: layoutOf(lines), speakers: roll{}, isPlayer: isPlayer, passed: passed}
	for _, name := range players {
		g.speakers.add(name)
	}
	for i := range lines {
		l := &lines[i]
		if g.headers && g.own(*l) {
			l.speaker, l.text = l.rest, ""
		}
		if g.starts(*l) && !isLabel(l.speaker) && (!g.flush || !l.inset) {
			g.speakers.add(l.speaker)
		}
	}
	for i, l := range lines {
		if l.whole == "" {
			continue
		}
		// The line after a speaker's own line is their text, whatever heading it looks like.
		awaited := g.export() && g.open && len(g.last().text) == 0 && (lines[i-1].whole != "" || g.last().headed && g.form == trailing)
		if !awaited && g.takeHeading(l, lines[i+1:]) {
			continue
		}
		if err := g.take(l, lines[i+1:]); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(g.posts, func(p post) bool {
		empty := p.speaker != "" && p.stamped && len(p.text) == 0 && (!p.quoted || p.joining)
		if empty {
			passed.pass(notices, p.line)
		}
		return empty
	}), nil
}

func (g *grouper) last() *post { return &g.posts[len(g.posts)-1] }

func (g *grouper) starts(l line) bool {
	if g.export() {
		return l.speaker != "" && g.own(l)
	}
	return l.speaker != "" && !g.continues(l) && !quotation.MatchString(l.whole)
}

// continues reports whether a typed line belongs to the message above, though it has a colon or a stamp.
func (g *grouper) continues(l line) bool {
	if !g.flush || !l.inset || !g.open {
		return false
	}
	newcomer := l.form != dated && l.text != "" && isName(l.speaker) && !g.speakers.has(l.speaker)
	return !newcomer
}

// takeHeading takes a line if it is a heading.
func (g *grouper) takeHeading(l line, below []line) bool {
	t, titled := parseTitle(l.rest)
	switch {
	case !titled || g.isPlayer(l.speaker), g.listsResult(l, t):
		return false
	case g.export() && g.open && l.form == unstamped && !t.marked && g.runsOn(below):
		return false
	case t.unnumbered:
		// Within a message, a line such as "Night" is a farewell.
		if g.open && l.form == unstamped && (l.indented || g.export() && !t.marked) {
			return false
		}
	case g.export() && (l.indented || !t.night && t.round <= g.round && (!g.night || t.round < g.round)):
		return false
	}
	g.posts = append(g.posts, post{line: l.number, title: t})
	g.open, g.night = false, t.night
	if !t.night && !t.unnumbered {
		g.round = t.round
	}
	return true
}

// runsOn reports whether the next line is more text, as it is where "Night 1" stands within a message.
func (g *grouper) runsOn(below []line) bool {
	if len(below) == 0 || below[0].whole == "" || below[0].form != unstamped || g.last().single {
		return false
	}
	_, titled := parseTitle(below[0].rest)
	return !titled
}

// listsResult reports whether a line such as "Night 1: Bo is human" is part of the message above it.
func (g *grouper) listsResult(l line, t title) bool {
	if t.bare || t.marked || !g.open || l.form != unstamped || !g.export() && (!g.flush || !l.indented) {
		return false
	}
	if g.last().single && !l.indented {
		return false
	}
	if text := g.last().text; len(text) > 0 {
		above, isTitle := parseTitle(text[len(text)-1])
		if isTitle && !above.bare || strings.HasSuffix(text[len(text)-1], ":") {
			return true
		}
	}
	return t.night && g.speakers.namedIn(l.whole) && !death.MatchString(l.whole)
}

// take takes a line that is no heading. The lines below it help to tell a header of an unknown shape.
func (g *grouper) take(l line, below []line) error {
	switch {
	case l.whole[0] == '#' && !g.export():
	case l.whole[0] == '#' && g.form == clocked && !l.indented:
		g.passed.pass(strays, l.number)
	case g.starts(l):
		p := post{line: l.number, speaker: l.speaker, to: l.to, bot: l.bot, stamped: l.form != unstamped, headed: l.text == "", single: l.single}
		g.posts, g.open = append(g.posts, p), !g.irc
		g.add(l.number, l.text)
	case g.continues(l):
		g.join(l, below)
	case g.irc, l.form != unstamped && (!g.export() || g.own(l)):
		g.passed.pass(notices, l.number)
		g.open = false
	case !g.export() && quotation.MatchString(l.whole):
		g.passed.pass(quotations, l.number)
	case g.open && (g.export() || l.indented || g.last().stamped):
		g.join(l, below)
	case g.export():
		g.passed.pass(strays, l.number)
	default:
		return fmt.Errorf("line %d: %.40q is neither \"Name: text\" nor a heading such as \"Round 2\"; start a remark with #\n%s", l.number, l.whole, shapes)
	}
	return nil
}

// join adds a further line to the last message, unless it is another's.
func (g *grouper) join(l line, below []line) {
	switch p := g.last(); {
	case p.lost:
		g.passed.pass(strays, l.number)
	case p.ended:
		g.passed.pass(quotations, l.number)
	case p.single && !l.indented, g.speakers.heads(l, below):
		g.passed.pass(strays, l.number)
		p.lost = true
	case g.speakers.quotedIn(l), g.form == trailing && g.speakers.previewed(l, below):
		g.passed.pass(quotations, l.number)
		p.ended, p.quoted = true, true
	default:
		g.add(l.number, l.whole)
	}
}

// add adds a line of text to the last message, unless it is a program's or another person's.
func (g *grouper) add(number int, text string) {
	p := g.last()
	text = strings.TrimSpace(edited.ReplaceAllString(text, ""))
	if at := nickWithin.FindStringIndex(text); at != nil {
		text = text[:at[0]]
		p.ended, p.quoted = true, true
		g.passed.pass(quotations, number)
	}
	if text == "" || p.stamped && nextStamp.MatchString(text) {
		return
	}
	quoting, reacted := p.quoting, p.reacted
	p.reacted = false
	p.quoting = p.stamped && threadReply.MatchString(text)
	switch {
	case p.stamped && pollOption.MatchString(text):
		p.text, p.ended = nil, true
	case p.stamped && attachment.MatchString(text), isPasted(text):
		p.ended = true
	case p.stamped && reaction.MatchString(text):
		p.reacted = true
	case quoting, p.quoting, reacted && isCount.MatchString(text), quotation.MatchString(text):
	case p.stamped && len(p.text) == 0 && joining.MatchString(text):
		p.joining = true
		return
	case p.stamped && placeholder.MatchString(text):
		if len(p.text) > 0 { // or else the whole message is counted
			g.passed.pass(notices, number)
		}
		return
	default:
		p.text = append(p.text, text)
		return
	}
	p.quoted = true
	g.passed.pass(quotations, number)
}
