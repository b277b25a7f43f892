// The socket to a match. It reconnects, notices a missed message, and repeats what went unanswered.

/** @import { Match } from "../types.js" */
/** @import { Unsent } from "./outbox.js" */
import { Refusal, address } from "../api.js";
import { toast } from "../dom.js";
import { store, stored } from "./outbox.js";

/** After one such span of silence the page pings, and after another it reconnects. */
const QUIET_MS = 8000;
const RETRY_MS = [200, 500, 1000, 2000];
/** A request that has had no answer for this long is shown as unsent. */
const LATE_MS = 1000;

/** The fields that a move leaves out when they have nothing to say. */
const UNSAID = { running: [], opening: false, grace_ms: undefined, declined: undefined };

/**
 * @typedef {object} Listener
 * @property {(match: Match, move?: string) => void} changed Each match is a new object.
 * @property {(isOnline: boolean) => void} linked
 * @property {(refusal: Refusal) => void} shutOut The server turned the connection itself down.
 */

/**
 * @typedef {object} Pending
 * @property {Unsent} request
 * @property {boolean} isLate
 * @property {(refusal?: Refusal) => void} settle
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #match;
  /** @type {Map<number, Pending>} */
  #unanswered = new Map();
  #requests = 0;
  #failures = 0;
  #isGreeted = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #token;
  #listener;

  /**
   * @param {Match} match As far as it is known.
   * @param {string | undefined} token
   * @param {Listener} listener
   */
  constructor(match, token, listener) {
    this.#match = match;
    this.#token = token;
    this.#listener = listener;
    this.#open();
    for (const { type, ...fields } of token ? stored(match.id) : [])
      this.send(type, fields).catch(({ message }) =>
        toast(`Your ${type} was not sent. ${message}`),
      );
    addEventListener("online", () => this.#isGreeted || this.#retry());
  }

  /**
   * Settles once the server has stored or refused the request, however long that takes.
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<void>}
   */
  send(type, fields) {
    const [id, request] = [++this.#requests, { type, ...fields }];
    store(this.#match.id, request, true);
    return new Promise((resolve, reject) => {
      const settle = (/** @type {Refusal=} */ refusal) => (refusal ? reject(refusal) : resolve());
      const pending = { request, isLate: false, settle };
      const showAsUnsent = () => {
        pending.isLate = true;
        if (this.#unanswered.has(id)) this.#change(this.#match);
      };
      this.#unanswered.set(id, pending);
      setTimeout(showAsUnsent, this.#isGreeted ? LATE_MS : 0);
      if (this.#isGreeted) this.#transmit(id);
    });
  }

  /** @param {number} id */
  #transmit(id) {
    this.#socket?.send(JSON.stringify({ ...this.#unanswered.get(id)?.request, id }));
  }

  /**
   * @param {number} id
   * @param {Refusal} [refusal]
   */
  #settle(id, refusal) {
    const pending = this.#unanswered.get(id);
    if (!pending) return;
    this.#unanswered.delete(id);
    store(this.#match.id, pending.request, false);
    pending.settle(refusal);
    if (pending.isLate) this.#change(this.#match);
  }

  #open() {
    const socket = new WebSocket(
      address(`api/matches/${this.#match.id}/socket`).replace("http", "ws"),
    );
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
    if (!this.#isGreeted) return;
    const isNext = message.seq === match.seq + 1;
    if (type === "move" && isNext && message.before === match.hash) {
      const { move, seat, observation, written, ...standing } = message;
      standing.notation = match.notation?.concat(written);
      const [moves, movers] = [match.moves.concat(move), match.movers.concat(seat)];
      const observations = match.secrets ? match.observations.concat(observation) : [];
      const received = performance.now();
      this.#change(
        { ...match, ...UNSAID, ...standing, moves, movers, observations, received },
        move,
      );
    } else if (type === "chat" && isNext) {
      this.#change({ ...match, seq: message.seq, chat: [...match.chat, message.line] });
    } else if (type === "presence") {
      this.#change({ ...match, presence: message });
    } else if (message.seq > match.seq) {
      // Something was missed. A new connection begins with the whole state.
      this.#retry();
    } else if (type === "ok") {
      this.#settle(message.id);
    }
  }

  /** @param {Match} state */
  #adopt(state) {
    if (this.#isGreeted && state.seq < this.#match.seq) return;
    if (!this.#isGreeted) {
      [this.#isGreeted, this.#failures] = [true, 0];
      for (const id of this.#unanswered.keys()) this.#transmit(id);
      this.#listener.linked(true);
    }
    // With secrets, a move that turns up earlier ones comes as a whole state.
    const hasMoved = state.secrets && state.hash !== this.#match.hash;
    const move = hasMoved ? state.moves.at(-1) : undefined;
    this.#change({ ...state, received: performance.now() }, move);
  }

  /**
   * @param {Match} match
   * @param {string} [move]
   */
  #change(match, move) {
    const late = [...this.#unanswered.values()].filter(({ isLate }) => isLate);
    this.#match = { ...match, unsent: late.map(({ request }) => request) };
    this.#listener.changed(this.#match, move);
  }

  /**
   * @param {number} id
   * @param {Refusal} refusal
   */
  #refused(id, refusal) {
    if (refusal.code === "unavailable" || (!this.#isGreeted && refusal.code === "too_many")) {
      this.#retry();
    } else if (this.#isGreeted) {
      this.#settle(id, refusal);
    } else {
      this.#close();
      this.#listener.shutOut(refusal);
    }
  }
}
