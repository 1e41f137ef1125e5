language: en
intents:
  set_lights:
    templates:
      - "(set|bring|dim|fade) [the] {area} to {level}"
      - "{area} (to|at) {level}"
    examples:
      - "take the [house lights](area) down to [thirty percent](level)"
      - "give me [eighty percent](level) on the [spotlight](area)"
  blackout:
    strict: true
    templates:
      - "[go to] blackout [now]"
      - "(kill|turn off) all [the] lights"
  open_curtain:
    templates:
      - "(open|raise) the {curtain}"
  close_curtain:
    templates:
      - "(close|lower|drop) the {curtain}"
  mute_mic:
    templates:
      - "(mute|turn off|cut) the {mic} [<mike>] [and the {mic} [<mike>]]"
  unmute_mic:
    templates:
      - "(unmute|turn on) the {mic} [<mike>] [and the {mic} [<mike>]]"
      - "make the {mic} [<mike>] live"
  run_fog:
    templates:
      - "(run|start) the (fog|smoke) [machine] [for {duration}]"
      - "give me {duration} of (fog|smoke)"
  go_cue:
    templates:
      - "(go to|run|fire) cue [number] {cue}"
      - "cue {cue} go"
  start_recording:
    templates:
      - "(start|begin) [the] recording"
      - "record the (show|rehearsal|performance)"
  stop_recording:
    templates:
      - "(stop|end) [the] recording"
  announce:
    templates:
      - "(play|make) the {announcement} announcement [at {time}]"
    examples:
      - "put out the [interval](announcement) message"
      - "schedule the [welcome](announcement) announcement for [seven pm](time)"
  mic_battery:
    templates:
      - "how much battery (is left in|is there on) the {mic} [<mike>]"
      - "(check|what's) the battery [level] on the {mic} [<mike>]"
  current_cue:
    examples:
      - "what cue are we on"
      - "which cue is this"
      - "tell me the current cue"
  report_fault:
    templates:
      - "the {equipment} (is broken|isn't working|has failed)"
      - "report a (fault|problem) with the {equipment}"
    examples:
      - "something's wrong with the [projector](equipment)"
      - "the [fog machine](equipment) is leaking"
rules:
  mike: "(mic|microphone)"
slots:
  area:
    values:
      - {value: house lights, say: [auditorium lights]}
      - {value: stage lights, say: [stage wash]}
      - {value: spotlight, say: [spot, follow spot]}
      - footlights
      - {value: backlights, say: [back lights]}
      - {value: work lights, say: [workers]}
  level: {type: percent, min: 0, max: 100}
  curtain:
    values:
      - {value: main curtain, say: [front curtain, house tabs]}
      - {value: back curtain, say: [rear curtain]}
      - {value: scrim, say: [gauze]}
      - side curtains
  mic:
    values:
      - {value: lectern, say: [podium]}
      - handheld
      - {value: headset, say: [head worn]}
      - {value: lapel, say: [clip on]}
      - {value: choir, say: [chorus]}
  duration: {type: duration}
  cue: {type: number, min: 1, max: 200}
  announcement:
    values:
      - welcome
      - {value: phones off, say: [mobile phone]}
      - {value: interval, say: [intermission]}
      - take your seats
      - {value: no photography, say: [no photos]}
      - {value: goodnight, say: [farewell]}
  time: {type: time}
  equipment:
    values:
      - {value: fog machine, say: [smoke machine]}
      - projector
      - {value: curtain motor, say: [winch]}
      - {value: sound desk, say: [mixer]}
      - dimmer rack
      - {value: intercom, say: [comms]}
