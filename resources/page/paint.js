// Paints layers, as the editor's scenes have them. A layer is [style, coordinates, labels]; (0, 0) is the centre of
// the top left cell.

const pairs = (numbers, size = 2) =>
  Array.from({ length: numbers.length / size }, (_, index) => numbers.slice(index * size, (index + 1) * size));
const hasPoint = (points, point) => points.some((each) => String(each) === String(point));

class Painter {
  constructor(canvas, colours) {
    this.canvas = canvas;
    this.colours = colours;
    this.pen = canvas.getContext("2d");
    this.dark = false;
  }

  colour(role) {
    const pair = Array.isArray(role) ? role : this.colours[role];
    return pair ? pair[+this.dark] : role;
  }

  cellAt(event) {
    const box = this.canvas.getBoundingClientRect();
    return [event.clientY - box.top - this.top, event.clientX - box.left - this.left].map((at) => Math.floor(at / this.cell));
  }

  paint(level, ground, standing, layers) {
    const { canvas, pen } = this;
    const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio || 1];
    [canvas.width, canvas.height] = [Math.round(width * ratio), Math.round(height * ratio)];
    pen.scale(ratio, ratio);
    const cell = (this.cell = Math.max(1, Math.floor(Math.min(84, (width - 24) / level.width, (height - 24) / level.height))));
    this.left = Math.round((width - cell * level.width) / 2);
    this.top = Math.round((height - cell * level.height) / 2);
    canvas.dataset.frame = [this.left, this.top, cell];
    pen.translate(this.left, this.top);
    this.fill("border", () => pen.roundRect(-3, -3, cell * level.width + 6, cell * level.height + 6, 7));
    this.fill("floor", () => pen.roundRect(-2, -2, cell * level.width + 4, cell * level.height + 4, 6));
    this.fill("grid", () => {
      for (let row = 1; row < level.height; row++) pen.rect(0, row * cell - 1, cell * level.width, 1);
      for (let column = 1; column < level.width; column++) pen.rect(column * cell - 1, 0, 1, cell * level.height);
    });
    const of = (kind) => layers.filter(([style]) => style.kind === kind);
    for (const layer of [...ground, ...of("Tint"), ...of("Strokes"), ...standing, ...of("Pieces"), ...of("Badges")]) {
      pen.globalAlpha = layer[0].opacity;
      this[layer[0].kind](...layer);
    }
  }

  fill(colour, trace) {
    this.pen.fillStyle = this.colour(colour);
    this.pen.beginPath();
    trace();
    this.pen.fill();
  }

  centre(row, column) {
    return [(column + 0.5) * this.cell, (row + 0.5) * this.cell];
  }

  write(text, x, y, size, colour) {
    if (!text || size < 7) return;
    const font = `600 ${Math.round(size)}px Inter, system-ui, sans-serif`;
    Object.assign(this.pen, { font, fillStyle: this.colour(colour), textAlign: "center", textBaseline: "middle" });
    this.pen.fillText(text, x, y + size * 0.06);
  }

  Tint(style, at) {
    const { pen, cell } = this;
    this.fill(style.colour, () => pairs(at).forEach(([row, column]) => pen.rect(column * cell, row * cell, cell, cell)));
    pen.globalAlpha = 1;
    for (const [row, column] of cell >= 16 ? pairs(at) : []) {
      this.write(style.sign, ...this.centre(row - 0.31, column - 0.33), Math.max(10, cell * 0.26), style.colour);
    }
  }

  Strokes(style, ends) {
    const { pen } = this;
    const width = Math.max(1.5, style.width * this.cell);
    Object.assign(pen, { strokeStyle: this.colour(style.colour), lineWidth: width, lineCap: style.round ? "round" : "butt" });
    pen.beginPath();
    for (const [row, column, endRow, endColumn] of pairs(ends, 4)) {
      const [x, y] = this.centre(endRow, endColumn);
      pen.moveTo(...this.centre(row, column));
      pen.lineTo(x, y);
      for (const turn of style.head ? [-0.67, 0.67] : []) {
        const back = Math.atan2(row - endRow, column - endColumn) + turn;
        pen.moveTo(x, y);
        pen.lineTo(x + Math.cos(back) * width * 2.6, y + Math.sin(back) * width * 2.6);
      }
    }
    pen.stroke();
  }

  Pieces(style, at, labels = "") {
    const side = this.cell * style.scale;
    pairs(at).forEach(([row, column], index) => {
      const [x, y] = this.centre(row, column);
      for (const figure of style.art) this.figure(x, y, side, ...figure);
      // The fill is now the top figure's colour, spelt #rrggbb.
      const [red, green, blue] = [1, 3, 5].map((start) => parseInt(this.pen.fillStyle.slice(start, start + 2), 16));
      const ink = (red * 11 + green * 16 + blue * 5) / 32 > 185 ? this.colours.ink[0] : "white";
      const label = typeof labels === "string" ? labels : labels[index];
      this.write(label, x, y, side * (side >= 30 ? 0.36 : 0.48) * Math.min(1, 2.3 / label.length), ink);
    });
  }

  figure(x, y, side, shape, colour, scale, corners) {
    const { pen } = this;
    const square = (size, radius) => pen.roundRect(x - size / 2, y - size / 2, size, size, radius);
    const gap = side >= 20 ? Math.max(1, Math.round(side * 0.03)) : side >= 8 ? 0.5 : 0;
    this.fill(colour, () => {
      if (shape === "block") square(side - 2 * gap, gap && side * 0.1);
      if (shape === "square") square(side * scale * (side >= 24 ? 0.62 : 0.8), side * 0.11);
      if (shape === "disc") pen.arc(x, y, (side * Math.min(0.96, scale * (side >= 24 ? 0.66 : 0.86))) / 2, 0, 7);
      if (shape === "polygon") corners.forEach(([down, right]) => pen.lineTo(x + right * side * scale, y + down * side * scale));
    });
  }

  Badges(style, at, labels) {
    const radius = Math.max(7, this.cell * 0.17);
    pairs(at).forEach(([row, column], index) => {
      const [x, y] = this.centre(row, column);
      this.fill(style.colour, () => this.pen.arc(x, y, radius, 0, 7));
      this.fill("floor", () => this.pen.arc(x, y, radius - 1.5, 0, 7));
      this.write(typeof labels === "string" ? labels : labels[index], x, y, radius * 1.2, style.colour);
    });
  }
}

