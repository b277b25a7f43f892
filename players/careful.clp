(defrule finish "it wins at once"
  (declare (salience 10))
  (move (name ?move) (result win))
  =>
  (assert (play ?move)))

(defrule no-gifts "the other side could then win at once"
  (after (move ?move) (feature can_lose|lost) (value 1))
  =>
  (assert (avoid ?move)))
