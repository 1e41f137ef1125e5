"""French words for values. `values/gloss.py` explains the glosses. Accents do not matter when reading."""

from slu_stream.languages.schema import ValueWords, fractions, numbered, usual, word_set

_WEEKDAYS = "lundi|lun, mardi, mercredi|mer, jeudi|jeu, vendredi|ven, samedi|sam, dimanche|dim"
_MONTHS = (
    "janvier|janv, février|févr|fév, mars, avril|avr, mai, juin, juillet|juil, août, septembre, "
    "octobre|oct, novembre|nov, décembre|déc"
)
_ALPHABET = (
    "alpha, bravo|bé, charlie, delta|dé, écho, foxtrot|effe, golf|gé, hôtel|ache, india, juliette|ji, "
    "kilo|ka, lima|elle, mike|emme, novembre|enne, oscar, papa|pé, québec, roméo|erre, sierra|esse, "
    "tango|té, uniforme, victor|vé, whisky|double v|double vé, x ray|ixe, yankee|i grec, zoulou|zède"
)
_NUMBERS = {
    **numbered(
        "{}",
        "zéro, un|une, deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze, treize, quatorze, "
        "quinze, seize, dix sept, dix huit, dix neuf",
    ),
    **numbered(
        "{}",
        "vingt|vingts, trente, quarante, cinquante, soixante, septante, "
        "quatre vingt|quatre vingts|huitante|octante, nonante",
        20, 10,
    ),
    **numbered(
        "{} th",
        "premier|première|unième, deuxième|second|seconde, troisième, quatrième, cinquième, sixième, "
        "septième, huitième, neuvième, dixième, onzième, douzième, treizième, quatorzième, quinzième, "
        "seizième, dix septième, dix huitième, dix neuvième",
        1,
    ),
    **numbered(
        "{} th",
        "vingtième, trentième, quarantième, cinquantième, soixantième, septantième, "
        "quatre vingtième|quatre vingtsième|huitantième, nonantième",
        20, 10,
    ),
    "100": "cent|cents", "1000": "mille|mil|milles", "1000000": "million|millions",
    "1000000000": "milliard|milliards", "100 th": "centième|centsième", "1000 th": "millième",
    "1000000 th": "millionième", "1000000000000": "billion|billions",
    "dozen": "douzaine", "*12": "douzaines",
    "?": "des cents|des millions|des milliards", "and": "et", "point": "virgule",
    "half": "demi|demie|un demi|une demi|une demie",
}  # fmt: skip
_CARRIERS = (
    "le|la|les|l'|de|du|des|d'|à|au|aux|pour|vers|environ|à peu près|autour de|aux alentours de|exactement|"
    "juste|seulement|euh|heu|hum|ben|alors|donc|c' est|s' il vous plaît|s' il te plaît|disons"
)
_FRACTIONS = fractions(_NUMBERS, "un", "de")
_FRACTIONS["_ 1 /3"] += "|un tiers|un tiers de"
_FRACTIONS["/3"] += "|tiers|tiers de"
_FRACTIONS["_ 1 /4"] += "|quart|un quart|un quart de"
_FRACTIONS["/4"] += "|quarts|quarts de"
_SIGN = {"minus": "moins", "?": "au moins"}
_UNITS = {
    "day": "jour|journée", "week": "semaine", "fortnight": "quinzaine", "month": "mois",
    "year": "an|ans|année",
    "in": "dans|d' ici", "ago": "il y a", "hence": "plus tard|à partir de maintenant",
}  # fmt: skip
_PERIODS = {
    "am": "a m|am", "pm": "p m|pm", "morning": "matin|matinée|mat|avant midi",
    "afternoon": "après midi|aprèm", "evening": "soir|soirée", "night": "nuit", "noon": "midi",
    "midnight": "minuit",
}  # fmt: skip
_DIGITS = {
    "double": "double|deux fois", "triple": "triple|trois fois", "": "-|tiret|numéro|code|mon|est|puis"
}  # fmt: skip
_CODE = {
    **_DIGITS,
    **{f"={chr(65 + at)}": f"{chr(97 + at)}|{names}" for at, names in enumerate(_ALPHABET.split(", "))},
    "as": "comme dans|comme",
    "": _DIGITS[""] + "|majuscule|lettre",
}
_EXAMPLES = (
    "anatole|alain|alpha, bernard|berthe|bravo, célestin|catherine|charlie, désiré|daniel|denis, "
    "eugène|émile|écho, françois|france, gaston|georges, henri|hôtel, irma|isabelle, joseph|jacques, "
    "kléber|kilo, louis|lyon, marcel|marie|maman, nicolas|nathalie, oscar|olivier, pierre|paris|papa, "
    "quentin|québec, raoul|robert, suzanne|sophie, thérèse|thomas, ursule|uniforme, victor|valérie, "
    "william|wagon, xavier, yvonne|yves, zoé|zèbre"
)
_HOLIDAYS = {  # where countries differ, those of France
    "H1:1": "jour de l' an|nouvel an", "H1:6": "épiphanie", "H2:2": "chandeleur", "H2:14": "saint valentin",
    "HE-47": "mardi gras", "HE-2": "vendredi saint", "HE": "pâques|jour de pâques|dimanche de pâques",
    "HE+1": "lundi de pâques", "HE+39": "ascension", "HE+49": "pentecôte", "HE+50": "lundi de pentecôte",
    "H5:1": "fête du travail", "H6:3:6": "fête des pères", "H6:21": "fête de la musique",
    "H7:14": "fête nationale", "H8:15": "assomption", "H10:31": "halloween", "H11:1": "toussaint",
    "H11:11": "armistice", "H12:24": "veille de noël|réveillon de noël", "H12:25": "noël|jour de noël",
    "H12:31": "saint sylvestre|réveillon du nouvel an",
}  # fmt: skip

