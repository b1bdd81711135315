// What the page says of its pack: the list of levels, a puzzle's rules, and the player's results.

const GROUP_SIZE = 20;
const sign = ({ way, mark }) => (way === "aided" ? { best: "☆", solved: "(✓)" } : { best: "★", solved: "✓" })[mark];

function winsInWords({ words }, level, wins) {
  const told = (win) => (win.score === undefined ? "" : `${words.measure(level, win.score)}, `) + words.say(win.way);
  return wins.map((win) => `${sign(win)} ${told(win)}`).join("; ");
}

// A long list goes by puzzle, twenty at a time, and only the current level's group is open.
function levelList(page) {
  const { pack, words } = page;
  const entries = pack.levels.map((level, index) => ({ level, index, wins: new Progress(pack, level).wins }));
  const groups = Object.keys(pack.puzzles).flatMap((id) => {
    const own = entries.filter(({ level }) => level.puzzle === id);
    return Array.from({ length: Math.ceil(own.length / GROUP_SIZE) }, (_, part) => [own.slice(part * GROUP_SIZE, (part + 1) * GROUP_SIZE), own.length]);
  });
  const entry = ({ level, index, wins }) => {
    const name = [`${index + 1}. ${words.say(level.title)}`, winsInWords(page, level, wins)].filter(Boolean).join(": ");
    const made = button([index + 1, ...wins.map(sign)].join(" "), name, () => page.open(index, true));
    made.className = wins.length ? (wins[0].way === "aided" ? "aided" : "own") : "";
    return Object.assign(made, { ariaCurrent: level === page.level ? "true" : null });
  };
  if (entries.length <= GROUP_SIZE) return [element("div", {}, ...entries.map(entry))];
  return groups.map(([group, ofPuzzle]) => {
    const range = ofPuzzle > GROUP_SIZE ? ` ${group[0].index + 1}–${group.at(-1).index + 1}` : "";
    const [played, won] = [group.filter(({ level }) => level.isPlayed), group.filter(({ wins }) => wins.length)];
    const count = element("small", {}, played.length ? `${won.length} / ${played.length}` : "");
    const summary = element("summary", {}, words.say(pack.puzzles[group[0].level.puzzle].name) + range, count);
    return element("details", { open: group.some(({ level }) => level === page.level) }, summary, element("div", {}, ...group.map(entry)));
  });
}

function openSheet(heading, isCopied, ...parts) {
  byId("heading").textContent = heading;
  byId("copy").hidden = !isCopied;
  byId("text").replaceChildren(...parts.filter(Boolean).map((part) => (typeof part === "string" ? element("p", {}, part) : part)));
  byId("sheet").showModal();
}

function showRules(page) {
  const { pack, words, level } = page;
  const { name, rules, legend } = pack.puzzles[level.puzzle];
  const swatches = legend.map(([label]) => element("span", {}, element("canvas"), words.say(label)));
  const playing = level.isPlayed ? [level.howToPlay ?? "howToMove", "howToAnswer", pack.help ? "aidedMarks" : "marks"] : [];
  const say = (text) => words.say(text);
  openSheet(say(name), false, ...rules.map(say), element("div", { className: "legend" }, ...swatches), ...playing.map(say));
  legend.forEach(([, layers], index) => {
    const painter = Object.assign(new Painter(swatches[index].firstChild, pack.colours), { dark: page.painter.dark });
    painter.paint({ height: 1, width: 1 }, page.art(layers));
  });
}

function showResults(page) {
  const { pack, words } = page;
  const counts = { all: 0, own: 0, best: 0, aided: 0, earlier: 0 };
  const lines = pack.levels.flatMap((level, index) => {
    if (!level.isPlayed) return [];
    const progress = new Progress(pack, level);
    const [{ acts, wrong, isHelped }, { wins }] = [progress.read(), progress];
    counts.all++;
    if (wins.length) counts[wins[0].way]++;
    if (wins[0]?.way === "own" && wins[0].mark === "best") counts.best++;
    const result = winsInWords(page, level, wins) || words.say(acts || wrong || isHelped ? "unsolved" : "untried");
    return `${index + 1}. ${words.say(level.title)}: ${result}${wrong ? ` (${words.say("wrong", { wrong })})` : ""}`;
  });
  const totals = ["ownCount", counts.aided && "aidedCount", counts.earlier && "earlierCount"].filter(Boolean);
  const head = [words.say(pack.title), words.say(pack.help ? "withHelp" : "withoutHelp"), ...totals.map((key) => words.say(key, counts))];
  byId("copy").textContent = words.say("copy");
  openSheet(words.say("results"), true, [...head, "", ...lines].join("\n"));
}

// The newer clipboard is closed to a frame in a blog. If this way is too, the text is left selected.
function copyResults({ words }) {
  getSelection().selectAllChildren(byId("text").firstChild);
  if (document.execCommand("copy")) byId("copy").textContent = words.say("copied");
}
