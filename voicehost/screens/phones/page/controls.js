// The buttons, menus and text box that the host offers this seat. The page knows no game.

import { isOnCard } from "./card.js";
import { byId, element, fill, show, withNames } from "./dom.js";
import { canTalk, prepareToTalk } from "./talk.js";

const WRITE = { action: "write", label: "Write a card", look: "plain" };

export function drawControls(state, own) {
  const buttons = state.buttons.filter((button) => !isOnCard(state, button) && button.look !== "text");
  buttons.push({ ...WRITE, menu: state.phase === "play" ? "More" : "" });
  const large = buttons.filter(({ look, menu }) => look !== "plain" && !menu);
  const small = buttons.filter((button, index) =>
    button.menu ? buttons.findIndex(({ menu }) => menu === button.menu) === index : button.look === "plain",
  );
  fill("large", large, () => large.map((button) => pressable(button, state.players)));
  fill("small", small.map((button) => button.menu || button), () => small.map((button) => (button.menu ? opener(button.menu) : pressable(button, state.players))));
  drawSaying(state);
  drawMenu(buttons, state.players, own);
}

function drawSaying({ buttons, may_talk, phase, asking }) {
  const types = buttons.some(({ look }) => look === "text");
  if (may_talk) prepareToTalk();
  show("typing", types);
  show("talk", may_talk && canTalk);
  show("saying", types || (may_talk && canTalk));
  show("dictation", types && location.protocol !== "https:");
  byId("answer").placeholder = phase === "setup" || asking === "confirm" ? "A name" : "Your answer";
}

function pressable({ action, label, look, note, chosen }, players) {
  const button = element("button", look, ...withNames(label, players), note ? element("small", "", ` ${note}`) : "");
  if (typeof chosen === "boolean") button.setAttribute("aria-pressed", chosen);
  button.dataset.action = action;
  return button;
}

function opener(menu) {
  const button = element("button", "plain", menu);
  button.dataset.menu = menu;
  button.setAttribute("aria-haspopup", "dialog");
  return button;
}

// It closes if its choices change, so that a finger never lands on another than the one that was read.
function drawMenu(buttons, players, own) {
  const menu = byId("menu");
  const choices = buttons.filter((button) => own.menu && button.menu === own.menu);
  const changed = fill("menu-choices", choices, () => choices.map((button) => pressable(button, players)));
  const ofPlayers = choices.every(({ label }) => players.some(({ name }) => name === label));
  fill("menu-heading", ofPlayers ? `${own.menu}: who?` : own.menu);
  if (choices.length === 0 || (changed && menu.open)) {
    own.menu = null;
    menu.close();
  } else if (!menu.open) {
    menu.showModal();
  }
}
