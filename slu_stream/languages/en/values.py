"""English words for values. `values/gloss.py` explains the glosses."""

from slu_stream.languages.schema import ValueWords, fractions, numbered, usual, word_set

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
        "zero|nought|naught, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, "
        "thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen",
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
    "1000000000000": "trillion", "100000": "lakh|lakhs", "10000000": "crore|crores",
    "100 th": "hundredth", "1000 th": "thousandth", "1000000 th": "millionth", "1000000000 th": "billionth",
    "_ 0": "oh|o", "_ 1": "a|an", "_ 2": "a couple|a couple of|couple of|a pair of", "dozen": "dozen",
    "*12": "dozens", "~digit": "for",
    "and": "and", "point": "point", "half": "half|a half|half a|half an|half of a|half of an",
}  # fmt: skip
_CARRIERS = (
    "the|of|on|at|about|around|approximately|roughly|exactly|just|only|please|uh|um|er|erm|hmm|it|it is|"
    "that is|say|like|or so"
)
_FRACTIONS = fractions(_NUMBERS, "a|an|one", "of a|of an")
_FRACTIONS["_ 1 /4"] += "".join(
    f"|{one}quarter{of}" for one in ("", "a ", "one ") for of in ("", " of a", " of an")
)
_FRACTIONS["/4"] += "|quarters|quarters of a|quarters of an"
_FRACTIONS["half"] = "one half"
_SIGN = {"minus": "minus|negative"}
_UNITS = {
    "day": "day", "week": "week|w k|w k s", "fortnight": "fortnight", "month": "month", "year": "year|yr",
    "in": "in|within", "ago": "ago|back", "hence": "from now|later|time",
}  # fmt: skip
_PERIODS = {
    "am": "a m|am", "pm": "p m", "morning": "morning|this morning|breakfast time",
    "afternoon": "afternoon|this afternoon", "night": "night|nighttime|night time|overnight",
    "evening": "evening|this evening|tonight|dinnertime|dinner time|suppertime",
    "noon": "noon|noonish|midday|mid day|noontime|noon time", "midnight": "midnight|mid night",
}  # fmt: skip
_DIGITS = {"double": "double", "triple": "triple|treble", "": "-|dash|hyphen|number|code|is|my|then"}
_CODE = {
    **_DIGITS,
    **{f"={chr(65 + at)}": f"{chr(97 + at)}|{names}" for at, names in enumerate(_ALPHABET.split(", "))},
    "oh": "oh",
    "?": "an",
    "as": "as in|for|like",
    "": _DIGITS[""] + "|capital|letter|spelled|spelt",
}
_EXAMPLES = (
    "apple|adam|alpha, boy|bob|bravo|baker, cat|charlie|charles, dog|david|delta, edward|echo|elephant|egg, "
    "frank|fox|freddie, george|girl|golf, henry|harry|hotel|house, india|ice|igloo|ida, john|jack|juliet, "
    "king|kite|kilo, larry|lion|london|love|lima, mary|michael|mike|mother, nancy|november|nick, "
    "oscar|orange|ocean, peter|paul|papa, queen|quebec, robert|roger|romeo|rabbit, sam|sugar|sierra, "
    "tom|thomas|tango|tiger, uncle|umbrella|uniform, victor|victory|violet, william|water|whiskey, "
    "x ray|xylophone, yellow|yankee|young, zebra|zulu|zoo"
)
_HOLIDAYS = {  # where countries differ, those of the United States
    "H1:1": "new year|new year day|new years day", "H12:31": "new year eve|new years eve",
    "H1:3:0": "martin luther king day|martin luther king junior day|m l k day", "H2:2": "groundhog day",
    "H2:14": "valentine day|valentines day|valentine|saint valentine day",
    "H2:3:0": "presidents day|president day", "H3:17": "saint patrick day|saint patricks day",
    "H4:1": "april fools|april fools day|april fool day", "HE+49": "pentecost", "H7:1": "canada day",
    "HE-47": "mardi gras|shrove tuesday|pancake day", "HE-46": "ash wednesday", "HE-7": "palm sunday",
    "HE-2": "good friday", "HE": "easter|easter sunday|easter day", "HE+1": "easter monday",
    "H4:22": "earth day", "H5:1": "may day", "H5:5": "cinco de mayo", "H5:2:6": "mother day|mothers day",
    "H5:-1:0": "memorial day", "H6:3:6": "father day|fathers day", "H6:19": "juneteenth",
    "H7:4": "independence day", "H9:1:0": "labor day|labour day", "H10:2:0": "columbus day",
    "H10:31": "halloween", "H11:1": "all saints day", "H11:5": "bonfire night|guy fawkes night",
    "H11:11": "veterans day|veteran day|remembrance day", "H11:4:3": "thanksgiving|thanksgiving day",
    "H11:4:3+1": "black friday", "H11:4:3+4": "cyber monday", "H12:24": "christmas eve",
    "H12:25": "christmas|christmas day|xmas", "H12:26": "boxing day",
}  # fmt: skip

