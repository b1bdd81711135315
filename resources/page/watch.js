// Watching a process or a solution. Frame 0 is its answer, frame 1 its start, and each step adds one.
// A frame has its words, and either its layers or the game that it shows.

class Watch {
  state = "watched";

  constructor(frames, index = 0, before = null) {
    Object.assign(this, { frames, index, before, frame: frames[index] });
  }

  get last() {
    return this.frames.length - 1;
  }

  get lifted() {
    return this.frame.lifted;
  }

  // The answer stands both before the start and after the last step.
  step(by) {
    const index = this.index === 1 && by < 0 ? 1 : (this.index + by + this.last + 1) % (this.last + 1);
    return new Watch(this.frames, index, by > 0 && index > 1 ? this.frame : null);
  }

  focus(fraction) {
    return this.frame.game?.focus?.(this.before ? fraction : 1);
  }

  layers(art, fraction) {
    const { frame, before } = this;
    if (frame.game) return frame.game.layers(art, before ? fraction : 1);
    return before ? between(art(before.layers), art(frame.layers), fraction) : art(frame.layers);
  }
}

// The frames of a level's best solution, made by playing it.
function solutionFrames(start, words) {
  const { level, solution } = start;
  const frame = (game, headline, detail, label) => ({ game, lifted: level.lifted, headline, detail, label });
  const frames = [frame(start, words.all.start, words.each(() => ""))];
  for (const [act, label] of solution) {
    const game = frames.at(-1).game.following(act);
    const headline = words.each((code) => `${frames.length} / ${solution.length}  ${label[code]}`);
    frames.push(frame(game, headline, words.each((code) => words.score(game, code)), label));
  }
  const answer = frame(frames.at(-1).game, words.each((code) => words.measure(level, level.best, code)), words.all.shown);
  return solution.length ? [answer, ...frames] : [answer];
}
