// Draws a state, with the parts that are this phone's own: its seat, and the back of the card.

import { colourClass, drawBoard } from "./board.js";
import { drawCaptions } from "./captions.js";
import { drawCard } from "./card.js";
import { drawControls } from "./controls.js";
import { byId, element, fill, fillWithNames, sections, show } from "./dom.js";
import { fitStage } from "./screen.js";

const HURRY_SECONDS = 10;

let scene = "";
let answered = "";

export function clearSecret() {
  fill("back", null);
}

export function draw(state, own) {
  const up = state.players.find(({ is_up }) => is_up);
  byId("table").dataset.phase = state.phase;
  byId("table").dataset.asking = state.asking;
  byId("table").classList.toggle("party", state.players.some(({ has_won }) => has_won));
  byId("call").className = up && state.phase === "play" ? colourClass(up) : "";
  fill("heading", state.heading);
  const holds = state.players.find(({ name }) => name === state.seat)?.holds;
  fill("progress", holds ? `You have ${holds}` : state.progress);
  fillWithNames("standing", state.standing, state.players);
  fillWithNames("stakes", state.stakes, state.players);
  fill("meanwhile", state.phase === "play" ? state.standing : "");
  byId("meanwhile").classList.toggle("is-up", state.may_talk && state.phase === "play");
  drawTimer(state.seconds_left);
  drawSeats(state, own);
  drawSecret(state, own);
  drawCard(state);
  drawBoard(state);
  drawWayIn(state.door);
  drawControls(state, own);
  drawCaptions(state);
  fitStage();
  scrollToWhatIsNew(state);
}

function drawTimer(seconds) {
  show("timer", seconds !== null);
  byId("timer").classList.toggle("hurry", seconds <= HURRY_SECONDS);
  fill("timer", `${seconds} s`);
}

function drawSeats(state, own) {
  const mustChoose = state.phase === "play" && !state.seat && !own.watching;
  const choosing = Boolean(own.choosingSeat || state.wants || mustChoose);
  const you = state.players.find(({ name }) => name === state.seat);
  show("seats", choosing);
  show("withdraw", state.wants);
  show("wanted", state.seat_is_wanted);
  byId("change-seat").className = you ? colourClass(you) : "";
  byId("change-seat").setAttribute("aria-expanded", choosing);
  byId("change-seat").setAttribute("aria-label", state.seat ? `${state.seat}: change seat` : "Sit at the table");
  fill("change-seat", state.seat ?? "Sit");
  const waiting = `Asking to play as ${state.wants}. The seat is yours in half a minute, unless their phone refuses.`;
  fill("seats-help", state.wants ? waiting : "The host tells the table who takes a seat.");
  const seats = state.players.map((player) => [player.name, colourClass(player), player === you ? "you" : player.is_taken && "taken"]);
  fill("seat-choices", seats, () =>
    seats.map(([name, colour, remark]) => {
      const button = element("button", remark ? "" : colour, element("span", "seat-name", name), remark ? element("small", "", ` ${remark}`) : "");
      Object.assign(button.dataset, { action: "sit", seat: name });
      return button;
    }),
  );
  const [next, does] = state.pass_to ?? [];
  show("pass-on", next && state.seat && !choosing);
  fillWithNames("pass-on-words", next && `${next} ${does} now, and has no phone. Hand this one over.`, state.players);
  fillWithNames("take-over", next && `I am ${next}`, state.players);
  byId("take-over").dataset.seat = next;
}

function drawSecret(state, own) {
  const hasBack = state.back?.length > 0;
  const open = hasBack && own.backOpenFor === state.deal;
  show("secret", hasBack);
  byId("turn-card").setAttribute("aria-expanded", open);
  fill("turn-card", open ? "Hide the back of the card" : "Show the back of the card");
  if (open) fill("back", state.back, sections);
  else clearSecret();
}

function drawWayIn(door) {
  show("way-in", door);
  fill("way-in", door, () => {
    if (!door) return [];
    const picture = Object.assign(element("img", ""), { src: "/qr.svg", alt: "A QR code that opens this page" });
    return [picture, element("p", "", "Join at ", element("span", "", door.address), element("strong", "", door.code))];
  });
}

function scrollToWhatIsNew(state) {
  const notices = [...document.querySelectorAll(".notice")].map(({ hidden }) => hidden);
  const now = JSON.stringify([state.deal, state.question, state.phase, notices]);
  if (now !== scene) byId("stage").scrollTop = 0;
  scene = now;
  const latest = JSON.stringify(state.answers);
  if (latest !== answered && !byId("back").firstChild) byId("answers").firstChild?.scrollIntoView({ block: "nearest" });
  answered = latest;
}
