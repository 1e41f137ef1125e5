"""English words for values. `values/gloss.py` explains the glosses."""

from slu_stream.languages.schema import ValueWords, numbered, usual, word_set

_WEEKDAYS = (
    "monday|mon, tuesday|tue|tues, wednesday|wed|weds, thursday|thu|thur|thurs, friday|fri, saturday|sat, "
    "sunday|sun"
)
_MONTHS = (
    "january|jan, february|feb, march|mar, april|apr, may, june|jun, july|jul, august|aug, "
    "september|sep|sept, october|oct, november|nov, december|dec"
)
_ALPHABET = (
    "alpha|alfa|ay, bravo|bee|be, charlie|see|sea|cee, delta|dee, echo, foxtrot|ef|eff, golf|gee, "
    "hotel|aitch, india|eye, juliet|juliett|jay, kilo|kay, lima|el|ell, mike|em, november|en, oscar, "
    "papa|pee|pea, quebec|cue|queue, romeo|are, sierra|ess, tango|tee|tea, uniform|you, victor|vee, "
    "whiskey|whisky|double u|double you, x ray|xray|ex, yankee|why, zulu|zee|zed"
)
_NUMBERS = {
    **numbered(
        "{}",
        "zero|nought, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, "
        "fourteen, fifteen, sixteen, seventeen, eighteen, nineteen",
    ),
    **numbered("{}", "twenty, thirty, forty|fourty, fifty, sixty, seventy, eighty, ninety", 20, 10),
    **numbered(
        "{} th",
        "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, "
        "twelfth|twelveth, thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth",
        1,
    ),
    **numbered(
        "{} th", "twentieth, thirtieth, fortieth, fiftieth, sixtieth, seventieth, eightieth, ninetieth", 20,
        10
    ),
    "100": "hundred", "1000": "thousand", "1000000": "million", "1000000000": "billion",
    "100 th": "hundredth", "1000 th": "thousandth", "1000000 th": "millionth", "1000000000 th": "billionth",
    "_ 0": "oh|o", "_ 1": "a|an", "_ 2": "a couple|a couple of|couple of|a pair of", "dozen": "dozen",
    "_ 5 100 1000 _": "half a million",
    "and": "and", "point": "point", "half": "half|a half|half a|half an|half of a|half of an",
}  # fmt: skip
_CARRIERS = (
    "the|of|for|on|at|about|around|approximately|roughly|exactly|just|only|please|uh|um|er|erm|hmm|it|it is|"
    "that is|say|like|or so"
)
_SIGN = {"minus": "minus|negative"}
_UNITS = {
    "day": "day", "week": "week|w k|w k s", "fortnight": "fortnight", "month": "month", "year": "year",
    "in": "in|within|after", "ago": "ago|back", "hence": "from now|later|time",
}  # fmt: skip
_PERIODS = {
    "am": "a m|am", "pm": "p m", "morning": "morning|this morning|breakfast time",
    "afternoon": "afternoon|this afternoon", "night": "night|nighttime|night time|overnight",
    "evening": "evening|this evening|tonight|dinnertime|dinner time|suppertime",
    "noon": "noon|midday|mid day|noontime|noon time", "midnight": "midnight|mid night",
}  # fmt: skip
_DIGITS = {"double": "double", "triple": "triple|treble", "": "-|dash|hyphen|number|code|is|my|then"}

