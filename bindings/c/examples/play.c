// Two levels play a game file against each other, and the record is printed.
//
//   play hornets.wasm [hornets.weights]

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "counterplay.h"

static void require(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", counterplay_error());
        exit(1);
    }
}

// A game engine has its own way to read an asset.
static uint8_t *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *bytes = size < 0 ? NULL : malloc((size_t)size + 1);
    if (!bytes) {
        perror(path);
        exit(1);
    }
    rewind(file);
    *length = fread(bytes, 1, (size_t)size, file);
    fclose(file);
    return bytes;
}

int main(int count, char **arguments) {
    if (count < 2) {
        fprintf(stderr, "usage: play GAME_FILE [WEIGHTS]\n");
        return 2;
    }
    size_t length;
    uint8_t *bytes = read_file(arguments[1], &length);
    CounterplayGame *game = counterplay_game_from_bytes(bytes, length, NULL);
    require(game);
    free(bytes);
    if (count > 2) {
        bytes = read_file(arguments[2], &length);
        require(counterplay_game_set_weights(game, bytes, length));
        free(bytes);
    }

    uint64_t seed = (uint64_t)time(NULL);
    CounterplayMatch *match = counterplay_match_start(game, NULL, seed);
    require(match);
    CounterplayPlayer *strong = counterplay_player_new(match, "level:3", seed);
    CounterplayPlayer *weak = counterplay_player_new(match, "level:1", seed);
    require(strong && weak);

    for (int32_t seat; (seat = counterplay_match_to_move(match)) != COUNTERPLAY_OVER;) {
        if (seat == COUNTERPLAY_CHANCE) {
            require(counterplay_match_play_random(match));
            continue;
        }
        CounterplayPlayer *player = seat == 0 ? strong : weak;
        require(counterplay_player_think_in_slices(player, match));
        while (!counterplay_player_wait(player, 4)) {
            // Here a game would draw a frame.
        }
        char *move = counterplay_player_move(player);
        require(move && counterplay_match_play(match, move));
        counterplay_text_free(move);
    }

    char *record = counterplay_match_save(match);
    require(record);
    fputs(record, stdout);
    counterplay_text_free(record);
    counterplay_player_free(weak);
    counterplay_player_free(strong);
    counterplay_match_free(match);
    counterplay_game_free(game);
}
