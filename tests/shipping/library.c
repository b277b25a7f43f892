// The C library's tests. They run in a folder with the files that they name.
//
//   library bundled | files | files-without-jit

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "counterplay.h"

#define CHECK(claim) check(claim, #claim, __LINE__)
#define FAILS(has_failed, cause) CHECK((has_failed) && strstr(counterplay_error(), cause))

static void check(bool holds, const char *claim, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nthe last error: %s\n", line, claim, counterplay_error());
        exit(1);
    }
}

// These three free the library's texts.
static bool holds(char *text, const char *part) {
    CHECK(text);
    bool found = strstr(text, part);
    counterplay_text_free(text);
    return found;
}

static bool is(char *text, const char *wanted) {
    bool equal = text && !strcmp(text, wanted);
    counterplay_text_free(text);
    return equal;
}

static bool same(char *one, char *other) {
    CHECK(one && other);
    bool equal = is(one, other);
    counterplay_text_free(other);
    return equal;
}

static uint8_t content[1 << 20];

static size_t read_content(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file);
    size_t length = fread(content, 1, sizeof content, file);
    fclose(file);
    return length;
}

static CounterplayGame *open_file(const char *path, const char *settings) {
    CounterplayGame *game = counterplay_game_from_bytes(content, read_content(path), settings);
    CHECK(game);
    memset(content, 0, sizeof content);
    return game;
}

// The match outlives its game.
static CounterplayMatch *start(const char *spec, uint64_t seed) {
    CounterplayGame *game = counterplay_game_bundled(spec);
    CounterplayMatch *match = counterplay_match_start(game, NULL, seed);
    CHECK(match);
    counterplay_game_free(game);
    return match;
}

// The report of a fresh player, up to where it gives the time. A slice of 0 means the background.
static char *report(const CounterplayMatch *match, const char *spec, uint32_t slice) {
    CounterplayPlayer *player = counterplay_player_new(match, spec, 1);
    CHECK((slice ? counterplay_player_think_in_slices : counterplay_player_think)(player, match));
    while (slice && !counterplay_player_wait(player, slice)) {
    }
    char *text = counterplay_player_report(player);
    CHECK(text && strstr(text, "\"nodes\"") < strstr(text, "\"seconds\""));
    char *time = strstr(text, "\"seconds\"");
    char *kept = calloc(1, (size_t)(time - text) + 1);
    memcpy(kept, text, (size_t)(time - text));
    counterplay_text_free(text);
    counterplay_player_free(player);
    return kept;
}

static bool agree(char *one, char *other) {
    bool equal = !strcmp(one, other);
    free(one);
    free(other);
    return equal;
}

static void a_match_is_played_saved_and_loaded(void) {
    CHECK(holds(counterplay_games(), "\nconnect4\n"));
    CounterplayGame *game = counterplay_game_bundled("tictactoe");
    CounterplayMatch *match = counterplay_match_start(game, NULL, 0);
    CHECK(counterplay_match_seats(match) == 2);
    FAILS(!counterplay_match_undo(match), "no move");
    const char *moves[] = {"a1", "b1", "a2", "b2"};
    for (int ply = 0; ply < 4; ply++) {
        CHECK(counterplay_match_to_move(match) == ply % 2);
        CHECK(counterplay_match_play(match, moves[ply]));
    }
    FAILS(!counterplay_match_play(match, "a1"), "a1");
    FAILS(isnan(counterplay_match_payoff(match, 0)), "not over");
    CHECK(holds(counterplay_match_moves(match), "c3\n"));
    CHECK(!holds(counterplay_match_moves(match), "a1"));
    CHECK(holds(counterplay_match_view(match, 0), "\"history\":[\"a1\",\"b1\",\"a2\",\"b2\"]"));

    char *record = counterplay_match_save(match);
    CounterplayMatch *loaded = counterplay_match_load(game, record, 0);
    CounterplayPlayer *player = counterplay_player_new(loaded, "level:5", 0);
    CHECK(counterplay_player_think(player, loaded) && is(counterplay_player_move(player), "a3"));
    CHECK(counterplay_match_play(loaded, "a3"));
    CHECK(counterplay_match_to_move(loaded) == COUNTERPLAY_OVER);
    CHECK(counterplay_match_payoff(loaded, 0) == 1 && counterplay_match_payoff(loaded, 1) == -1);
    CHECK(is(counterplay_match_moves(loaded), ""));
    FAILS(!counterplay_player_think(player, loaded), "over");
    FAILS(!counterplay_player_move(player), "not been asked");
    FAILS(!counterplay_match_play_random(loaded), "over");
    CHECK(counterplay_match_undo(loaded) && is(counterplay_match_save(loaded), record));

    CounterplayGame *other = counterplay_game_bundled("sticks");
    FAILS(!counterplay_match_load(other, record, 0), "a game of tictactoe");
    record[strlen(record) / 2] = '\n';
    FAILS(!counterplay_match_load(game, record, 0), "line 1");
    counterplay_text_free(record);
    counterplay_game_free(other);
    counterplay_game_free(game);
    counterplay_match_free(match);
    counterplay_match_free(loaded);
    counterplay_player_free(player);
}

