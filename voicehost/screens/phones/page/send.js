// Sends things to the host, and shows what it refuses.

import { byId } from "./dom.js";

const PROBLEM_MS = 5000;

let problemTimer;

// Gives the host's reply, which has a `refusal` if it was not taken. The body is JSON, or samples.
export async function post(path, body) {
  const isSound = body instanceof Int16Array;
  const headers = { "Content-Type": isSound ? "application/octet-stream" : "application/json" };
  try {
    const response = await fetch(path, { method: "POST", headers, body: isSound ? body : JSON.stringify(body) });
    return await response.json();
  } catch {
    return { refusal: "That didn't reach the host. Try again." };
  }
}

export function complain(words = "") {
  byId("problem").textContent = words;
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => (byId("problem").textContent = ""), PROBLEM_MS);
}
