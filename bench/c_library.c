// What the C library's interpreter and its slices cost, in the processor time of the whole process.
//
//   scripts/build-c kit && counterplay build examples/python/hornets.py --output hornets.wasm
//   cc bench/c_library.c -I kit/include kit/lib/libcounterplay_c.so -Wl,-rpath,kit/lib -o measure
//   ./measure hornets.wasm && ./measure hornets.wasm no-jit

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "counterplay.h"

enum { SLICE_MS = 4, FRAME_MS = 16, MOST_FRAMES = 100000 };

static double milliseconds(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static int ascending(const void *one, const void *other) {
    return (*(double *)one > *(double *)other) - (*(double *)one < *(double *)other);
}

static void require(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", counterplay_error());
        exit(1);
    }
}

static void search(const CounterplayMatch *match, const char *spec, bool in_slices) {
    static double frames[MOST_FRAMES];
    CounterplayPlayer *player = counterplay_player_new(match, spec, 1);
    require(player);
    double start = milliseconds();
    require((in_slices ? counterplay_player_think_in_slices : counterplay_player_think)(player, match));
    size_t count = 0;
    for (bool is_done = !in_slices; !is_done && count < MOST_FRAMES; count++) {
        double before = milliseconds();
        is_done = counterplay_player_wait(player, SLICE_MS);
        nanosleep(&(struct timespec){.tv_nsec = (FRAME_MS - SLICE_MS) * 1000000}, NULL);
        frames[count] = milliseconds() - before;
    }
    char *report = counterplay_player_report(player);
    require(report);
    long nodes = atol(strstr(report, "\"nodes\":") + strlen("\"nodes\":"));
    printf("%s: %ld nodes in %.0f ms", spec, nodes, milliseconds() - start);
    if (in_slices) {
        qsort(frames, count, sizeof *frames, ascending);
        printf("; %zu frames, median %.2f ms, most %.2f ms", count, frames[count / 2], frames[count - 1]);
    }
    puts("");
    counterplay_text_free(report);
    counterplay_player_free(player);
}

int main(int count, char **arguments) {
    static uint8_t bytes[32 << 20];
    FILE *file = count > 1 ? fopen(arguments[1], "rb") : NULL;
    if (!file) {
        fprintf(stderr, "usage: measure GAME_FILE [no-jit]\n");
        return 2;
    }
    size_t length = fread(bytes, 1, sizeof bytes, file);
    require(count < 3 || counterplay_forbid_jit());
    double start = milliseconds();
    CounterplayGame *game = counterplay_game_from_bytes(bytes, length, NULL);
    require(game);
    printf("opened in %.0f ms\n", milliseconds() - start);
    CounterplayMatch *match = counterplay_match_start(game, NULL, 0);
    search(match, "level:3", false);
    search(match, "alphabeta:nodes=100k", false);
    search(match, "alphabeta:nodes=100k", true);
}
