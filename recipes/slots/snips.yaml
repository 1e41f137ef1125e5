# Types for the slots of SNIPS. Names may be fnmatch patterns, and the first match wins.
# A slot that is not named here takes its listed values from the training split, and is open.
slots:
  timeRange: {type: when, prefer: future, open: true}
  year: {type: year, prefer: past, open: true} # also decades, such as "eighties"
  party_size_number: {type: number, min: 1}
  rating_value: {type: number, min: 0}
  best_rating: {type: number, min: 1}
