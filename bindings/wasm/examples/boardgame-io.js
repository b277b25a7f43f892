// Counterplay as the bot of a boardgame.io game, whose rules are used as they are.
// Run it with: node boardgame-io.js

import { Bot, RandomBot, Step } from "boardgame.io/dist/cjs/ai.js";
import { Client } from "boardgame.io/dist/cjs/client.js";
import { CreateGameReducer, InitializeGame } from "boardgame.io/dist/cjs/internal.js";
import { Match, Status } from "counterplay";

/** Take one to three stones; who takes the last wins. */
const Stones = {
  setup: () => ({ stones: 21 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    take: (/** @type {any} */ { G }, /** @type {number} */ count) => void (G.stones -= count),
  },
  endIf: (/** @type {any} */ { G, ctx }) =>
    G.stones === 0 ? { winner: ctx.currentPlayer } : undefined,
  ai: {
    enumerate: (/** @type {any} */ G) =>
      [1, 2, 3]
        .filter((count) => count <= G.stones)
        .map((count) => ({ move: "take", args: [count] })),
  },
};

/**
 * Any boardgame.io game with `ai.enumerate`, one player to move at a time, and no secrets or dice.
 * @param {any} game
 * @param {any} now Its state.
 * @returns {import("counterplay").Game<any, any>}
 */
function rulesOf(game, now) {
  const reducer = CreateGameReducer({ game });
  const rest = InitializeGame({ game, numPlayers: now.ctx.numPlayers });
  return {
    seats: now.ctx.numPlayers,
    start: () => ({ G: now.G, ctx: now.ctx }),
    status({ ctx: { gameover, currentPlayer } }) {
      if (gameover === undefined) return Status.turn(Number(currentPlayer));
      return gameover.winner === undefined ? Status.DRAWN : Status.won(Number(gameover.winner));
    },
    moves: ({ G, ctx }) => game.ai.enumerate(G, ctx, ctx.currentPlayer),
    moveName: (_, { move, args = [] }) => [move, ...args].join("-"),
    play(state, move) {
      const { G, ctx } = reducer({ ...rest, ...state }, actionOf(move, state.ctx.currentPlayer));
      return { G, ctx };
    },
  };
}

/**
 * @param {{ move: string, args?: unknown[] }} move
 * @param {string} playerID
 */
function actionOf({ move, args }, playerID) {
  return { type: "MAKE_MOVE", payload: { type: move, args, playerID } };
}

/** Give it to a client as `Local({ bots: { 0: CounterplayBot } })`, or step it as below. */
class CounterplayBot extends Bot {
  #game;

  /** @param {any} options */
  constructor(options) {
    super(options);
    this.#game = options.game;
  }

  /**
   * @param {any} state
   * @param {string} playerID
   */
  async play(state, playerID) {
    const rules = rulesOf(this.#game, state);
    const match = await Match.start(rules);
    const chosen = match.moves.indexOf(match.analyze("solver", { time: 5 }).best);
    return { action: actionOf(rules.moves(match.state)[chosen], playerID) };
  }
}

const client = Client({ game: Stones });
const options = { game: Stones, enumerate: Stones.ai.enumerate };
const bots = [new CounterplayBot(options), new RandomBot(options)];
while (!client.getState().ctx.gameover) {
  await Step(client, bots[Number(client.getState().ctx.currentPlayer)]);
}
console.log(`Player ${client.getState().ctx.gameover.winner} wins`);
