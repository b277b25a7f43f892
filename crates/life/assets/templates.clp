; What an actor's rules are told.

(deftemplate clock (slot day) (slot weekday) (slot hour) (slot minute))

(deftemplate me
  (slot name) (slot money) (slot saving) (slot job) (slot valence) (slot arousal)
  (slot openness) (slot conscientiousness) (slot extraversion) (slot agreeableness) (slot neuroticism))

(deftemplate need (slot name) (slot level) (slot margin))

(deftemplate item (slot name) (slot count) (slot keep))

(deftemplate skill (slot name) (slot level) (slot wanted))

(deftemplate option
  (slot action) (slot legal) (slot activity) (slot partner) (slot affinity) (slot sociable)
  (slot travel) (slot minutes) (slot price) (slot liking) (slot ago)
  (slot skill) (slot mode) (slot level) (slot work) (slot aim) (slot luck)
  (multislot makes) (multislot lacks))

(deftemplate relief (slot action) (slot need) (slot amount))
