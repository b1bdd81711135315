const [size, ...g] = require("fs").readFileSync(0, "utf8").trim().split("\n");
const [h, w] = size.split(" ").map(Number), burnt = g.map((row) => [...row].map((s) => s === "F" || s === "#"));
const all = (s) => g.flatMap((row, r) => [...row].flatMap((each, c) => (each === s ? [[r, c]] : [])));
const round = ([r, c]) => [[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]];
let fire = all("F"), runner = all("J"), answer = "IMPOSSIBLE";
const seen = new Set([runner[0].join("")]);
for (let t = 1; runner.length; t++) {
  if (runner.some(([r, c]) => !r || !c || r === h - 1 || c === w - 1)) { answer = t; break; }
  fire = fire.flatMap(round).filter(([r, c]) => burnt[r]?.[c] === false && (burnt[r][c] = true));
  runner = runner.flatMap(round).filter((p) => !burnt[p[0]][p[1]] && !seen.has(p.join("")) && seen.add(p.join("")));
}
console.log(String(answer));
