"""The French words with which people string requests together."""

from slu_stream.languages.schema import Links, phrase_list, word_set

LINKS = Links(
    joining=phrase_list(
        "et, puis, ensuite, aussi, après ça, après quoi, ainsi que, ainsi qu', pour finir, pour terminer, "
        "au passage, au fait, par ailleurs, tant que tu y es, tant que vous y êtes, tant qu' à faire, "
        "dans la foulée, autre chose"
    ),
    beside=phrase_list(
        "d' abord, tout d' abord, après, enfin, en plus, également, maintenant, bon, alors, mais, tiens, "
        "s' il te plaît, s' il vous plaît, merci, en même temps, sinon"
    ),
    too=phrase_list("aussi, également"),
    pairing=phrase_list("à la fois"),
    likewise=phrase_list(
        "pareil, idem, de même, même chose, la même chose, fais pareil, faites pareil, fais de même, "
        "faites de même, fais la même chose, faites la même chose, qu' en est il, "
        "un autre, une autre, le même, la même"
    ),
    determiners=word_set("ces notre nos votre vos son sa ses tous toutes"),
    particles=frozenset(),
    inside="dans",
    thing=r"cel(?:ui|les?)(?: ci| là)?|ceux(?: ci| là)?|(?:l[ea]|les)(?= (?:à|au|dans|pour|pendant|sur|en"
    r"|de|du|d'|jusqu'|moi)(?!\S)|$)|(?:l[ea']|les)(?= \S+(?:er|ir|[dit]re)\b)|s(?:on|a|es)|leurs?",
    setting=r"(?<!il )y(?! a\b)|là bas|là dedans|dedans|ce jour là|le même jour|au même endroit"
    r"|là$|à la place$",
    preamble=r"(?:.* )?(?:(?:sois|soyez) \S+(?: \S+)?|(?:rends|rendez) moi (?:un )?service|vas y|allez y|va"
    r"|dépêche toi|dépêchez vous|aide moi|aidez moi)",
    condition=r"(?:seulement )?(?:si|s' ils?(?! (?:te|vous) plaît)|lorsqu[e']|dès qu[e']"
    r"|quand (?:j[e']|tu|ils?|elles?|on|nous|vous|l[ea']|les|m(?:on|a|es)|c[e']|ça|une?|quelqu')"
    r"|une fois|avant|après(?! demain)|tant qu[e']|au cas|à condition|pendant qu[e'])",
    dependent=r"parce|car|puisqu[e']|donc|ou|pour qu[e']|comme|vu|qui|que|dont|pas",
    consequence=r"donc|du coup|c' est pourquoi",
    governing=r"tu as|t' as|as tu|vous avez (?:\S+[éu]|mis|éteint|ouvert|fait)|avez vous (?:\S+[éu]|mis"
    r"|éteint|ouvert|fait)|comment|pourquoi|dois je|faut il|(?:pas|jamais|inutile|besoin) de(?= \S+(?:er|ir"
    r"|re)\b)|ne pas|rappel(?:le|ez) (?:moi|nous) (?:\S+ ){0,5}?(?:de|d'|que)|disant|a dit",
    fresh=r"(?:peux|pourrais) tu|(?:pouvez|pourriez) vous|tu peux|vous pouvez|je|j'|est ce|qu' est"
    r"|quel(?:le)?s?|combien|où|quand|comment|dis|dites|rappelle|rappelez|il",
)
