// The page round a game: the list of levels, words, keys, touch, and what the browser remembers.

const byId = (id) => document.getElementById(id);
const ARROWS = { L: "←", U: "↑", D: "↓", R: "→" };
const ARROW_KEYS = { ArrowLeft: "L", ArrowUp: "U", ArrowDown: "D", ArrowRight: "R" };
const MOVE_MS = 170;
const SWIPE_PIXELS = 22;

// A frame in a blog may be refused storage. Then all is remembered until the page is closed.
const memory = {
  own: {},
  get(key) {
    try {
      return localStorage.getItem(`gridwright:${key}`) ?? this.own[key];
    } catch {
      return this.own[key];
    }
  },
  set(key, value) {
    this.own[key] = value;
    try {
      localStorage.setItem(`gridwright:${key}`, value);
    } catch {}
  },
};

class Page {
  constructor(pack) {
    this.pack = pack;
    this.canvas = byId("board");
    this.painter = new Painter(this.canvas, pack.colours);
    const layer = (number) => [pack.styles[pack.layers[number][0]], ...pack.layers[number].slice(1)];
    this.art = Object.assign((numbers) => numbers.map(layer), { styles: pack.styles });
    this.language = memory.get("language") || pack.language || (navigator.language.startsWith("ko") ? "ko" : "en");
    this.prefersDark = matchMedia("(prefers-color-scheme: dark)");
    this.listen();
    this.applyTheme();
    this.open(Math.max(0, pack.levels.findIndex((level) => level.best !== null && !memory.get(level.id))));
    new ResizeObserver(() => this.paint()).observe(this.canvas);
  }

  get level() {
    return this.pack.levels[this.index];
  }

  word(key, values = {}) {
    return this.pack.words[key][this.language].replace(/{(\w+)}/g, (_, name) => values[name]);
  }

  measure(number) {
    return this.level.measure[+(number !== 1)][this.language].replace("{n}", number.toLocaleString("en"));
  }

  open(index) {
    this.index = index;
    const { level } = this;
    this.start = level.frames ? new Watch(level) : level.scoring ? new Placing(level, this.art) : new Walk(level);
    // So that the page next opens further on. It earns no mark.
    if (level.frames) memory.set(level.id, "seen");
    this.cursor = null;
    this.show(this.start);
    this.showLevel();
    const [list, current] = [byId("levels"), byId("levels").children[index]];
    list.scrollTo(current.offsetLeft - list.offsetLeft - list.clientWidth / 2, current.offsetTop - list.offsetTop - 40);
  }

  // `isShown` is true of the solution, and of whatever the player goes on to make of it.
  show(game, { isMove = false, isShown = false, isRunning = false, hint = null } = {}) {
    clearTimeout(this.timer);
    Object.assign(this, { game, hint, isShown, isRunning, movedAt: isMove ? performance.now() : -Infinity });
    if (game.state === "won" && !isShown && memory.get(this.level.id) !== "best") {
      memory.set(this.level.id, game.score === this.level.best ? "best" : "solved");
      this.showLevel();
    }
    this.showGame();
    this.paint();
  }

  play(game) {
    if (game !== this.game) this.show(game, { isMove: true, isShown: this.isShown });
  }

  undo() {
    if (!this.level.frames && this.game.before) this.show(this.game.before, { isShown: this.isShown && this.game.before !== this.start });
  }

  giveHint() {
    if (!this.level.frames && !byId("hint").disabled && this.pack.help) this.show(this.game, { hint: this.game.hint(), isShown: this.isShown });
  }

  showSolution() {
    const steps = this.start.solution;
    const pause = Math.min(600, Math.max(MOVE_MS / 3, 6000 / steps.length));
    const goOn = (game, index) => {
      this.show(game, { isMove: index > 0, isShown: true });
      if (index < steps.length) this.timer = setTimeout(() => goOn(steps[index](game), index + 1), pause);
    };
    goOn(this.start, 0);
  }

  // Plays a process from where it is to its answer, or pauses it.
  toggleRunning() {
    const goOn = (game) => {
      this.show(game, { isMove: true, isRunning: game.index > 0 });
      if (game.index) this.timer = setTimeout(() => goOn(game.step(1)), Math.min(STEP_MS, Math.max(MOVE_MS, 40000 / game.last)));
    };
    this.isRunning ? this.show(this.game) : goOn(this.game.step(1));
  }

  button(text, name, action) {
    const button = Object.assign(document.createElement("button"), { textContent: text, title: name, onclick: action });
    button.setAttribute("aria-label", name);
    return button;
  }

