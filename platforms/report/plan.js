// Draws a layout of layouts.js on a canvas.
'use strict';

// From idle to full. Lightness falls all the way, so that it reads in grey too.
const stops = [[214, 222, 231], [250, 208, 96], [243, 140, 48], [208, 48, 40], [112, 10, 48]];
const heat = Array.from({length: 49}, (_, i) => {
  const [from, along] = [Math.floor(i / 12), i % 12 / 12];
  return `rgb(${stops[from].map((part, n) => Math.round(part + along * ((stops[from + 1] ?? stops[from])[n] - part)))})`;
});
const font = (pixels, weight = '') => `${weight} ${pixels}px ${Chart.defaults.font.family}`;

// A cleared context whose unit is the CSS pixel.
function surface(canvas) {
  const density = Math.max(2, devicePixelRatio);
  canvas.width = canvas.clientWidth * density;
  canvas.height = canvas.clientHeight * density;
  const pen = canvas.getContext('2d');
  pen.scale(density, density);
  pen.textBaseline = 'middle';
  return pen;
}

// A picture of the network, which can be zoomed and dragged.
class Plan {
  constructor(canvas, data) {
    Object.assign(this, {canvas, data});
  }

  arrange(layout) {
    Object.assign(this, layout, {zoom: 1, centre: [layout.width / 2, layout.height / 2]});
  }

  get scale() {
    return this.zoom * Math.min(this.canvas.clientWidth / this.width, this.canvas.clientHeight / this.height, 1.8);
  }

  get showsMarks() { return this.scale >= 0.1; }

  zoomBy(factor) {
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), Math.max(3 * this.zoom / this.scale, 1));
    if (this.zoom === 1) this.centre = [this.width / 2, this.height / 2];
  }

  dragBy(x, y) {
    if (this.zoom > 1) this.centre = [this.centre[0] - x / this.scale, this.centre[1] - y / this.scale];
  }

  // The link that passes within a few pixels of a place on the canvas, or -1.
  linkAt(left, top) {
    const x = this.centre[0] + (left - this.canvas.clientWidth / 2) / this.scale;
    const y = this.centre[1] + (top - this.canvas.clientHeight / 2) / this.scale;
    let [nearest, least] = [-1, (10 / this.scale) ** 2];
    this.links.forEach(([x0, y0, x1, y1, x2, y2], link) => {
      const step = Math.max(0.02, 8 / Math.hypot(x2 - x0, y2 - y0, 16));
      for (let t = step / 2; t < 1; t += step) {
        const [a, b, c] = [(1 - t) ** 2, 2 * t * (1 - t), t * t];
        const apart = (a * x0 + b * x1 + c * x2 - x) ** 2 + (a * y0 + b * y1 + c * y2 - y) ** 2;
        if (apart < least) [nearest, least] = [link, apart];
      }
    });
    return nearest;
  }

  // `level` gives a link's place in the heat colours.
  draw(level) {
    const [pen, scale] = [surface(this.canvas), this.scale];
    pen.translate(this.canvas.clientWidth / 2, this.canvas.clientHeight / 2);
    pen.scale(scale, scale);
    pen.translate(-this.centre[0], -this.centre[1]);
    Object.assign(pen, {strokeStyle: '#b4bcc5', lineWidth: Math.max(1, 0.6 / scale)});
    for (const [x, y, routerX, routerY] of this.nodes) {
      pen.moveTo(x, y);
      pen.lineTo(routerX, routerY);
    }
    pen.stroke();
    this.drawLinks(pen, level);
    this.drawMarks(pen);
    this.drawNames(pen);
  }

  drawLinks(pen, level) {
    // From afar the two directions merge into one broad line, on which the busier lies on top.
    const isFar = this.scale < 0.4;
    const length = this.links.reduce((sum, [x0, y0, , , x2, y2]) => sum + Math.hypot(x2 - x0, y2 - y0), 0);
    const uncrowded = 0.25 * this.width * this.height / length;
    const paths = heat.map(() => new Path2D());
    this.links.forEach(([x0, y0, x1, y1, x2, y2], link) => {
      const path = paths[level(link)];
      path.moveTo(x0, y0);
      path.quadraticCurveTo(x1, y1, x2, y2);
      const heading = Math.atan2(y2 - y1, x2 - x1) - 0.5;
      if (!isFar) path.lineTo(x2 - 8 * Math.cos(heading), y2 - 8 * Math.sin(heading));
    });
    Object.assign(pen, {lineJoin: 'round', lineCap: this.showsMarks ? 'butt' : 'square'});
    pen.lineWidth = Math.min(isFar ? 3.2 / this.scale : Math.min(3.4, 5 / this.scale), (isFar ? 2 : 1) * uncrowded * (this.showsMarks ? 1 : 3));
    paths.forEach((path, i) => {
      pen.strokeStyle = heat[i];
      pen.stroke(path);
    });
  }

  drawMarks(pen) {
    const {routerSide: side, nodeRadius: radius} = this.data;
    if (!this.showsMarks) return;
    const ownMarks = this.nodes.filter(([x, y, routerX, routerY]) => x !== routerX || y !== routerY);
    Object.assign(pen, {strokeStyle: '#44525f', fillStyle: '#eef2f6', lineWidth: 1.2, textAlign: 'center'});
    for (const [x, y, height] of this.routers) {
      pen.fillRect(x - side / 2, y - height / 2, side, height);
      pen.strokeRect(x - side / 2, y - height / 2, side, height);
    }
    pen.fillStyle = 'white';
    for (const [x, y] of ownMarks) {
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
    if (this.scale < 0.45) return;
    Object.assign(pen, {fillStyle: '#1c2733', font: font(this.routers.length > 100 ? 10 : 13)});
    this.routers.forEach(([x, y], router) => pen.fillText(router, x, y + 0.5));
    pen.font = font(10);
    for (const [x, y, , , node] of ownMarks) pen.fillText(node, x, y + 0.5);
  }

  drawNames(pen) {
    if (this.scale < 0.45) return;
    const size = Math.min(13 / this.scale, 13);
    Object.assign(pen, {font: font(size, 'bold'), textAlign: 'left', strokeStyle: 'white', lineWidth: 2.5});
    for (const [x, y, routerX, routerY, node] of this.nodes) {
      const [across, down] = x === routerX && y === routerY ? [10, 22] : [13, 0];
      (this.data.names[node] ?? '').split(' ').slice(0, 4).forEach((word, line) => {
        const place = [x + across, y + down + line * size, 62];
        pen.strokeText(word, ...place);
        pen.fillText(word, ...place);
      });
    }
  }
}
