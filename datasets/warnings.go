package datasets

import (
	"fmt"
	"slices"

	"csp4sdg/datasets/internal/rules"
	"csp4sdg/internal/avalon"
	"csp4sdg/solver"
)

// A Warning says that something in a game is against its rules, or against its recorded roles.
type Warning struct {
	// Line is that of the game's file, from 1, or 0 if it is not known.
	Line int
	Text string
}

// String returns the warning as it is shown, with its line if that is known.
func (w Warning) String() string { return onLine(w.Line, "warning: "+w.Text) }

func onLine(line int, text string) string {
	if line == 0 {
		return text
	}
	return fmt.Sprintf("line %d: %s", line, text)
}

// Remarks returns what to tell whoever opens g: its faults, its warnings, and whether its file's
// events have ended it.
func (g *Game) Remarks() []string {
	remarks := slices.Clone(g.Faults)
	for _, w := range g.Warnings {
		remarks = append(remarks, w.String())
	}
	if g.EndLine > 0 {
		remarks = append(remarks, onLine(g.EndLine, g.Standing().String()))
	}
	return remarks
}

// Line returns the line of the game's file that gave the hard constraint c, or 0.
func (g *Game) Line(c solver.Constraint) int { return g.Lines[unsourced(c)] }

func unsourced(c solver.Constraint) solver.Constraint {
	c.Source, c.Ref = solver.Given, 0
	return c
}

// maxWarnings keeps one slip that is repeated from filling the screen.
const maxWarnings = 20

// A scope is the games in which an event is at fault. On a board of one's own, only later events may
// show whether this game is one of them.
type scope int

const (
	anyGame scope = iota
	questGame
	nightGame
)

const noNights = "a game with quests has no nights, deaths or votes to lynch"

// A checker is what a [Builder] remembers in order to warn.
type checker struct {
	line     int
	warnings map[scope][]Warning
	warned   map[string]bool
	facts    []fact
	// phases holds the line on which each night and day is first shown to have been played.
	phases map[rules.Phase]int
	// last is the line of the last event that could have ended the game.
	last int
	// score leaves out the round in progress.
	score  avalon.Score
	scored int // rounds
	lady   rules.Lady
}

func newChecker() checker {
	return checker{warnings: map[scope][]Warning{}, warned: map[string]bool{}, phases: map[rules.Phase]int{}}
}

// A fact is a hard constraint, and the line that gave it.
type fact struct {
	solver.Constraint
	line int
}

// At says that the events that follow are on the given line of a file, for warnings.
func (b *Builder) At(line int) *Builder {
	b.line = line
	return b
}

// warn adds a warning, unless it is empty or one has said the same.
func (b *Builder) warn(s scope, text string) {
	if b.err == nil && text != "" && !b.warned[text] {
		b.warned[text] = true
		b.warnings[s] = append(b.warnings[s], Warning{b.line, text})
	}
}

// proves notes a hard constraint, to hold it against the recorded roles.
func (b *Builder) proves(c solver.Constraint) { b.facts = append(b.facts, fact{c, b.line}) }

// played notes that the night or the day of the round in progress was played.
func (b *Builder) played(night bool) *Round {
	r := b.round()
	p := rules.Phase{Round: len(b.game.Rounds), Night: night}
	if _, begun := b.phases[p]; !begun {
		b.phases[p] = b.line
	}
	return r
}

// acts warns if the player at seat is dead.
func (b *Builder) acts(seat int, verb string) {
	if b.dead.Has(seat) {
		b.warn(anyGame, fmt.Sprintf("%s is dead, yet %s: that still counts", b.game.Board.Players[seat], verb))
	}
}

// scoreSoFar returns the score without counting every round again.
func (b *Builder) scoreSoFar() avalon.Score {
	rounds, players := b.game.Rounds, len(b.game.Board.Players)
	for ; b.scored < len(rounds)-1; b.scored++ {
		b.score = rounds[b.scored].after(b.score, players)
	}
	if len(rounds) == 0 {
		return b.score
	}
	last := rounds[len(rounds)-1]
	last.Proposals = last.Proposals[:min(len(last.Proposals), avalon.MaxProposals)]
	return last.after(b.score, players)
}

