// Runs a JavaScript program. Arguments: its file, and the function to call or "".
"use strict";
const fs = require("fs");

const INPUT_FILE = "input.txt";
const MARK = "\x1egridwright\x1e";
const IS_BATCH = "GRIDWRIGHT_BATCH" in process.env;
const HAS_STACK = process.execArgv.some((flag) => flag.startsWith("--stack-size"));
const EXITED = Symbol();
const [source, functionName] = process.argv.slice(2);

function fail(error) {
  const lines = String((error && error.stack) || error).split("\n");
  fs.writeSync(2, lines.filter((line) => !line.includes(__filename) && !line.includes("node:")).join("\n") + "\n");
  process.exit(1);
}

// On Windows and macOS only a worker can have a 64 MiB stack. It takes twice as long to start.
function startWorker() {
  const options = { argv: [source, functionName], resourceLimits: { stackSizeMb: 64 }, stdout: true, stderr: true };
  new (require("worker_threads").Worker)(__filename, options).on("exit", process.exit).on("error", fail);
}

// A worker's own streams lead through the main thread. These are the process's, and are written at once.
function streams(isOpen = () => true) {
  const [stdout, stderr] = [1, 2].map((fd) => {
    const write = (chunk, _, done) => done(void (isOpen() && fs.writeSync(fd, chunk)));
    return Object.assign(new (require("stream").Writable)({ write }), { fd });
  });
  let stdin;
  const open = () => fs.createReadStream(INPUT_FILE, IS_BATCH ? {} : { fd: 0, autoClose: false });
  return {
    console: new console.Console({ stdout, stderr, ignoreErrors: false }),
    properties: {
      stdin: { get: () => (stdin = stdin || open()), configurable: true },
      stdout: { value: stdout, configurable: true },
      stderr: { value: stderr, configurable: true },
    },
  };
}

// The input file is in the working folder, whichever folder the program joined to its name.
function supplyInput() {
  const isInput = (file) => String(file).endsWith(INPUT_FILE) || (IS_BATCH && (file === 0 || file === null));
  for (const name of ["readFileSync", "readFile", "openSync", "createReadStream"]) {
    const original = fs[name];
    fs[name] = (file, ...rest) => original(isInput(file) ? INPUT_FILE : file, ...rest);
  }
}

// As JSON, as far as it can be.
function spelt(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, spelt).join(", ")}]`;
  return typeof value === "string" || typeof value === "object" ? JSON.stringify(value) : String(value);
}

async function callFunction(globals, load, given) {
  const exit = globals.process.exit;
  let loading = "GRIDWRIGHT_SKIP_SAMPLES" in process.env;
  let skipped = false;
  // The function asks this first. A judge runs the file's own sample calls, so they are skipped only on request.
  globals.gridwright = {
    skips() {
      skipped = skipped || loading;
      return loading;
    },
  };
  globals.process.exit = () => {
    throw new Error("process.exit() was called before the function could be");
  };
  try {
    await load();
  } catch (error) {
    // A sample's check is bound to fail once its call was skipped.
    if (!skipped) throw error;
  }
  globals.process.exit = exit;
  loading = false;
  const value = await globals.gridwright.find()(...given);
  return `${spelt(value)}\n`;
}

async function runOnce() {
  if (HAS_STACK) process.on("uncaughtException", fail);
  else {
    const own = streams();
    Object.defineProperties(process, own.properties);
    globalThis.console = own.console;
  }
  process.argv = [process.argv[0], source];
  let load = () => require("module")._load(source, null, !functionName); // as on the judge, `require.main === module`
  if (source.endsWith(".mjs")) {
    globalThis.require = require;
    load = () => import(require("url").pathToFileURL(source));
  }
  if (!functionName) return load();
  const given = JSON.parse(`[${fs.readFileSync(0, "utf8")}]`);
  fs.writeFileSync("gridwright-returned", await callFunction(globalThis, load, given));
  process.exit(0);
}

// Each input gets a new context, with its own globals and its own Array, Math and the rest.
async function runBatch(inputs) {
  const vm = require("vm");
  const code = fs.readFileSync(source, "utf8").replace(/^#!.*/, "");
  // Looking up a context's globals is slow, so the usual ones are passed in.
  const usual = "Array, Math, Number, Object, Set, Map, String, JSON, Infinity, parseInt";
  const wrapped = `((${usual}) => function (exports, require, module, __filename, __dirname) {${code}\n})(${usual})`;
  const script = new vm.Script(wrapped, { filename: source });
  const parse = new vm.Script("JSON.parse");
  process.on("uncaughtException", (error) => error === EXITED || process.exit(1));
  for (const input of inputs) {
    fs.rmSync(INPUT_FILE, { force: true });
    fs.writeFileSync(INPUT_FILE, input);
    let hasExited = false;
    const exit = (code) => {
      if (code) process.exit(code);
      hasExited = true;
      throw EXITED;
    };
    const own = streams(() => !hasExited);
    const standIn = Object.create(process, { ...own.properties, exit: { value: exit, writable: true } });
    const shared = { Buffer, setTimeout, setImmediate, queueMicrotask, structuredClone: globalThis.structuredClone };
    const globals = vm.createContext({ ...shared, console: own.console, process: standIn });
    const main = { exports: {} };
    const requiring = Object.assign((name) => require(name), { main: functionName ? undefined : main });
    const load = () => script.runInContext(globals).call(main.exports, main.exports, requiring, main, source, ".");
    let returned = "";
    try {
      if (functionName) returned = await callFunction(globals, load, parse.runInContext(globals)(`[${input}]`));
      else load();
    } catch (error) {
      if (error !== EXITED) throw error;
    }
    await new Promise((resolve) => {
      process.once("beforeExit", () => setImmediate(resolve));
    });
    fs.writeSync(1, MARK + returned + MARK);
  }
  process.exit(0);
}

if (!HAS_STACK && require("worker_threads").isMainThread) startWorker();
else {
  const inputs = IS_BATCH && fs.readFileSync(0, "utf8").split("\0").slice(0, -1);
  supplyInput();
  inputs ? runBatch(inputs) : runOnce();
}
