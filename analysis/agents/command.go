package agents

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"csp4sdg/datasets/simulate"
	"csp4sdg/solver"
)

// DefaultTimeout is how long an outside program may be silent.
const DefaultTimeout = 30 * time.Second

// A Command is an outside program that plays by JSON lines, as docs/agents.md sets out. It is started
// once for each seat that it holds, and then plays one game after another until it is closed.
type Command struct {
	// Line is split at spaces, and given to no shell.
	Line string
	// Timeout is how long it may take over an answer, or 0 for [DefaultTimeout].
	Timeout time.Duration
	// Log, if not nil, gets its standard error, from many goroutines.
	Log io.Writer

	programs map[int]*program // by seat
}

// Name returns "cmd:" and the line.
func (c *Command) Name() string { return commandPrefix + c.Line }

// Sit returns the program at that seat.
func (c *Command) Sit(seat int, _ *rand.Rand) simulate.Player {
	if c.programs == nil {
		c.programs = map[int]*program{}
	}
	if c.programs[seat] == nil {
		c.programs[seat] = &program{args: strings.Fields(c.Line), timeout: cmp.Or(c.Timeout, DefaultTimeout), log: c.Log}
	}
	return outsider{c.programs[seat]}
}

// Close ends the programs: by the end of their input, and a moment later by force.
func (c *Command) Close() error {
	var stopping sync.WaitGroup
	for _, p := range c.programs {
		stopping.Go(p.stop)
	}
	stopping.Wait()
	c.programs = nil
	return nil
}

// An outsider puts the referee's events and questions to a program.
type outsider struct{ *program }

type message map[string]any

func seatList(seats solver.Seats) []int { return slices.AppendSeq([]int{}, seats.All()) }

func (o outsider) Hear(ctx context.Context, t simulate.Turn, e simulate.Event) error {
	var m message
	switch e.Type {
	case simulate.Started:
		var cards []string
		for _, role := range t.Record.Board.Roles {
			cards = append(cards, slices.Repeat([]string{role.Name}, role.Count)...)
		}
		m = message{"seat": t.View.Seat, "cards": cards, "role": t.View.Role, "shown": seatList(t.View.Shown), "leader": e.Leader}
	case simulate.Proposed:
		m = message{"leader": e.Leader, "team": seatList(e.Team)}
	case simulate.Voted:
		m = message{"approved": seatList(e.Approved)}
	case simulate.Quested:
		m = message{"team": seatList(e.Team), "fails": e.Fails}
	case simulate.Ended:
		m = message{"winner": e.Winner, "roles": e.Roles}
	}
	m["type"] = e.Type
	return o.send(ctx, m)
}

// ask returns the value of key in the answer to a question. form shows what that should look like.
func ask[T any](ctx context.Context, o outsider, question message, key, form string) (value T, err error) {
	if err := o.send(ctx, question); err != nil {
		return value, err
	}
	line, err := o.receive(ctx)
	if err != nil {
		return value, fmt.Errorf("asked to %s, %w", question["type"], err)
	}
	var answer map[string]json.RawMessage
	if json.Unmarshal(line, &answer) != nil || strings.Contains(string(answer[key]), "null") || json.Unmarshal(answer[key], &value) != nil {
		return value, fmt.Errorf("asked to %s, it gave the illegal answer %.200q, which is not like {%q:%s}", question["type"], line, key, form)
	}
	return value, nil
}

func (o outsider) Propose(ctx context.Context, t simulate.Turn, size int) (solver.Seats, error) {
	seats, err := ask[[]int](ctx, o, message{"type": "propose", "size": size}, "team", "[0,1]")
	if err != nil {
		return 0, err
	}
	n := len(t.Record.Board.Players)
	if len(seats) != size || slices.Min(seats) < 0 || slices.Max(seats) >= n || solver.SeatsOf(seats...).Len() != size {
		return 0, fmt.Errorf("the team %v is illegal: it is not %d different seats from 0 to %d", seats, size, n-1)
	}
	return solver.SeatsOf(seats...), nil
}

func (o outsider) Vote(ctx context.Context, _ simulate.Turn, team solver.Seats) (bool, error) {
	return ask[bool](ctx, o, message{"type": "vote", "team": seatList(team)}, "approve", "true")
}

func (o outsider) Fail(ctx context.Context, _ simulate.Turn, _ solver.Seats) (bool, error) {
	return ask[bool](ctx, o, message{"type": "quest"}, "fail", "false")
}

func (o outsider) Shoot(ctx context.Context, _ simulate.Turn) (int, error) {
	return ask[int](ctx, o, message{"type": "shoot"}, "target", "1")
}
