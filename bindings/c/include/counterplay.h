// Counterplay's C library, which docs/shipping.md describes. Written by scripts/build-header.
//
// - A call that fails gives NULL, false, NaN or COUNTERPLAY_FAILED, and counterplay_error says why.
// - Text is UTF-8, and ends in a zero byte. A `char *` that you get is yours: pass it to
//   counterplay_text_free. The library keeps no pointer that you give it.
// - Games, matches and players may be freed in any order. Each may be used from any thread, but
//   from one at a time.

#ifndef COUNTERPLAY_H
#define COUNTERPLAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// In place of the seat to move: dice are due, or a card is to be dealt.
#define COUNTERPLAY_CHANCE -1

// In place of the seat to move: the match has ended.
#define COUNTERPLAY_OVER -2

// In place of a number: the call failed.
#define COUNTERPLAY_FAILED -3

// In place of the seat that looks: somebody who has none.
#define COUNTERPLAY_SPECTATOR -1

// A game's rules, with its parameters and weights.
typedef struct CounterplayGame CounterplayGame;

// One game in progress. It knows every secret, so draw a seat's screen from its view alone.
typedef struct CounterplayMatch CounterplayMatch;

// A computer opponent, which keeps its tables from move to move.
typedef struct CounterplayPlayer CounterplayPlayer;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as `0.1.0`. Do not free it.
const char *counterplay_version(void);

// Why the last call that failed on this thread did so. Do not free it: it lasts until the next
// failure on this thread.
const char *counterplay_error(void);

// Frees a text that the library gave. NULL is ignored.
void counterplay_text_free(char *text);

// Has game files interpreted, which is slower, but needs no executable memory. Call it before the
// first game is opened. On iOS they always are.
bool counterplay_forbid_jit(void);

// The names of the bundled games, each on a line.
char *counterplay_games(void);

// Opens a bundled game by its spec, such as `chess` or `connect4:width=6`.
CounterplayGame *counterplay_game_bundled(const char *spec);

// Opens a game file, given its content. `settings` are its parameters, such as `reach=3`, or NULL.
CounterplayGame *counterplay_game_from_bytes(const uint8_t *bytes,
                                             size_t length,
                                             const char *settings);

// Gives the content of a file that `counterplay train` wrote to the matches that are started or
// loaded from now on. Weights for another game, other parameters or other rules are refused.
bool counterplay_game_set_weights(CounterplayGame *game, const uint8_t *bytes, size_t length);

// JSON with the game's `spec`, `rules` in words, `sides`, `has_secrets` and `has_weights`.
char *counterplay_game_describe(const CounterplayGame *game);

// Frees a game. NULL is ignored.
void counterplay_game_free(CounterplayGame *game);

// Starts a match at a position in the game's notation, or at the game's start if that is NULL.
// `seed` decides the dice and the deals.
CounterplayMatch *counterplay_match_start(const CounterplayGame *game,
                                          const char *position,
                                          uint64_t seed);

// The match as a record, which is one line of JSON. It holds every secret so far, but no seed.
char *counterplay_match_save(const CounterplayMatch *match);

// Goes on with a saved match of this game, under the record's own parameters. After an edit of the
// rules it loads only if they allow all of its moves.
CounterplayMatch *counterplay_match_load(const CounterplayGame *game,
                                         const char *record,
                                         uint64_t seed);

// A copy that goes its own way, with the same seed.
CounterplayMatch *counterplay_match_copy(const CounterplayMatch *match);

// The number of seats.
int32_t counterplay_match_seats(const CounterplayMatch *match);

// The seat to move, from 0; or `COUNTERPLAY_CHANCE` or `COUNTERPLAY_OVER`.
int32_t counterplay_match_to_move(const CounterplayMatch *match);

// The names of the legal moves, each on a line. There are none once the match is over.
char *counterplay_match_moves(const CounterplayMatch *match);

// Plays a move, in any spelling that the game reads. After a failure nothing has changed.
bool counterplay_match_play(CounterplayMatch *match, const char *name);

// Plays a move drawn by lot: by the odds for chance, and evenly for a seat. The lot depends on the
// seed and on the number of moves so far, so an undo wins no other roll.
bool counterplay_match_play_random(CounterplayMatch *match);

// Takes back the last move, which may be one of chance.
bool counterplay_match_undo(CounterplayMatch *match);

// What a seat gets from a finished match: in most games 1, 0 or -1 for a win, a draw or a loss.
double counterplay_match_payoff(const CounterplayMatch *match, int32_t seat);

// All that a seat, or `COUNTERPLAY_SPECTATOR`, may be shown. It is JSON with `to_move`, `moves`,
// `history`, `position`, `steps`, and the `board` with the cells to click for each move.
char *counterplay_match_view(const CounterplayMatch *match, int32_t seat);

// Frees a match. NULL is ignored.
void counterplay_match_free(CounterplayMatch *match);

// Makes a player for the game and the weights of a match, by a spec such as `level:3` or
// `mcts:time=1s`. With one seed, a player that counts nodes repeats its moves.
CounterplayPlayer *counterplay_player_new(const CounterplayMatch *match,
                                          const char *spec,
                                          uint64_t seed);

// Begins to look for the mover's best move in the background, and returns at once. It works on a
// copy of the match, and gives up any earlier search.
bool counterplay_player_think(CounterplayPlayer *player, const CounterplayMatch *match);

// The same, but the search rests except during `counterplay_player_wait`, and only that time
// counts against its limit.
bool counterplay_player_think_in_slices(CounterplayPlayer *player, const CounterplayMatch *match);

// Waits for the search for at most this long, which may be 0. Gives false while it goes on. It
// gives true after any failure too, which `counterplay_player_move` then reports.
bool counterplay_player_wait(const CounterplayPlayer *player, uint32_t milliseconds);

// Has the search end as soon as it can, with the best move so far.
bool counterplay_player_hurry(const CounterplayPlayer *player);

// The name of the chosen move, which is not played. It waits for the search to end.
char *counterplay_player_move(const CounterplayPlayer *player);

// The same with its reasons: JSON as from `counterplay analyze --json`, with `best`, `score`,
// `line`, `nodes` and more.
char *counterplay_player_report(const CounterplayPlayer *player);

// Ends any search, and frees the player. NULL is ignored.
void counterplay_player_free(CounterplayPlayer *player);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* COUNTERPLAY_H */
// Digest: 5c6f88a278433a5b
