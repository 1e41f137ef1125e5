language: en
intents:
  Switch:
    data:
      - sentences:
          - "<start> [the] (fan[s]|ventilation) [in [the] {bay}]"
          - "get some air (moving|in) [in [the] {bay}]"
        slots: {kind: fan, state: true}
        response: started
      - sentences:
          - "<stop> [the] (fan[s]|ventilation) [in [the] {bay}]"
          - "no more (draught|wind) [in [the] {bay}]"
        slots: {kind: fan, state: false}
      - sentences:
          - "<start> [the] (sprinkler[s]|watering) [in [the] {bay}]"
          - "water [the] {bay}"
        slots: {kind: "on", litres: 2.5, zones: [1, 2]}
  Lamps:
    data:
      - sentences: ["(lamps|lights) on [here]", "light [up] this (place|room)"]
        requires_context:
          area: {slot: true}
      - sentences: ["(set|dim) the (lamps|lights) to ({level} percent|{level}%|{named_level:level})"]
  Heat:
    data:
      - sentences:
          - "(set|put) the heating (to|at) {degrees} [degrees]"
      - sentences:
          - "(raise|increase) the heating by {1..5:change} [degrees]"
          - "(lower|reduce) the heating by {down:change} [degrees]"
        lists:
          down:
            range: {from: 1, to: 5, multiplier: -1}
  Open:
    data:
      - sentences: ["<open> [the] {thing}"]
        requires_context: {sort: [door, hatch]}
      - sentences: ["<open> [the] {thing}"]
        expansion_rules:
          open: "(open|roll up)"
        excludes_context: {sort: [door, hatch]}
        slots: {position: 100}
  Note:
    data:
      - sentences:
          - "(note|write) down {note}"
          - "add {note} to the {@book}"
  Play:
    data:
      - sentences: ["play {note:song} [on [the] {name}]", "<start> the {name}"]
expansion_rules:
  start: "(start|turn on|run)"
  stop: "(stop|turn off)"
  open: "(open|unlatch)"
responses:
  intents:
    Switch:
      started: "Started the {{ slots.kind }}"
