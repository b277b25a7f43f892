// The C library as a class for GDScript, through Godot 3's GDNative. An object holds one game, one
// match and a player for each seat. A method that fails gives false or null, and `error` says why.

#include <gdnative_api_struct.gen.h>
#include <string.h>

#include "counterplay.h"

enum { MOST_SEATS = 8, MOST_ARGUMENTS = 3 };

static const godot_gdnative_core_api_struct *godot;
static const godot_gdnative_ext_nativescript_api_struct *scripts;

typedef struct {
    CounterplayGame *game;
    CounterplayMatch *match;
    CounterplayPlayer *players[MOST_SEATS];
    // The one of them that was last asked to think.
    CounterplayPlayer *thinker;
} Self;

// A method takes at most one text and one array, and its numbers in their order.
typedef struct {
    const char *text;
    const uint8_t *bytes;
    size_t length;
    int64_t numbers[MOST_ARGUMENTS];
} Arguments;

static godot_variant nothing(void) {
    godot_variant value;
    godot->godot_variant_new_nil(&value);
    return value;
}

static godot_variant truth(bool holds) {
    godot_variant value;
    godot->godot_variant_new_bool(&value, holds);
    return value;
}

static godot_variant integer(int64_t number) {
    godot_variant value;
    godot->godot_variant_new_int(&value, number);
    return value;
}

static godot_variant real(double number) {
    godot_variant value;
    godot->godot_variant_new_real(&value, number);
    return value;
}

static godot_variant string(const char *text) {
    godot_variant value;
    godot_string decoded = godot->godot_string_chars_to_utf8(text);
    godot->godot_variant_new_string(&value, &decoded);
    godot->godot_string_destroy(&decoded);
    return value;
}

static godot_variant taken(char *text) {
    godot_variant value = text ? string(text) : nothing();
    counterplay_text_free(text);
    return value;
}

// A new match may have other parameters or weights, so the players go with the old one.
static void replace_match(Self *self, CounterplayMatch *match) {
    for (int seat = 0; seat < MOST_SEATS; seat++) {
        counterplay_player_free(self->players[seat]);
    }
    counterplay_match_free(self->match);
    *self = (Self){.game = self->game, .match = match};
}

static godot_variant keep_match(Self *self, CounterplayMatch *match) {
    if (match) {
        replace_match(self, match);
    }
    return truth(match);
}

static godot_variant keep_game(Self *self, CounterplayGame *game) {
    if (game) {
        replace_match(self, NULL);
        counterplay_game_free(self->game);
        self->game = game;
    }
    return truth(game);
}

static godot_variant keep_player(Self *self, int64_t seat, const char *spec, uint64_t seed) {
    if (seat < 0 || seat >= MOST_SEATS) {
        godot->godot_print_error("there is no such seat", "set_player", __FILE__, __LINE__);
        return truth(false);
    }
    CounterplayPlayer *player = counterplay_player_new(self->match, spec, seed);
    if (player) {
        self->thinker = self->thinker == self->players[seat] ? NULL : self->thinker;
        counterplay_player_free(self->players[seat]);
        self->players[seat] = player;
    }
    return truth(player);
}

static CounterplayPlayer *mover(Self *self) {
    int32_t seat = counterplay_match_to_move(self->match);
    return self->thinker = seat >= 0 && seat < MOST_SEATS ? self->players[seat] : NULL;
}

// Each method's name, its arguments (text, bytes or number), and its answer.
#define METHODS(M)                                                                                 \
    M(error, "", string(counterplay_error()))                                                      \
    M(forbid_jit, "", truth(counterplay_forbid_jit()))                                             \
    M(open_bundled, "t", keep_game(self, counterplay_game_bundled(in.text)))                       \
    M(open_file, "bt", keep_game(self, counterplay_game_from_bytes(in.bytes, in.length, in.text))) \
    M(set_weights, "b", truth(counterplay_game_set_weights(self->game, in.bytes, in.length)))      \
    M(describe, "", taken(counterplay_game_describe(self->game)))                                  \
    M(start, "n", keep_match(self, counterplay_match_start(self->game, NULL, in.numbers[0])))      \
    M(load, "tn", keep_match(self, counterplay_match_load(self->game, in.text, in.numbers[0])))    \
    M(save, "", taken(counterplay_match_save(self->match)))                                        \
    M(to_move, "", integer(counterplay_match_to_move(self->match)))                                \
    M(view, "n", taken(counterplay_match_view(self->match, in.numbers[0])))                        \
    M(play, "t", truth(counterplay_match_play(self->match, in.text)))                              \
    M(play_random, "", truth(counterplay_match_play_random(self->match)))                          \
    M(undo, "", truth(counterplay_match_undo(self->match)))                                        \
    M(payoff, "n", real(counterplay_match_payoff(self->match, in.numbers[0])))                     \
    M(set_player, "ntn", keep_player(self, in.numbers[0], in.text, in.numbers[1]))                 \
    M(think, "", truth(counterplay_player_think(mover(self), self->match)))                        \
    M(think_in_slices, "", truth(counterplay_player_think_in_slices(mover(self), self->match)))    \
    M(wait, "n", truth(counterplay_player_wait(self->thinker, MAX(in.numbers[0], 0))))             \
    M(hurry, "", truth(counterplay_player_hurry(self->thinker)))                                   \
    M(chosen_move, "", taken(counterplay_player_move(self->thinker)))                              \
    M(report, "", taken(counterplay_player_report(self->thinker)))