_TOPICS = {
    "number": {
        **_SIGN,
        **_FRACTIONS,
        "over": "over", "double": "double|twin", "~digit": "to",
        "0": "none",
        "*1000": "k",
        "_ 1 _": "a single|single|once|just me|only me|myself|by myself",
        "_ 2 _": "twice|both",
        "": "a party of|a table for|a group of|a total of|party of|table for|group of|total of|"
        "number|flight|room|total|in total|in all|altogether|of us|of them|"
        "people|person|adult|child|children|kid|guest|passenger|night|day|week|star|ticket|seat|bed|"
        "item|piece|year|year old|years old|degree|men|women|"
        "we are|we're|there are|with|by",
    },
    "ordinal": {"": "number|floor|place|position|option|item|row"},
    "digits": {**_DIGITS, "+": "plus", "?": "a|an|for"},
    "code": _CODE,
    "letters": {
        **_CODE,
        "double": "double|two",
        "": _CODE[""] + "|that|which is|apostrophe|space|new word|next word|lower case|small",
    },
    "percent": {**_SIGN, **_FRACTIONS, "%": "%|percent|per cent", "~digit": "to", "": "by"},
    "money": {
        **_SIGN,
        **_FRACTIONS,
        "USD": "$|dollar|buck|us dollar|u s dollar|american dollar|united states dollar|us $|usd",
        "GBP": "£|pound|quid|sterling|pound sterling|pounds sterling|british pound|g b p",
        "EUR": "€|euro|eur", "JPY": "¥|yen|japanese yen|jpy", "INR": "₹|rupee|indian rupee|inr",
        "CHF": "swiss franc|franc|c h f", "CNY": "yuan|chinese yuan|renminbi|r m b|cny",
        "CAD": "canadian dollar|c $|cad", "AUD": "australian dollar|aud", "NZD": "new zealand dollar",
        "HKD": "hong kong dollar|h k $", "SGD": "singapore dollar", "MXN": "mexican peso",
        "KRW": "korean won|south korean won", "RUB": "ruble|rouble|russian ruble|russian rouble",
        "SEK": "swedish krona|swedish kronor", "NOK": "norwegian krone|norwegian kroner",
        "DKK": "danish krone|danish kroner", "PLN": "zloty|polish zloty", "ZAR": "rand|south african rand",
        "BRL": "reais|brazilian real|brazilian reais", "TRY": "turkish lira",
        "cent": "cent", "cent GBP": "pence|penny|pennies|p", "*1000": "grand|k", "*1000000": "m|mil",
        "*1000000000": "b n",
        "": "a night|per night|each|in total|total",
    },
    "yes_no": {
        "yes": "yes|yeah|yep|yup|yea|aye|sure|okay|alright|all right|correct|right|of course|certainly|"
        "absolutely|definitely|exactly|indeed|true|affirmative|uh huh|fine|good|great|perfect|go ahead|"
        "please do|i do|i am|i would|we do|why not|no problem|sounds good|that works|confirm|do it|"
        "aha|ah ha|ah huh",
        "no": "no|nope|nah|no way|negative|wrong|incorrect|false|never|not really|not at all|not now|not yet|"
        "not quite|not right|not correct|not okay|of course not|certainly not|absolutely not|definitely not|"
        "i don't|i do not|we don't|i'm not|don't|i don't think so|rather not|i'd rather not|uh uh|"
        "not good|no good|isn't right|it is not right|it not right|"
        "it isn't|it not|it is not|that not it|no i'm good|no i'm fine|no that fine|no that okay",
        "?": "not sure|not certain|not so sure|not too sure|no idea|no clue|don't know|i don't know|"
        "i do not know|i'm not sure|i don't remember|i don't understand",
        "": "thanks|thank you|that|well|oh|sir|madam|is|i think so|sorry",
    },
    "duration": {
        **_UNITS,
        **_FRACTIONS,
        "second": "second|sec|s", "minute": "minute|min|m", "hour": "hour|h", "night": "night",
        "in": "in|within|after",
        "next": "next|coming|upcoming|over the next",
        "last": "last|past|previous|over the last|over the past",
        "": "long|lasting|during",
    },
    "time": {
        **_PERIODS,
        "oclock": "o'clock|o clock|h", "hours": "hours", "_ 0 oclock": "zero hundred|oh hundred",
        "minute": "minute|min",
        "past": "past|after", "to": "to|before", "until": "until|till|til", "quarter": "quarter|a quarter",
        "now": "now|right now|right away|immediately|at the moment",
        "": "in|in the|sharp|by|ish|starting|since|early|late", "from": "from", "?": "a|an",
    },
    "period": {**_PERIODS, "early": "early", "late": "late", "": "in|during|this|next|that"},
    "date": {
        **_UNITS,
        **numbered("W{}", _WEEKDAYS),
        **numbered("M{}", _MONTHS, 1),
        "D0": "today|this day|tonight|this morning|this afternoon|this evening|now|right now|"
        "earlier today|later today",
        "D1": "tomorrow|tmrw|t m r|t m r w", "D2": "day after tomorrow",
        "D-1": "yesterday|last night", "D-2": "day before yesterday",
        "this": "this|current", "this month": "of the month", "next": "next|this next",
        "coming": "coming|this coming|upcoming|this upcoming", "last": "last|previous",
        "past": "past|this past", "week": "week|after next", "weekend": "weekend|week end",
        "?": "weekends|week ends", "quarter": "quarter", "year": "year|calendar year", "at": "at",
        "from": "from", "starting": "starting|commencing", "before": "before", "after": "after",
        "start": "start|beginning", "early": "early", "mid": "mid|middle", "late": "late", "end": "end",
        "rest": "rest|remainder|remaining", "week of": "week of",
        "decade": "s",
        **numbered("{} decade", "thirties, forties, fifties, sixties, seventies, eighties, nineties", 30, 10),
        **numbered("{} th quarter", "q 1|q one, q 2|q two, q 3|q three, q 4|q four", 1),
        **{f"1 {unit}": f"a {unit}" for unit in ("day", "week", "fortnight", "month", "year")},
        **_HOLIDAYS,
        "": "morning|afternoon|evening|night|in the morning|in the afternoon|in the evening|by|until|till|"
        "since|during|whole|entire|all|a|-|slash|stroke|dash",
    },
}  # fmt: skip

