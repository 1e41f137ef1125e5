language: en
intents:
  lights_on:
    templates:
      - "<turn> on the {area} light[s] [at {brightness}]"
      - "<turn> the light[s] on in the {area}"
      - "(set|dim) the {area} light[s] to {brightness}"
  lights_off:
    templates:
      - "<turn> off the {area} light[s]"
      - "<turn> the light[s] off in the {area}"
  start_pump:
    templates:
      - "(start|run) the {pump} pump [for {run_time}]"
      - "<turn> on the {pump} pump [for {run_time}]"
  stop_pump:
    templates:
      - "(stop|shut off|<turn> off) the {pump} pump"
  open_hatch:
    templates:
      - "open [up] the {hatch} hatch"
  close_hatch:
    templates:
      - "(close|shut) the {hatch} hatch"
  drop_anchor:
    templates:
      - "(drop|lower) [the] anchor"
  raise_anchor:
    templates:
      - "(raise|weigh|pull up) [the] anchor"
  set_heading:
    templates:
      - "set the (autopilot|heading|course) to {heading} [degrees]"
      - "steer {heading} [degrees]"
    examples:
      - "come to a heading of [ninety](heading)"
      - "autopilot, hold [two hundred](heading) degrees"
  autopilot_standby:
    templates:
      - "(disengage|<turn> off) the autopilot"
    examples:
      - "autopilot to standby"
      - "I'm taking the helm"
  set_temperature:
    templates:
      - "set the [{area}] (temperature|thermostat) to {temperature} [degrees]"
      - "(heat|cool) the {area} to {temperature} [degrees]"
    examples:
      - "make it [twenty one](temperature) degrees in the [saloon](area)"
      - "air conditioning to [nineteen](temperature)"
  tune_radio:
    templates:
      - "(tune|switch|set) the (radio|VHF) to channel {channel}"
      - "go to channel {channel}"
  tank_level:
    templates:
      - "how full is the {tank} tank"
      - "(what's|check) the {tank} [tank] level"
    examples:
      - "how much [fuel](tank) do we have left"
      - "are we low on [fresh water](tank)"
  report_leak:
    examples:
      - "there's a leak in the [engine room](area)"
      - "water is coming into the [galley](area)"
      - "we're taking on water"
      - "report a leak in the [guest cabin](area)"
rules:
  turn: "(turn|switch)"
slots:
  area:
    values:
      - {value: saloon, say: [salon, lounge]}
      - {value: galley, say: [kitchen]}
      - {value: master cabin, say: [owner's cabin]}
      - guest cabin
      - {value: wheelhouse, say: [pilot house]}
      - flybridge
      - cockpit
      - engine room
  brightness: {type: percent}
  pump:
    values:
      - bilge
      - {value: washdown, say: [wash down, deck wash]}
      - {value: transfer, say: [fuel transfer]}
      - {value: shower, say: [shower drain]}
  run_time: {type: duration}
  hatch:
    values:
      - {value: forward, say: [bow, front]}
      - {value: aft, say: [stern, rear]}
      - port
      - starboard
  heading: {type: number, min: 0, max: 360}
  temperature: {type: number, min: 15, max: 30}
  channel: {type: number, min: 1, max: 88}
  tank:
    values:
      - {value: fuel, say: [diesel]}
      - {value: fresh water, say: [drinking water]}
      - {value: grey water, say: [gray water]}
      - {value: black water, say: [holding, sewage]}
