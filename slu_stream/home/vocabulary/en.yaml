# The English words of any home. Each string is a hassil template, and `__init__.py` describes the sections.
kinds:
  - {words: light|lighting, fits: light, together: true}
  - {words: lamp, loosely: light}
  - {words: bulb|light bulb, loosely: light}
  - {words: ceiling|overhead|main|big, loosely: light}
  - {words: spot|spotlight|downlight, loosely: light}
  - {words: strip|led|light strip|led strip, loosely: light}
  - {words: pendant|chandelier, loosely: light}
  - {words: backlight|nightlight|floodlight|sconce|lantern, loosely: light, synonyms: false}
  - {words: fan|ventilator, fits: fan}
  - {words: switch|plug|outlet|socket|smart plug, loosely: switch input_boolean}
  - {words: blind|shade|roller, fits: cover.blind cover.shade, loosely: cover.curtain cover.shutter cover.}
  - {words: curtain|drape, fits: cover.curtain, loosely: cover.blind cover.shade cover.}
  - {words: shutter, fits: cover.shutter, loosely: cover.blind cover.}
  - {words: awning, fits: cover.awning}
  - {words: window, fits: cover.window}
  - {words: garage|garage door, fits: cover.garage}
  - {words: gate, fits: cover.gate}
  - {words: door, fits: lock cover.door}
  - {words: lock|deadbolt, fits: lock}
  - {words: alarm|alarm system|security system, fits: alarm_control_panel}
  - {words: valve|tap|faucet, fits: valve}
  - {words: water, loosely: valve}
  - {words: tv|television|telly, fits: media_player.tv}
  - {words: speaker|stereo|sound system|hifi, fits: media_player.speaker media_player.receiver, loosely: media_player.}
  - {words: radio, loosely: media_player.speaker media_player.receiver media_player.}
  - {words: player|media player, fits: media_player}
  - {words: music|podcast|tunes|audio book|playlist, fits: media_player.speaker media_player.receiver media_player., loosely: media_player, sense: media, synonyms: false}
  - {words: song|track|tune, fits: media_player.speaker media_player.receiver media_player., loosely: media_player, sense: media track, synonyms: false}
  - {words: movie|film|show|video|episode, fits: media_player.tv, loosely: media_player, sense: media, synonyms: false}
  - {words: vacuum|hoover|vac|vacuum cleaner|robot|robot vacuum|robovac|robot vacuum cleaner, fits: vacuum}
  - {words: mower|lawn mower, fits: lawn_mower}
  - {words: thermostat, fits: climate}
  - {words: heat|heating|heater|radiator|furnace, loosely: climate}
  - {words: ac|air con|air conditioner|air conditioning|cooling, loosely: climate}
  - {words: air, loosely: climate}
  - {words: humidifier, fits: humidifier}
  - {words: scene|mode|mood, fits: scene, loosely: script, sense: set}
  - {words: script|routine, fits: script, loosely: scene}
  - {words: list, fits: todo}
  - {words: to do|task|chore|job}
  - {words: everything, fits: light fan switch media_player, loosely: lock, together: true}

synonyms:
  - living room|lounge|sitting room|front room
  - bathroom|bath|washroom
  - toilet|loo|wc|restroom
  - hall|hallway|corridor
  - entry|entrance|entryway|foyer
  - office|study
  - garden|yard|back yard
  - outside|outdoor|exterior
  - basement|cellar
  - downstairs|ground floor|main floor|lower floor
  - upstairs|top floor|upper floor
  - master|main|primary
  - guest|spare
  - back|rear
  - kid|child|children
  - bedside|nightstand|night table
  - sofa|couch
  - fridge|refrigerator
  - washer|washing machine
  - coffee maker|coffee machine|coffee pot|espresso machine
  - extractor|exhaust|vent|hood
  - sprinkler|irrigation|watering
  - christmas|xmas
  - shopping|grocery

cues:
  set: turn[ing]|switch[ing]|set[ting]|make|change|flip|flick|adjust|power
  move: set up|create|bring|get|send|roll|pull|tell|go
  set put: put[ting]|pop|stick|throw
  move take: take
  dim: dim
  on particle: "on"
  "on": activate|enable|light up|light the|illuminate|fire up|boot up|wake up
  off particle: "off"
  out particle: out
  "off": deactivate|disable|kill|cut|extinguish|shut down|power down
  start: start[ing]|run|launch|begin|trigger|execute|kick off|start up
  stop: stop[ping]|halt|end
  open: open[ing]|open up
  close: close|closing|shut[ting]|draw|close up
  up particle: up|higher
  up: raise|lift|increase|boost|bump|crank|pump|brighten
  down particle: down
  down: lower|decrease|reduce|drop
  up volume particle: louder
  down volume particle: quieter|softer
  down volume: quiet down|quieten
  water: water
  lock: lock[ing] [up]|bolt|secure
  unlock: unlock
  press: press|push
  pause: pause|pausing
  resume: resume|unpause|continue|carry on|keep (playing|going)
  play: play[ing]
  next: next|skip|skip (ahead|forward)
  previous: previous|go back
  back particle: back
  mute: mute|silence
  unmute: unmute
  clean: clean[ing]|vacuum[ing]|hoover[ing]|sweep|mop
  mow: mow[ing]
  dock: dock|base|home|charger|charging (station|dock|base)|[re]charge|park|return|docking station|base station
  volume: volume|sound|audio
  brightness: brightness
  color: color|colour
  speed: speed
  position: position
  temperature: temperature|temp
  fully: all the way|fully|completely
  timer: timer|countdown|count down
  cancel: cancel|delete|clear|remove|scrap|get rid of
  add: add|include|write [down]|jot [down]|note [down]
  complete: (check|tick|cross) [off|out]|complete