_TOPICS = {
    "number": {
        **_SIGN,
        "0": "none",
        "1000": "thousand|k",
        "_ 1 _": "a single|single|once|just me|only me|myself|by myself",
        "_ 2 _": "twice|both",
        "": "a party of|a table for|a group of|a total of|party of|table for|group of|total of|"
        "number|flight|room|total|in total|in all|altogether|of us|of them|"
        "people|person|adult|child|children|kid|guest|passenger|night|day|week|star|ticket|seat|bed|"
        "item|piece|year|year old|years old|degree|men|women|"
        "double|twin|we are|we're|there are|with|to|by",
    },
    "ordinal": {"": "number|floor|place|position|option|item|row"},
    "digits": {**_DIGITS, "+": "plus", "?": "a|an"},
    "code": {
        **_DIGITS,
        **{f"={chr(65 + at)}": f"{chr(97 + at)}|{names}" for at, names in enumerate(_ALPHABET.split(", "))},
        "oh": "oh",
        "as": "as in|for|like",
        "": _DIGITS[""] + "|capital|letter|spelled|spelt",
    },
    "percent": {**_SIGN, "%": "%|percent|per cent", "": "to|by"},
    "money": {
        **_SIGN,
        "USD": "$|dollar|buck|us dollar|us dollars|u s dollars|american dollars|usd",
        "GBP": "£|pound|quid|sterling|pounds sterling|british pounds|g b p",
        "EUR": "€|euro|eur", "JPY": "¥|yen|japanese yen|jpy", "INR": "₹|rupee|inr",
        "CHF": "swiss franc|swiss francs|franc|c h f", "CNY": "yuan|renminbi",
        "CAD": "canadian dollar|canadian dollars|cad", "AUD": "australian dollar|australian dollars|aud",
        "cent": "cent", "cent GBP": "pence|penny|p", "1000": "grand|k",
        "": "a night|per night|each|in total|total",
    },
    "yes_no": {
        "yes": "yes|yeah|yep|yup|yea|aye|sure|okay|alright|all right|correct|right|of course|certainly|"
        "absolutely|definitely|exactly|indeed|true|affirmative|uh huh|fine|good|great|perfect|go ahead|"
        "please do|i do|i am|i would|we do|why not|no problem|sounds good|that works|confirm|do it",
        "no": "no|nope|nah|no way|negative|wrong|incorrect|false|never|not really|not at all|not now|not yet|"
        "not quite|not right|not correct|not okay|of course not|certainly not|absolutely not|definitely not|"
        "i don't|i do not|we don't|i'm not|don't|i don't think so|rather not|i'd rather not|uh uh|"
        "not good|no good|isn't right|it is not right|it not right|"
        "it isn't|it not|it is not|that not it|no i'm good|no i'm fine|no that fine|no that okay",
        "": "thanks|thank you|that|well|oh|sir|madam|is|i think so|sorry",
    },
    "duration": {
        **_UNITS,
        "second": "second|sec|s", "minute": "minute|min|m", "hour": "hour|h", "day": "day|night",
        "quarter": "quarter|a quarter|quarter of an|a quarter of an", "quarters": "quarters of an",
        "": "long|lasting|during",
    },
    "time": {
        **_PERIODS,
        "oclock": "o'clock|o clock|h", "hours": "hours", "_ 0 oclock": "zero hundred|oh hundred",
        "minute": "minute|min",
        "past": "past|after", "to": "to|till|til|before", "quarter": "quarter|a quarter",
        "now": "now|right now|right away|immediately|at the moment",
        "": "in|in the|sharp|by|until|ish|starting|early|late", "from": "from", "?": "a|an",
    },
    "period": {**_PERIODS, "early": "early", "late": "late", "": "in|during|this|next|that"},
    "date": {
        **_UNITS,
        **numbered("W{}", _WEEKDAYS),
        **numbered("M{}", _MONTHS, 1),
        "D0": "today|tonight|this morning|this afternoon|this evening|now|right now|earlier today|later "
        "today",
        "D1": "tomorrow|tmrw", "D2": "day after tomorrow",
        "D-1": "yesterday|last night", "D-2": "day before yesterday",
        "this": "this|current|coming|this coming|upcoming", "next": "next",
        "last": "last|past|previous|this past", "weekend": "weekend|week end", "this month": "of the month",
        "?": "weekends|week ends", "from": "from", "end": "end", "before": "before",
        "week from": "week on|weeks on", "1 week from": "a week on", "week": "week|after next",
        **{f"1 {unit}": f"a {unit}" for unit in ("day", "week", "fortnight", "month", "year")},
        "M12 25 th": "christmas|christmas day|xmas", "M12 24 th": "christmas eve", "M12 26 th": "boxing day",
        "M1 1 th": "new year|new years|new year day|new years day", "M12 31 th": "new year eve|new years eve",
        "M10 31 th": "halloween", "M2 14 th": "valentine day|valentines day",
        "": "morning|afternoon|evening|night|in the morning|in the afternoon|in the evening|by|until|till|"
        "starting|since|during|whole|entire|all|a|-",
    },
}  # fmt: skip

