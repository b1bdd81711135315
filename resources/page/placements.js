// A game of placements is a set of the level's choices, by their numbers. Its scoring is one of three kinds of data.
// Each gives the score (null for what is no solution) and the layers, or nothing if the placement is not allowed.

const SCORINGS = {
  listing({ root }, chosen, level, art) {
    const node = [...chosen].sort((one, other) => one - other).reduce((above, choice) => above?.[2][choice], root);
    return node && { score: node[0], layers: art(node[1]) };
  },

  cover({ covers, leftOver, mustCover, most }, chosen, level, art) {
    if (chosen.length > (most ?? level.count)) return null;
    const covered = new Set(chosen.flatMap((choice) => covers[choice]));
    const left = leftOver.filter((_, item) => !covered.has(item));
    if (mustCover) return { score: left.length ? null : chosen.length, layers: art(left.flat()) };
    const isWhole = chosen.length === level.count;
    return { score: isWhole ? left.length : null, layers: isWhole ? art(left.flat()) : [] };
  },

  spread({ sources, links, cells, reached, spared }, chosen, level, art) {
    if (chosen.length > level.count) return null;
    const blocked = new Set(chosen.map((choice) => level.choices[choice][0]));
    const met = new Set(sources);
    for (const place of met) links[place].forEach((next) => blocked.has(next) || met.add(next));
    const part = (isMet) => cells.filter((place) => met.has(place) === isMet && !blocked.has(place));
    const tint = (style, places) => [art.styles[style], places.flatMap((place) => cellOf(level, place))];
    return {
      score: chosen.length === level.count ? part(false).length : null,
      layers: [tint(reached, part(true)), tint(spared, part(false))],
    };
  },
};

class Placing {
  constructor(level, art, chosen = [], act = null) {
    Object.assign(this, { level, art, chosen, act });
    this.result = this.scored(chosen);
  }

  scored(chosen) {
    return SCORINGS[this.level.scoring.kind](this.level.scoring, chosen, this.level, this.art);
  }

  placeOf(choice) {
    return this.level.choices[choice][0];
  }

  get score() {
    return this.result.score;
  }

  get most() {
    return this.level.count ?? this.level.scoring.most ?? null;
  }

  get state() {
    const taken = new Set(this.chosen.map((choice) => this.placeOf(choice)));
    const isFull = !this.level.choices.some(([place], choice) => !taken.has(place) && this.scored([...this.chosen, choice]));
    if (this.score === null) return isFull ? "lost" : "playing";
    if (!isFull && this.level.seeks === "most" && this.score !== this.level.best) return "playing";
    return this.level.hasGoal || this.score === this.level.best ? "won" : "finished";
  }

  get isOver() {
    return this.score === this.level.best && this.state === "won";
  }

  get remark() {
    return this.state === "lost" ? this.level.whyLost[+(this.chosen.length < this.level.count)] : null;
  }

  get cells() {
    return this.chosen.flatMap((choice) => cellOf(this.level, this.placeOf(choice)));
  }

  actAt(cell) {
    return isOnBoard(this.level, cell) ? cell : null;
  }

  // Puts the cell's next choice that is allowed, and after the last takes it away.
  after(cell) {
    const { level, chosen } = this;
    const place = cell[0] * level.width + cell[1];
    const now = chosen.find((choice) => this.placeOf(choice) === place) ?? -1;
    const others = chosen.filter((choice) => choice !== now);
    const next = level.choices.findIndex(([each], choice) => each === place && choice > now && this.scored([...others, choice]));
    return next < 0 && now < 0 ? this : new Placing(level, this.art, next < 0 ? others : [...others, next], cell);
  }

  whyNot(cell) {
    const { level, chosen } = this;
    const place = cell[0] * level.width + cell[1];
    const choices = level.choices.flatMap(([each], choice) => (each === place ? [choice] : []));
    if (!choices.length) return { text: level.noChoice[+!level.filled.includes(place)] };
    if (chosen.length === this.most) return { text: "allUsed" };
    const isBarredBy = (...others) => !choices.some((choice) => this.scored([...others, choice]));
    if (isBarredBy()) return { text: "neverAllowed" };
    const clash = chosen.find((choice) => isBarredBy(choice));
    return clash === undefined ? { text: "notWithAll" } : { text: "notWithMarked", layers: this.marking(clash, "red", "!") };
  }

  marking(choice, colour, label) {
    const mark = { kind: "Pieces", art: [["square", colour, 1, []]], scale: 0.8, opacity: 0.9 };
    return [[mark, cellOf(this.level, this.placeOf(choice)), label]];
  }

  layers(art) {
    const looks = { ...this.level.idle, ...Object.fromEntries(this.chosen.map((choice) => this.level.choices[choice])) };
    return [...this.result.layers, ...art(Object.values(looks).flat())];
  }

  hint() {
    const shared = (solution) => solution.filter((choice) => this.chosen.includes(choice)).length;
    const nearest = [...this.level.solutions].sort((one, other) => shared(other) - shared(one))[0];
    if (!nearest) return { text: "none" };
    const stray = this.chosen.find((choice) => !nearest.includes(choice));
    const choice = stray ?? nearest.find((each) => !this.chosen.includes(each));
    return { text: stray === undefined ? "tryCell" : "takeAway", layers: this.marking(choice, "amber", "?") };
  }

  // Each step, with its name.
  get solution() {
    return this.level.solutions[0].map((choice, index) => [choice, this.level.names[index]]);
  }

  following(choice) {
    return new Placing(this.level, this.art, [...this.chosen, choice]);
  }
}
