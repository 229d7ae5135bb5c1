package figures

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"gonum.org/v1/plot/vg"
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
		if written[i] = "-"; finite(v) {
			written[i] = json.Number(strconv.FormatFloat(v, 'g', 10, 64))
		}
	}
	return written
}

var (
	symbols    = []string{"circle", "rect", "triangle", "diamond", "path://M0 0L2 0L1 2Z"}
	lineTypes  = []string{"solid", "dashed", "dotted", "dashed"}
	yes, no    = opts.Bool(true), opts.Bool(false)
	rulerColor = "#555555"
)

// option returns a scene as the option object of an ECharts chart.
func (s *sheet) option(sc *scene) map[string]any {
	chart := charts.NewLine()
	var legend []string
	for _, name := range sc.series {
		if name != "" {
			legend = append(legend, name)
		}
	}
	left, bottom := 45+6*longest(sc.y.ticks), 70+22*((len(strings.Join(legend, "123456"))+1)/64)
	// A chart is about 1,000 pixels wide or half that, and its type is 12 pixels high.
	slanted, nameGap := crowded(sc.x, lettering(12, black), vg.Length(1000/min(s.Columns, 2)-left)), 36
	if slanted {
		nameGap, bottom = nameGap+4*longest(sc.x.ticks), bottom+4*longest(sc.x.ticks)
	}
	if sc.x.Label == "" {
		bottom -= 22
	}
	grid := opts.Grid{Left: fmt.Sprint(left), Right: "20", Top: "36", Bottom: fmt.Sprint(bottom + 14)}
	if sc.heat != nil {
		grid.Right, grid.Bottom, nameGap = "85", "60", 36
	}
	// Ticks may lie anywhere, which an ECharts 5 axis can't do, so the rulers draw them.
	x := opts.XAxis{Type: "value", Min: sc.x.low, Max: sc.x.high, AxisLabel: &opts.AxisLabel{Show: no}}
	y := opts.YAxis{Type: "value", Min: sc.y.low, Max: sc.y.high, AxisLabel: &opts.AxisLabel{Show: no}}
	if sc.heat != nil {
		x, y = opts.XAxis{Type: "category", Data: labels(sc.x.ticks)}, opts.YAxis{Type: "category", Data: labels(sc.y.ticks)}
		sc.heat.addTo(chart)
	} else {
		chart.MultiSeries = append(s.series(sc), rulers(sc, slanted))
	}
	x.Name, x.NameLocation, x.NameGap, x.SplitLine = sc.x.Label, "middle", nameGap, &opts.SplitLine{Show: no}
	y.Name, y.NameLocation, y.NameGap, y.SplitLine = sc.y.Label, "middle", left-22, &opts.SplitLine{Show: no}
	chart.SetGlobalOptions(
		charts.WithTitleOpts(opts.Title{Title: sc.title, Left: "center", Top: "6", TitleStyle: &opts.TextStyle{FontSize: 14}}),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(legend != nil), Data: legend, Bottom: "0"}),
		charts.WithTooltipOpts(opts.Tooltip{Show: yes, Trigger: "item"}),
		charts.WithAnimation(false), charts.WithGridOpts(grid), charts.WithXAxisOpts(x), charts.WithYAxisOpts(y),
	)
	return chart.JSON()
}

func labels(ticks []Tick) []string {
	names := make([]string, len(ticks))
	for i, t := range ticks {
		names[i] = t.Label
	}
	return names
}

func longest(ticks []Tick) (letters int) {
	for _, t := range ticks {
		letters = max(letters, len([]rune(t.Label)))
	}
	return letters
}

// series gives each of the scene's series a line, points and shapes under one name, so that they toggle together.
func (s *sheet) series(sc *scene) charts.MultiSeries {
	var all charts.MultiSeries
	for _, name := range sc.series {
		style := s.styles[name]
		colour := css(style.colour)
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
					Name: name, Type: kind, Data: data[kind], Symbol: symbols[style.shape], SymbolSize: map[string]int{"line": 3, "scatter": 9}[kind],
					ItemStyle: &opts.ItemStyle{Color: colour}, LineStyle: &opts.LineStyle{Color: colour, Type: lineTypes[style.dash]},
				})
			}
		}
	}
	return all
}

// shapeOf returns nil for marks that ECharts has a series for.
func (sc *scene) shapeOf(m mark, s style) *shape {
	drawn, ok := map[markKind]shape{
		band:    {Fill: css(s.colour), Opacity: sc.bandOpacity},
		box:     {Fill: css(s.colour), Opacity: 0.25, Stroke: css(s.colour)},
		bar:     {Fill: css(s.fill()), Opacity: 1},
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

// rulers is a series with no data, whose mark lines are the ticks and the references.
func rulers(sc *scene, slanted bool) charts.SingleSeries {
	var lines []any
	rule := func(axis string, at float64, name, position string, pen opts.LineStyle) {
		label := map[string]any{"show": true, "position": position, "formatter": "{b}", "color": rulerColor, "lineHeight": 14}
		if slanted && axis == "xAxis" && position == "start" {
			label["rotate"], label["align"] = 45, "right"
		}
		lines = append(lines, map[string]any{axis: at, "name": name, "lineStyle": pen, "label": label})
	}
	for _, side := range []struct {
		axis string
		scale
	}{{"xAxis", sc.x}, {"yAxis", sc.y}} {
		pen := opts.LineStyle{Color: "#e6e6e6", Type: "solid"}
		if side.categories {
			pen.Color = "transparent"
		}
		for _, t := range side.ticks {
			rule(side.axis, t.Value, t.Label, "start", pen)
		}
	}
	for _, m := range sc.marks {
		if m.kind != reference {
			continue
		}
		if pen := (opts.LineStyle{Color: rulerColor, Type: "dashed"}); m.points[0].x == m.points[1].x {
			rule("xAxis", m.points[0].x, m.tip, "insideEndTop", pen)
		} else {
			rule("yAxis", m.points[0].y, m.tip, "insideEndTop", pen)
		}
	}
	return charts.SingleSeries{Type: "line", MarkLines: &opts.MarkLines{Data: lines, MarkLineStyle: opts.MarkLineStyle{Symbol: []string{"none", "none"}}}}
}

func (m *heat) addTo(chart *charts.Line) {
	var cells, outlined []item
	for _, c := range m.cells {
		if math.IsNaN(c.value) {
			continue
		}
		x, y := m.position(c)
		_, ink := m.colours(c)
		it := item{
			Name:  fmt.Sprintf("%s %s, %s %s\n%s: %s", m.X, m.columns[c.column], m.Y, m.rows[c.row], cmp.Or(m.Label, "value"), number(c.value)),
			Value: coordinates(x, y, min(max(c.value, m.low), m.high)),
		}
		if len(m.columns) <= 10 && len(m.rows) <= 20 {
			it.Label = &opts.Label{Show: yes, Color: css(ink), Formatter: m.text(c)}
		}
		if m.isOutlined(c) {
			it.ItemStyle = &opts.ItemStyle{BorderColor: css(red), BorderWidth: 3}
			outlined = append(outlined, it)
		} else {
			cells = append(cells, it)
		}
	}
	var colours []string
	for _, c := range viridis {
		colours = append(colours, css(c))
	}
	chart.MultiSeries = charts.MultiSeries{{Type: "heatmap", Data: append(cells, outlined...)}}
	chart.SetGlobalOptions(charts.WithVisualMapOpts(opts.VisualMap{
		Calculable: yes, Min: float32(m.low), Max: float32(m.high), Right: "0", Top: "middle",
		InRange: &opts.VisualMapInRange{Color: colours},
	}))
}
