// The socket to a match. It reconnects, notices a missed message, and repeats what went unanswered.

/** @import { Match } from "../types.js" */
import { Refusal, address } from "../api.js";

/** After one such span of silence the page pings, and after another it reconnects. */
const QUIET_MS = 8000;
const RETRY_MS = [200, 500, 1000, 2000];

/**
 * @typedef {object} Listener
 * @property {(match: Match, move?: string) => void} changed Each match is a new object.
 * @property {(isOnline: boolean) => void} linked
 * @property {(refusal: Refusal) => void} shutOut The server turned the connection itself down.
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Match | undefined} */
  #match;
  /** @type {Map<number, { text: string, resolve: () => void, reject: (refusal: Refusal) => void }>} */
  #unanswered = new Map();
  #requests = 0;
  #failures = 0;
  #isGreeted = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #id;
  #token;
  #listener;

  /**
   * @param {string} id
   * @param {string | undefined} token
   * @param {Listener} listener
   */
  constructor(id, token, listener) {
    this.#id = id;
    this.#token = token;
    this.#listener = listener;
    this.#open();
  }

  /**
   * Settles once the server has stored or refused the request, however long that takes.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<void>}
   */
  send(type, fields) {
    const id = ++this.#requests;
    const text = JSON.stringify({ type, id, ...fields });
    if (this.#isGreeted) this.#socket?.send(text);
    return new Promise((resolve, reject) => this.#unanswered.set(id, { text, resolve, reject }));
  }

  #open() {
    const socket = new WebSocket(address(`api/matches/${this.#id}/socket`).replace("http", "ws"));
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "hello", token: this.#token, board: true }));
    socket.onmessage = ({ data }) => {
      this.#watch();
      this.#receive(JSON.parse(data));
    };
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#watch();
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#isGreeted = false;
  }

  #retry() {
    this.#close();
    this.#listener.linked(false);
    const pause = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#timer = setTimeout(() => this.#open(), pause * (0.5 + Math.random()));
  }

  #watch() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#isGreeted) this.#socket?.send(JSON.stringify({ type: "ping" }));
      this.#timer = setTimeout(() => this.#retry(), QUIET_MS);
    }, QUIET_MS);
  }

  /** @param {any} message */
  #receive({ type, ...message }) {
    const match = this.#match;
    if (type === "error") return this.#refused(message.id, new Refusal(message));
    if (type === "state") return this.#adopt(message);
    if (!match || !this.#isGreeted) return;
    const isNext = message.seq === match.seq + 1;
    if (type === "move" && isNext && message.before === match.hash) {
      const { move, seat, observation, written, ...standing } = message;
      standing.notation = match.notation?.concat(written);
      const [moves, movers] = [match.moves.concat(move), match.movers.concat(seat)];
      const observations = match.secrets ? match.observations.concat(observation) : [];
      const received = performance.now();
      this.#change({ ...match, ...standing, moves, movers, observations, received }, move);
    } else if (type === "chat" && isNext) {
      this.#change({ ...match, seq: message.seq, chat: [...match.chat, message.line] });
    } else if (type === "presence") {
      this.#change({ ...match, presence: message });
    } else if (message.seq > match.seq) {
      // Something was missed. A new connection begins with the whole state.
      this.#retry();
    } else if (type === "ok") {
      this.#unanswered.get(message.id)?.resolve();
      this.#unanswered.delete(message.id);
    }
  }

  /** @param {Match} state */
  #adopt(state) {
    if (this.#isGreeted && state.seq < (this.#match?.seq ?? 0)) return;
    if (!this.#isGreeted) {
      [this.#isGreeted, this.#failures] = [true, 0];
      for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
      this.#listener.linked(true);
    }
    // With secrets, a move that turns up earlier ones comes as a whole state.
    const hasMoved = state.secrets && this.#match && state.hash !== this.#match.hash;
    const move = hasMoved ? state.moves.at(-1) : undefined;
    this.#change({ ...state, received: performance.now() }, move);
  }

  /**
   * @param {Match} match
   * @param {string} [move]
   */
  #change(match, move) {
    this.#match = match;
    this.#listener.changed(match, move);
  }

  /**
   * @param {number} id
   * @param {Refusal} refusal
   */
  #refused(id, refusal) {
    if (refusal.code === "unavailable" || (!this.#isGreeted && refusal.code === "too_many")) {
      this.#retry();
    } else if (this.#isGreeted) {
      this.#unanswered.get(id)?.reject(refusal);
      this.#unanswered.delete(id);
    } else {
      this.#close();
      this.#listener.shutOut(refusal);
    }
  }
}
