// Draws every chart on the page that is not drawn yet, so that figures need no ids and can't clash.
(window.csp4sdgECharts ??= new Promise((resolve, reject) => {
  const script = Object.assign(document.createElement("script"), {src: source, onerror: reject, onload: () => resolve(window.echarts)});
  document.head.append(script);
})).then(echarts => {
  for (const element of document.querySelectorAll("[data-csp4sdg-chart]:empty")) {
    const option = JSON.parse(element.dataset.csp4sdgChart), figure = element.closest(".csp4sdg-figure");
    option.tooltip.confine = true;
    option.tooltip.formatter = item => echarts.format.encodeHTML(item.name.trim()).replaceAll("\n", "<br>");
    for (const axis of [...option.xAxis, ...option.yAxis]) {
      Object.assign(axis, {axisLine: {show: true, onZero: false}, axisTick: {show: false}});
    }
    for (const scale of option.visualMap ?? []) {
      Object.assign(scale, {min: scale.min ?? 0, max: scale.max ?? 0, precision: 3});
    }
    for (const series of option.series) {
      if (series.markLine) Object.assign(series.markLine, {silent: true, precision: 12});
      series.z = {custom: 6, line: 7, scatter: 8}[series.type] ?? 2; // over the rulers
      if (series.type === "custom") series.renderItem = ({dataIndex}, api) => {
        const {name, shape} = series.data[dataIndex];
        return {
          type: shape.fill ? "polygon" : "polyline", silent: !name, shape: {points: shape.points.map(point => api.coord(point))},
          style: {fill: shape.fill ?? "none", fillOpacity: shape.opacity, stroke: shape.stroke, lineWidth: 1.2},
        };
      };
    }
    figure.style.display = "block";
    figure.parentNode.querySelector(":scope > .csp4sdg-static")?.remove();
    const chart = echarts.init(element, null, {renderer: "svg"});
    chart.setOption(option);
    new ResizeObserver(() => chart.resize()).observe(element);
  }
}, () => {
  delete window.csp4sdgECharts;
  console.warn("ECharts did not load, so figures are not interactive. To work offline, set CSP4SDG_ECHARTS.");
});
