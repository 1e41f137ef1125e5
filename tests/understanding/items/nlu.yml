version: "3.1"
nlu:
  - intent: order
    examples: |
      - a [small]{"entity": "size", "group": "1"} pizza with [olives]{"entity": "topping", "group": "1"} and a [large]{"entity": "size", "group": "2"} [ham]{"entity": "topping", "group": "2"}
      - I want a [large]{"entity": "size", "group": 1} pizza and a [small]{"entity": "size", "group": 2} [coke]{"entity": "drink", "group": 2}
      - get me a [sprite](drink)
      - a [water](drink) please
