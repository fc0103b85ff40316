// The screen itself: keeping it awake, keeping the page above the keyboard, and making all fit on a television.

import { byId } from "./dom.js";

const CRAMPED_PX = 440;
const TELEVISION = matchMedia("(orientation: landscape) and (min-width: 60rem) and (min-height: 34rem)");
const SIZES = [1, 0.9, 0.8, 0.75, 0.7, 0.65, 0.6, 0.5, 0.4];
const SMALLEST_FOR_OLD_ANSWERS = 0.8;
const ANSWERS_THAT_MATTER = 6;

let wakeLock = null;

// The browser lets go of it whenever the page is hidden, and Safari gives it only after a tap.
export async function stayAwake() {
  if (wakeLock || document.hidden || !navigator.wakeLock) return;
  wakeLock = navigator.wakeLock.request("screen");
  try {
    (await wakeLock).addEventListener("release", () => (wakeLock = null));
  } catch {
    wakeLock = null;
  }
}

// Nobody scrolls a television, so its text shrinks to fit, and then a riddle's oldest answers go.
export function fitStage() {
  const stage = byId("stage");
  const allRows = () => [...byId("answers").children].map((row) => Object.assign(row, { hidden: false }));
  allRows();
  stage.style.removeProperty("--fit");
  if (!TELEVISION.matches) return;
  const overflows = () => stage.scrollHeight > stage.clientHeight;
  for (const size of SIZES) {
    const rows = allRows();
    stage.style.setProperty("--fit", size);
    while (size <= SMALLEST_FOR_OLD_ANSWERS && rows.length > ANSWERS_THAT_MATTER && overflows()) rows.pop().hidden = true;
    if (!overflows()) return;
  }
}

// Safari's keyboard covers the page instead of making it shorter.
function followViewport() {
  const { height, offsetTop, scale } = window.visualViewport ?? { height: innerHeight, offsetTop: 0, scale: 1 };
  if (Math.abs(scale - 1) > 0.01) return;
  document.body.style.height = `${height}px`;
  document.body.style.top = `${offsetTop}px`;
  document.body.classList.toggle("cramped", height < CRAMPED_PX);
  if (byId("writing").contains(document.activeElement)) document.activeElement.scrollIntoView({ block: "nearest" });
  fitStage();
}

window.visualViewport?.addEventListener("resize", followViewport);
window.visualViewport?.addEventListener("scroll", followViewport);
addEventListener("resize", followViewport);
addEventListener("pointerup", stayAwake);
followViewport();
