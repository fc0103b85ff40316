// The form for writing a card. The host describes its boxes, and says what is wrong with them.

import { byId, element, show } from "./dom.js";
import { post } from "./send.js";
import { clearTried, setUpTrying } from "./trying.js";

const CHECK_AFTER_MS = 300;
const DOUBLE_TAP_MS = 500;

let forms = [];
let cards = [];
let form = null;
// By game: the id of a saved card, and what is in the boxes. They outlast a reload.
const drafts = JSON.parse(sessionStorage.drafts ?? "{}");
let remarks = { faults: {}, advice: {} };
// An empty box is no fault until it has been visited, or the card is wanted whole.
let visited = new Set();
let checkTimer;
let checks = 0;
let author = "";

const draft = () => (drafts[form.game] ??= { id: "", boxes: { written_by: author } });
const boxNamed = (name) => byId(`box-${name}`);
const ask = (action, more) => post(`/cards/${action}`, { game: form.game, ...draft(), ...more });

function tell(words = "", isProblem = true) {
  byId("card-problem").textContent = isProblem ? words : "";
  byId("card-news").textContent = isProblem ? "" : words;
}

// Returns the words of a refusal, or nothing.
export async function openForm({ game, seat }) {
  const reply = await post("/cards/list", {});
  if (reply.refusal) return reply.refusal;
  ({ forms, cards } = reply);
  author = seat ?? author;
  choose(form && Object.keys(draft().boxes).length > 1 ? form.game : game);
  document.body.classList.add("writing");
  show("writing", true);
  byId("writing-heading").focus();
}

export function closeForm() {
  document.body.classList.remove("writing");
  show("writing", false);
}

function choose(game) {
  form = forms.find((each) => each.game === game) ?? forms[0];
  draft().boxes.written_by ||= author;
  visited = new Set();
  remarks = { faults: {}, advice: {} };
  byId("writing-games").replaceChildren(...forms.map(tab));
  byId("needed").replaceChildren(...form.boxes.filter(({ needed }) => needed).map(field));
  byId("optional").replaceChildren(...form.boxes.filter(({ needed }) => !needed).map(field));
  byId("writing-heading").textContent = draft().id ? "Change a card" : "Write a card";
  show("new-card", draft().id);
  byId("writing-scroll").scrollTop = 0;
  clearTried(form);
  drawCards();
  tell();
  changed();
}

function pressing(label, work, className = "") {
  const button = Object.assign(element("button", className, label), { type: "button" });
  button.addEventListener("click", () => work(button));
  return button;
}

function tab({ game, title }) {
  const button = pressing(title, () => choose(game));
  button.setAttribute("aria-pressed", game === form.game);
  return button;
}

function field({ name, label, hint, kind, choices }) {
  const box = element({ text: "textarea", lines: "textarea", choice: "select" }[kind] ?? "input", "");
  box.append(...choices.map((choice) => element("option", "", choice)));
  Object.assign(box, { id: `box-${name}`, name, autocomplete: "off" });
  const typed = draft().boxes[name] ?? "";
  if (kind === "switch") Object.assign(box, { type: "checkbox", checked: Boolean(typed) });
  else box.value = typed || (choices[0] ?? "");
  if (box.rows) box.rows = kind === "text" ? 4 : 3;
  box.setAttribute("aria-describedby", `about-${name}`);
  const about = Object.assign(element("p", "about", element("span", "remark"), element("span", "quiet", hint)), { id: `about-${name}` });
  about.firstChild.setAttribute("aria-live", "polite");
  return element("div", `field ${kind}`, Object.assign(element("label", "", label), { htmlFor: box.id }), box, about);
}

function drawRemarks() {
  for (const { name } of form.boxes) {
    const fault = (visited.has(name) || boxNamed(name).value.trim()) && remarks.faults[name];
    const remark = byId(`about-${name}`).firstChild;
    const words = fault || remarks.advice[name] || "";
    if (remark.textContent !== words) remark.textContent = words;
    remark.classList.toggle("fault", Boolean(fault));
    boxNamed(name).setAttribute("aria-invalid", Boolean(fault));
  }
}