// Part of the way from one position's layers to the next's. What has moved slides there; what is gone then shrinks.
function between(before, after, fraction) {
  const alike = (one, other) => one.kind === other.kind && String([one.colour, one.art]) === String([other.colour, other.art]);
  return after.flatMap(([style, at, labels]) => {
    if (fraction >= 1 || style.kind === "Tint") return style.gone ? [] : [[style, at, labels]];
    const old = before.find(([other]) => !other.gone && alike(style, other) && other.scale === style.scale);
    if (!old || old[1].length !== at.length || (style.scale || 1) !== 1) return style.gone ? [] : [[style, at, labels]];
    const size = style.kind === "Strokes" ? 4 : 2;
    const [starts, ends] = [pairs(old[1], size), pairs(at, size)];
    // Of several that cannot be told apart, those in the same cells stay; but two that are joined move together.
    const left = starts.filter((start) => starts.length <= 2 || !hasPoint(ends, start));
    const share = Math.min(1, style.gone ? fraction / 0.7 : fraction);
    const now = ends.flatMap((end) => {
      const start = starts.length > 2 && hasPoint(starts, end) ? end : left.shift();
      return end.map((value, axis) => start[axis] + (value - start[axis]) * share);
    });
    return [[style.gone ? { ...style, scale: Math.min(1, (1 - fraction) / 0.3) } : style, now, labels]];
  });
}
