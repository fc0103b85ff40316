// The card in play, what has come out about it, and the answer to the one before.

import { byId, element, fill, fillWithNames, sections, show, widestWord } from "./dom.js";

const WIDEST_IN_TWO_COLUMNS = 9.5;
const LONG_STORY = 320;

// An answer that is one of the card's items is pressed on the card itself.
export function isOnCard(state, button) {
  return state.front.length > 1 && button.look === "main" && !button.menu && state.front.includes(button.label);
}

export function drawCard(state) {
  const { title, front, hints, answers, reveal } = state;
  const story = front.length === 1 ? front[0] : "";
  show("tale", story);
  byId("tale").classList.toggle("long", story.length > LONG_STORY);
  fill("title", title);
  fill("story", story);
  fillWithNames("question", state.question, state.players);
  drawItems(state);
  fill("hints", hints, () => hints.map((hint, index) => element("li", "", element("strong", "", `Hint ${index + 1} `), hint)));
  fill("answers", answers, () => answers.map(answerRow).reverse());
  const isThisCard = JSON.stringify(reveal?.front) === JSON.stringify(front);
  byId("reveal").classList.toggle("current", isThisCard);
  fill("reveal", [reveal, isThisCard], () => (reveal ? revealed(reveal, isThisCard) : []));
}

function drawItems(state) {
  const items = state.front.length > 1 ? state.front : [];
  const actions = items.map((item) => state.buttons.find((button) => button.label === item && isOnCard(state, button))?.action);
  fill("items", [items, actions, state.ruled_out, state.marked], () => {
    byId("items").classList.toggle("stacked", items.some((item) => widestWord(item) > WIDEST_IN_TWO_COLUMNS));
    return items.map((item, index) => tile(item, index + 1, actions[index], state.ruled_out.includes(item), item === state.marked));
  });
}

function tile(item, place, action, isOut, isMarked) {
  const face = element(action && !isOut ? "button" : "div", "tile", element(isOut ? "s" : "span", "word", item));
  if (action && !isOut) face.dataset.action = action;
  if (isOut || isMarked) face.append(element("small", "", isMarked ? " ★ the odd one" : " ruled out"));
  face.style.setProperty("--widest", widestWord(item));
  const holder = element("li", isMarked ? "marked" : isOut ? "out" : "", face);
  holder.dataset.place = place;
  return holder;
}

function answerRow([question, answer, established], index) {
  const words = element("span", "", question ? `${question[0].toUpperCase()}${question.slice(1)}?` : `Question ${index + 1}`);
  if (established) words.append(element("small", "quiet", established));
  return element("li", answer ? "" : "waiting", words, element("strong", `verdict ${answer.split(" ")[0].toLowerCase()}`, answer));
}

function revealed({ title, front, answer, marked }, isThisCard) {
  const answers = element("dl", "", ...sections(answer.filter(([, text]) => isThisCard || text !== marked)));
  if (isThisCard) return [answers];
  const items = front.length > 1 ? front.flatMap((item) => [" · ", item === marked ? element("mark", "", item) : item]).slice(1) : [title];
  return [element("h3", "", element("span", "quiet", "Last card "), ...items), answers];
}
