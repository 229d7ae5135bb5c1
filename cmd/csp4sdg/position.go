package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/advice"
	"csp4sdg/analysis/table"
	"csp4sdg/solver"
)

// A consultation is the flags that explain and advise share.
type consultation struct {
	cmd    *cobra.Command
	top    int
	format table.Format
	// read returns the position in a game's file, without and with what --assume says.
	read func(file string) (known, assumed *advice.Position, err error)
}

func consult(cmd *cobra.Command) *consultation {
	c, setting, flags := &consultation{cmd: cmd, format: table.Text}, solver.HypIG, cmd.Flags()
	choiceFlag(cmd, &setting, "setting", "what counts", solver.Settings()...)
	choiceFlag(cmd, &c.format, "format", "output", table.Text, table.Markdown, table.LaTeX, table.JSON, table.HTML)
	flags.IntVar(&c.top, "top", 5, "rows in each table, or 0 for all")
	round := flags.Int("round", 0, "stop after round `N`; 0 is before play (default: the last)")
	whatIfs := flags.StringArray("assume", nil, "what if `PLAYER=ROLE`, or good, or evil? May be repeated")
	config, readGame := configFlags(cmd), gameFlags(cmd)

	c.read = func(file string) (known, assumed *advice.Position, err error) {
		if c.top < 0 || *round < 0 {
			return nil, nil, usagef("--top and --round cannot be negative")
		}
		for _, whatIf := range *whatIfs {
			if !strings.Contains(whatIf, "=") {
				return nil, nil, usagef("--assume takes PLAYER=ROLE, as in Bo=evil, not %q", whatIf)
			}
		}
		conf, err := config(setting)
		if err != nil {
			return nil, nil, err
		}
		game, view, err := readGame(file)
		if err != nil {
			return nil, nil, err
		}
		record := &game.Record
		if *round > len(game.Rounds) {
			return nil, nil, fmt.Errorf("%s: there is no round %d: the last is %d", file, *round, len(game.Rounds))
		} else if flags.Changed("round") {
			record = game.Until(*round)
		}
		known, err = advice.New(cmd.Context(), record, view, conf)
		assumed = known
		for _, whatIf := range *whatIfs {
			if at := strings.LastIndex(whatIf, "="); err == nil {
				assumed, err = assumed.Assume(cmd.Context(), whatIf[:at], whatIf[at+1:])
			}
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", file, err)
		}
		return known, assumed, nil
	}
	return c
}

// print writes tables one after another. As JSON they join the fields of one object, by name.
func (c *consultation) print(fields map[string]any, tables ...*table.Table) error {
	w := c.cmd.OutOrStdout()
	for i, t := range tables {
		var text bytes.Buffer
		if err := t.Write(&text, c.format); err != nil {
			return err
		}
		if c.format == table.JSON {
			fields[t.Name], fields["simulated"] = json.RawMessage(text.Bytes()), t.Simulated
		} else if _, err := fmt.Fprint(w, strings.Repeat("\n", min(i, 1)), &text); err != nil {
			return err
		}
	}
	if c.format != table.JSON {
		return nil
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(fields)
}
