# Types for the slots of ATIS. Names may be fnmatch patterns, and the first match wins.
# A slot that is not named here takes its listed values from the training split, and is open.
slots:
  depart_date.day_name: {type: weekday, part_of: depart_date, open: true}
  depart_date.day_number: {type: day_of_month, part_of: depart_date}
  depart_date.month_name: {type: month, part_of: depart_date}
  depart_date.year: {type: year, part_of: depart_date, open: true}
  depart_date.today_relative: {type: date, prefer: future, part_of: depart_date, open: true}
  depart_date.date_relative: {values: [next, this, following, same], part_of: depart_date, open: true}

  arrive_date.day_name: {type: weekday, part_of: arrive_date, open: true}
  arrive_date.day_number: {type: day_of_month, part_of: arrive_date}
  arrive_date.month_name: {type: month, part_of: arrive_date}
  arrive_date.today_relative: {type: date, prefer: future, part_of: arrive_date, open: true}
  arrive_date.date_relative: {values: [next, this, following, same], part_of: arrive_date, open: true}

  return_date.day_name: {type: weekday, part_of: return_date, open: true}
  return_date.day_number: {type: day_of_month, part_of: return_date}
  return_date.month_name: {type: month, part_of: return_date}
  return_date.today_relative: {type: date, prefer: future, part_of: return_date, open: true}
  return_date.date_relative: {values: [next, this, following, same], part_of: return_date, open: true}

  depart_time.*time: {type: time, part_of: depart_time, open: true}
  depart_time.period_of_day: {type: period_of_day, values: [early, late], part_of: depart_time, open: true, multiple: true}
  arrive_time.*time: {type: time, part_of: arrive_time, open: true}
  arrive_time.period_of_day: {type: period_of_day, values: [early, late], part_of: arrive_time, open: true, multiple: true}
  return_time.period_of_day: {type: period_of_day, values: [early, late], open: true}

  day_name: {type: weekday, open: true}
  day_number: {type: day_of_month}
  month_name: {type: month}
  today_relative: {type: date, prefer: future, open: true}
  time: {type: time, open: true}
  period_of_day: {type: period_of_day, open: true}

  flight_number: {type: number, min: 1, open: true}
  fare_amount: {type: money}
  flight_stop:
    open: true
    values:
      - {value: nonstop, say: [no stops, no stopovers, without stopping, without stops, directly]}
      - {value: one stop, say: [one stopover]}
      - {value: stops, say: [stop, stopovers]}
  round_trip:
    open: true
    values: [{value: round trip, say: [return]}, one way]
