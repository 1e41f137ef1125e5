language: en
intents:
  buy_tickets:
    templates:
      - "<want> {count} [{ticket_type}] ticket[s] for {film} [on {day}] [at {time}]"
      - "<want> [a] [{ticket_type}] ticket[s] for {film} [on {day}] [at {time}]"
      - "book {count} [{ticket_type}] ticket[s] [for {day}]"
    examples:
      - "[two](count) for [Paper Tigers](film) please"
      - "we want to see [Midnight Harbor](film) [tomorrow](day) at [eight pm](time)"
      - "can I book [three](count) [student](ticket_type) tickets for [Iron Valley](film)"
  choose_seats:
    templates:
      - "<want> [a] seat[s] (in|at|on) the {area}"
      - "(seat|put|move) (me|us) (in|at|on|to) the {area}"
  order_snack:
    templates:
      - "<want> (a|some|{count}) [{size}] {snack}"
      - "add [a|{count}] [{size}] {snack} to my order"
  order_drink:
    templates:
      - "<want> (a|an|{count}) [{size}] {drink}"
      - "add [a|an|{count}] [{size}] {drink} to my order"
  remove_item:
    templates:
      - "remove the ({snack}|{drink}) [from my order]"
      - "take the ({snack}|{drink}) off [my order]"
  change_showing:
    templates:
      - "(change|move) my (booking|ticket[s]) to {day} [at {time}]"
      - "(change|move) my (booking|ticket[s]) to [the] {time} [showing]"
    examples:
      - "can we switch to the [nine pm](time) show"
      - "I need to reschedule my tickets for [Saturday](day)"
  refund_tickets:
    templates:
      - "(refund|cancel) my (booking|ticket[s]) [for {film}]"
      - "<want> a refund [for {film}]"
  ask_showtimes:
    templates:
      - "(when|what time) is {film} (showing|playing|on) [[on] {day}]"
      - "what are the show times [for {film}] [[on] {day}]"
    examples:
      - "what's playing [tomorrow](day)"
      - "when can I see [The Last Orchard](film)"
  ask_ticket_price:
    templates:
      - "how much (is a|is an|are) [{ticket_type}] ticket[s]"
      - "what does (a|an) [{ticket_type}] ticket cost"
  join_loyalty:
    templates:
      - "sign me up for (a|the) loyalty (card|program)"
      - "I'd like to join the loyalty program"
  check_points:
    templates:
      - "how many [loyalty] points do I have"
      - "check my (points|loyalty card) [balance]"
  pay_with_points:
    templates:
      - "[I'd like to] pay with my [loyalty] points"
      - "(use|redeem) my [loyalty] points"
  report_lost_card:
    templates:
      - "I('ve| have) lost my loyalty card"
      - "my loyalty card (is missing|was stolen)"
    examples:
      - "I can't find my loyalty card"
      - "I want to report a lost card"
rules:
  want: "(I'd like|I want|can I (get|have)|give me)"
slots:
  film:
    values:
      - Midnight Harbor
      - Paper Tigers
      - Iron Valley
      - {value: The Last Orchard, say: [last orchard]}
      - {value: Captain Penguin, say: [the penguin movie]}
      - Silent Moon
  ticket_type:
    values:
      - adult
      - {value: child, say: [kids, children's]}
      - student
      - senior
  area:
    values:
      - {value: front, say: [front row]}
      - {value: middle, say: [center]}
      - {value: back, say: [back row, rear]}
      - aisle
      - balcony
  snack:
    values:
      - {value: popcorn, say: [popcorns]}
      - nachos
      - {value: hot dog, say: [hot dogs]}
      - {value: pretzel, say: [pretzels]}
      - {value: ice cream, say: [ice creams]}
  drink:
    values:
      - {value: cola, say: [colas, coke, cokes]}
      - {value: lemonade, say: [lemonades]}
      - {value: iced tea, say: [iced teas]}
      - {value: water, say: [waters]}
      - {value: coffee, say: [coffees]}
  size:
    values:
      - small
      - {value: medium, say: [regular]}
      - {value: large, say: [big]}
  count: {type: number, min: 1, max: 20}
  day: {type: date, prefer: future}
  time: {type: time}
