"""English."""

from slu_stream.languages.en.cues import CUES
from slu_stream.languages.en.links import LINKS
from slu_stream.languages.en.orders import ORDERS
from slu_stream.languages.en.phrases import PHRASES
from slu_stream.languages.en.spoken import SPOKEN
from slu_stream.languages.en.values import VALUES
from slu_stream.languages.schema import Language, VoskModel, by_word

_CATEGORIES = {
    "unit": "zero oh one two three four five six seven eight nine",
    "teen": "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
    "tens": "twenty thirty forty fifty sixty seventy eighty ninety",
    "scale": "hundred thousand million",
    "ordinal": "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth",
    "weekday": "monday tuesday wednesday thursday friday saturday sunday",
    "month": "january february march april may june july august september october november december",
    "letter": "b c d e f g h j k l m n o p q r s t u v w x y z",
}

LANGUAGE = Language(
    code="en",
    spoken=SPOKEN,
    values=VALUES,
    cues=CUES,
    phrases=PHRASES,
    orders=ORDERS,
    links=LINKS,
    categories=by_word(_CATEGORIES),
    vosk=VoskModel(
        "vosk-model-small-en-us-0.15", "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
    ),
    confusable=str.maketrans("bdgcqvzjmyeéiou", "ptkkkfssnaaaaaa", "h'"),
)
