# Types for the slots of MASSIVE, in English and in French. Names may be fnmatch patterns; the first match wins.
# A slot that is not named here takes its listed values from the training split, and is open.
# These are open because the corpus also tags phrases such as "every sunday", "after lunch" and "a bit".
slots:
  date: {type: date_or_range, prefer: future, open: true}
  time: {type: when, prefer: future, open: true}
  timeofday: {type: period_of_day, open: true}
  change_amount: {type: percent, open: true}
