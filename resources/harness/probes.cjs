// Writes the notes of a watched program. See sites.py for what they are, and dialects.py for the manners.
"use strict";
const { appendFileSync } = require("fs");

const [BRIEF, ITEM, PLAIN, KEY] = [1, 2, 8, 16];
const [MOST_NOTES, MOST_MICROSECONDS, LONGEST_TEXT, MOST_FIELDS, DEEPEST] = [600000, 3e6, 24, 8, 6];
const WIDTH = Math.max(12, 3 + Number(process.env.GRIDWRIGHT_SIDE));
const FILE = require("path").resolve("gridwright-watched");
const exit = process.exit.bind(process);
const known = new WeakMap();
let [lines, ending, values, notes, lastId] = ["", "[-1,null],\n", 0, 0, 0];

function flush(last = "") {
  appendFileSync(FILE, lines + last);
  lines = "";
}

function stop() {
  ending = "";
  exit(0);
}

const isObject = (value) => typeof value === "object" && value !== null;
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
const isRow = (value) => isList(value) || (typeof value === "string" && value.length > 1);
const isCollection = (value) => value instanceof Set || value instanceof Map;

// To an array or an object, 3 and "3" and [3] are one key.
function asKey(key) {
  const text = Array.isArray(key) && key.length === 1 && !isObject(key[0]) ? String(key[0]) : key;
  return typeof text === "string" && /^(0|-?[1-9]\d{0,14})$/.test(text) ? Number(text) : key;
}

function firstOf(items, count) {
  const first = [];
  for (const item of items) if (first.push(item) >= count) break;
  return first;
}

function spelt(value, manner, depth) {
  if (++values > MOST_NOTES) stop();
  if (depth > DEEPEST) return null;
  if (typeof value === "string") {
    return manner & ITEM && value.length > 1 ? container(value, manner, depth) : value.slice(0, LONGEST_TEXT);
  }
  // JSON has no infinity, but reads a number that is too large as one.
  if (typeof value === "number") return Math.abs(value) === Infinity ? `\0${value < 0 ? "-" : ""}` : value;
  if (typeof value === "bigint") return Number(value);
  if (!isObject(value)) return typeof value === "boolean" ? value : null;
  if (isList(value) && manner & KEY) return firstOf(value, MOST_FIELDS).map((item) => spelt(item, KEY, depth + 1));
  // An object is a map once it is indexed, and a record until then.
  if (isList(value) || isCollection(value) || manner === BRIEF || known.has(value)) {
    return manner & KEY ? null : container(value, manner, depth);
  }
  const fields = Object.values(value).filter((field) => !isObject(field) && typeof field !== "function");
  return fields.length && fields.length <= MOST_FIELDS ? fields.map((field) => spelt(field, KEY, depth + 1)) : null;
}

function container(value, manner, depth) {
  const entry = known.get(value) || { id: ++lastId, size: -1, isItem: false };
  if (isObject(value)) known.set(value, entry);
  entry.isItem = entry.isItem || Boolean(manner & ITEM);
  // A list that has grown unseen is given again.
  if (manner & BRIEF && entry.size >= 0 && (!isRow(value) || entry.size === value.length)) return { id: entry.id };
  const item = (each) => spelt(each, ITEM, depth + 1);
  if (isRow(value)) {
    const count = entry.isItem || isRow(value[0]) ? WIDTH : 16 * WIDTH * WIDTH;
    return { id: entry.id, size: (entry.size = value.length), items: firstOf(value, count).map(item) };
  }
  const all = isCollection(value) ? value : new Map(Object.entries(value));
  const pairs = firstOf(all.entries(), 16 * WIDTH * WIDTH);
  const items = pairs.map(([, each]) => item(value instanceof Set || each));
  return { id: entry.id, size: (entry.size = all.size), items, keys: pairs.map(([key]) => spelt(asKey(key), KEY, 1)) };
}

globalThis.gridwrightNote = (site, value) => {
  if (site & PLAIN && (isList(value) || isCollection(value) || known.has(value))) return value;
  const given = spelt(site & KEY ? asKey(value) : value, site & 31, 0);
  if (site & PLAIN && given === null && value !== null) return value;
  if (notes++ === 0) process.on("exit", () => flush(ending));
  lines += `[${site >> 5},${JSON.stringify(given).replace(/"\\u0000(-?)"/g, (_, sign) => `${sign}1e999`)}],\n`;
  if (lines.length > 1 << 16) flush();
  if (notes % 1024 === 0 && process.cpuUsage().user > MOST_MICROSECONDS) stop();
  return value;
};
globalThis.gridwrightTest = (site, value) => (globalThis.gridwrightNote(site, Boolean(value)), value);
globalThis.gridwrightFirst = (value) => value;