_FORMS = {
    "number": {"{number}": 1},
    "fraction": {"{few} and a half": 6, "one and a half": 3, "a half": 1, "{few} and a quarter": 1,
                 "three quarters": 1, "two thirds": 1, "half a dozen": 1, "half a million": 1},
    "ordinal": {"{ordinal}": 1},
    "digits": {"{digits}": 6, "{digits_oh}": 2, "{digits} double {digit}": 1, "double {digit} {digits}": 1,
               "{digit} triple {digit} {digits}": 1, "{pairs}": 1},
    "percent": {"{number} percent": 1},
    "money": {"{number} {currency}": 14, "{amount} {currency} {cents}": 3,
              "{amount} dollars and {cents} cents": 2,
              "{amount} pounds and {cents} pence": 1, "{amount} euros {cents} cents": 1, "{number} bucks": 1,
              "{number} quid": 1, "{cents} cents": 1},
    "yes_no": {"yes": 20, "no": 20, "yeah": 6, "yes please": 5, "no thanks": 4, "no thank you": 3, "sure": 3,
               "nope": 3, "okay": 3, "yep": 2, "correct": 2, "that's right": 2, "of course": 1,
               "not really": 1, "that's wrong": 1, "absolutely": 1, "go ahead": 1, "uh huh": 6,
               "aha": 2, "ah ha": 1, "ah huh": 1},
    "duration": {"{count} minutes": 12, "{few} hours": 6, "{count} seconds": 4, "{few} days": 4,
                 "{few} weeks": 2, "{few} nights": 1, "{few} months": 1, "an hour": 2, "one hour": 2,
                 "half an hour": 2, "a minute": 1,
                 "one minute": 1, "a day": 1, "a week": 1, "an hour and a half": 1,
                 "{few} and a half hours": 1, "{few} hours and {count} minutes": 2,
                 "{few} minutes {count} seconds": 1, "a quarter of an hour": 1, "a couple of hours": 1,
                 "three quarters of an hour": 1, "an hour and a quarter": 1, "{few} years": 1},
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
             "in {few} days": 2, "in {few} weeks": 1, "in a week": 1, "yesterday": 1, "christmas eve": 1,
             "next week on {weekday}": 2, "this coming {weekday}": 1, "the end of the month": 1,
             "{holiday}": 2},
    "full_date": {"{month} {nth} {year}": 10, "{month} {day} {year}": 2, "the {nth} of {month} {year}": 4,
                  "{month} the {nth} {year}": 1, "{nth} of {month} {year}": 1, "{day} {month} {year}": 1,
                  "{month} {nth} {short_year}": 2, "{day_and_month} {short_year}": 7,
                  "{day_and_month} {year}": 4},
    "past_date": {"yesterday": 6, "the day before yesterday": 1, "last {weekday}": 5, "{few} days ago": 3,
                  "{few} weeks ago": 1, "a week ago": 1, "{weekday} last week": 1},
    "range": {"{weekday} to {other_weekday}": 4, "{weekday} until {other_weekday}": 1,
              "{weekday} through {other_weekday}": 1, "{month} {nth} to {month} {later_nth}": 3,
              "{month} {nth} to the {later_nth}": 3, "the {nth} to the {later_nth} of {month}": 3,
              "between {month} {nth} and {later_nth}": 1, "{morning_hour} to {afternoon_hour}": 2,
              "{morning_hour} a m to {afternoon_hour} p m": 3,
              "between {afternoon_hour} and {evening_hour} p m": 3,
              "this week": 2, "next week": 2, "this weekend": 2, "next weekend": 1, "next month": 1,
              "the next {few} days": 1, "the last {few} days": 1, "last week": 1, "last month": 1,
              "after {weekday}": 1, "before {month} {nth}": 1, "since {month}": 1, "until {weekday}": 1,
              "after {afternoon_hour} p m": 1, "before {morning_hour} a m": 1, "the end of {month}": 1,
              "the rest of the week": 1, "the first week of {month}": 1, "{weekday} for {few} nights": 1,
              "{few} days starting {weekday}": 1, "{month}": 1},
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
        "examples": _EXAMPLES,
        "as": "as in|as in|as in|for|like",
        "letter_words": "be|see|sea|gee|eye|are|tea|you|why|ay",
        "rhymes": "bcdegptvz|mn|fs|ajk",
        "double": "double",
        "triple": "triple",
        "holiday": "christmas|christmas day|new year's eve|new year's day|easter|thanksgiving|halloween",
        "half": "a m|p m",
        "currency": "dollars|dollars|pounds|euros",
        "oh": "oh",
        "minute_zero": "oh",
        "minus": "minus",
        "first_day": "one",
        "splits": "",
    },
    not_counted=word_set(
        "tens dozens hundreds thousands millions billions halves plus minus less upwards onwards perhaps "
        "was has does this"
    ),
    hundred_or_cent=frozenset(),
    between=("between", "and"),
    until=word_set("to until till til through thru -"),
    leading_bounds={
        "after": "after|later than", "before": "before|earlier than|prior to", "since": "since|ever since",
        "start": "starting|starting from|beginning|beginning from|beginning with|commencing|as of|as from|"
        "as early as|on or after|in or after|no earlier than|not earlier than|not before|"
        "not until|not till",
        "until": "until|till|til|by|up to|up until|through|as late as|on or before|in or before|"
        "no later than|not later than|not after",
        "from": "from", "within": "within", "": "beginning of",
    },
    trailing_bounds={
        "start": "on|onward|onwards|or later|and later|or after|and after|and beyond|at the earliest",
        "until": "or earlier|and earlier|or before|and before|or sooner|at the latest",
    },
    lasting=word_set("for"),
    day_articles=word_set("the"),
    articles=word_set("the a an some to from in at on for with of"),
    sounds=(
        ("ph", "f"), ("^kn", "n"), ("^wr", "r"), ("wh", "w"), ("gh$|gh(?=t)", ""), ("c(?=[eiy])", "s"),
        ("ck|q|c(?!h)|ch(?=[rl])", "k"), ("x", "ks"), ("z", "s"), ("(?<=[aeiou])h(?![aeiouy])", ""),
        ("ey$|ie$|ee|ea|y", "i"), ("(?<=..)our", "or"), ("(?<=[^aeiou])re$", "er"), (r"(.)\1", r"\1"),
    ),
    written_number=r"(\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?<![\w.])(?=\.\d))(?:\.(\d+))?",
    ordinal_endings="st|nd|rd|th",
    month_first=word_set("US PH PR GU VI AS"),
    either_order=word_set("CA"),
    next_skips=True,
    adjectives_follow=False,
    twenties=False,
)  # fmt: skip