_TOPICS = {
    "number": {
        **_SIGN,
        **_FRACTIONS,
        "over": "sur", "double": "double",
        "0": "aucun|aucune",
        "": "numéro|vol|chambre|nuit|nuitée|personne|adulte|enfant|bébé|couple|jour|semaine|étoile|place|"
        "billet|lit|an|ans|fois|degré|seul|seule|simple|autre|en tout|au total|nous sommes|on est|nous "
        "serons|on sera|avec|pendant|durant|soit|en",
    },
    "ordinal": {"": "numéro|étage|place|position|option|choix|rang|en"},
    "digits": {**_DIGITS, "+": "plus", "?": "de"},
    "code": _CODE,
    "letters": {
        **_CODE,
        "double": "double|deux|deux fois",
        "": _CODE[""] + "|ça s' écrit|qui s' écrit|écrit|j' épelle|apostrophe|espace|plus loin|"
        "trait d' union|accent|aigu|grave|circonflexe|tréma|cédille|minuscule",
    },
    "percent": {**_SIGN, **_FRACTIONS, "%": "%|pour cent|pour cents|pourcents", "half": "moitié"},
    "money": {
        **_SIGN,
        **_FRACTIONS,
        "EUR": "€|euro|eur", "USD": "$|dollar|dollar américain|dollars américains|dollars us|$ us|usd",
        "GBP": "£|livre|livre sterling|livres sterling|gbp", "CHF": "franc suisse|francs suisses|chf",
        "CAD": "dollar canadien|dollars canadiens|$ ca|cad", "AUD": "dollar australien|dollars australiens",
        "JPY": "¥|yen|yen japonais|yens japonais", "CNY": "yuan|yuan chinois|yuans chinois|renminbi",
        "INR": "₹|roupie|roupie indienne|roupies indiennes", "RUB": "rouble",
        "MAD": "dirham marocain|dirhams marocains", "MXN": "peso mexicain|pesos mexicains",
        "cent": "centime|ct|cts", "cent GBP": "penny|pence", "*1000": "k", "*1000000": "m",
        "": "la nuit|par nuit|par personne|en tout|au total",
    },
    "yes_no": {
        "yes": "oui|ouais|si|d' accord|ok|bien sûr|tout à fait|absolument|exactement|exact|volontiers|"
        "parfait|c' est ça|c' est bien ça|c' est bon|ça marche|ça me va|très bien|entendu|voilà|"
        "certainement|correct|je confirme|je veux bien|avec plaisir|pourquoi pas|pas de problème|allez y|"
        "effectivement",
        "no": "non|nan|pas du tout|absolument pas|certainement pas|bien sûr que non|pas question|jamais|faux|"
        "pas vraiment|pas d' accord|pas ça|ce n' est pas ça|je ne veux pas|pas maintenant|pas encore|négatif",
        "?": "pas sûr|pas sûre|pas certain|pas certaine|pas tout à fait|sais pas si",
        "": "merci|beaucoup|bah|eh bien|mais|ah|oh|monsieur|madame|désolé|désolée",
    },
    "duration": {
        **_UNITS,
        **_FRACTIONS,
        "second": "seconde|sec|s", "minute": "minute", "hour": "heure|h", "night": "nuit|nuitée",
        "in": "dans|d' ici|après", "next": "prochain|prochaine", "last": "dernier|dernière",
        "": "pendant|durant|durée|une durée|en|ces",
    },
    "time": {
        **_PERIODS,
        **_SIGN,
        "oclock": "heure|h", "minute": "minute", "quarter": "quart|un quart", "45": "trois quarts",
        "now": "maintenant|tout de suite|immédiatement|en ce moment",
        "": "pile|précises|ce|cet|cette|en|dans la|dans l'|à partir de|jusqu'|dès|depuis",
    },
    "period": {
        **_PERIODS, "early": "tôt|début", "late": "tard|fin", "": "ce|cet|cette|en|dans|pendant|durant"
    },
    "date": {
        **_UNITS,
        **numbered("W{}", _WEEKDAYS),
        "D0": "aujourd'hui|aujourdhui|ce soir|ce matin|cet après midi|cette nuit|maintenant|ce jour",
        "D1": "demain", "D2": "après demain", "D-1": "hier|nuit dernière", "D-2": "avant hier",
        "this": "ce|cet|cette|ces", "next": "prochain|prochaine", "coming": "qui vient|à venir",
        "last": "dernier|dernière|passé|passée", "weekend": "week end", "quarter": "trimestre",
        "half": "semestre|moitié", "years": "années", "of month": "du mois", "week of": "semaine du",
        "from": "à partir|à compter", "before": "avant", "after": "après", "during": "pendant|durant",
        "start": "début", "mid": "mi|milieu", "end": "fin",
        "rest": "reste", "week": "semaine|en huit", "fortnight": "quinzaine|en quinze",
        **_HOLIDAYS,
        **numbered("M{}", _MONTHS, 1),
        "": "matin|soir|soirée|après midi|midi|nuit|jusqu'|dès|depuis|en|ci|date|toute|tout|-|"
        "slash|barre|tiret",
    },
}  # fmt: skip

