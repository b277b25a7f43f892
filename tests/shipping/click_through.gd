# Plays the Godot example to its end by mouse and keyboard, saving and loading on the way, and prints
# the record. A failed `assert` would not end a headless Godot.
extends SceneTree

const MOST_FRAMES := 5000

var main: Node
var frames := 0
var turns := 0


func _initialize() -> void:
	main = load("res://main.tscn").instance()
	root.add_child(main)
	current_scene = main


func _idle(_delta: float) -> bool:
	frames += 1
	if frames == 1:
		seed(1)
		press(KEY_2)
	var seat = main.game.to_move()
	if seat == main.OVER:
		print("RECORD ", main.game.save())
		return end()
	if frames > MOST_FRAMES or (seat != main.PERSON and not main.is_processing()):
		return end()
	if seat == main.PERSON:
		turns += 1
		if turns == 2:
			var saved: String = main.game.save()
			press(KEY_S)
			press(KEY_N)
			var is_new: bool = main.game.save() != saved
			press(KEY_L)
			print("RESUMED ", is_new and main.game.save() == saved)
		var board: Node2D = main.get_node("Board")
		for cell in board.board.clicks[0]:
			click(board.to_global(board.center(int(cell))))
		if main.game.to_move() == main.PERSON:
			return end()
	return false


func end() -> bool:
	print("STATUS ", main.get_node("Status").text)
	quit()
	return true


func press(key: int) -> void:
	var event := InputEventKey.new()
	event.scancode = key
	event.pressed = true
	input_event(event)


func click(point: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.position = root.get_final_transform().xform(point)
	event.button_index = BUTTON_LEFT
	event.pressed = true
	input_event(event)
