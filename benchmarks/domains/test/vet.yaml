language: en
intents:
  book_appointment:
    templates:
      - "<want> [to book] (a|an) {visit} [for <animal>] ([on {date}];[at {time}])"
      - "(book|make) an appointment [for <animal>] ([on {date}];[at {time}])"
    examples:
      - "can I bring my [cat](species) in [tomorrow](date)"
      - "[Bella](pet) needs a [checkup](visit)"
      - "I need to see the vet on [Friday](date) at [ten am](time)"
  move_appointment:
    templates:
      - "(move|reschedule|change) (my|the) (appointment|{visit}) [for <animal>] to {date} [at {time}]"
      - "(move|reschedule|change) (my|the) (appointment|{visit}) [for <animal>] to {time}"
  cancel_appointment:
    templates:
      - "cancel (my|the) (appointment|{visit}) [for <animal>] [on {date}]"
      - "I (want|need) to cancel (my|the) appointment"
  check_appointment:
    templates:
      - "(when|what time) is (my|the) [next] (appointment|{visit}) [for <animal>]"
  repeat_medication:
    templates:
      - "(order|refill) [some|more] {medication} [for <animal>]"
      - "(order|I need) {quantity} (pack[s]|box[es]|bottle[s]) of {medication} [for <animal>]"
      - "<want> a repeat prescription [of {medication}] [for <animal>]"
    examples:
      - "we've run out of [eye drops](medication)"
      - "can I get some more [wormer](medication) for [Max](pet)"
  check_prescription:
    templates:
      - "(is|are) (my|the) (prescription|{medication}) [for <animal>] ready [to collect]"
  book_boarding:
    templates:
      - "(book|reserve) (boarding|a kennel) [for <animal>] ([from {date}];[for {length}])"
      - "<want> to board <animal> ([from {date}];[for {length}])"
    examples:
      - "can you look after my [rabbit](species) for [three days](length)"
      - "[Luna](pet) needs to stay with you from [Saturday](date)"
  cancel_boarding:
    templates:
      - "cancel (my|the) (boarding|kennel) [booking] [for <animal>] [on {date}]"
  pay_invoice:
    templates:
      - "[I want to|I'd like to] pay (my|the) <bill>"
      - "pay {amount} [(towards|on|off) (my|the) <bill>]"
  send_invoice:
    templates:
      - "(send|email) me [a copy of] (my|the) <bill> [for (<animal>|the {visit})]"
  check_balance:
    templates:
      - "how much do I owe"
      - "what is (my balance|the balance on my account)"
  opening_hours:
    templates:
      - "(what are your|tell me the) opening hours [on {date}]"
      - "(when|what time) do you (open|close) [on {date}]"
      - "are you open [on] {date} [at {time}]"
  running_late:
    templates:
      - "(I'm|we're) running [{length}] late [for (my|the) appointment]"
    examples:
      - "I'll be about [ten minutes](length) late"
      - "we're stuck in traffic and will be late"
rules:
  want: "(I'd like|I need|I want)"
  animal: "({pet}|(my|our) {species} [{pet}])"
  bill: "(bill|invoice)"
slots:
  pet: {values: [Bella, Max, Luna, Charlie, Milo, Daisy, Poppy, Oscar], open: true}
  species:
    values:
      - {value: dog, say: [puppy]}
      - {value: cat, say: [kitten]}
      - {value: rabbit, say: [bunny]}
      - guinea pig
      - hamster
  visit:
    values:
      - {value: checkup, say: [check up, health check]}
      - {value: vaccination, say: [booster, jabs]}
      - {value: dental, say: [teeth cleaning]}
      - {value: nail trim, say: [claw clipping]}
      - blood test
  medication:
    values:
      - flea treatment
      - {value: wormer, say: [worming tablets]}
      - insulin
      - eye drops
      - {value: painkillers, say: [pain relief]}
      - thyroid tablets
  quantity: {type: number, min: 1, max: 12}
  date: {type: date, prefer: future}
  time: {type: time}
  length: {type: duration}
  amount: {type: money}