  showLevel() {
    const { pack, level, language } = this;
    document.documentElement.lang = language;
    document.title = byId("pack").textContent = pack.title[language];
    byId("language").textContent = language === "ko" ? "English" : "한국어";
    for (const each of document.querySelectorAll("[data-word]")) each.textContent = this.word(each.dataset.word);
    for (const each of document.querySelectorAll("[data-name]")) each.setAttribute("aria-label", this.word(each.dataset.name));
    const author = Object.assign(document.createElement("small"), { textContent: level.author && ` · ${level.author}` });
    byId("title").replaceChildren(`${this.index + 1}. ${level.title[language]}`, author);
    byId("goal").textContent = level.goal[language];
    byId("best").textContent = level.best === null ? this.word("none") : this.measure(level.best);
    byId("hint").hidden = byId("solution").hidden = !pack.help;
    byId("scores").hidden = byId("actions").hidden = !!level.frames;
    byId("watching").hidden = !(level.frames?.length > 1);
    byId("solution").disabled = level.best === null;
    byId("levels").replaceChildren(
      ...pack.levels.map((each, index) => {
        const mark = !each.frames && memory.get(each.id);
        const name = `${index + 1}. ${each.title[language]}${mark ? ` (${this.word(mark)})` : ""}`;
        const button = this.button(`${index + 1}${{ best: " ★", solved: " ✓" }[mark] || ""}`, name, () => this.open(index));
        if (mark) button.className = mark;
        if (each === level) button.setAttribute("aria-current", "true");
        return button;
      }),
    );
    const keys = [...Object.keys(ARROWS), ...(level.order || []).filter((key) => !(key in ARROWS))];
    byId("pad").replaceChildren(
      ...keys.filter((key) => level.order?.includes(key)).map((key) => {
        const name = level.keys[key][language];
        const button = this.button(ARROWS[key] || `${name} (${key})`, name, () => this.play(this.game.press(key)));
        button.dataset.key = key;
        if (!(key in ARROWS)) button.className = "named";
        return button;
      }),
    );
  }

  showWatch() {
    const { game, level, language } = this;
    byId("headline").textContent = game.headline[language];
    const cut = game.index === 0 || game.index === game.last ? level.cut?.[language] : "";
    byId("message").textContent = [cut, game.detail[language], game.index === 0 && level.afterwords[language]].filter(Boolean).join("\n");
    byId("message").setAttribute("aria-live", this.isRunning ? "off" : "polite");
    byId("play").textContent = this.word(this.isRunning ? "pause" : "play");
    Object.assign(byId("steps"), { max: game.last, value: game.index || game.last });
    byId("back").disabled = game.index === 1;
    byId("answer").disabled = game.index === 0;
    byId("next").hidden = this.index + 1 === this.pack.levels.length;
    byId("card").className = this.canvas.dataset.state = game.state;
  }

  showGame() {
    if (this.level.frames) return this.showWatch();
    byId("headline").textContent = "";
    byId("message").setAttribute("aria-live", "polite");
    const { game, level, language, hint } = this;
    const { state } = game;
    const placed = game.chosen && { placed: game.chosen.length, count: game.most };
    const isCounting = placed && state !== "won";
    byId("score").textContent = isCounting ? this.word(placed.count === null ? "placed" : "placedOf", placed) : this.measure(game.score);
    const remark = game.remark?.[language];
    let lines = [remark || this.word(placed ? "howToPlace" : "howToMove")];
    if (hint) lines = [this.word(hint.word, { move: hint.move?.[language] })];
    else if (state === "lost") lines = [[game.isPastLimit ? this.word("pastLimit") : remark, this.word("lost")].filter(Boolean).join(" ")];
    else if (state === "won" && game.score !== level.best) lines = [`✓ ${this.word("notBest")}`];
    else if (state === "won") lines = [this.isShown ? this.word("shown") : `★ ${this.word("wasBest")}`, level.afterwords[language]];
    byId("message").textContent = lines.join("\n");
    byId("card").className = state;
    byId("undo").disabled = byId("restart").disabled = !game.before;
    byId("hint").disabled = !placed && state !== "playing";
    byId("next").hidden = !(state === "won" || level.best === null) || this.index + 1 === this.pack.levels.length;
    byId("pad").style.display = byId("next").hidden || state !== "won" ? "" : "none";
    Object.assign(this.canvas.dataset, { state, score: game.score, cells: game.cells });
  }

  paint() {
    cancelAnimationFrame(this.frame);
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const fraction = isStill ? 1 : Math.min(1, (performance.now() - this.movedAt) / MOVE_MS);
    const cursor = this.cursor ? [[{ kind: "Tint", colour: "accent", opacity: 0.3, sign: "▸" }, this.cursor]] : [];
    const layers = [...this.game.layers(this.art, fraction), ...(this.hint?.layers || []), ...cursor];
    this.painter.paint(this.level, [...this.art(this.level.own[this.game.lifted ?? 0]), ...layers], this.game.focus?.(fraction));
    if (fraction < 1) this.frame = requestAnimationFrame(() => this.paint());
  }

