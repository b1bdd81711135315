// The page's words, in the language in force. Each text in the data is an object with a string for each language.

const byId = (id) => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, name, onclick) {
  return element("button", { title: name, ariaLabel: name, onclick }, text);
}

class Words {
  constructor(pack) {
    this.all = pack.words;
    this.key = `${pack.id}:language:${pack.language}`;
    // The first release kept one choice for all pages. It gives way to the page's own language.
    const wishes = [memory.get(this.key), pack.language, memory.get("language"), navigator.language.slice(0, 2), "en"];
    this.language = wishes.find((code) => code in pack.title);
  }

  switch() {
    memory.set(this.key, (this.language = this.language === "ko" ? "en" : "ko"));
  }

  // Of a text, or of the key of one of the page's own.
  say(text, values = {}, code = this.language) {
    return (this.all[text] ?? text)?.[code]?.replace(/{(\w+)}/g, (field, name) => (Object.hasOwn(values, name) ? values[name] : field)) ?? "";
  }

  each(write) {
    return Object.fromEntries(Object.keys(this.all.you).map((code) => [code, write(code)]));
  }

  measure(level, number, code) {
    return number === null ? this.say("none", {}, code) : this.say(level.measure[+(number !== 1)], { n: number.toLocaleString("en") }, code);
  }

  score(game, code) {
    const isCounting = game.chosen && !["won", "finished"].includes(game.state);
    return isCounting ? this.say(game.level.howMany, { placed: game.chosen.length }, code) : this.measure(game.level, game.score, code);
  }
}