_FORMS = {
    "number": {"{number}": 1},
    "ordinal": {"{ordinal}": 1},
    "digits": {"{digits}": 6, "{digits_oh}": 2, "{digits} double {digit}": 1, "double {digit} {digits}": 1,
               "{digit} triple {digit} {digits}": 1, "{pairs}": 1},
    "code": {"{code}": 8, "{spelled_code}": 2},
    "percent": {"{number} percent": 1},
    "money": {"{number} {currency}": 14, "{amount} {currency} {cents}": 3,
              "{amount} dollars and {cents} cents": 2,
              "{amount} pounds and {cents} pence": 1, "{amount} euros {cents} cents": 1, "{number} bucks": 1,
              "{number} quid": 1},
    "yes_no": {"yes": 20, "no": 20, "yeah": 6, "yes please": 5, "no thanks": 4, "no thank you": 3, "sure": 3,
               "nope": 3, "okay": 3, "yep": 2, "correct": 2, "that's right": 2, "of course": 1,
               "not really": 1, "that's wrong": 1, "absolutely": 1, "go ahead": 1},
    "duration": {"{count} minutes": 12, "{few} hours": 6, "{count} seconds": 4, "{few} days": 4,
                 "{few} weeks": 2, "{few} nights": 1, "{few} months": 1, "an hour": 2, "one hour": 2,
                 "half an hour": 2, "a minute": 1,
                 "one minute": 1, "a day": 1, "a week": 1, "an hour and a half": 1,
                 "{few} and a half hours": 1, "{few} hours and {count} minutes": 2,
                 "{few} minutes {count} seconds": 1, "a quarter of an hour": 1, "a couple of hours": 1},
    "time": {"{hour} {half}": 20, "{hour} {minute} {half}": 14, "{hour}": 8, "{hour} {minute}": 10,
             "{hour} o'clock": 8, "{hour} o'clock {half}": 1, "{morning_hour} in the morning": 3,
             "{afternoon_hour} in the afternoon": 2, "{evening_hour} in the evening": 2,
             "{evening_hour} at night": 1, "{evening_hour} tonight": 1,
             "{morning_hour} {minute} in the morning": 2,
             "{afternoon_hour} o'clock in the afternoon": 1, "{evening_hour} {minute} in the evening": 1,
             "half past {hour}": 4, "quarter past {hour}": 2, "quarter to {hour}": 2,
             "a quarter to {hour}": 1,
             "a quarter past {hour}": 1, "{fives} past {hour}": 2, "{fives} to {hour}": 2, "noon": 3,
             "midnight": 2, "midday": 1, "twelve noon": 1, "{late_hour} {minute}": 2,
             "{late_hour} hundred": 1},
    "date": {"today": 8, "tomorrow": 12, "tonight": 1, "the day after tomorrow": 2, "{weekday}": 18,
             "next {weekday}": 8, "this {weekday}": 4, "{weekday} next week": 2, "{month} {nth}": 14,
             "the {nth} of {month}": 10, "{month} the {nth}": 4, "{nth} of {month}": 2, "{nth} {month}": 1,
             "{month} {day}": 2, "the {nth}": 5, "{weekday} the {nth}": 2, "{weekday} {month} {nth}": 2,
             "{weekday} the {nth} of {month}": 2, "{month} {nth} {year}": 2, "the {nth} of {month} {year}": 1,
             "the {early_nth} of next month": 1, "a week from today": 1, "{few} days from now": 1,
             "in {few} days": 2, "in {few} weeks": 1, "in a week": 1, "yesterday": 1, "christmas eve": 1},
    "past_date": {"yesterday": 6, "the day before yesterday": 1, "last {weekday}": 5, "{few} days ago": 3,
                  "{few} weeks ago": 1, "a week ago": 1, "{weekday} last week": 1},
    "range": {"{weekday} to {other_weekday}": 4, "{weekday} until {other_weekday}": 1,
              "{weekday} through {other_weekday}": 1, "{month} {nth} to {month} {later_nth}": 3,
              "{month} {nth} to the {later_nth}": 3, "the {nth} to the {later_nth} of {month}": 3,
              "between {month} {nth} and {later_nth}": 1, "{morning_hour} to {afternoon_hour}": 2,
              "{morning_hour} a m to {afternoon_hour} p m": 3,
              "between {afternoon_hour} and {evening_hour} p m": 3,
              "this week": 2, "next week": 2, "this weekend": 2, "next weekend": 1, "next month": 1,
              "the next {few} days": 1},
    "weekday": {"{weekday}": 1},
    "month": {"{month}": 1},
    "day_of_month": {"{ordinal}": 8, "{number}": 1},
    "year": {"{number}": 1},
    "period_of_day": {"morning": 8, "afternoon": 6, "evening": 6, "night": 3, "early morning": 1,
                      "late afternoon": 1, "late evening": 1, "noon": 1},
}  # fmt: skip

VALUES = ValueWords(
    numbers=_NUMBERS,
    carriers=_CARRIERS,
    topics=_TOPICS,
    forms=_FORMS,
    names={
        "weekday": usual(_WEEKDAYS),
        "month": usual(_MONTHS),
        "alphabet": usual(_ALPHABET),
        "half": "a m|p m",
        "currency": "dollars|dollars|pounds|euros",
        "oh": "oh",
        "minute_zero": "oh",
        "minus": "minus",
        "start": "after|from|since|no earlier than|not before|later than",
        "end": "before|until|till|by|up to|no later than|not after|earlier than",
        "first_day": "one",
        "splits": "",
    },
    not_counted=word_set(
        "tens dozens hundreds thousands millions billions halves thirds quarters fifths sixths sevenths "
        "eighths ninths tenths plus minus less upwards onwards perhaps was has does this"
    ),
    opening="between",
    until=word_set("to until till til through thru and -"),
    until_day=frozenset(),
    articles=word_set("the a an some to from in at on for with of"),
    sounds=(
        ("ph", "f"), ("^kn", "n"), ("^wr", "r"), ("wh", "w"), ("gh$|gh(?=t)", ""), ("c(?=[eiy])", "s"),
        ("ck|q|c(?!h)|ch(?=[rl])", "k"), ("x", "ks"), ("z", "s"), ("(?<=[aeiou])h(?![aeiouy])", ""),
        ("ey$|ie$|ee|ea|y", "i"), ("(?<=..)our", "or"), ("(?<=[^aeiou])re$", "er"), (r"(.)\1", r"\1"),
    ),
    written_number=r"(\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:\.(\d+))?",
    ordinal_endings="st|nd|rd|th",
    month_first=True,
    next_skips=True,
    adjectives_follow=False,
    twenties=False,
)  # fmt: skip