roles:
  article: the|a|an|my|our|this|that|these|those|its|his|her|some
  preposition: in|of|inside|from|for|with|near|next to|beside|over|above|under|behind|into|onto|out (in|on)|up in|down in
  to: to|at
  by: by
  and: and|then|and then|and also|plus|as well as|but|after that
  except: except|except for|but not|and not|not|apart from|other than|besides|all but
  all: all|every|both|each|all of|both of|every single
  here: "[in|out|up|down|over] here|(this|the) room"
  repair: nah
  everywhere: everywhere|(the|my|our) [whole|entire] (house|apartment|flat|place)|(the|my|our) (whole|entire) home|(whole|entire) (house|home)|(every|each) room|all [the] rooms
  pronoun: it|them|they
  vague: one|ones|room|floor|area|thing|device|unit|level
  courtesy: now|right now|again|also|too|as well|quick[ly]|real quick|a [little] (bit|touch|notch|tad)|a little|slightly|about|around|like|for us|would you mind|do you mind|why don't you|be a dear and|kindly|(can|could|shall|may) (i|we)|(hey|okay) (nabu|jarvis|assistant)|pls|ta
  later: if|when|whenever|unless|once|after|before|until|till|tomorrow|later|as soon as|remind|every (day|night|morning|evening)

units: {percent: percent|per cent, degrees: "degree[s] [celsius|fahrenheit|c|f]|celsius|fahrenheit", kelvin: k|kelvin}
time_units: hour[s]|minute[s]|min[s]|second[s]|sec[s]
in_numbers: and|a|point|half
levels:
  100: full|max|maximum|highest|full (blast|power)|brightest|loudest|fastest
  75: three quarters [of the way]
  50: half|halfway|half way
  25: "[a|one] quarter [of the way]"
  1: min|minimum|lowest|dimmest
speeds: {33: low|slow, 66: medium, 100: high|fast}
colors: {cyan: cyan, magenta: magenta, violet: violet, teal: teal, gold: "gold[en]", lime: lime, indigo: indigo, lavender: lavender}
labels: for|called|named
locatives: in|of|on|inside|near|beside|by|above|under|behind|at
onto: to|on|onto|in|into
reports: said|says|say|told|tells|asked|asks|yelled|shouted|goes|like
subjects: for|(i|we|he|she|they|i've|we've|i'll|we'll|he'll|she'll|they'll|i'm|we're|he's|she's|it's) [can|will|might|have|had|am|are|was|always|usually|often|already|never|thought|gonna|going to]

stand_ins:
  light: the light
  fan: the fan
  cover: the blinds
  lock: the door
  valve: the valve
  media_player: the speaker
  media: the music
  vacuum: the vacuum
  lawn_mower: the mower
  climate: the thermostat
  scene: the movie scene
  script: the routine
  todo: the list
  item: milk
  other: the machine

wordings:
  "on": [turn on $thing, start $thing]
  "off": [turn off $thing]
  activate: [activate $thing, run $thing, turn on $thing]
  press: [press $thing]
  open: [open $thing, raise $thing]
  close: [close $thing, lower $thing]
  flow: [open $thing, turn on $thing]
  stem: [close $thing, turn off $thing]
  lock: [lock $thing]
  unlock: [unlock $thing]
  position: [set $thing to $value, open $thing to $value, close $thing to $value]
  light: [set $thing to $value, set $thing brightness to $value, make $thing $value, turn on $thing to $value]
  speed: [set $thing to $value, set $thing speed to $value]
  temperature: [set $thing to $value, set the temperature to $value]
  volume: [set $thing volume to $value, set $thing to $value]
  volume_up: [turn up $thing volume, turn up $thing]
  volume_down: [turn down $thing volume, turn down $thing]
  volume_step: [turn up $thing volume by $value, turn down $thing volume by $value]
  mute: [mute $thing]
  unmute: [unmute $thing]
  pause: [pause $thing, stop $thing]
  resume: [resume $thing, unpause $thing]
  next: [next track on $thing, skip this song on $thing, skip $thing]
  previous: [previous track on $thing, go back to the previous song on $thing]
  clean: [start $thing, clean with $thing]
  dock: [return $thing to base, send $thing back to its dock]
  mow: [start $thing, mow the lawn with $thing]
  park: [dock $thing]
  add_item: [add $value to $thing]
  remove_item: [remove $value from $thing]
  complete_item: [check off $value from $thing]
  start_timer: [set a timer for $value, start a $value timer]
  extend_timer: [add $value to the timer]
  cancel_timer: [cancel the timer, stop the timer]
  pause_timer: [pause the timer]
  resume_timer: [resume the timer]

questions: {name: "Which one: $options?", many: "Which one do you mean?", area: "In which room?", or: " or ", in: " in "}
