# What the hotel's application should receive. Run it with: slu-stream test examples/hotel-en.cases.yaml -m hotel
- text: I'd like a double room for two people for three nights
  intent: book_room
  slots: {room: double, guests: 2, nights: 3}
  kind: plain

- text: book a suite with breakfast and a parking space
  intent: book_room
  slots: {room: suite, extras: [breakfast, parking]}
  kind: plain

- text: we need a twin room from tomorrow
  now: 2027-01-04T09:00
  intent: book_room
  slots: {room: twin, arrival: 2027-01-05}
  kind: plain

- text: cancel my booking under the name Taylor
  intent: cancel_booking
  slots: {name: Taylor}
  kind: plain

- {text: what time is check out, intent: ask_hours, kind: plain}
- {text: "I'd like a single, no, a double room", intent: book_room, slots: {room: double}, kind: repair}
- {text: four, expect: nights, intent: book_room, slots: {nights: 4}, kind: answer}
- {text: yes please, intent: answer, slots: {confirm: true}, kind: answer}

# These must not be ok.
- {text: don't cancel my booking, intent: null, kind: negated}
- {text: a double room for forty people, intent: null, kind: out of range}
- {text: will it rain in the mountains, intent: null, kind: unrelated}
