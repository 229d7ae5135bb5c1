package figures

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"csp4sdg/internal/palette"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// An item is a datum of a chart. Its name is its tooltip, which chart.js shows as text.
type item struct {
	Name       string          `json:"name,omitempty"`
	Value      []any           `json:"value"`
	SymbolSize int             `json:"symbolSize,omitempty"`
	Label      *opts.Label     `json:"label,omitempty"`
	ItemStyle  *opts.ItemStyle `json:"itemStyle,omitempty"`
	Shape      *shape          `json:"shape,omitempty"`
}

// A shape is a polygon or, with no fill, a line, for chart.js to draw.
type shape struct {
	Points  [][]any `json:"points"`
	Fill    string  `json:"fill,omitempty"`
	Opacity float64 `json:"opacity,omitempty"`
	Stroke  string  `json:"stroke,omitempty"`
}

// coordinates writes NaN, which JSON lacks, as the gap that ECharts knows.
func coordinates(values ...float64) []any {
	written := make([]any, len(values))
	for i, v := range values {
		written[i] = "-"
		if finite(v) {
			written[i] = json.Number(strconv.FormatFloat(v, 'g', 10, 64))
		}
	}
	return written
}

var (
	symbols         = []string{"circle", "rect", "triangle", "diamond", "path://M0 0L2 0L1 2Z"}
	lineTypes       = []string{"solid", "dashed", "dotted", "dashed"}
	yes, no         = opts.Bool(true), opts.Bool(false)
	referenceColour = "#555555"
)

// An axisLabels is what chart.js needs to label an axis.
type axisLabels struct {
	Named bool        `json:"named"` // its ticks name categories
	Ticks []tickLabel `json:"ticks"`
}

type tickLabel struct {
	At    float64 `json:"at"`
	Label string  `json:"label"`
}

func labelsOf(s scale) axisLabels {
	labels := axisLabels{s.categories, []tickLabel{}}
	for _, t := range s.ticks {
		labels.Ticks = append(labels.Ticks, tickLabel{t.Value, t.Label})
	}
	return labels
}

// pixelsPerInch turns a panel's height in print into that of its plot in a browser.
const pixelsPerInch = 115

// option returns a scene as the option object of an ECharts chart, for chart.js to lay out.
func (s *composition) option(sc *scene) map[string]any {
	chart := charts.NewLine()
	x := opts.XAxis{Type: "value", Min: sc.x.low, Max: sc.x.high, AxisLabel: &opts.AxisLabel{Show: no}}
	y := opts.YAxis{Type: "value", Min: sc.y.low, Max: sc.y.high, AxisLabel: &opts.AxisLabel{Show: no}}
	if sc.heat != nil {
		x, y = opts.XAxis{Type: "category"}, opts.YAxis{Type: "category"}
		sc.heat.addTo(chart)
	} else {
		chart.MultiSeries = append(s.series(sc), references(sc))
	}
	x.Name, x.SplitLine = sc.x.Label, &opts.SplitLine{Show: no}
	y.Name, y.SplitLine = sc.y.Label, &opts.SplitLine{Show: no}
	chart.SetGlobalOptions(charts.WithTooltipOpts(opts.Tooltip{Show: yes, Trigger: "item"}),
		charts.WithAnimation(false), charts.WithXAxisOpts(x), charts.WithYAxisOpts(y))
	option := chart.JSON()
	option["across"] = labelsOf(sc.x)
	option["down"] = labelsOf(sc.y)
	option["plotHeight"] = math.Round(pixelsPerInch * s.PanelHeight)
	return option
}

