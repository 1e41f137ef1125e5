# Voice control in a lorry's cab
language: en
intents:
  set_temperature:
    templates:
      - "<set> the (temperature|heating|air con) to {temperature} [degrees]"
      - "make it {temperature} degrees [in here|in the cab]"
    examples:
      - "I'd like the cab at [twenty](temperature) degrees"
      - "turn the heat up to [twenty four](temperature)"
      - "cool it down to [eighteen](temperature) degrees"
      - "cab temperature [twenty one](temperature)"
  run_night_heater:
    templates:
      - "(run|start|turn on) the (night|bunk) heater [for {duration}]"
      - "put the (night|bunk) heater on [for {duration}]"
  open_window:
    templates:
      - "(open|lower) the [{window}] window"
      - "(wind|roll) down the [{window}] window"
    examples:
      - "put the [passenger](window) window down"
      - "open [both](window) windows"
      - "drop the window on the [driver's](window:driver) side"
      - "can I have the window open"
  close_window:
    examples:
      - "close the [driver's](window:driver) window"
      - "shut the window"
      - "wind up the [passenger](window) window"
      - "close [both](window) windows"
      - "put the [nearside](window:passenger) window back up"
      - "roll the window up"
  lights_on:
    templates:
      - "(turn|switch|put) on the {light}"
      - "(turn|switch|put) the {light} on"
  lights_off:
    examples:
      - "turn off the [fog lights](light)"
      - "switch the [cab light](light) off"
      - "[beacons](light) off"
      - "kill the [work lights](light)"
      - "I don't need the [headlights](light) any more"
  set_cruise:
    templates:
      - "<set> [the] cruise [control] (to|at) {speed} [<mph>]"
      - "cruise at {speed} [<mph>]"
    examples:
      - "hold the speed at [fifty](speed)"
      - "keep her at [fifty six](speed) miles an hour"
      - "cruise control on at [forty five](speed)"
      - "bring the cruise down to [forty](speed)"
  cancel_cruise:
    examples:
      - "cancel the cruise control"
      - "turn cruise off"
      - "switch off the cruise control"
      - "stop holding the speed"
      - "take it out of cruise"
  navigate:
    templates:
      - "(navigate|take me|give me directions) to {destination}"
      - "(plan|find) a route to {destination}"
    examples:
      - "set the sat nav for [Felixstowe](destination)"
      - "how do I get to [Leeds](destination)"
      - "I need to go to [Dover](destination)"
      - "show me the way to [Watford Gap services](destination)"
      - "new destination [Bristol](destination)"
  call:
    examples:
      - "call [dispatch](contact)"
      - "ring [the workshop](contact)"
      - "phone [home](contact)"
      - "get [the transport manager](contact) on the phone"
      - "I need to speak to [the customer](contact)"
      - "give [breakdown assistance](contact) a call"
  play_radio:
    templates:
      - "(play|put on|tune to) {station}"
      - "(switch|change|tune) the radio to {station}"
      - "(turn|switch|put) (on;the radio)"
    examples:
      - "I want to listen to [Radio Two](station)"
      - "let's have [Classic FM](station)"
      - "change station to [Heart](station)"
      - "radio on"
  check_fuel:
    examples:
      - "how much fuel is left"
      - "what's the diesel level"
      - "how far can I go on this tank"
      - "check the fuel"
      - "do I need to fill up"
      - "what's my range"
  check_tyre_pressure:
    examples:
      - "check the tyre pressures"
      - "what's the pressure in the [front](axle) tyres"
      - "are the [trailer](axle) tyres pumped up enough"
      - "show me the [rear](axle) tyre pressure"
      - "how are my tyres doing"
  report_tyre_damage:
    examples:
      - "I've got a puncture"
      - "report a flat tyre on the [trailer](axle)"
      - "one of the [front](axle) tyres has blown"
      - "log a damaged tyre on the [rear](axle) axle"
      - "there's a cut in a [trailer](axle) tyre"
rules:
  set: "(set|change|put)"
  mph: "(miles an hour|miles per hour)"
slots:
  temperature: {type: number, min: 15, max: 30}
  speed: {type: number, min: 20, max: 60}
  duration: {type: duration}
  window:
    values:
      - {value: driver, say: ["driver's", offside]}
      - {value: passenger, say: ["passenger's", nearside]}
      - both
  light:
    values:
      - {value: headlights, say: [headlamps]}
      - {value: fog lights, say: [fog lamps]}
      - {value: hazard lights, say: [hazards]}
      - {value: cab light, say: [interior light]}
      - {value: work lights, say: [work lamps]}
      - beacons
  destination:
    open: true
    values: [Dover, Felixstowe, Leeds, Bristol, Manchester, Glasgow, Birmingham, Watford Gap services]
  contact:
    values:
      - {value: dispatch, say: [the office]}
      - {value: workshop, say: [the workshop, the garage]}
      - {value: transport manager, say: [the transport manager, the boss]}
      - {value: customer, say: [the customer]}
      - {value: breakdown assistance, say: [recovery]}
      - home
  station:
    values: [Radio One, Radio Two, Radio Four, Five Live, Classic FM, Talk Sport, Heart]
  axle:
    values:
      - {value: front, say: [steer]}
      - {value: rear, say: [back]}
      - trailer
