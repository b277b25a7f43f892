// Telling the visitor of their turn while they look elsewhere: in the tab's title, and if they have
// allowed it by the browser.

import { address } from "./api.js";

let subject = "";
let isDue = false;
let elsewhere = 0;

/**
 * @param {string} id The match on this page.
 * @param {string} name Its game.
 * @param {boolean} isTurn
 */
export function showTurn(id, name, isTurn) {
  if (isTurn && !isDue && subject) notify(id, `Your move in ${name}`);
  [subject, isDue] = [name, isTurn];
  retitle();
}

/** @param {number} count */
export function showTurnsElsewhere(count) {
  elsewhere = count;
  retitle();
}

/**
 * @param {string} id Of a match. Notices of one match replace each other, whichever tab gives them.
 * @param {string} text
 */
export function notify(id, text) {
  if (!document.hidden || window.Notification?.permission !== "granted") return;
  try {
    const notice = new Notification(text, { tag: id, icon: address("web/icon.svg") });
    notice.onclick = () => {
      window.focus();
      if (!location.pathname.endsWith(id)) location.assign(address(`m/${id}`));
    };
  } catch {
    // Android leaves notices to service workers.
  }
}

function retitle() {
  const turn = isDue ? "● Your move" : elsewhere > 0 && !subject && "Your move";
  const parts = [turn, subject, "Counterplay"].filter(Boolean);
  document.title = (elsewhere ? `(${elsewhere}) ` : "") + parts.join(" · ");
}
