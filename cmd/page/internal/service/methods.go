package service

import (
	"fmt"

	"csp4sdg/analysis"
	"csp4sdg/analysis/learned"
	"csp4sdg/datasets"
	"csp4sdg/internal/label"
	"csp4sdg/internal/slider"
	"csp4sdg/solver"
)

// A Choice is a method, with the stops that its sliders are at.
type Choice struct {
	Name   string `json:"name"`
	Lambda int    `json:"lambda"`
	WA     int    `json:"wA"`
}

func paperChoice(name string) Choice { return Choice{name, slider.Lambda.Start, slider.WA.Start} }

func methodName(g *datasets.Game) string {
	name, _ := label.TypedMethod(analysis.MethodFor(g))
	return name
}

// method does without package methods, whose language models would double the page's size.
func (c Choice) method() (analysis.Inferrer, error) {
	switch c.Name {
	case analysis.Learned:
		return learned.Default().Method(), nil
	case "random":
		return analysis.Random(), nil
	}
	config := solver.Paper(solver.Setting(c.Name))
	if config.Validate() != nil {
		return nil, fmt.Errorf("the file asks for the setting %q, which the page lacks: choose another in Set-up", c.Name)
	}
	config.Lambda = slider.Lambda.Values[c.Lambda]
	config.AssertionWeight = slider.WA.Values[c.WA]
	return analysis.CSP{Configs: []solver.Config{config}}, nil
}