static void bad_input_is_named(void) {
    FAILS(!counterplay_game_bundled("chesss"), "unknown game");
    FAILS(!counterplay_game_bundled("connect4:width=0"), "width");
    FAILS(!counterplay_game_bundled(NULL), "`spec` is NULL");
    FAILS(!counterplay_game_bundled("\xff"), "not UTF-8");
    FAILS(!counterplay_game_from_bytes(NULL, 9, NULL), "`bytes` is NULL");
    FAILS(!counterplay_game_from_bytes(NULL, 0, NULL), "empty");
    FAILS(!counterplay_game_from_bytes(content, (size_t)-1, NULL), "negative");
    FAILS(!counterplay_game_from_bytes(content, 9, NULL), "not a game file");
    FAILS(!counterplay_match_start(NULL, NULL, 0), "`game` is NULL");
    FAILS(counterplay_match_to_move(NULL) == COUNTERPLAY_FAILED, "`match` is NULL");
    FAILS(counterplay_player_wait(NULL, 1), "`player` is NULL");
    CounterplayGame *game = counterplay_game_bundled("tictactoe");
    CounterplayMatch *match = counterplay_match_start(game, NULL, 0);
    FAILS(!counterplay_match_start(game, "nonsense", 0), "nonsense");
    FAILS(!counterplay_match_load(game, " \n", 0), "empty");
    FAILS(!counterplay_player_new(match, "level:6", 0), "level");
    FAILS(!counterplay_match_view(match, 2), "seats are 0 to 1");
    FAILS(isnan(counterplay_match_payoff(match, -1)), "seats are 0 to 1");
    counterplay_match_free(match);
    counterplay_game_free(game);
    counterplay_text_free(NULL);
    counterplay_player_free(NULL);
}

static void a_seed_decides_the_deal_which_only_its_seat_sees(void) {
    CounterplayMatch *matches[] = {start("leduc", 1), start("leduc", 1), start("leduc", 2)};
    CounterplayPlayer *player = counterplay_player_new(matches[0], "level:1", 0);
    FAILS(!counterplay_player_think(player, matches[0]), "chance");
    for (int at = 0; at < 3; at++) {
        while (counterplay_match_to_move(matches[at]) == COUNTERPLAY_CHANCE) {
            CHECK(counterplay_match_play_random(matches[at]));
        }
    }
    CHECK(same(counterplay_match_save(matches[0]), counterplay_match_save(matches[1])));
    CHECK(!same(counterplay_match_view(matches[0], 0), counterplay_match_view(matches[2], 0)));
    CHECK(same(counterplay_match_view(matches[0], COUNTERPLAY_SPECTATOR),
               counterplay_match_view(matches[2], COUNTERPLAY_SPECTATOR)));
    counterplay_player_free(player);
    for (int at = 0; at < 3; at++) {
        counterplay_match_free(matches[at]);
    }
}

static void slices_find_what_one_search_does(void) {
    CounterplayMatch *match = start("connect4", 0);
    const char *specs[] = {"level:3", "alphabeta:nodes=50k", "mcts:nodes=5k"};
    for (int at = 0; at < 3; at++) {
        CHECK(agree(report(match, specs[at], 0), report(match, specs[at], 1)));
    }
    free(report(match, "mcts:time=10ms,threads=2", 1));

    // The one has time enough to end while the other searches, but is given no slice.
    CounterplayPlayer *player = counterplay_player_new(match, "random", 0);
    CHECK(counterplay_player_think_in_slices(player, match));
    free(report(match, "level:4", 0));
    CHECK(!counterplay_player_wait(player, 0));
    counterplay_player_free(player);
    counterplay_match_free(match);
}