// checkProposal warns if team cannot be the next that is proposed in r, the round in progress.
func (b *Builder) checkProposal(r *Round, team solver.Seats) {
	players := len(b.game.Board.Players)
	b.warn(nightGame, "a game with nights has no teams or quests")
	if n := len(r.Proposals); n > 0 && r.Quest == nil && 2*r.Proposals[n-1].Approved.Len() > players {
		b.warn(questGame, fmt.Sprintf(`the last team was approved, but its quest is missing: write "fails" before this line, or quest %d is lost`, len(b.game.Rounds)))
	}
	switch {
	case b.game.Board.Family() != solver.Avalon: // A board of one's own may have other teams, and other quests.
	case b.game.Shot != nil:
		b.warn(questGame, "the game was over, since the assassin had shot, yet play goes on")
	default:
		b.warn(questGame, rules.CheckTeam(b.scoreSoFar(), len(b.game.Rounds), team, players))
	}
}

// review sets what only the whole of g can tell: its warnings, its lines and its end.
func (b *Builder) review(g *Game) {
	own := nightGame
	if g.Family() == solver.Avalon {
		own = questGame
	}
	warnings := slices.Concat(b.warnings[anyGame], b.warnings[own])
	for _, f := range b.facts {
		if g.Contradicts(f.Constraint) {
			warnings = append(warnings, Warning{f.line, "the recorded roles contradict " + g.Board.Describe(f.Constraint)})
		}
	}
	g.Lines = b.lines()

	var learned []solver.Constraint
	if !g.Me.Objective() {
		for _, s := range g.Private(g.Me.Seat) {
			learned = append(learned, s.Constraint)
		}
	}
	late, known := g.Overtime(g.Me, learned...)
	if known {
		warnings = append(warnings, Warning{b.phases[late.Phase], overtimeWarning(late, false)})
	} else if g.Standing().Over {
		g.EndLine = b.last
	}
	if byRoles, ok := g.Overtime(solver.View{}, g.RecordedRoles()...); ok && g.Truth != nil && byRoles != late {
		warnings = append(warnings, Warning{b.phases[byRoles.Phase], overtimeWarning(byRoles, true)})
	}

	slices.SortStableFunc(warnings, func(v, w Warning) int { return v.Line - w.Line })
	if more := len(warnings) - maxWarnings; more > 1 {
		warnings = append(warnings[:maxWarnings], Warning{warnings[maxWarnings].Line, fmt.Sprintf("%d more warnings start here", more)})
	}
	g.Warnings = warnings
}

// lines returns the first line of each fact, or nil if the game has no file.
func (b *Builder) lines() map[solver.Constraint]int {
	if b.line == 0 {
		return nil
	}
	lines := map[solver.Constraint]int{}
	for _, f := range slices.Backward(b.facts) {
		lines[unsourced(f.Constraint)] = f.line
	}
	return lines
}

func overtimeWarning(late Overtime, byRoles bool) string {
	text := fmt.Sprintf("the game is over, since %s, yet play goes on: from here that proves nothing to whoever knows it", late.How)
	if byRoles {
		text = "the recorded roles contradict that play goes on: by them " + late.How
	}
	if late.Side == solver.Evil {
		text += `; if your table plays on, write "ends: elimination"`
	}
	return text
}

// Contradicts reports whether the recorded roles, which may have gaps, rule out the hard constraint c.
func (g *Game) Contradicts(c solver.Constraint) bool {
	if g.Truth == nil {
		return false
	}
	switch c.Type {
	case solver.TypeRoleIs, solver.TypeRoleNot:
		role := g.Truth[c.Target]
		has := role == c.Set
		if g.Board.Role(c.Set) < 0 { // a side
			has = g.Evil().Has(c.Target) == (c.Set == solver.Evil)
		}
		return role != "" && has != (c.Type == solver.TypeRoleIs)
	case solver.TypeEvilAtLeast:
		may := g.Evil()
		for seat, role := range g.Truth {
			if role == "" {
				may |= 1 << seat
			}
		}
		return (may & c.Team).Len() < c.Min
	}
	return false
}
