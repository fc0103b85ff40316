// Names and card text only ever become text nodes.

export const byId = (id) => document.getElementById(id);

const drawn = new Map();
const ruler = document.createElement("canvas").getContext("2d");
const RULER_PX = 100;
const LONG_NAME = 12;

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// Only on a change, so that focus stays put and a screen reader doesn't repeat itself. Returns whether it drew.
export function fill(id, data, build = (text) => (text ? [text] : [])) {
  const key = JSON.stringify(data);
  if (drawn.get(id) === key) return false;
  drawn.set(id, key);
  byId(id).replaceChildren(...build(data));
  return true;
}

export function show(id, shown) {
  byId(id).hidden = !shown;
}

// In ems, so that the style sheet can shrink a word to fit instead of breaking it.
export function widestWord(text) {
  ruler.font = `800 ${RULER_PX}px ${getComputedStyle(document.body).fontFamily}`;
  return Math.max(...text.split(/\s+/).map((word) => ruler.measureText(word).width)) / RULER_PX;
}

// A long name is cut short by the style sheet, so that the words after it stay in view.
export function withNames(text, players) {
  const long = players.map(({ name }) => name).filter((name) => name.length > LONG_NAME && text.includes(name));
  const [name] = long.sort((one, other) => other.length - one.length);
  if (!name) return text ? [text] : [];
  return text.split(name).flatMap((part) => [element("bdi", "who", name), ...withNames(part, players)]).slice(1);
}

export const fillWithNames = (id, text, players) => fill(id, text, () => withNames(text ?? "", players));

export function sections(pairs) {
  return pairs.flatMap(([heading, text]) => [element("dt", "", heading), element("dd", "", text)]);
}
