// Stands in for the page's socket.

/** @import { Listener } from "../../../crates/server/web/match/connection.js" */
/** @import { Match } from "../../../crates/server/web/types.js" */
import { toast } from "../../../crates/server/web/dom.js";
import { refereeOf } from "./referee.js";
import { refused } from "./api.js";

export class Connection {
  #referee;

  /**
   * @param {Match} match
   * @param {string | undefined} _token
   * @param {Listener} listener
   */
  constructor({ id }, _token, listener) {
    this.#referee = refereeOf(id).then((referee) => {
      referee.changed = (move) => {
        const state = referee.state();
        // The state names the move as far as the viewer saw it.
        listener.changed(state, move && state.moves.at(-1));
      };
      referee.failed = (error) => toast(refused(error));
      referee.goOn();
      return referee;
    });
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<void>}
   */
  send(type, fields = {}) {
    const obeyed = this.#referee.then((referee) => referee.obey(type, fields));
    return obeyed.catch((error) => Promise.reject(refused(error)));
  }
}
