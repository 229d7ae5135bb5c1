package main

import (
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/analysis/exchange"
	"csp4sdg/analysis/llm"
	"csp4sdg/internal/atomicfile"
)

// outputFlags holds the flags that name a file to write, in any command that has them. What --out means is up to the command.
var outputFlags = []struct {
	name string
	kind atomicfile.Kind
}{{"beliefs", exchange.BeliefFile}, {"save-answers", llm.AnswerFile}, {"batch-out", llm.BatchFile}}

// checkOutputs checks those flags' files before a command starts.
func checkOutputs(cmd *cobra.Command) error {
	// Only these inputs can pass for an output. A flag that the command lacks gives nothing.
	flags := cmd.Flags()
	answers, _ := flags.GetString("answers")
	used, _ := flags.GetStringArray("batch-in")
	used = append(used, answers)
	predictions, _ := flags.GetStringArray("predictions")
	for _, named := range predictions {
		_, file, _ := strings.Cut(named, "=")
		used = append(used, file)
	}
	for _, flag := range outputFlags {
		file, _ := flags.GetString(flag.name)
		if file == "" {
			continue
		}
		if err := atomicfile.Check(file, flag.kind, used...); err != nil {
			return err
		}
		used = append(used, file)
	}
	return nil
}
