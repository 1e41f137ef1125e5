language: en

intents:
  buy:
    templates:
      - "<want> {count} {fare} tickets to {stop} [for {day}]"
      - "<want> a {fare} ticket to {stop} [for {day}]"
    examples:
      - "just [two](count) [adult](fare) tickets to the [harbour](stop)"
  next_tram:
    templates:
      - "when is the next tram to {stop}"
      - "is there a tram to {stop} at {time}"
  collect:
    templates:
      - "(collect|pick up) the tickets for {name}"

rules:
  want: "(I'd like|I need|give me)"

slots:
  count: {type: number, min: 1, max: 9}
  day: {type: date, prefer: future}
  time: {type: time}
  fare:
    values: [adult, {value: child, say: [junior]}]
  stop:
    values: [harbour, museum, {value: Central Station, say: [downtown]}]
  name:
    open: true
    values: [Novak, Reyes, Okafor]
