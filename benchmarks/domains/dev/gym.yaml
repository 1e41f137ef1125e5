language: en
intents:
  start_machine:
    templates:
      - "(start|turn on) the {machine} [for {length}]"
  stop_machine:
    templates:
      - "(stop|turn off) the {machine}"
  set_speed:
    templates:
      - "(set|change) the [treadmill] speed to {level} [miles (an|per) hour]"
      - "run at {level} miles (an|per) hour"
  set_incline:
    templates:
      - "(set|change|raise|lower) the incline to {incline}"
  set_resistance:
    templates:
      - "(set|change) the resistance [on the {machine}] to [level] {level}"
      - "resistance [level] {level}"
  start_workout:
    templates:
      - "(start|begin) (a|the) {workout} (workout|program) ([on the {machine}];[for {length}])"
    examples:
      - "let's do [intervals](workout) for [twenty minutes](length)"
      - "load the [fat burn](workout) program on the [bike](machine)"
  book_class:
    templates:
      - "(book|reserve) [me] [a|the] {class} [class] ([[on] {day}];[at {time}])"
      - "sign me up for {class} [[on] {day}] [at {time}]"
    examples:
      - "I'd like a spot in [yoga](class) [tomorrow](day)"
      - "can I join the [six pm](time) [boxing](class) class"
      - "put me down for [pilates](class) on [friday](day)"
  cancel_class:
    templates:
      - "cancel my {class} [class|booking] ([[on] {day}];[at {time}])"
    examples:
      - "take me off the list for [spin](class) [tomorrow](day)"
      - "I can't make it to [yoga](class) on [thursday](day)"
  class_schedule:
    templates:
      - "(when|what time) is [the] {class} [class] [[on] {day}]"
      - "what classes are (there|on) [[on] {day}]"
  open_locker:
    templates:
      - "(open|unlock) locker [number] {locker}"
      - "(open|unlock) my locker"
  freeze_membership:
    templates:
      - "(freeze|pause) my membership [until {day}]"
      - "put my membership on hold [until {day}]"
  workout_stats:
    templates:
      - "how many calories have I burned"
      - "show [me] my [workout] stats"
    examples:
      - "how far have I gone"
      - "what's my heart rate"
  report_broken:
    templates:
      - "the {machine} is (broken|not working|out of order)"
      - "report a (problem|fault) with the {machine}"
    examples:
      - "something is wrong with the [rower](machine)"
      - "the [bike](machine) is making a strange noise"
slots:
  machine:
    values:
      - treadmill
      - {value: bike, say: [exercise bike, stationary bike]}
      - {value: rower, say: [rowing machine]}
      - {value: elliptical, say: [cross trainer]}
  workout:
    values:
      - {value: intervals, say: [interval]}
      - fat burn
      - hill climb
      - endurance
      - warm up
      - cool down
  class:
    values:
      - yoga
      - pilates
      - {value: spin, say: [spinning]}
      - boxing
      - zumba
      - boot camp
  level: {type: number, min: 1, max: 20}
  locker: {type: number, min: 1, max: 300}
  incline: {type: percent}
  length: {type: duration}
  day: {type: date, prefer: future}
  time: {type: time}
