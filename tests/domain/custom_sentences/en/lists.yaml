lists:
  bay:
    values:
      - seed bed
      - "(north|south) wing"
      - {in: "(tomato[es]|big house)", out: 7}
      - {in: TV corner, out: {row: 2}}
  level:
    range: {type: percentage, from: 0, to: 100, step: 10}
  named_level:
    values:
      - {in: (full|max), out: 100}
      - {in: half, out: 40}
  degrees:
    range: {from: 5, to: 30, fractions: halves}
  thing:
    values:
      - {in: side door, out: door.side, context: {sort: door}}
      - {in: roof hatch, out: hatch.roof, context: {sort: hatch}}
      - {in: "shade[s]", out: cover.shade, context: {sort: shade}}
  note: {wildcard: true}
  book:
    values: [diary, log]
skip_words: [kindly, jeeves]
