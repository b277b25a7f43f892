# Hornets, a person against the computer. All that it knows of the rules is in hornets.wasm.
extends Node

const Counterplay = preload("res://addons/counterplay/counterplay.gdns")
const PERSON := 0
const COMPUTER := 1
const OVER := -2
const SLICE_MS := 4
const SAVE := "user://hornets.jsonl"
const HELP := "N: new game    S: save    L: load    1 to 5: level"

var level := 3
var game = Counterplay.new()


func _ready() -> void:
	randomize()
	set_process(false)
	if not check(game.open_file(read("res://hornets.wasm"), "")):
		return
	var weights := read("res://hornets.weights")
	if weights.size() == 0 or check(game.set_weights(weights)):
		begin(game.start(randi()))


# It runs only while the computer thinks.
func _process(_delta: float) -> void:
	if game.wait(SLICE_MS):
		set_process(false)
		var move = game.chosen_move()
		if check(move != null):
			play(move)


func _unhandled_key_input(event: InputEventKey) -> void:
	if not event.pressed:
		return
	match event.scancode:
		KEY_N:
			begin(game.start(randi()))
		KEY_S:
			save()
		KEY_L:
			begin(game.load(read(SAVE).get_string_from_utf8(), randi()))
		KEY_1, KEY_2, KEY_3, KEY_4, KEY_5:
			level = event.scancode - KEY_0
			begin(true)


func begin(has_match: bool) -> void:
	if check(has_match) and check(game.set_player(COMPUTER, "level:%d" % level, randi())):
		next_turn()


func play(move: String) -> void:
	if check(game.play(move)):
		next_turn()


func next_turn() -> void:
	var view = game.view(PERSON)
	if not check(view != null):
		return
	var seat: int = game.to_move()
	$Board.show_view(parse_json(view), seat == PERSON)
	if seat == OVER:
		say(["You lose.", "It is a draw.", "You win."][int(sign(game.payoff(PERSON))) + 1])
	else:
		say("Your move, against level %d." % level if seat == PERSON else "Thinking...")
	set_process(seat == COMPUTER and check(game.think_in_slices()))


# The old save is replaced only once the new one is whole.
func save() -> void:
	var record = game.save()
	if not check(record != null):
		return
	var file := File.new()
	var failure := file.open(SAVE + ".new", File.WRITE)
	if failure == OK:
		file.store_string(record)
		file.close()
		var is_whole := read(SAVE + ".new").get_string_from_utf8() == String(record)
		failure = Directory.new().rename(SAVE + ".new", SAVE) if is_whole else FAILED
	say("Saved." if failure == OK else "The game could not be saved.")


func read(path: String) -> PoolByteArray:
	var file := File.new()
	return file.get_buffer(file.get_len()) if file.open(path, File.READ) == OK else PoolByteArray()


func check(succeeded: bool) -> bool:
	if not succeeded:
		say(game.error())
	return succeeded


func say(text: String) -> void:
	$Status.text = text + "\n" + HELP
