// A game of moves is a walk through the level's table of positions. A game never changes: a move makes the next.

const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

class Walk {
  constructor(level, position = 0, score = level.firstCost, before = null, act = null) {
    Object.assign(this, { level, position, score, before, act });
  }

  // Each is [key, next position, cost].
  static options(level, position) {
    const moves = level.next[position].map((ahead, index) => [level.order[index], position + ahead, level.costs[position][index]]);
    return moves.filter((_, index) => level.next[position][index] !== null);
  }

  get isPastLimit() {
    return this.level.limit !== null && this.score > this.level.limit;
  }

  get state() {
    if (this.isPastLimit) return "lost";
    if (this.level.won.includes(this.position)) return "won";
    return Walk.options(this.level, this.position).length ? "playing" : "lost";
  }

  get isOver() {
    return this.state !== "playing";
  }

  get remark() {
    return this.isPastLimit ? this.level.pastLimit : this.level.remarks[this.level.notes[this.position]];
  }

  get cells() {
    return this.level.player[this.position];
  }

  after(key) {
    const move = !this.isOver && Walk.options(this.level, this.position).find(([each]) => each === key);
    return move ? new Walk(this.level, move[1], this.score + move[2], this, key) : this;
  }

  whyNot(key) {
    const { remarks, refusals, order } = this.level;
    return { text: remarks[refusals[this.position][order.indexOf(key)]] ?? "noSuchMove" };
  }

  covers(position, cell) {
    return hasPoint(pairs(this.level.player[position]), cell);
  }

  // The move that brings the player's piece onto the cell.
  keyOnto(cell) {
    const options = Walk.options(this.level, this.position).sort(([one], [other]) => (one in STEPS) - (other in STEPS));
    return !this.covers(this.position, cell) && options.find(([, position]) => this.covers(position, cell))?.[0];
  }

  // That move, or else the arrow key towards the cell.
  actAt(cell) {
    if (this.covers(this.position, cell) || !this.cells.length) return null;
    const [row, column] = this.centre(this.position);
    return this.keyOnto(cell) || towards(cell[0] - row, cell[1] - column);
  }

  centre(position) {
    const cells = pairs(this.level.player[position]);
    return [0, 1].map((axis) => cells.reduce((sum, cell) => sum + cell[axis] / cells.length, 0));
  }

  focus(fraction) {
    const [from, to] = [this.before ?? this, this].map((game) => this.centre(game.position));
    return to.map((at, axis) => from[axis] + (at - from[axis]) * fraction);
  }

  layers(art, fraction) {
    const { level, before } = this;
    const ends = [];
    for (let game = fraction < 1 && before ? before : this; game.before; game = game.before) {
      if (game.cells.length && game.before.cells.length) ends.push(...this.centre(game.before.position), ...this.centre(game.position));
    }
    const trail = [{ kind: "Strokes", colour: level.colour, width: 0.1, opacity: 0.45, round: true }, ends];
    const scene = (game) => art(level.scenes[game.position]);
    return [trail, ...between(scene(before || this), scene(this), before ? fraction : 1)];
  }

  // For every position that can win, the least cost and a move that leads on: Dijkstra's algorithm, backwards.
  // The move is the one by which the position was reached, so free moves never lead in a circle.
  static ways(level) {
    const into = level.next.map(() => []);
    level.next.forEach((_, from) => Walk.options(level, from).forEach(([key, to, cost]) => into[to].push([from, key, cost])));
    const ways = into.map(() => null);
    const waiting = new Map([[0, level.won.map((position) => [position])]]);
    while (waiting.size) {
      const least = Math.min(...waiting.keys());
      for (const [position, key, next] of waiting.get(least)) {
        if (ways[position]) continue;
        ways[position] = { least, key, next };
        for (const [from, move, cost] of into[position]) {
          if (!waiting.has(least + cost)) waiting.set(least + cost, []);
          waiting.get(least + cost).push([from, move, position]);
        }
      }
      waiting.delete(least);
    }
    return ways;
  }

  hint() {
    const { level, position } = this;
    const { least, key, next } = (level.ways ||= Walk.ways(level))[position] ?? {};
    if (!key || this.score + least > (level.limit ?? Infinity)) return { text: "cannotWin" };
    const arrow = { kind: "Strokes", colour: "accent", width: 0.08, opacity: 1, round: true, head: true };
    const [from, to] = [this.centre(position), this.centre(next)];
    const isDrawn = level.player[next].length && String(from) !== String(to);
    const ends = key in STEPS && isDrawn && Math.hypot(to[0] - from[0], to[1] - from[1]) > 1 ? to.map((at, axis) => at - 0.4 * STEPS[key][axis]) : to;
    return { text: "tryMove", values: (words) => ({ move: words.say(level.keys[key]) }), layers: isDrawn ? [[arrow, [...from, ...ends]]] : [] };
  }

  // Each step, with its name.
  get solution() {
    return this.level.solution.map((key) => [key, this.level.keys[key]]);
  }

  following(key) {
    return this.after(key);
  }
}

const towards = (down, right) => (Math.abs(down) > Math.abs(right) ? "UD"[+(down > 0)] : "LR"[+(right > 0)]);