async function check() {
  clearTimeout(checkTimer);
  const number = ++checks;
  const reply = await ask("check");
  if (number !== checks) return;
  if (reply.refusal) return tell(reply.refusal);
  remarks = reply;
  drawRemarks();
}

function changed() {
  sessionStorage.drafts = JSON.stringify(drafts);
  clearTimeout(checkTimer);
  checks++;
  checkTimer = setTimeout(check, CHECK_AFTER_MS);
}

// For what needs a sound card. Gives nothing if it is refused.
async function askOfWhole(action, more, meanwhile = "") {
  tell(meanwhile, false);
  const reply = await ask(action, more);
  tell();
  if (!reply.refusal) return reply;
  visited = new Set(form.boxes.map(({ name }) => name));
  await check();
  byId("writing").querySelector("[aria-invalid=true]")?.parentNode.scrollIntoView({ block: "nearest" });
  tell(reply.refusal);
}

// Puts a line in one box, and takes it out of its rivals.
function keepLine(line, name, rivals) {
  for (const each of rivals) {
    const lines = boxNamed(each).value.split("\n").filter((had) => had.trim() && had.trim() !== line);
    draft().boxes[each] = boxNamed(each).value = [...lines, ...(each === name ? [line] : [])].join("\n");
  }
  changed();
}

function startAfresh() {
  author = draft().boxes.written_by ?? "";
  delete drafts[form.game];
  choose(form.game);
}

function drawCards() {
  show("own-cards", cards.length);
  byId("own-list").replaceChildren(...cards.map(cardRow).reverse());
}

function cardRow({ game, id, front, boxes }) {
  const change = pressing("Change", () => {
    drafts[game] = { id, boxes: { ...boxes } };
    choose(game);
  });
  const remove = pressing("Delete", async (button) => {
    if (!button.classList.contains("no")) return Object.assign(button, { className: "no", textContent: "Really delete" });
    const reply = await post("/cards/delete", { game, id });
    if (reply.refusal) return tell(reply.refusal);
    cards = reply.cards;
    if (drafts[game]?.id === id) delete drafts[game];
    if (drafts[form.game]) drawCards();
    else choose(form.game);
    tell("Deleted.", false);
  });
  return element("li", "panel", element("p", "front", front.join(" · ")), element("div", "row", change, remove));
}

// A second tap, while the first is on its way, would save the card twice.
function oneAtATime(id, work) {
  const button = byId(id);
  button.addEventListener("click", async () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    button.setAttribute("aria-disabled", true);
    await Promise.all([work(), new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS))]);
    button.setAttribute("aria-disabled", false);
  });
}

oneAtATime("save-card", async () => {
  const reply = await askOfWhole("save", {}, "Saving…");
  if (!reply) return;
  cards = reply.cards;
  startAfresh();
  tell("Saved for the next game. To play it sooner, ask for “Our own cards”.", false);
});

oneAtATime("read-card", async () => (await askOfWhole("read")) && tell("The host is reading out the front.", false));
byId("new-card").addEventListener("click", startAfresh);
byId("close-writing").addEventListener("click", closeForm);

for (const part of [byId("needed"), byId("optional")]) {
  part.addEventListener("input", ({ target }) => {
    draft().boxes[target.name] = target.type === "checkbox" ? (target.checked ? "true" : "") : target.value;
    tell();
    changed();
  });
  part.addEventListener("focusout", ({ target }) => {
    visited.add(target.name);
    // A remark that appears now would move whatever the finger is pressing.
    if (target.isConnected) setTimeout(drawRemarks, CHECK_AFTER_MS);
  });
}

setUpTrying({ askOfWhole, check, keepLine, tell });
