// One match with a socket for each of its two players, on either server. The game is marking the
// cells of a 9 by 9 board in turn.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";

/**
 * @typedef {(ply: number) => void} Send Has the player on turn make the move after `ply` others.
 * @typedef {(urls: string[], heard: (ply: number) => void) => Promise<Send>} Opener
 *   `heard` gets the number of moves made, once the player who is next knows of them.
 */

/**
 * @param {string} url
 * @param {object} body
 * @returns {Promise<any>}
 */
async function post(url, body) {
  const headers = { "content-type": "application/json" };
  const reply = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
  return reply.json();
}

let opened = 0;

/**
 * @param {string[]} urls
 * @param {Parameters<Opener>[1]} heard
 * @returns {Promise<Send>}
 */
export async function openOurs(urls, heard, hasPlayers = false) {
  const first = opened++;
  const { id } = await post(`${urls[first % urls.length]}/api/matches`, {
    game: "tictactoe:width=9,height=9,line=9",
  });
  /** @type {WebSocket[]} */
  const sockets = [];
  for (const seat of [0, 1]) {
    const url = urls[(first + seat) % urls.length];
    const joining = { name: `Seat ${seat}`, player: hasPlayers ? randomUUID() : undefined };
    const { token } = await post(`${url}/api/matches/${id}/join`, joining);
    const socket = new WebSocket(`ws${url.slice(4)}/api/matches/${id}/socket`);
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello", token }));
    await once(socket, "message");
    socket.on("message", (text) => {
      const { type, ply, error } = JSON.parse(String(text));
      if (type === "error") throw new Error(error);
      if (type === "move" && ply % 2 === seat) heard(ply);
    });
    sockets.push(socket);
  }
  return (ply) => {
    const move = `${"abcdefghi"[ply % 9]}${Math.floor(ply / 9) + 1}`;
    sockets[ply % 2].send(JSON.stringify({ type: "move", ply, move }));
  };
}

/**
 * It speaks socket.io by hand, so that the load costs the same to make for both servers.
 * @type {Opener}
 */
export async function openPeer([url], heard) {
  const { matchID } = await post(`${url}/games/marks/create`, { numPlayers: 2 });
  /** @type {Send[]} */
  const players = [];
  for (const playerID of ["0", "1"]) {
    const joining = { playerID, playerName: `Seat ${playerID}` };
    const credentials = (await post(`${url}/games/marks/${matchID}/join`, joining))
      .playerCredentials;
    const socket = new WebSocket(`ws${url.slice(4)}/socket.io/?EIO=4&transport=websocket`);
    const emit = (/** @type {unknown[]} */ ...event) =>
      socket.send(`42/marks,${JSON.stringify(event)}`);
    await new Promise((synchronised) => {
      socket.on("message", (bytes) => {
        const text = String(bytes);
        if (text === "2") return socket.send("3");
        if (text.startsWith("0")) return socket.send("40/marks,");
        if (text.startsWith("40")) return emit("sync", matchID, playerID, credentials, 2);
        const [event, , state] = JSON.parse(text.slice("42/marks,".length));
        if (event === "sync") synchronised(undefined);
        if (event === "update" && state._stateID % 2 === Number(playerID)) heard(state._stateID);
      });
    });
    players.push((ply) => {
      const payload = { type: "mark", args: [ply], playerID, credentials };
      emit("update", { type: "MAKE_MOVE", payload }, ply, matchID, playerID);
    });
  }
  return (ply) => players[ply % 2](ply);
}
