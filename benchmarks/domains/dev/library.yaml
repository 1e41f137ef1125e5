language: en
intents:
  renew_loan:
    templates:
      - "[<want>] (renew|extend) {title} [for {duration}]"
      - "[<want>] (renew|extend) my ({format}|loan[s]) [for {duration}]"
    examples:
      - "can I keep [Dracula](title) for another [two weeks](duration)"
      - "I need more time with my [audiobook](format)"
  place_hold:
    templates:
      - "[<want>] (place|put) a hold on {title} [for pickup at <branch>]"
      - "[<want>] (reserve|request) [the {format} of] {title} [at <branch>]"
    examples:
      - "put me on the waiting list for [Jane Eyre](title)"
      - "could you set aside [The Hobbit](title) on [DVD](format)"
      - "hold [Little Women](title) for me at [Riverside](branch)"
  cancel_hold:
    templates:
      - "[<want>] (cancel|remove) my hold [on {title}]"
      - "take me off the waiting list for {title}"
  change_pickup:
    templates:
      - "[<want>] change my pickup [location|branch] to <branch>"
      - "(send|move) my hold [on {title}] to <branch>"
  pay_fine:
    templates:
      - "[<want>] pay [off] my <fines>"
      - "[<want>] pay {amount} [(toward|on) my <fines>]"
  book_room:
    templates:
      - "[<want>] (book|reserve) (a|the) {room} ([at <branch>];[[on] {date}];[at {time}])"
      - "[<want>] (book|reserve) a ({room}|room) ([for {people} people];[[on] {date}];[at {time}];[for {duration}])"
    examples:
      - "we need a [meeting room](room) for [six](people) [tomorrow](date)"
      - "can I get a [study room](room) for [two hours](duration)"
  cancel_room:
    templates:
      - "[<want>] cancel my ({room}|room) [booking|reservation] [(for|on) {date}] [at {time}]"
  replace_card:
    templates:
      - "[<want>] (replace my|order a replacement|get a new) [library] card [at <branch>]"
      - "I need a new library card"
  ask_hours:
    templates:
      - "what time (do you|does <branch>) (open|close) [[on] {date}]"
      - "(are you|is <branch>) open [on] {date}"
      - "what are (your|the) [opening] hours [at <branch>]"
  ask_fines:
    templates:
      - "how much do I owe"
      - "do I have any <fines>"
  ask_due_date:
    templates:
      - "when is ({title}|my {format}) due [back]"
      - "when are my loans due"
  report_lost_item:
    templates:
      - "I('ve| have) lost ({title}|a library {format})"
      - "[<want>] report ({title}|a {format}) [as] (lost|missing)"
    examples:
      - "I can't find the [book](format) I borrowed"
      - "I lost your copy of [Moby Dick](title)"
rules:
  want: "(please|I want to|I'd like to|I need to|can I|can you)"
  branch: "[the] {branch} [branch|library]"
  fines: "(fine|fines|late fees)"
slots:
  title:
    open: true
    values: [Dracula, Jane Eyre, The Hobbit, Little Women, Moby Dick, Pride and Prejudice, The Great Gatsby, Treasure Island, Animal Farm, Frankenstein]
  format:
    values:
      - {value: book, say: [books]}
      - {value: audiobook, say: [audio book, audiobooks]}
      - {value: DVD, say: [DVDs, movie]}
      - {value: magazine, say: [magazines]}
      - large print
  branch:
    values:
      - {value: Central, say: [downtown]}
      - Riverside
      - Oak Park
      - Hillcrest
      - West End
  room:
    values:
      - {value: study room, say: [quiet room]}
      - {value: meeting room, say: [conference room]}
      - media lab
  date: {type: date, prefer: future}
  time: {type: time}
  duration: {type: duration}
  people: {type: number, min: 1, max: 20}
  amount: {type: money}
