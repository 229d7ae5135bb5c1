package ablations

import (
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/figures"
	"csp4sdg/solver"
)

// distinct returns values in rising order, each once.
func distinct(values []float64) []float64 {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// vary returns the method with a variant for each setting and, within it, each value.
func vary[T any](settings []solver.Config, values []T, set func(*solver.Config, T)) analysis.CSP {
	var m analysis.CSP
	for _, c := range settings {
		for _, value := range values {
			set(&c, value)
			m.Configs = append(m.Configs, c)
		}
	}
	return m
}

// sweepAxis returns an axis for rising values, which is logarithmic if they allow it.
func sweepAxis(label string, values []float64) figures.Axis {
	axis := figures.Axis{Label: label, Log: values[0] > 0}
	if len(values) <= 8 {
		for _, v := range values {
			axis.Ticks = append(axis.Ticks, figures.Tick{Value: v})
		}
	}
	return axis
}

// relabelled is a method with other parameters in the names of its variants.
type relabelled struct {
	analysis.Method
	params func(variant int) string
}

func (m relabelled) Variants() []analysis.Variant {
	variants := m.Method.Variants()
	for i := range variants {
		variants[i].Params = m.params(i)
	}
	return variants
}

func withParams(m analysis.Method, params string) analysis.Method {
	return relabelled{m, func(int) string { return params }}
}
