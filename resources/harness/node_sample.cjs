// Loaded before a program, to note the lines where its time goes. The program never yields, so a worker does it.
"use strict";
const threads = require("worker_threads");

function sample() {
  const fs = require("fs");
  const session = new (require("inspector").Session)();
  session.connectToMainThread();
  const note = (error, { profile }) => {
    const callers = new Map(profile.nodes.flatMap((node) => (node.children || []).map((id) => [id, node])));
    for (const node of profile.nodes) {
      // The time in a built-in function has no line of its own.
      const owner = node.callFrame.url ? node : callers.get(node.id);
      const lines = (owner && owner.positionTicks) || [];
      const all = lines.reduce((sum, each) => sum + each.ticks, 0);
      for (const { line, ticks } of lines) {
        const count = Math.round((node.hitCount * ticks) / all);
        fs.appendFileSync("gridwright-stacks", `--\n${owner.callFrame.url}:${line}\n`.repeat(count));
      }
    }
  };
  session.post("Profiler.enable");
  session.post("Profiler.setSamplingInterval", { interval: 2000 });
  session.post("Profiler.start", () => {
    Atomics.store(threads.workerData, 0, 1);
    Atomics.notify(threads.workerData, 0);
  });
  setInterval(() => {
    session.post("Profiler.stop", note);
    session.post("Profiler.start");
  }, 150);
}

if (!threads.isMainThread) sample();
else if (process.env.GRIDWRIGHT_SAMPLE) {
  const isReady = new Int32Array(new SharedArrayBuffer(4));
  new threads.Worker(__filename, { workerData: isReady, execArgv: [] }).unref();
  Atomics.wait(isReady, 0, 0, 2000);
}
