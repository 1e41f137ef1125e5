"""The French words with which people correct, refuse and give up."""

from slu_stream.languages.schema import Cues, phrase_list, word_set

CUES = Cues(
    repair=phrase_list(
        "non, pardon, enfin, plutôt, je veux dire, non pardon, ou plutôt, en fait, non plutôt, "
        "finalement, excusez moi, je voulais dire, attendez, attends, désolé, désolée, je me trompe, je "
        "rectifie"
    ),
    negation=phrase_list(
        "pas, sans, sauf, ni, au lieu, plutôt que, plutôt qu', non pas, à la place de, à la place du, à "
        "la place d', à la place des, jamais, aucun, aucune, "
        "à part, excepté, hormis, ne veux plus, autre que, éviter, évitez, à l' exception, "
        "en dehors, à l' exclusion"
    ),
    cancel=phrase_list(
        "laisse tomber, laissez tomber, oublie ça, oubliez ça, tant pis, annule ça, annulez ça, j' ai "
        "rien dit, je n' ai rien dit"
    ),
    fillers=phrase_list("euh, ben, heu, hum, bah, ah, oh"),
    rejection=phrase_list(
        "ne va pas, ne me va pas, ça ne va pas, ne convient pas, ne me convient pas, n' est pas "
        "possible, c' est pas possible, ce n' est pas possible, c' est impossible, non merci"
    ),
    afterthought=phrase_list("plutôt, pardon, je veux dire, finalement, en fait, à la place"),
    no=frozenset(),
    excluding=word_set("sans sauf ni excepté hormis éviter évitez à en"),
    negation_passes=word_set(
        "besoin envie aller venir prendre mettre ajouter avoir être tout trop surtout vraiment celui celle "
        "ceux celles"
    ),
    negatable=word_set(
        "oublier oublié problème souci seulement sûr sûre grave si mais cher chère loin mal merci doute"
    ),
    negatable_before=word_set("pourquoi oublie oubliez oublions hésitez sais dérange"),
    comparisons=word_set("plus moins avant après dépasser delà dessus dessous"),
    prepositions=word_set("à au aux de d' du pour vers en dans sur par avec depuis"),
    determiners=word_set("le la les l' un une des ce cet cette mon ma mes"),
    modifiers=frozenset(),
    having=word_set("avec"),
    either=word_set("ou ni"),
    both=word_set("et"),
    additions=word_set("et aussi ajoutez ajoute avec mais"),
    politeness=word_set("s' il vous te plaît merci alors non bon tout ça finalement pardon"),
    answering=word_set(
        "oui ok alors donc c' est ce sera serait ça je j' m' appelle suis voudrais veux prends vais "
        "prendre pense crois nous sommes serons on y a nom s' il vous te plaît merci disons peut être bon"
    ),
    asking=word_set("quoi qui comment quand où quel quelle combien hein répétez aide allô bonjour stop sais"),
    directions=word_set("depuis vers"),
    refusal=r"(?:(?:ne|n') (?:\S+ ){0,2}?(\S+)|(veux|faut)) (?:pas|plus)\b",
    only_in_company=word_set("a oh i"),
    demonstratives=frozenset(),
    any_of=word_set("importe"),
    all_of=word_set("tout toute tous toutes chaque partout"),
    but=word_set("hors"),
    contrasting=word_set("moins autre autres différent différente"),
    contrast=r"à moins qu[e'](?: \S+){0,3}|autres? \S+ qu[e']|différente? (?:de|d'|du|des)",
    infinitive=r"^(?:d[e'] )?\S+(?:er|ir|[dit]re)\b",
    before_period=phrase_list("du, le, la, l', au, en, ce, cet, cette, chaque, les, heures, heure, de"),
    shifts=word_set("prochain prochaine dernier dernière passé passée après avant depuis"),
)
