// The players: their scores along the track, or the final order.

import { byId, element, fill, fillWithNames, show } from "./dom.js";

const SEAT_COLOURS = 10;
const USUAL_GOAL = 10;

export const colourClass = (player) => `seat-${player.colour % SEAT_COLOURS}`;

export function drawBoard({ players, track, seat, phase, shows_scores, score_news, seat_news }) {
  const isFinal = phase === "over" && shows_scores;
  show("board", players.length > 0);
  byId("board").classList.toggle("crowded", players.length > 6);
  byId("board").style.setProperty("--players", players.length);
  fill("board-heading", isFinal ? "Final scores" : track ? `First to ${track}` : "Players");
  fillWithNames("score-news", score_news, players);
  fillWithNames("seat-news", seat_news, players);
  byId("board").style.setProperty("--columns", players.length > 6 ? 4 : players.length === 4 ? 2 : Math.min(players.length, 3));
  const goal = shows_scores && (track ?? Math.max(USUAL_GOAL, ...players.map(({ score }) => score)));
  const order = isFinal ? [...players].sort((one, other) => other.score - one.score) : players;
  // Rows are kept while the table stays the same, so that a counter slides to its new place.
  fill("players", order.map(({ name, colour }) => [name, colour]), () => order.map(emptyRow));
  order.forEach((player, index) => drawRow(byId("players").children[index], player, goal, seat));
}

function emptyRow(player) {
  const parts = ["role", "holds"].map((part) => element("small", part));
  const row = element("li", colourClass(player), element("bdi", "name", player.name), element("strong", "score"), ...parts, element("div", "lane"));
  row.lastChild.dataset.initial = [...player.name][0].toUpperCase();
  row.lastChild.setAttribute("aria-hidden", true);
  return row;
}

function drawRow(row, player, goal, seat) {
  const [, score, role, holds, lane] = row.children;
  row.classList.toggle("won", player.has_won);
  row.classList.toggle("own", player.name === seat);
  row.setAttribute("aria-current", player.is_up);
  score.textContent = goal ? player.score : "";
  role.textContent = player.has_won ? "★ Winner" : player.role;
  holds.textContent = player.holds;
  lane.hidden = !goal;
  lane.style.setProperty("--reached", goal ? Math.min(Math.max(player.score / goal, 0), 1) : 0);
}
