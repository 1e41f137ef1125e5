# A noodle bar's phone orders. `slu-stream train examples/takeaway-en.yaml -o takeaway`
language: en
intents:
  order:
    templates:
      - "[<want>] <thing> [and <thing>] [for {service}]"
  ask_total:
    templates:
      - "(what's|what is) (my|the) total"
      - "how much (is that|do I owe)"
  ask_wait:
    templates:
      - "how long (will it be|is the wait|will that take)"
  cancel_order:
    templates:
      - "cancel (my|the) [whole] order"
items:
  bowl: "<count> [{size}] [{heat}] ({dish}|{dish} bowl[s]) [with <additions>]"
  side: "<count> [portion[s] of] {side}"
  drink: "<count> [{size}] {drink}"
rules:
  thing: "(<bowl>|<side>|<drink>)"
  want: "(I'd like|can I (get|have)|I'll have|I want to order)"
  count: "(a|an|{number})"
  addition: "({addition}|extra {addition:extra})"
  additions: "<addition> [and <addition>]"
slots:
  number: {type: number, min: 1, max: 12}
  size: [small, {value: medium, say: [regular]}, large]
  heat: [mild, {value: hot, say: [spicy]}]
  dish: [ramen, pad thai, fried rice, chow mein, green curry, red curry, sweet and sour chicken]
  addition: [egg, tofu, beef, prawns, peanuts, spring onions, bean sprouts, ginger, mushrooms, soy sauce, fish sauce, plum sauce]
  side: [spring rolls, dumplings, prawn crackers, seaweed]
  drink: [cola, lemonade, green tea, jasmine tea, water, mango juice]
  service: [delivery, {value: collection, say: [pickup, pick up]}]
