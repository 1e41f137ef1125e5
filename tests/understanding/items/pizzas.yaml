intents:
  order:
    templates: ["[I'd like] (<pizza>|<drink>) [and (<pizza>|<drink>)]"]
items:
  pizza: "(a|{number}) [{size}] [{style}] (pizza[s] [with <top>]|<top> [pizza[s]])"
  drink: "(a|{number}) [{size}] {drink}"
rules:
  top: "({topping}|extra {topping:extra})"
slots:
  number: {type: number, min: 1, max: 20}
  size: [small, medium, large]
  style: {values: [thin crust, thick crust, veggie], multiple: true}
  topping: [ham, olives, onions, cheese, pepperoni]
  drink: [coke, sprite, water, iced tea]
