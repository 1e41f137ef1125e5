intents:
  order:
    templates: ["(<part>|<ticket>) [and (<part>|<ticket>)]"]
items:
  part: "{number} [(box|boxes) of] [{length} millimetre] [{metal}] {part}"
  ticket: "{number} [{fare}] ticket[s] from {city:origin} to {city:destination}"
slots:
  number: {type: number, min: 1, max: 500}
  length: {type: number, min: 1, max: 200}
  metal: [steel, brass]
  part: [screws, bolts, wing nuts]
  fare: [adult, child]
  city: [Leeds, York, Bath]
