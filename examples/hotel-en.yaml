# A hotel's booking line. Train it with: slu-stream train examples/hotel-en.yaml -o hotel
language: en

intents:
  book_room:
    templates:
      - "<want> <a_room> [<party>] [<arriving>] [<stay>] [<with_extras>]"
      - "<want> <a_room> (<party>;<arriving>) [<under_name>]"
      - "<want> <a_room> (<stay>;[<arriving>]) [<under_name>]"
      - "<want> <a_room> <with_extras> [<party>] [<arriving>]"
      - "(do you have|have you got|is there) <a_room> [free|available] [<party>] [<arriving>] [<stay>]"
      - "<a_room> ([<party>];[<stay>];[<arriving>]) [please]"
      - "(I'd like|I want|we'd like|we want) to (make a (booking|reservation)|book|stay) ([<arriving>];[<stay>]) [<under_name>]"
      - "(we are|there are|there will be) {guests} (of us|people|adults) [and we (arrive|get in) [on] {arrival}]"
      - "(we arrive|I arrive|we're coming|I'm coming) [on] {arrival} [(and stay|for) {nights} nights]"
      - "(my name is|the name is|put it under) {name}"
      - "(add|please add|can you add) {extras} [and {extras}]"
    examples:
      - "we need a [twin](room) from [next Friday](arrival)"
      - "hello, this is [Taylor](name), I'm looking for a [double](room) for [tomorrow](arrival)"
      - "any chance of a [suite](room) for [three](nights) nights"
      - "just [one](nights) night in a [single](room), with [breakfast](extras)"
      - "something for [four](guests) people with [parking](extras) and [a crib](extras)"
      - "it's for [one](guests) person"

  cancel_booking:
    templates:
      - "[please|can you|I'd like to|I need to|I have to] cancel (my|our|the) (booking|reservation|room|stay) [for {arrival}] [<under_name>]"
      - "(I|we) (can't|won't be able to) (come|make it) [[on] {arrival}]"

  ask_price:
    templates:
      - "how much (is|for) <a_room> [<party>] [<stay>] [<with_extras>]"
      - "what does <a_room> cost [per night] [<arriving>]"
      - "(how much is|what do you charge for) {extras}"
      - "what are your (rates|prices) [for {arrival}]"

  ask_hours:
    templates:
      - "(what time|when) is (check in|check out)"
      - "(what time|when|how early|how late) can (I|we) check (in|out)"
      - "(what time|when) does (reception|the front desk) (open|close)"

  talk_to_staff:
    templates:
      - "(can I|could I|I'd like to|I want to|let me) (speak|talk) (to|with) (someone|a person|reception|the manager) [please]"
      - "(put me through to|connect me to) (reception|the front desk)"

  answer:
    templates:
      - "{confirm} [thanks|thank you]"

rules:
  want: "(book|reserve|I'd like|I need|I want|we'd like|we need|can I (have|get|book)|could (I|we) (have|book)|(I'd like|I want) to (book|reserve))"
  a_room: "(a {room} [room]|a {room} room|a room)"
  party: "for {guests} [people|guests|adults]"
  arriving: "(on|from|for|arriving|starting|) {arrival}"
  stay: "for {nights} nights"
  with_extras: "with {extras} [and {extras}]"
  under_name: "(under [the name]|in the name of) {name}"

slots:
  room:
    values:
      - single
      - double
      - {value: twin, say: [two beds, twin bed]}
      - family
      - {value: suite, say: [junior suite]}
  guests: {type: number, min: 1, max: 12}
  arrival: {type: date, prefer: future}
  nights: {type: number, min: 1, max: 30}
  name:
    open: true
    values: [Smith, Jones, Taylor, Brown, Patel, Garcia, Chen, Murphy, Wilson, Kim, Anna Miller, David Clark]
  extras:
    multiple: true
    values:
      - breakfast
      - {value: parking, say: [a parking space]}
      - {value: cot, say: [a baby bed, a crib]}
      - {value: sea view, say: [a sea view, a view of the sea]}
      - {value: late checkout, say: [late check out]}
  confirm: {type: yes_no}