_FORMS = {
    "number": {"{number}": 1},
    "fraction": {"{few} et demi": 6, "un et demi": 3, "un demi": 1, "un quart": 1, "trois quarts": 1,
                 "deux tiers": 1, "une demi douzaine": 1, "un demi million": 1},
    "ordinal": {"{ordinal}": 1},
    "digits": {"{pairs}": 5, "{digits}": 4, "zéro {digit} {pairs}": 3, "{digits} deux fois {digit}": 1},
    "percent": {"{number} pour cent": 1},
    "money": {"{number} {currency}": 14, "{amount} {currency} {cents}": 4,
              "{amount} euros et {cents} centimes": 1, "{cents} centimes": 1},
    "yes_no": {"oui": 20, "non": 20, "ouais": 3, "d' accord": 5, "non merci": 5, "oui merci": 2, "ok": 2,
               "oui s' il vous plaît": 3, "bien sûr": 2, "tout à fait": 2, "c' est ça": 2, "pas du tout": 2},
    "duration": {"{count} minutes": 12, "{few} heures": 6, "{count} secondes": 4, "{few} jours": 4,
                 "{few} semaines": 2, "{few} nuits": 1, "{few} mois": 1, "une heure": 3, "une demi heure": 2,
                 "une minute": 1, "un jour": 1, "une semaine": 1, "une heure et demie": 1,
                 "un quart d' heure": 2,
                 "trois quarts d' heure": 1, "{few} heures {count}": 2,
                 "{few} minutes et {count} secondes": 1, "une heure et quart": 1, "{few} ans": 1},
    "time": {"{few} heures": 10, "{late_hour} heures": 14, "{few} heures {minute}": 8,
             "{late_hour} heures {minute}": 12, "une heure": 1, "une heure {minute}": 1,
             "{morning_hour} heures du matin": 6,
             "{morning_hour} heures {minute} du matin": 2, "{afternoon_hour} heures de l' après midi": 2,
             "{evening_hour} heures du soir": 3, "{few} heures et demie": 4, "{few} heures et quart": 2,
             "{few} heures moins le quart": 2, "{few} heures moins {fives}": 2, "midi": 3, "minuit": 2,
             "midi et demi": 1, "midi {minute}": 1, "midi moins le quart": 1},
    "date": {"aujourd'hui": 8, "demain": 12, "ce soir": 1, "après demain": 3, "{weekday}": 16,
             "{weekday} prochain": 8,
             "ce {weekday}": 3, "{weekday} de la semaine prochaine": 1, "{day} {month}": 14,
             "le {day} {month}": 14, "le {day}": 4, "{weekday} {day}": 2, "{weekday} {day} {month}": 5,
             "{day} {month} {year}": 3,
             "le {few} du mois prochain": 1, "dans {few} jours": 2, "dans {few} semaines": 1,
             "dans une semaine": 1, "{weekday} en huit": 1, "hier": 1, "la fin du mois": 1, "{holiday}": 2},
    "full_date": {"le {day} {month} {year}": 8, "{day} {month} {year}": 8, "{day} {month} {short_year}": 3,
                  "{day_and_month} {short_year}": 3, "{day_and_month} {year}": 4},
    "past_date": {"hier": 6, "avant hier": 2, "{weekday} dernier": 5, "il y a {few} jours": 3,
                  "il y a {few} semaines": 1, "il y a une semaine": 1},
    "range": {"du {day} au {later_day} {month}": 8, "du {day} {month} au {later_day} {month}": 3,
              "du {weekday} au {other_weekday}": 3, "de {weekday} à {other_weekday}": 2,
              "entre le {day} et le {later_day} {month}": 2,
              "de {morning_hour} heures à {late_hour} heures": 4,
              "entre {morning_hour} heures et midi": 1, "entre {morning_hour} et {late_hour} heures": 2,
              "cette semaine": 2, "la semaine prochaine": 2, "ce week end": 2, "le week end prochain": 1,
              "le mois prochain": 1, "les {few} prochains jours": 1, "les {few} derniers jours": 1,
              "la semaine dernière": 1, "le mois dernier": 1, "en {month}": 1, "après {weekday}": 1,
              "avant le {day} {month}": 1, "depuis {month}": 1, "jusqu' à {weekday}": 1,
              "à partir de {weekday}": 1, "après {late_hour} heures": 1, "fin {month}": 1, "début {month}": 1,
              "la première semaine de {month}": 1, "{weekday} pour {few} nuits": 1},
    "weekday": {"{weekday}": 1},
    "month": {"{month}": 1},
    "day_of_month": {"{day_number}": 1},
    "year": {"{number}": 1},
    "period_of_day": {"matin": 8, "après midi": 6, "soir": 8, "nuit": 2, "soirée": 2, "matinée": 1, "midi": 2,
                      "fin d' après midi": 1, "début de soirée": 1},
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
        "as": "comme",
        "letter_words": "de|elle|te",
        "rhymes": "bcdgptv|mn|fs|ak|ij",
        "double": "deux fois",
        "triple": "trois fois",
        "holiday": "noël|le jour de l' an|pâques|la toussaint|la saint valentin",
        "currency": "euros|euros|euros|euros|dollars",
        "oh": "zéro",
        "minute_zero": "",
        "minus": "moins",
        "first_day": "premier",
        "splits": "quatre vingt",
    },
    not_counted=word_set(
        "dizaines vingtaines centaines milliers plus moins pas sans apres mais"
    ),
    hundred_or_cent=word_set("cent cents"),
    between=("entre", "et"),
    until=word_set("a au jusqu' -"),
    leading_bounds={
        "after": "après", "before": "avant", "since": "depuis",
        "start": "à partir|à compter|pas avant|au plus tôt",
        "until": "jusqu'|d' ici|pas après|au plus tard", "from": "dès", "within": "sous",
        "": "après demain|après midi|avant hier",
    },
    trailing_bounds={"start": "ou après|ou plus tard|au plus tôt",
                     "until": "ou avant|ou plus tôt|au plus tard"},
    lasting=word_set("pour pendant durant"),
    day_articles=word_set("le du au"),
    articles=word_set("le la les l' un une du de des d' a au aux en pour avec dans sur"),
    sounds=(
        ("ph", "f"), ("(?<![cs])h", ""), ("c(?=[eiy])|z", "s"), ("ck|qu?|c(?!h)", "k"), ("e?au", "o"),
         ("y", "i"),
        ("[ae][nm](?![aeioumn])", "an"), ("[ae]i", "e"), ("(?<=..[aeiounr])[tdx]$", ""), (r"(.)\1", r"\1"),
    ),
    written_number=r"(\d{1,3}(?:[ .]\d{3})+(?!\d)|\d+)(?:[,.](\d+))?",
    ordinal_endings="ere|er|re|ieme|eme|nde|nd|e",
    month_first=frozenset(),
    either_order=frozenset(),
    next_skips=False,
    adjectives_follow=True,
    twenties=True,
)  # fmt: skip
