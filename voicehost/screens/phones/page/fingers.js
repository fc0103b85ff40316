// A finger may be on its way to a button when the game moves on. Whatever takes that button's place takes no tap for a moment.

import { byId } from "./dom.js";

const UNSAFE_MS = 900;
const GRAZE_PX = 8;

let vacated = [];
const safeFrom = new Map();

const nameOf = (button) => `${button.dataset.action ?? button.id} ${button.textContent}`;

function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  return across > GRAZE_PX && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > GRAZE_PX;
}

function inReach() {
  const buttons = (byId("menu").open ? byId("menu") : byId("table")).querySelectorAll("button");
  const spots = [...buttons].map((button) => ({ name: nameOf(button), box: button.getBoundingClientRect() }));
  return spots.filter(({ box }) => box.width);
}

// Calls `whenSafe` once every button can be tapped again.
export function changeUnderFingers(change, whenSafe) {
  const before = inReach();
  change();
  const after = inReach();
  const now = performance.now();
  const isAmong = (spots, { name, box }) =>
    spots.some((spot) => spot.name === name && ["top", "left", "right"].every((edge) => Math.abs(spot.box[edge] - box[edge]) < GRAZE_PX));
  const gone = before.filter((spot) => !isAmong(after, spot));
  vacated = [...vacated.filter(({ until }) => until > now), ...gone.map((spot) => ({ ...spot, until: now + UNSAFE_MS }))];
  for (const [name, time] of safeFrom) if (time <= now) safeFrom.delete(name);
  for (const { name, box } of after.filter((spot) => !isAmong(before, spot))) {
    const taken = vacated.findLast((spot) => spot.name !== name && overlap(spot.box, box));
    if (!taken) continue;
    safeFrom.set(name, taken.until);
    setTimeout(whenSafe, taken.until - now + 10);
  }
}

export const isUnsafe = (button) => safeFrom.get(nameOf(button)) > performance.now();
