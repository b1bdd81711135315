// A process has nothing to choose, so it is watched. Frame 0 is its answer, frame 1 its start, and each step adds one.

const STEP_MS = 700;

class Watch {
  state = "watched";

  constructor(level, index = 0, before = null) {
    const { lifted, headline, detail } = level.frames[index];
    Object.assign(this, { level, index, before, lifted, headline, detail });
  }

  get last() {
    return this.level.frames.length - 1;
  }

  // The answer stands both before the start and after the last step.
  step(by) {
    const index = this.index === 1 && by < 0 ? 1 : (this.index + by + this.last + 1) % (this.last + 1);
    return new Watch(this.level, index, by > 0 && index > 1 ? this.index : null);
  }

  press(key) {
    return key === "L" || key === "R" ? this.step(STEPS[key][1]) : this;
  }

  touch() {
    return this;
  }

  layers(art, fraction) {
    const scene = (index) => art(this.level.frames[index].layers);
    return this.before ? between(scene(this.before), scene(this.index), fraction) : scene(this.index);
  }
}
