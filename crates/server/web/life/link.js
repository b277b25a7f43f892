// The socket to a world. It reconnects, and keeps the world running while the page is open.

import { address } from "../api.js";

const PING_MS = 20_000;
const RETRY_MS = 1000;

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #id;
  #greeting;
  #receive;

  /**
   * @param {string} id
   * @param {() => object} greeting The fields of each `hello`.
   * @param {(message: any) => void} receive A lost connection is the message `offline`.
   */
  constructor(id, greeting, receive) {
    this.#id = id;
    this.#greeting = greeting;
    this.#receive = receive;
    setInterval(() => this.send("ping"), PING_MS);
    this.reopen();
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   */
  send(type, fields) {
    if (this.isOpen) this.#socket?.send(JSON.stringify({ type, ...fields }));
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** Greets the server anew, as a change of seat takes. */
  reopen() {
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    const socket = new WebSocket(address(`api/worlds/${this.#id}/socket`).replace("http", "ws"));
    socket.onopen = () => {
      this.send("hello", { ...this.#greeting(), board: true });
      this.send("ping");
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => {
      this.#receive({ type: "offline" });
      setTimeout(() => this.#socket === socket && this.reopen(), RETRY_MS);
    };
    this.#socket = socket;
  }
}
