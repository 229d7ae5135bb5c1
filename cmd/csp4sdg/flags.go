package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
)

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value   *T
	options []T
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return "string" }

func (c choice[T]) Set(word string) error {
	for _, value := range []string{term(word), label.TypedMetric(word), label.TypedSplit(word)} {
		if slices.Contains(c.options, T(value)) {
			*c.value = T(value)
			return nil
		}
	}
	return fmt.Errorf("choose from %s", strings.Join(words(c.options), ", "))
}

func words[T ~string](values []T) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = string(v)
	}
	return all
}

// choiceFlag adds a flag that sets value to one of the options. Its default is what value holds.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, options ...T) {
	cmd.Flags().Var(choice[T]{value, options}, name, usage+": "+strings.Join(words(options), ", "))
	complete(cmd, name, words(options)...)
}

// complete offers words for a flag's value in the shell.
func complete(cmd *cobra.Command, flag string, words ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// term returns a name as it is spelt inside.
func term(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// tidy returns the [term] of each name.
func tidy(names []string) []string {
	var tidied []string
	for _, name := range names {
		tidied = append(tidied, term(name))
	}
	return tidied
}

// formatFlag adds --format.
func formatFlag(cmd *cobra.Command) *table.Format {
	format := table.Text
	choiceFlag(cmd, &format, "format", "output", table.Text, table.CSV, table.Markdown, table.LaTeX, table.Tabular, table.JSON, table.HTML)
	return &format
}

// selectionFlags adds --players and --part.
func selectionFlags(cmd *cobra.Command) *datasets.Selection {
	s := new(datasets.Selection)
	cmd.Flags().IntSliceVar(&s.Players, "players", nil, "keep only games of these `numbers` of players")
	choiceFlag(cmd, &s.Part, "part", "keep only this part of AvalonLogs", datasets.Train, datasets.Validation, datasets.Test, datasets.Whole)
	return s
}