#define MAX(one, other) ((one) > (other) ? (one) : (other))
#define DEFINE(name, kinds, answer)                                                                \
    static godot_variant method_##name(Self *self, Arguments in) {                                 \
        (void)self, (void)in;                                                                      \
        return answer;                                                                             \
    }
METHODS(DEFINE)

typedef struct {
    const char *name, *kinds;
    godot_variant (*run)(Self *, Arguments);
} Method;

#define LIST(name, kinds, answer) {#name, kinds, method_##name},
static Method methods[] = {METHODS(LIST)};

static bool fits(const char *kinds, int count, godot_variant **given) {
    bool fit = count == (int)strlen(kinds);
    for (int at = 0; fit && at < count; at++) {
        godot_variant_type type = godot->godot_variant_get_type(given[at]);
        fit = kinds[at] == 't'   ? type == GODOT_VARIANT_TYPE_STRING
              : kinds[at] == 'b' ? type == GODOT_VARIANT_TYPE_POOL_BYTE_ARRAY
                                 : type == GODOT_VARIANT_TYPE_INT || type == GODOT_VARIANT_TYPE_REAL;
    }
    return fit;
}

// Converts the arguments from `at` on. Each stays alive until the method has run.
static godot_variant run(const Method *method, Self *self, godot_variant **given, int at,
                         int numbers, Arguments in) {
    godot_variant answer;
    if (method->kinds[at] == 't') {
        godot_string text = godot->godot_variant_as_string(given[at]);
        godot_char_string encoded = godot->godot_string_utf8(&text);
        in.text = godot->godot_char_string_get_data(&encoded);
        answer = run(method, self, given, at + 1, numbers, in);
        godot->godot_char_string_destroy(&encoded);
        godot->godot_string_destroy(&text);
    } else if (method->kinds[at] == 'b') {
        godot_pool_byte_array array = godot->godot_variant_as_pool_byte_array(given[at]);
        godot_pool_byte_array_read_access *access = godot->godot_pool_byte_array_read(&array);
        in.bytes = godot->godot_pool_byte_array_read_access_ptr(access);
        in.length = (size_t)godot->godot_pool_byte_array_size(&array);
        answer = run(method, self, given, at + 1, numbers, in);
        godot->godot_pool_byte_array_read_access_destroy(access);
        godot->godot_pool_byte_array_destroy(&array);
    } else if (method->kinds[at] == 'n') {
        in.numbers[numbers] = godot->godot_variant_as_int(given[at]);
        answer = run(method, self, given, at + 1, numbers + 1, in);
    } else {
        answer = method->run(self, in);
    }
    return answer;
}

static godot_variant call(godot_object *object, void *data, void *self, int count,
                          godot_variant **given) {
    (void)object;
    const Method *method = data;
    if (!fits(method->kinds, count, given)) {
        godot->godot_print_error("wrong number or types of arguments", method->name, __FILE__, 0);
        return nothing();
    }
    return run(method, self, given, 0, 0, (Arguments){0});
}

static void *create(godot_object *object, void *data) {
    (void)object, (void)data;
    return memset(godot->godot_alloc(sizeof(Self)), 0, sizeof(Self));
}

static void destroy(godot_object *object, void *data, void *self) {
    (void)object, (void)data;
    replace_match(self, NULL);
    counterplay_game_free(((Self *)self)->game);
    godot->godot_free(self);
}

void GDN_EXPORT godot_gdnative_init(godot_gdnative_init_options *options) {
    godot = options->api_struct;
    for (unsigned at = 0; at < godot->num_extensions; at++) {
        if (godot->extensions[at]->type == GDNATIVE_EXT_NATIVESCRIPT) {
            scripts = (const godot_gdnative_ext_nativescript_api_struct *)godot->extensions[at];
        }
    }
}

void GDN_EXPORT godot_gdnative_terminate(godot_gdnative_terminate_options *options) {
    (void)options;
}

void GDN_EXPORT godot_nativescript_init(void *handle) {
    scripts->godot_nativescript_register_class(
        handle, "Counterplay", "Reference", (godot_instance_create_func){.create_func = create},
        (godot_instance_destroy_func){.destroy_func = destroy});
    for (size_t at = 0; at < sizeof methods / sizeof *methods; at++) {
        scripts->godot_nativescript_register_method(
            handle, "Counterplay", methods[at].name,
            (godot_method_attributes){GODOT_METHOD_RPC_MODE_DISABLED},
            (godot_instance_method){.method = call, .method_data = &methods[at]});
    }
}
