package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/misuse"
	"csp4sdg/internal/progress"
)

// A consultation is the flags that explain and advise share.
type consultation struct {
	cmd        *cobra.Command
	top, round int
	format     table.Format
	whatIfs    []string
	subject    *subjectFlags
	record     *datasets.Record  // up to the round that was asked for, once the game is read
	watcher    *progress.Watcher // from when the game is read until the answer is printed
}

func consult(a *app, cmd *cobra.Command) *consultation {
	c := &consultation{cmd: cmd, format: table.Text, subject: addSubjectFlags(a, cmd)}
	flags := cmd.Flags()
	choiceFlag(cmd, &c.format, "format", "output", table.Text, table.Markdown, table.LaTeX, table.JSON, table.HTML)
	flags.IntVar(&c.top, "top", 5, "rows in each table, or 0 for all")
	flags.IntVar(&c.round, "round", 0, "stop after round `N`; 0 is before play (default: the last)")
	flags.StringArrayVar(&c.whatIfs, "assume", nil, "what if `PLAYER=ROLE`, or good, or evil? May be repeated")
	return c
}

// read returns a game and the position in it, without and with what --assume says.
// The caller must close c, whatever the error.
func (c *consultation) read(args []string) (s *subject, known, assumed *advice.Position, err error) {
	if c.top < 0 || c.round < 0 {
		return nil, nil, nil, misuse.Errorf("--top and --round cannot be negative")
	}
	for _, whatIf := range c.whatIfs {
		if !strings.Contains(whatIf, "=") {
			return nil, nil, nil, misuse.Errorf("--assume takes PLAYER=ROLE, as in Bo=evil, not %q", whatIf)
		}
	}
	if s, err = c.subject.read(args); err != nil {
		return nil, nil, nil, err
	}
	ctx := c.cmd.Context()
	c.record = &s.game.Record
	if c.round > len(c.record.Rounds) {
		return nil, nil, nil, s.fault(fmt.Errorf("there is no round %d: the last is %d", c.round, len(c.record.Rounds)))
	}
	if c.cmd.Flags().Changed("round") {
		c.record = c.record.Until(c.round)
	}
	c.watcher = progress.Watch(c.cmd.ErrOrStderr(), "solving")
	known, err = advice.Adviser{Method: s.method, Engine: s.engine, Progress: c.watcher.Report}.At(ctx, c.record, s.Knowledge)
	if err != nil {
		return nil, nil, nil, s.fault(err)
	}
	assumed = known
	for _, whatIf := range c.whatIfs {
		at := strings.LastIndex(whatIf, "=")
		if assumed, err = assumed.Assume(ctx, whatIf[:at], whatIf[at+1:]); err != nil {
			return nil, nil, nil, s.fault(err)
		}
	}
	return s, known, assumed, nil
}

// close takes the progress off the screen.
func (c *consultation) close() {
	if c.watcher != nil {
		c.watcher.Close()
	}
}

// answer prints the warnings and the tables.
func (c *consultation) answer(s *subject, warnings []string, fields map[string]any, tables ...*table.Table) error {
	c.close()
	s.warn(c.cmd, warnings)
	fields["warnings"] = append([]string{}, warnings...)
	if dead := c.record.Dead(); dead != 0 {
		fields["dead"] = c.record.Board.Names(dead)
	}
	return printAll(c.cmd.OutOrStdout(), c.format, s.simulated(), fields, tables...)
}

// printAll writes tables one after another. As JSON they join the fields of one object, by name.
func printAll(w io.Writer, format table.Format, simulated bool, fields map[string]any, tables ...*table.Table) error {
	for i, t := range tables {
		t.Simulated = simulated
		var text bytes.Buffer
		if err := t.Write(&text, format); err != nil {
			return err
		}
		if format == table.JSON {
			fields[t.Name] = json.RawMessage(text.Bytes())
			continue
		}
		if i > 0 {
			fmt.Fprintln(w)
		}
		if _, err := text.WriteTo(w); err != nil {
			return err
		}
	}
	if format != table.JSON {
		return nil
	}
	fields["simulated"] = simulated
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(fields)
}
