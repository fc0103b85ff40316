// "Try it": the host rules on what a player might say, and a tap corrects it on the card.

import { byId, element, show } from "./dom.js";
import { post } from "./send.js";
import { canTalk, holdToTalk } from "./talk.js";

let form;
let card;

export function clearTried(chosen) {
  form = chosen;
  byId("tried").replaceChildren();
  byId("said").value = "";
  byId("said-label").textContent = form.try_label;
  show("usual", form.has_usual);
}

async function rulings(action, more) {
  const asked = form;
  const reply = await card.askOfWhole(action, more, "The host is thinking…");
  return asked === form ? reply?.tried : undefined;
}

function row({ said, got, ruling, entry }, kept) {
  const buttons = form.corrections.map((correction) => {
    const button = Object.assign(element("button", "", correction.label), { type: "button" });
    button.setAttribute("aria-pressed", correction === kept);
    button.addEventListener("click", async () => {
      card.keepLine(entry, correction.box, form.corrections.map(({ box }) => box));
      for (const each of buttons) each.setAttribute("aria-pressed", each === button);
      const [again] = (await rulings("try", { said })) ?? [];
      if (again && button.getAttribute("aria-pressed") === "true") made.replaceWith(row(again, correction));
    });
    return button;
  });
  const top = element("div", "tried", element("span", "", said), element("strong", `verdict ${got}`, ruling));
  const note = kept ? `Added to the card: ${entry}` : "It should be:";
  const made = element("li", "panel", top, element("p", "quiet", note), element("div", "row", ...buttons));
  return made;
}

function put(tried = []) {
  byId("tried").prepend(...tried.map((each) => row(each)));
  if (tried.length) byId("tried").firstChild.scrollIntoView({ block: "nearest" });
}

async function tryWords(said) {
  const tried = await rulings("try", { said });
  put(tried);
  return tried;
}

export function setUpTrying(ofTheForm) {
  card = ofTheForm;
  byId("try-words").addEventListener("submit", async (event) => {
    event.preventDefault();
    const said = byId("said").value;
    if (!said.trim() && form.has_usual) return put(await rulings("usual"));
    if ((await tryWords(said)) && byId("said").value === said) byId("said").value = "";
  });
  byId("usual").addEventListener("click", async () => {
    const tried = await rulings("usual");
    if (tried?.length === 0) card.tell("The card answers them all.", false);
    put(tried);
  });
  show("try-talk", canTalk);
  holdToTalk(byId("try-talk"), {
    answers: false,
    say: (words) => (byId("try-status").textContent = words),
    complain: card.tell,
    async send(samples, rate) {
      await card.check();
      const { said, refusal } = await post(`/cards/hear?rate=${rate}`, samples);
      await (refusal ? card.tell(refusal) : tryWords(said));
    },
  });
}