  applyTheme() {
    const dark = (this.painter.dark = (memory.get("theme") || (this.prefersDark.matches ? "dark" : "light")) === "dark");
    const { style } = document.documentElement;
    for (const [role, pair] of Object.entries(this.pack.colours)) style.setProperty(`--${role}`, pair[+dark]);
    style.colorScheme = dark ? "dark" : "light";
    if (this.game) this.paint();
  }

  listen() {
    const clicks = {
      undo: () => this.undo(),
      restart: () => this.show(this.start),
      hint: () => this.giveHint(),
      solution: () => this.showSolution(),
      play: () => this.toggleRunning(),
      back: () => this.play(this.game.step(-1)),
      forward: () => this.play(this.game.step(1)),
      answer: () => this.show(this.start),
      next: () => this.open(this.index + 1),
      theme: () => this.applyTheme(memory.set("theme", this.painter.dark ? "light" : "dark")),
      language: () => {
        memory.set("language", (this.language = this.language === "ko" ? "en" : "ko"));
        this.showLevel();
        this.showGame();
      },
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
    byId("steps").oninput = (event) => this.show(new Watch(this.level, event.target.valueAsNumber));
    // After a click, Enter and Space are for the board again.
    document.addEventListener("click", (event) => event.detail && this.canvas.focus({ preventScroll: true }));
    this.prefersDark.onchange = () => this.applyTheme();
    document.addEventListener("keydown", (event) => this.onKey(event) && event.preventDefault());
    this.canvas.onpointerdown = (event) => {
      this.grip = event.button ? null : { x: event.clientX, y: event.clientY, game: this.game, cell: this.painter.cellAt(event) };
      this.canvas.setPointerCapture(event.pointerId);
    };
    this.canvas.onpointermove = (event) => this.onDrag(event);
    this.canvas.onpointerup = (event) => this.onRelease(event);
    this.canvas.onpointercancel = () => (this.grip = null);
  }

  // A drag from the player's piece leads it from cell to cell.
  onDrag(event) {
    const { grip } = this;
    const isOnPiece = grip?.game instanceof Walk && !this.painter.isCropped && hasPoint(pairs(grip.game.cells), grip.cell);
    if (isOnPiece) this.play(this.game.touch(this.painter.cellAt(event), true));
  }

  onRelease(event) {
    const { grip } = this;
    this.grip = this.cursor = null;
    if (!grip || grip.game !== this.game) return;
    const [down, right] = [event.clientY - grip.y, event.clientX - grip.x];
    if (Math.hypot(down, right) < SWIPE_PIXELS) this.play(this.game.touch(grip.cell));
    else if (!this.level.scoring) this.play(this.game.press(towards(down, right)));
  }

  // Letters go by their place on the keyboard, so that a Korean input method changes nothing.
  onKey(event) {
    const { level } = this;
    const letter = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
    const isEnter = (event.key === "Enter" || event.key === " ") && event.target.tagName !== "BUTTON";
    const arrow = ARROW_KEYS[event.key];
    const own = [event.key, letter, letter?.toLowerCase()].find((key) => level.order?.includes(key) && !(key in ARROWS));
    if (event.altKey || ((event.ctrlKey || event.metaKey) && letter !== "Z")) return false;
    if (level.frames && isEnter) this.toggleRunning();
    else if (level.frames && ["Home", "End"].includes(event.key)) this.show(new Watch(level, +(event.key === "Home" && this.game.last > 0)));
    else if (event.key === "Backspace" || event.ctrlKey || event.metaKey) this.undo();
    else if (!level.scoring && (arrow || own)) this.play(this.game.press(arrow || own));
    else if (arrow) {
      const sizes = [level.height, level.width];
      this.cursor = this.cursor?.map((at, axis) => Math.min(sizes[axis] - 1, Math.max(0, at + STEPS[arrow][axis]))) || [0, 0];
      this.paint();
    } else if (isEnter && this.cursor) this.play(this.game.touch(this.cursor));
    else if ((isEnter || letter === "N") && !byId("next").hidden) this.open(this.index + 1);
    else if (letter === "R") this.show(this.start);
    else if (letter === "H") this.giveHint();
    else return false;
    return true;
  }
}

(async () => {
  const bytes = Uint8Array.from(atob(byId("data").textContent), (character) => character.charCodeAt(0));
  new Page(await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json());
})();
