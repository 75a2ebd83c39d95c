// Draws the topology with the use of its links, from the data that heat_map.cpp writes.
'use strict';

const unpack = ({peak, digits}) =>
  Float32Array.from({length: digits.length / 2}, (_, i) => parseInt(digits.substr(2 * i, 2), 16) * peak / 255);
const percent = share => `${Number((100 * share).toPrecision(share < 0.1 ? 2 : 3))}%`;

class HeatMap {
  static stripsLeft = 94;
  static stripsRight = 44;

  constructor(root) {
    const data = JSON.parse(root.dataset.json);
    Object.assign(this, {data, find: selector => root.querySelector(selector)});
    this.plan = new Plan(this.find('.plan canvas'), data);
    this.slider = this.find('[type=range]');
    this.slider.max = data.accepted.length;
    this.mean = unpack(data.mean);
    const [history, links] = [unpack(data.history), this.mean.length];
    this.windows = data.accepted.map((_, i) => history.subarray(i * links, (i + 1) * links));
    this.busiest = [...this.mean.keys()].sort((a, b) => this.mean[b] - this.mean[a]).slice(0, 12);
    this.find('.legend i').style.background = `linear-gradient(to right, ${heat})`;
    // Colours that are stretched over a light load show its pattern, and over a heavier one would alarm.
    this.find('.absolute').checked = data.mean.peak > 0.3;
    this.offerLayouts();
    this.listenToTime();
    this.listenToPlan();
    this.drawLoad();
    this.draw();
  }

  // The slider's first stop is the mean, and then come the windows.
  get window() { return this.slider.valueAsNumber - 1; }
  get shares() { return this.windows[this.window] ?? this.mean; }
  span(window) { return [window * this.data.window, Math.min((window + 1) * this.data.window, this.data.cycles)]; }
  nameOf(link) { return this.plan.links[link].slice(6).join(' → '); }
  top({peak}) { return this.find('.absolute').checked || peak === 0 ? 1 : peak; }
  level(share, top) { return Math.round(Math.min(share / top, 1) * (heat.length - 1)); }

  offerLayouts() {
    const [menu, layouts] = [this.find('select'), layoutsOf(this.data)];
    menu.append(...Object.keys(layouts).map(name => new Option(name)));
    menu.hidden = menu.length < 2;
    this.plan.arrange(layouts[menu.value]);
    menu.onchange = () => {
      this.plan.arrange(layouts[menu.value]);
      this.draw();
    };
  }

  listenToTime() {
    const [play, strips] = [this.find('.play'), this.find('.strips')];
    const show = stop => {
      this.slider.value = stop;
      this.draw();
    };
    let timer = null;
    play.onclick = () => {
      clearInterval(timer);
      timer = timer ? null : setInterval(() => show((this.window + 1) % this.windows.length + 1), 200);
      play.textContent = timer ? 'Pause' : 'Play';
    };
    strips.onclick = ({offsetX}) => {
      const along = (offsetX - HeatMap.stripsLeft) / (strips.clientWidth - HeatMap.stripsLeft - HeatMap.stripsRight);
      show(along < 0 || along >= 1 ? 0 : Math.floor(along * this.data.cycles / this.data.window) + 1);
    };
    this.slider.oninput = this.find('.absolute').onchange = () => this.draw();
    addEventListener('resize', () => this.draw());
  }

  listenToPlan() {
    const tip = this.find('.tip');
    for (const [button, factor] of [['.in', 2], ['.out', 0.5]]) {
      this.find(button).onclick = () => {
        this.plan.zoomBy(factor);
        this.draw();
      };
    }
    this.plan.canvas.onpointerleave = () => tip.hidden = true;
    this.plan.canvas.onpointermove = event => {
      const link = event.buttons ? -1 : this.plan.linkAt(event.offsetX, event.offsetY);
      tip.hidden = link < 0;
      if (event.buttons) {
        this.plan.dragBy(event.movementX, event.movementY);
        this.draw();
      } else if (link >= 0) {
        tip.textContent = `${this.nameOf(link)}: ${percent(this.shares[link])}`;
        Object.assign(tip.style, {left: `${event.offsetX + 12}px`, top: `${event.offsetY + 12}px`});
      }
    };
  }

  draw() {
    const [shares, isMean] = [this.shares, this.window < 0];
    const top = this.top(isMean ? this.data.mean : this.data.history);
    const [from, to] = (isMean ? this.data.measured : this.span(this.window)).map(cycle => cycle.toLocaleString('en'));
    this.find('output').textContent = `${isMean ? 'Mean of cycles' : 'Cycles'} ${from} to ${to}`;
    this.find('.top').textContent = percent(top);
    this.plan.draw(link => this.level(shares[link], top));
    this.drawStrips();
  }

  drawStrips() {
    const canvas = this.find('.strips');
    const [pen, top] = [surface(canvas), this.top(this.data.history)];
    const [left, right] = [HeatMap.stripsLeft, canvas.clientWidth - HeatMap.stripsRight];
    const height = (canvas.clientHeight - 20) / Math.max(this.busiest.length, 8);
    const bottom = height * this.busiest.length;
    const edges = window => this.span(window).map(cycle => Math.round(left + (right - left) * cycle / this.data.cycles));
    const write = (text, x, y, textAlign) => Object.assign(pen, {textAlign, fillStyle: Chart.defaults.color}).fillText(text, x, y, 400);
    pen.font = font(12);
    if (this.busiest.length === 0) return write('There are no links between routers.', 0, 12, 'left');
    this.busiest.forEach((link, row) => {
      this.windows.forEach((shares, window) => {
        const [from, to] = edges(window);
        pen.fillStyle = heat[this.level(shares[link], top)];
        pen.fillRect(from, row * height, to - from, height - 1.5);
      });
      write(this.nameOf(link), left - 6, (row + 0.5) * height, 'right');
      write(percent(this.mean[link]), right + 6, (row + 0.5) * height, 'left');
    });
    write('0', left, bottom + 10, 'left');
    write(`colours from 0 to ${percent(top)}`, (left + right) / 2, bottom + 10, 'center');
    write(this.data.cycles.toLocaleString('en'), right, bottom + 10, 'right');
    write('mean', right + 6, bottom + 10, 'left');
    if (this.window < 0) return;
    const [from, to] = edges(this.window);
    pen.strokeRect(from, 0.5, to - from, bottom - 1);
  }

  drawLoad() {
    const line = (label, colour, values) => ({
      label, borderColor: palette[colour], backgroundColor: palette[colour], borderWidth: 1.5, showLine: true,
      pointRadius: 0, pointHitRadius: 6,
      data: values.map((value, i) => ({x: (this.span(i)[0] + this.span(i)[1]) / 2, y: 100 * value, name: label})),
    });
    const links = [
      line('Peak of any link between routers', 3, this.windows.map(shares => shares.reduce((a, b) => Math.max(a, b), 0))),
      line('Their mean', 0, this.windows.map(shares => shares.reduce((a, b) => a + b, 0) / shares.length)),
    ];
    new Chart(this.find('.load'), {
      type: 'scatter',
      data: {datasets: [...(this.mean.length > 0 ? links : []), line('Mean link to a node', 2, this.data.accepted)]},
      options: {
        plugins: {tooltip: pointTips},
        scales: {x: axis('Cycle', {min: 0, max: this.data.cycles, ticks: {maxTicksLimit: 6, includeBounds: false}}),
                 y: axis('% in use', {min: 0})},
      },
    });
  }
}

for (const root of document.querySelectorAll('.heat-map')) new HeatMap(root);
