// Keys, mouse and touch.

const ARROW_KEYS = { ArrowLeft: "L", ArrowUp: "U", ArrowDown: "D", ArrowRight: "R" };
const SWIPE_PIXELS = 22;
const FINGER_PIXELS = 28;

class Input {
  constructor(page) {
    const { canvas } = (this.page = page);
    // After a click, Enter and Space are for the board again.
    document.addEventListener("click", ({ detail, target }) => detail && !target.closest("dialog[open], input") && canvas.focus({ preventScroll: true }));
    document.addEventListener("keydown", (event) => this.onKey(event) && event.preventDefault());
    canvas.addEventListener("touchstart", (event) => this.isSteering(event.touches[0]) && event.preventDefault(), { passive: false });
    canvas.onpointerdown = (event) => {
      this.grip = event.button ? null : { x: event.clientX, y: event.clientY, game: page.game, cell: page.painter.cellAt(event) };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => this.onDrag(event);
    canvas.onpointerup = (event) => this.onRelease(event);
    canvas.onpointercancel = () => (this.grip = null);
  }

  // Whether a finger begins a move, and so must not scroll. In a blog's frame it has to begin at the player's piece.
  isSteering(finger) {
    const { game, level, painter, watch } = this.page;
    if (watch || !(game instanceof Walk) || game.state !== "playing") return false;
    const [row, column] = painter.cellAt(finger);
    if (window === top) return isOnBoard(level, [row, column]);
    const reach = Math.floor(FINGER_PIXELS / painter.cell);
    return pairs(game.cells).some((cell) => Math.abs(cell[0] - row) <= reach && Math.abs(cell[1] - column) <= reach);
  }

  // A drag from the player's piece leads it from cell to cell.
  onDrag(event) {
    const { grip, page } = this;
    const isOnPiece = !page.watch && grip?.game instanceof Walk && !page.painter.isCropped && hasPoint(pairs(grip.game.cells), grip.cell);
    const key = isOnPiece && page.game.keyOnto(page.painter.cellAt(event));
    if (key) page.act(key);
  }

  onRelease(event) {
    const { grip, page } = this;
    this.grip = page.cursor = null;
    if (!grip || grip.game !== page.game) return;
    const [down, right] = [event.clientY - grip.y, event.clientX - grip.x];
    if (Math.hypot(down, right) >= SWIPE_PIXELS) this.steer(towards(down, right));
    else if (!page.watch) page.act(page.game.actAt(grip.cell));
  }

  steer(key) {
    const { page } = this;
    if (page.watch && ["L", "R"].includes(key)) page.step(STEPS[key][1]);
    else if (!page.watch && page.game instanceof Walk) page.act(key);
  }

  // Letters go by their place on the keyboard, so that a Korean input method changes nothing.
  onKey(event) {
    const { page } = this;
    const { level, watch } = page;
    const click = (id) => byId(id).offsetParent && byId(id).click();
    const letter = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
    const isEnter = (event.key === "Enter" || event.key === " ") && !event.target.matches("button, summary");
    const arrow = ARROW_KEYS[event.key];
    const own = [event.key, letter, letter?.toLowerCase()].find((key) => level.order?.includes(key) && !(key in STEPS));
    if (byId("sheet").open || event.altKey || ((event.ctrlKey || event.metaKey) && letter !== "Z")) return false;
    if (event.target.id === "number") return event.key === "Enter" && (click("check"), true);
    if (watch && isEnter) page.toggleRunning();
    else if (watch && ["Home", "End"].includes(event.key)) page.goTo(+(event.key === "Home" && watch.last > 0));
    else if (event.key === "Escape") click("leave");
    else if (event.key === "Backspace" || event.ctrlKey || event.metaKey) click("undo");
    else if ((watch || !level.scoring) && (arrow || own)) this.steer(arrow || own);
    else if (arrow) {
      const sizes = [level.height, level.width];
      page.cursor = page.cursor?.map((at, axis) => Math.min(sizes[axis] - 1, Math.max(0, at + STEPS[arrow][axis]))) || [0, 0];
      page.paint();
    } else if (isEnter && page.cursor) page.act(page.cursor);
    else if (isEnter || letter === "N") click("next");
    else if (letter === "R") click("restart");
    else if (letter === "H") click("hint");
    else return false;
    return true;
  }
}
