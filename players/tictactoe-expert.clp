; Newell and Simon's strategy for the 3x3 board. The first rule to assert `play` decides, so
; salience gives the order of the advice.

(deffacts board
  (line a1 a2 a3) (line b1 b2 b3) (line c1 c2 c3)
  (line a1 b1 c1) (line a2 b2 c2) (line a3 b3 c3)
  (line a1 b2 c3) (line a3 b2 c1)
  (corner a1 c3) (corner c3 a1) (corner a3 c1) (corner c1 a3))

; What the board offers to each side.

(defrule orders "so that one pattern finds a line from any of its cells"
  (declare (salience 100))
  (line ?a ?b ?c)
  =>
  (assert (row ?a ?b ?c) (row ?a ?c ?b) (row ?b ?a ?c) (row ?b ?c ?a) (row ?c ?a ?b) (row ?c ?b ?a)))

(defrule see-threat "a mark on the first cell would force an answer on the second"
  (declare (salience 100))
  (cell (name ?held) (owner ?side&~none))
  (row ?held ?first ?second)
  (move (name ?first))
  (move (name ?second))
  =>
  (assert (threat ?side ?first ?second)))

(defrule see-fork
  (declare (salience 100))
  (threat ?side ?cell ?one)
  (threat ?side ?cell ~?one)
  =>
  (assert (fork ?side ?cell)))

; The advice.

(defrule win "it makes three in a row"
  (declare (salience 90))
  (move (name ?cell) (result win))
  =>
  (assert (play ?cell)))

(defrule block "the other side has two in a row"
  (declare (salience 80))
  (cell (name ?a) (owner rival))
  (cell (name ?b) (owner rival))
  (row ?a ?b ?cell)
  (move (name ?cell))
  =>
  (assert (play ?cell)))

(defrule fork "it makes two threats at once"
  (declare (salience 70))
  (fork me ?cell)
  =>
  (assert (play ?cell)))

(defrule stop-the-fork "the other side could make two threats here"
  (declare (salience 60))
  (fork rival ?cell)
  (not (fork rival ~?cell))
  =>
  (assert (play ?cell)))

(defrule force "a threat keeps the other side from its forks"
  (declare (salience 50))
  (exists (fork rival ?))
  (threat me ?cell ?answer)
  (not (fork rival ?answer))
  =>
  (assert (play ?cell)))

(defrule centre "the centre lies on four lines"
  (declare (salience 40))
  (move (name b2))
  =>
  (assert (play b2)))

(defrule opposite-corner "the other side holds the far corner"
  (declare (salience 30))
  (corner ?cell ?far)
  (cell (name ?far) (owner rival))
  (move (name ?cell))
  =>
  (assert (play ?cell)))

(defrule corner "a corner lies on three lines"
  (declare (salience 20))
  (corner ?cell ?)
  (move (name ?cell))
  =>
  (assert (play ?cell)))

(defrule side "nothing better is left"
  (move (name ?cell))
  =>
  (assert (play ?cell)))
