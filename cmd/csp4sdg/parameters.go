package main

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"csp4sdg/ablations"
	"csp4sdg/analysis/learned"
	"csp4sdg/analysis/methods"
)

const learnedSetting = "learned"

// modelsFlag adds --parameters, and returns a function that reads the models that it names.
func modelsFlag(cmd *cobra.Command, usage string) func() ([]*learned.Model, error) {
	values := cmd.Flags().StringArray("parameters", nil, usage)
	return func() (models []*learned.Model, err error) {
		for _, value := range *values {
			if value == "" {
				continue
			}
			name, file, named := strings.Cut(value, "=")
			if _, err := os.Stat(value); !named || err == nil { // a file's own name may hold "="
				name, file = "", value
			}
			model, err := learned.Read(file)
			if err != nil {
				return nil, err
			}
			if name != "" {
				model = model.Named(name)
			}
			if err := checkModelName(model.Name()); err != nil {
				return nil, err
			}
			if slices.ContainsFunc(models, func(m *learned.Model) bool { return m.Name() == model.Name() }) {
				return nil, usagef("two models are both named %q: name one, as in --parameters NAME=%s", model.Name(), file)
			}
			models = append(models, model)
		}
		return models, nil
	}
}

func checkModelName(name string) error {
	if name != learnedSetting && slices.Contains(methods.Names(), name) {
		return usagef("a model cannot be named %q, which is a setting", name)
	}
	return nil
}

// parametersFlag adds --parameters to a command that runs one method, and returns a function that
// reads the model, or gives nil if none is named. used says whether learned may be run.
func parametersFlag(cmd *cobra.Command) func(used bool) (*learned.Model, error) {
	read := modelsFlag(cmd, "`file` from csp4sdg fit, for learned to use in place of the embedded parameters")
	return func(used bool) (*learned.Model, error) {
		switch models, err := read(); {
		case err != nil || len(models) == 0:
			return nil, err
		case !used:
			return nil, usagef("--parameters needs --setting learned")
		case len(models) > 1:
			return nil, usagef("%s takes one --parameters", cmd.Name())
		default:
			return models[0], nil
		}
	}
}

// learnedFlag adds --parameters to a command that compares methods. A model with a name of its own
// joins the others, and one without stands in for learned.
func learnedFlag(_ *app, cmd *cobra.Command) func(*ablations.Params) error {
	read := modelsFlag(cmd, "`[NAME=]FILE` from csp4sdg fit: a named model is one more method, and one with no name stands in for learned; repeatable")
	return func(p *ablations.Params) error {
		models, err := read()
		for _, model := range models {
			switch uses := func(setting string) bool { return strings.HasPrefix(setting, learnedSetting) || setting == "pooled" }; {
			case model.Name() != learnedSetting:
				p.Settings = slices.DeleteFunc(p.Settings, func(setting string) bool { return setting == model.Name() })
				p.Methods = append(p.Methods, model.Method())
			case cmd.Name() == "ablate" || slices.ContainsFunc(p.Settings, uses): // Some studies have learned among their defaults.
				p.Learned = model
			default:
				return usagef("--parameters needs --setting learned, or a name for the model: --parameters NAME=FILE")
			}
		}
		return err
	}
}
