// Draws each figure.chart from its data-json; page.hpp describes the kinds.
'use strict';

const palette = ['#2f6fad', '#e08a1e', '#2a9d78', '#b2182b', '#7a5aa6', '#8a6d3b', '#d0619c', '#5b6b7c',
                 '#35a7c9', '#8fa31e', '#1c2733', '#f07f6a'];
const colourOf = series => palette[series.colour % palette.length] + (series.style === 'faint' ? '66' : '');
const brief = value => Number(value.toPrecision(4)).toLocaleString('en', {maximumFractionDigits: 12});
const axis = (text, more) => ({title: {display: text !== '', text}, grid: {color: '#edf0f4'}, ...more});

Object.assign(Chart.defaults, {animation: false, maintainAspectRatio: false, color: '#44525f', locale: 'en'});
Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
Object.assign(Chart.defaults.plugins.legend.labels, {boxWidth: 12, boxHeight: 12});
Chart.defaults.plugins.legend.position = 'bottom';

// Writes each bar's total at its end.
const totals = {
  id: 'totals',
  afterDatasetsDraw(chart) {
    const {ctx, data, scales} = chart;
    Object.assign(ctx, {font: `12px ${Chart.defaults.font.family}`, fillStyle: Chart.defaults.color,
                        textAlign: 'left', textBaseline: 'middle'});
    data.labels.forEach((label, i) => {
      const sum = data.datasets.reduce((sum, set, n) => sum + (chart.isDatasetVisible(n) ? set.data[i] : 0), 0);
      ctx.fillText(brief(Number(sum.toPrecision(3))), scales.x.getPixelForValue(sum) + 5, scales.y.getPixelForValue(i));
    });
  },
};

const barData = (spec, more) => ({
  labels: spec.labels,
  datasets: spec.series.filter(series => series.points.some(([value]) => value > 0)).map(series => (
    {label: series.name, data: series.points.map(([value]) => value), backgroundColor: colourOf(series), ...more})),
});

const pointSet = (series, x, y) => ({
  label: series.name,
  data: series.points.map((point, i) => ({x: point[x], y: point[y], name: series.names[i] ?? series.name}))
    .filter(point => point.x !== null && point.y !== null),
  borderColor: colourOf(series),
  backgroundColor: colourOf(series),
});

const pointTips = {callbacks: {label: ({raw}) => [raw.name, `${brief(raw.x)}, ${brief(raw.y)}`]}};

// Logarithmic where a few large figures would squeeze the rest into a corner.
function measureAxis(spec, measure) {
  const values = spec.series.flatMap(series => series.points.map(point => point[measure])).filter(Number.isFinite);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (!(least > 0 && most > 10 * least)) return axis(spec.labels[measure]);
  const isRound = value => /^[125]e/.test(value.toExponential());
  return axis(`${spec.labels[measure]}, logarithmic`, {
    type: 'logarithmic', min: least / 1.2, max: most * 1.2, ticks: {callback: value => isRound(value) ? brief(value) : null},
  });
}

// Each gives the height of its frame and the configuration for Chart.js.
const kinds = {
  histogram: spec => [250, {
    type: 'bar',
    data: barData(spec, {barPercentage: 0.9, categoryPercentage: 1, maxBarThickness: 60}),
    options: {
      plugins: {legend: {display: false}},
      scales: {x: axis(spec.xTitle, {grid: {display: false}, ticks: {maxRotation: 0, autoSkipPadding: 16}}),
               y: axis(spec.yTitle, {ticks: {precision: 0}})},
    },
  }],

  bars: spec => [Math.max(250, 100 + 24 * spec.labels.length), {
    type: 'bar',
    data: barData(spec, {maxBarThickness: 26}),
    plugins: [totals],
    options: {
      indexAxis: 'y',
      layout: {padding: {right: 44}},
      plugins: {legend: {display: spec.series.length > 1}},
      scales: {x: axis(spec.xTitle, {stacked: true}), y: {stacked: true, grid: {display: false}}},
    },
  }],

  curves: spec => [400, {
    type: 'scatter',
    data: {datasets: spec.series.map(series => ({
      ...pointSet(series, 0, 1),
      showLine: true,
      ...(series.style === 'bound' ? {borderDash: [5, 4], borderWidth: 1.2, pointRadius: 0} : {borderWidth: 2}),
    }))},
    options: {
      plugins: {tooltip: pointTips, legend: {labels: {filter: item => spec.series[item.datasetIndex].style !== 'bound'}}},
      scales: {x: axis(spec.xTitle, {min: 0, max: spec.xEnd}), y: axis(spec.yTitle, {min: 0, max: spec.yEnd})},
    },
  }],

  scatter: (spec, [x, y]) => [440, {
    type: 'scatter',
    data: {datasets: spec.series.filter(series => series.points.length > 0).map(series => ({
      ...pointSet(series, x, y),
      clip: 8,
      ...(series.style === 'faint' ? {pointRadius: 3, borderWidth: 0} : {pointRadius: 6, borderColor: 'white'}),
    }))},
    options: {
      plugins: {tooltip: pointTips},
      scales: {x: measureAxis(spec, x), y: measureAxis(spec, y)},
    },
  }],
};

for (const figure of document.querySelectorAll('.chart')) {
  const spec = JSON.parse(figure.dataset.json);
  const menus = [...figure.querySelectorAll('select')];
  const canvas = figure.querySelector('canvas');
  const draw = () => {
    const [height, configuration] = kinds[spec.kind](spec, menus.map(menu => menu.selectedIndex));
    canvas.parentElement.style.height = `${height}px`;
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, configuration);
  };
  menus.forEach((menu, i) => {
    menu.append(...spec.labels.map(label => new Option(label)));
    menu.selectedIndex = Math.min(i, spec.labels.length - 1);
    menu.onchange = draw;
  });
  draw();
}
