; How an actor decides. Rules propose (do ACTION SCORE), and the highest score is done.
; Scores come in bands: emergencies from 400, needs from 300, work at 200, errands at 150, and
; free time below that. The facts are listed in docs/life-clients.md.

(deffunction appeal (?liking ?ago ?travel ?price ?luck)
  (- (+ (* 3 ?liking) ?luck) ?travel (/ ?price 2) (/ (max 0 (- 600 ?ago)) 15)))

(defrule emergency "a need is almost critical"
  (need (name ?need) (margin ?margin&:(< ?margin 9)))
  (relief (action ?action) (need ?need) (amount ?amount))
  (option (action ?action) (legal TRUE) (travel ?travel))
  =>
  (assert (do ?action (- (+ 430 (min ?amount 40)) (* 3 ?margin) ?travel))))

(defrule look-after-myself "a need is growing, and this takes care of it"
  (need (name ?need) (level ?level) (margin ?margin&:(< ?margin 28)))
  (relief (action ?action) (need ?need) (amount ?amount&:(>= ?amount 20)))
  (option (action ?action) (legal ?legal) (lacks $?lacks)
          (liking ?liking) (ago ?ago) (travel ?travel) (price ?price) (luck ?luck))
  =>
  (bind ?score (+ 300 (* 1.5 (min ?amount ?level)) (/ (appeal ?liking ?ago ?travel ?price ?luck) 2)))
  (if ?legal
    then (assert (do ?action ?score))
    else (foreach ?item ?lacks (assert (want ?item ?score)))))

(defrule get-what-it-takes "something I want to do needs this first"
  (want ?item ?score)
  (option (action ?action) (legal TRUE) (makes $? ?item $?) (travel ?travel) (liking ?liking))
  =>
  (assert (do ?action (- (+ ?score ?liking) 5 (/ ?travel 2)))))

(defrule go-to-work "it is my shift"
  (option (action ?action) (legal TRUE) (work TRUE) (aim ?aim))
  =>
  (assert (do ?action (if ?aim then 210 else 200))))

(defrule stock-up "the cupboard is getting bare"
  (item (name ?item) (count ?count) (keep ?keep&:(< (* 2 ?count) ?keep)))
  =>
  (assert (want ?item 150)))

(defrule pursue-my-goal "it brings my goal nearer"
  (me (conscientiousness ?diligence))
  (option (action ?action) (aim TRUE) (work FALSE) (legal ?legal) (lacks $?lacks)
          (liking ?liking) (ago ?ago) (travel ?travel) (price ?price) (luck ?luck))
  =>
  (bind ?score (+ 55 (* 0.45 ?diligence) (appeal ?liking ?ago ?travel ?price ?luck)))
  (if ?legal
    then (assert (do ?action ?score))
    else (foreach ?item ?lacks (assert (want ?item ?score)))))

(defrule seek-company "somebody is free for a talk"
  (me (extraversion ?extraversion))
  (option (action ?action) (legal TRUE) (partner ~none) (affinity ?affinity)
          (liking ?liking) (ago ?ago&:(> ?ago 40)) (travel ?travel) (price ?price) (luck ?luck))
  =>
  (assert (do ?action (+ 35 (* 0.7 ?extraversion) (/ ?affinity 5)
                         (appeal ?liking ?ago ?travel ?price ?luck)))))

(defrule follow-my-curiosity "there is something to learn"
  (me (openness ?openness))
  (option (action ?action) (legal TRUE) (skill ~none) (level ?level&~5) (work FALSE) (aim FALSE)
          (liking ?liking&:(>= ?liking 0)) (ago ?ago) (travel ?travel) (price ?price) (luck ?luck))
  =>
  (assert (do ?action (+ 44 (/ ?openness (+ 5 ?level)) (appeal ?liking ?ago ?travel ?price ?luck)))))

(defrule enjoy-myself "I feel like it"
  (option (action ?action) (legal TRUE) (partner none) (work FALSE) (makes)
          (minutes ?minutes&:(<= 15 ?minutes 120)) (skill ?skill) (level ?level&:(or (eq ?skill none) (= ?level 5)))
          (liking ?liking) (ago ?ago) (travel ?travel) (price ?price) (luck ?luck))
  =>
  (assert (do ?action (+ 52 (appeal ?liking ?ago ?travel ?price ?luck)))))