static void a_long_search_is_hurried_replaced_and_freed(void) {
    const char *pairs[][2] = {{"connect4", "alphabeta:time=1000s"},
                              {"connect4", "mcts:time=1000s,threads=2"},
                              {"connect4", "level:5"},
                              {"pig", "expectimax:time=1000s"},
                              {"goofspiel", "ismcts:time=1000s"}};
    for (int at = 0; at < 10; at++) {
        CounterplayMatch *match = start(pairs[at / 2][0], 0);
        while (counterplay_match_to_move(match) == COUNTERPLAY_CHANCE) {
            CHECK(counterplay_match_play_random(match));
        }
        CounterplayPlayer *player = counterplay_player_new(match, pairs[at / 2][1], 0);
        CHECK(counterplay_player_think(player, match));
        CHECK(counterplay_player_think_in_slices(player, match));
        counterplay_player_wait(player, at % 2);
        CHECK(counterplay_player_hurry(player));
        char *move = counterplay_player_move(player);
        CounterplayMatch *copy = counterplay_match_copy(match);
        CHECK(move && counterplay_match_play(copy, move));
        CHECK(counterplay_player_think_in_slices(player, match));
        counterplay_match_free(match);
        counterplay_match_free(copy);
        counterplay_player_wait(player, at % 2);
        counterplay_player_free(player);
        counterplay_text_free(move);
    }
}

// It prints a report, which must not depend on how the file is run.
static void weights_are_used_and_outlast_a_save(void) {
    CounterplayGame *game = open_file("breakthrough.wasm", NULL);
    CounterplayMatch *plain = counterplay_match_start(game, NULL, 0);
    FAILS(!counterplay_game_set_weights(game, content, read_content("oware.weights")), "oware");
    size_t length = read_content("breakthrough.weights");
    CHECK(!counterplay_game_set_weights(game, content, length - 1));
    CHECK(holds(counterplay_game_describe(game), "\"has_weights\":false"));
    CHECK(counterplay_game_set_weights(game, content, length));
    CHECK(holds(counterplay_game_describe(game), "\"has_weights\":true"));

    CounterplayMatch *trained = counterplay_match_start(game, NULL, 0);
    char *record = counterplay_match_save(plain);
    CounterplayMatch *loaded = counterplay_match_load(game, record, 0);
    const char *spec = "alphabeta:depth=1";
    CHECK(!agree(report(plain, spec, 0), report(trained, spec, 0)));
    CHECK(agree(report(loaded, spec, 1), report(trained, spec, 0)));
    char *found = report(trained, "alphabeta:depth=2", 1);
    puts(found);
    free(found);
    counterplay_text_free(record);
    counterplay_match_free(loaded);
    counterplay_match_free(trained);
    counterplay_match_free(plain);
    counterplay_game_free(game);
}

static void a_fault_in_the_rules_is_an_error(void) {
    CounterplayGame *game = open_file("brittle.wasm", "crack=15");
    FAILS(!counterplay_game_from_bytes(content, read_content("brittle.wasm"), "reach=3"), "reach");
    CounterplayMatch *match = counterplay_match_start(game, NULL, 0);
    CounterplayPlayer *player = counterplay_player_new(match, "alphabeta:depth=4", 0);
    for (int ply = 0; ply < 14; ply++) {
        CHECK(counterplay_match_play(match, "1"));
    }
    CHECK(counterplay_player_think(player, match));
    FAILS(!counterplay_player_move(player), "KeyError");
    FAILS(!counterplay_match_play(match, "1"), "KeyError");
    CHECK(counterplay_match_play(match, "2"));
    CHECK(holds(counterplay_match_save(match), "\"1\",\"2\"]"));
    CHECK(counterplay_player_think(player, match));
    CHECK(holds(counterplay_player_report(player), "\"depth\":4"));

    CounterplayMatch *other = start("sticks", 0);
    FAILS(!counterplay_player_think(player, other), "another game");
    counterplay_match_free(other);
    counterplay_player_free(player);
    counterplay_match_free(match);
    counterplay_game_free(game);
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    if (!strcmp(arguments[1], "bundled")) {
        a_match_is_played_saved_and_loaded();
        bad_input_is_named();
        a_seed_decides_the_deal_which_only_its_seat_sees();
        slices_find_what_one_search_does();
        a_long_search_is_hurried_replaced_and_freed();
        return 0;
    }
    bool has_jit = !strcmp(arguments[1], "files");
    CHECK(has_jit || counterplay_forbid_jit());
    a_fault_in_the_rules_is_an_error();
    weights_are_used_and_outlast_a_save();
    CHECK(counterplay_forbid_jit() != has_jit);
}
