"""French."""

from slu_stream.languages.fr.cues import CUES
from slu_stream.languages.fr.links import LINKS
from slu_stream.languages.fr.orders import ORDERS
from slu_stream.languages.fr.phrases import PHRASES
from slu_stream.languages.fr.spoken import SPOKEN
from slu_stream.languages.fr.values import VALUES
from slu_stream.languages.schema import Language, VoskModel, by_word

_CATEGORIES = {
    "unit": "zéro un une deux trois quatre cinq six sept huit neuf",
    "teen": "dix onze douze treize quatorze quinze seize",
    "tens": "vingt vingts trente quarante cinquante soixante septante huitante nonante",
    "scale": "cent cents mille million millions",
    "ordinal": "premier première deuxième troisième quatrième cinquième sixième septième huitième "
    "neuvième dixième",
    "weekday": "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "month": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "letter": "b c d e f g h i j k l m n o p q r s t u v w x z",
}

LANGUAGE = Language(
    code="fr",
    spoken=SPOKEN,
    values=VALUES,
    cues=CUES,
    phrases=PHRASES,
    orders=ORDERS,
    links=LINKS,
    categories=by_word(_CATEGORIES),
    vosk=VoskModel(
        "vosk-model-small-fr-0.22", "cabf6180e177eb9b3a9a9d43a437bd5e549f3a7d09525e5d69a3fed787be12ad"
    ),
    confusable=str.maketrans("bdgcqvzjmyeéèêiouùûôàâîç", "ptkkkfssnaaaaaaaaaaaaaas", "h'"),
)
