# Draws a view whose cells are hexagons, and turns clicks into moves. It knows no rules.
extends Node2D

signal move_clicked(move)

const SIZE := Vector2(680, 620)
const SEAT_COLORS := [Color("f2b632"), Color("6cb4f0")]
const PLAIN := Color("45454f")
const MARKED := Color("7a5c3a")
const OFFERED := Color("4d7a58")

var board := {}
var moves := []
var places := []
# The cells that have been clicked so far.
var path := []
var font: Font = Theme.new().get_font("", "")


func show_view(view: Dictionary, takes_clicks: bool) -> void:
	board = view.board
	moves = view.moves if takes_clicks else []
	var layout: Dictionary = board.layouts[0]
	var zoom := min(SIZE.x / layout.width, SIZE.y / layout.height)
	places = []
	for place in layout.places:
		places.append(Rect2(Vector2(place[0], place[1]) * zoom, Vector2(place[2], place[3]) * zoom))
	path = []
	update()


# The cells that may be clicked next, each with the move that it completes, or with null.
func offers() -> Dictionary:
	var found := {}
	for at in moves.size():
		var clicks: Array = board.clicks[at]
		var fits := clicks.size() > path.size()
		for step in path.size():
			fits = fits and int(clicks[step]) == path[step]
		if fits:
			found[int(clicks[path.size()])] = moves[at] if clicks.size() == path.size() + 1 else null
	return found


func center(cell: int) -> Vector2:
	return places[cell].position + places[cell].size / 2


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == BUTTON_LEFT:
		var point: Vector2 = make_input_local(event).position
		for cell in places.size():
			if point.distance_to(center(cell)) < places[cell].size.x / 2:
				click(cell)
				return


func click(cell: int) -> void:
	if not offers().has(cell):
		path = []
	var offered := offers()
	if offered.get(cell) != null:
		emit_signal("move_clicked", offered[cell])
	elif offered.has(cell):
		path.append(cell)
	update()


func _draw() -> void:
	var targets := offers() if path else {}
	for at in places.size():
		var cell: Dictionary = board.cells[at]
		var radius: float = places[at].size.x * 0.55
		var corners := PoolVector2Array()
		for corner in 6:
			corners.append(center(at) + Vector2(0, radius).rotated(corner * TAU / 6))
		var color: Color = MARKED if cell.has("marked") else PLAIN
		draw_colored_polygon(corners, OFFERED if targets.has(at) or at in path else color)
		if cell.has("owner"):
			var text: String = cell.get("text", "")
			draw_circle(center(at), radius * 0.6, SEAT_COLORS[int(cell.owner)])
			var offset := Vector2(-font.get_string_size(text).x, font.get_ascent()) / 2
			draw_string(font, center(at) + offset, text, Color.black)