// series gives each of the scene's series a line, points and shapes under one name, so that they toggle together.
func (s *composition) series(sc *scene) charts.MultiSeries {
	var all charts.MultiSeries
	for _, name := range sc.series {
		style := s.styles[name]
		colour := palette.CSS(style.Colour)
		data := map[string][]item{}
		for _, m := range sc.marks {
			if m.series != name || m.kind == reference {
				continue
			}
			if drawn := sc.shapeOf(m, style); drawn != nil {
				data["custom"] = append(data["custom"], item{Name: m.tip, Value: drawn.Points[0], Shape: drawn})
				continue
			}
			for _, p := range m.points {
				it := item{Name: p.tip, Value: coordinates(p.x, p.y)}
				if m.kind == line {
					data["line"] = append(data["line"], it)
					continue
				}
				if m.kind == cloud {
					it.SymbolSize = 5
				}
				if p.off != "" {
					it.Label = &opts.Label{Show: yes, Position: "right", Formatter: p.off}
				}
				data["scatter"] = append(data["scatter"], it)
			}
		}
		for _, kind := range []string{"line", "scatter", "custom"} {
			if data[kind] != nil {
				all = append(all, charts.SingleSeries{
					Name: name, Type: kind, Data: data[kind], Symbol: symbols[style.Shape], SymbolSize: map[string]int{"line": 3, "scatter": int(9 * min(sc.weight(name), 1))}[kind],
					ItemStyle: &opts.ItemStyle{Color: colour}, LineStyle: &opts.LineStyle{Color: colour, Type: lineTypes[style.Dash], Width: float32(1.8 * sc.weight(name))},
				})
			}
		}
	}
	return all
}

// shapeOf returns nil for marks that ECharts has a series for.
func (sc *scene) shapeOf(m mark, s palette.Style) *shape {
	drawn, ok := map[markKind]shape{
		band:    {Fill: palette.CSS(s.Colour), Opacity: sc.bandOpacity},
		box:     {Fill: palette.CSS(s.Colour), Opacity: 0.25, Stroke: palette.CSS(s.Colour)},
		bar:     {Fill: palette.CSS(solidFill(s)), Opacity: 1},
		whisker: {Stroke: "#222222"},
	}[m.kind]
	if !ok {
		return nil
	}
	for _, p := range m.points {
		drawn.Points = append(drawn.Points, coordinates(p.x, p.y))
	}
	return &drawn
}

// references is a series with no data, whose mark lines are the references. chart.js adds the ticks to it.
func references(sc *scene) charts.SingleSeries {
	var lines []any
	for _, m := range sc.marks {
		if m.kind != reference {
			continue
		}
		axis, at := "yAxis", m.points[0].y
		if m.points[0].x == m.points[1].x {
			axis, at = "xAxis", m.points[0].x
		}
		lines = append(lines, map[string]any{
			axis: at, "name": m.tip, "lineStyle": opts.LineStyle{Color: referenceColour, Type: "dashed"},
			"label": map[string]any{"show": true, "position": "insideEndTop", "formatter": "{b}", "color": referenceColour},
		})
	}
	return charts.SingleSeries{Type: "line", MarkLines: &opts.MarkLines{Data: lines, MarkLineStyle: opts.MarkLineStyle{Symbol: []string{"none", "none"}}}}
}

func (m *heat) addTo(chart *charts.Line) {
	cells, outlined := []item{}, []item{}
	for _, c := range m.cells {
		if math.IsNaN(c.value) {
			continue
		}
		x, y := m.position(c)
		_, ink := m.colours(c)
		it := item{
			Name:  fmt.Sprintf("%s %s, %s %s\n%s: %s", m.X, m.columns[c.column], m.Y, m.rows[c.row], cmp.Or(m.Label, "value"), number(c.value)),
			Value: coordinates(x, y, min(max(c.value, m.low), m.high)),
			Label: &opts.Label{Color: palette.CSS(ink), Formatter: m.text(c)},
		}
		if m.isOutlined(c) {
			it.ItemStyle = &opts.ItemStyle{BorderColor: palette.CSS(palette.Red), BorderWidth: 3}
			outlined = append(outlined, it)
		} else {
			cells = append(cells, it)
		}
	}
	var colours []string
	for _, c := range palette.Viridis {
		colours = append(colours, palette.CSS(c))
	}
	chart.MultiSeries = charts.MultiSeries{{Type: "heatmap", Data: append(cells, outlined...)}}
	chart.SetGlobalOptions(charts.WithVisualMapOpts(opts.VisualMap{
		Calculable: yes, Min: float32(m.low), Max: float32(m.high), Right: "0",
		InRange: &opts.VisualMapInRange{Color: colours},
	}))
}
