// Notices under the board, which last until the person next does something.

import { byId, element } from "./dom.js";

const list = byId("notices", HTMLElement);

/**
 * Adds a notice.
 * @param {string} text
 * @param {{label: string, act: () => void}} [remedy] a button to go with it
 */
export function notify(text, remedy) {
  const notice = element("div", "banner", element("p", "", text));
  if (remedy) notice.appendChild(element("button", "", remedy.label)).onclick = remedy.act;
  list.append(notice);
}

export function clearNotices() {
  list.replaceChildren();
}
