// Requests that need the host's key, and the form that asks for it.

import { $ } from "./dom.js";

let key;

export async function call(path, body) {
  const headers = { authorization: `Bearer ${encodeURIComponent(key)}`, "content-type": "application/json" };
  const reply = await fetch(`/api/${path}`, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) })
    .catch(() => Promise.reject(new Error("The server does not answer.")));
  const answer = await reply.json().catch(() => ({ detail: `The server answered ${reply.status}.` }));
  if (!reply.ok) throw new Error(answer.detail.replace(/^./, (letter) => letter.toUpperCase()));
  return answer;
}

/** Get `path` with the key of the link, of this tab or of the form `door`, and give the answer to `open`. */
export function enterWithKey(path, open) {
  const enter = async (given) => {
    key = given;
    const answer = await call(path).catch((error) => void ($("door-problem").textContent = given ? error.message : ""));
    $("door").hidden = Boolean(answer);
    if (!answer) return;
    sessionStorage.key_given = key;
    open(answer);
  };
  const arrive = () => {
    const given = decodeURIComponent(location.hash.slice(1)) || sessionStorage.key_given;
    history.replaceState(null, "", location.pathname);
    enter(given ?? "");
  };
  $("door").onsubmit = (event) => {
    event.preventDefault();
    enter(event.target.key.value.trim());
  };
  addEventListener("hashchange", arrive);
  arrive();
}
