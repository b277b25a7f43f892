// The dialog behind "You": taking one's games to another device, notices, and deleting them.

import { address } from "../api.js";
import { ask, button, dialog, fill, html, toast } from "../dom.js";
import { linkField } from "../share.js";
import { become, deleteSelf, knownCode, nameIn, ownCode, profileOf, readCode } from "./identity.js";

export function openAccount() {
  const code = ownCode();
  const secret = html(
    "details",
    {},
    html("summary", {}, "Show my private link and code"),
    // What follows `#` never reaches a server's log.
    linkField("Private link", address(`#player=${code}`)),
    html("code", { "aria-label": "Private code" }, code),
    html("p", { class: "about" }, "Whoever has either can play as you, so keep them to yourself."),
  );
  const about =
    "There is no sign-up: this browser knows your games and ratings. Your link or code takes " +
    "them to another device, and brings them back if the browser's data is cleared.";
  const remove = button("Delete my data", confirmDeletion, { class: "link" });
  dialog("You", "account", html("p", {}, about), secret, codeForm(), noticeSwitch(), remove);
}

/**
 * Asks first, since anybody can send a link with a code of their own.
 * @param {string} code
 */
export async function offerToBecome(code) {
  const own = knownCode();
  if (code === own) return toast("This browser has that code already.");
  const name = nameIn(await profileOf(code));
  const [mine] = own ? (await profileOf(own)).matches : [];
  const warning =
    "Go on only if this link or code is your own." +
    (mine ? " This browser's games move over to it, and its ratings stay with its old code." : "");
  const act = () => become(code).then(() => location.assign(address("")), toast);
  ask(name ? `Play here as ${name}?` : "Use this code here?", "Cancel", "Go on", act, warning);
}

function codeForm() {
  const input = html("input", { autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const problem = html("p", { class: "problem", role: "alert" });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const code = readCode(input.value);
    fill(problem, !code && "That is no code: one has five groups of five. Look for a slip.");
    if (code) offerToBecome(code).catch((refusal) => fill(problem, refusal.message));
  };
  const field = html("label", { class: "field" }, html("span", {}, "A code from elsewhere"), input);
  const row = html("div", { class: "row" }, field, html("button", {}, "Use it"));
  return html("form", { submit }, row, problem);
}

/** Browsers notify only for secure pages. */
function noticeSwitch() {
  const place = html("p");
  const show = () => {
    const allow = () => Notification.requestPermission().then(show);
    fill(
      place,
      {
        default: button("Notify me when it is my turn", allow),
        granted: "While a tab of this site is open, the browser tells you of your turns.",
        denied: "This browser blocks notices from here; the tab's title still shows your turns.",
      }[Notification.permission],
    );
  };
  if (isSecureContext && "Notification" in window) show();
  return place;
}

function confirmDeletion() {
  const warning =
    "You resign the games that you are in. Your ratings and the games with no other person are " +
    "deleted, and your name and chat are taken out of the rest. It cannot be undone.";
  const act = () => deleteSelf().then(() => location.assign(address("")), toast);
  ask("Delete your data?", "Keep it", "Delete", act, warning);
}
