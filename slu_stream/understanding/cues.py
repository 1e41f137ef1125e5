"""The words with which people correct, refuse and give up, in spoken form and with the commonest first."""

from typing import NamedTuple

Phrases = tuple[tuple[str, ...], ...]


class Cues(NamedTuple):
    repair: Phrases  # between a value and the one that replaces it
    negation: Phrases  # before a value that is not wanted
    cancel: Phrases
    fillers: Phrases
    rejection: Phrases  # after a value that is not wanted
    afterthought: Phrases  # after a value that replaces an earlier one
    no: frozenset[str]  # cues that may be a repair, a negation or an answer
    excluding: frozenset[str]  # first words of the negations that govern a noun, and a whole list of them
    negation_passes: frozenset[str]  # may stand between a negation and its value
    negatable: frozenset[str]  # after a negation, these take it for themselves: "don't forget"
    negatable_before: frozenset[str]  # and these, just before one: "why not"
    comparisons: frozenset[str]  # "no later than"
    prepositions: frozenset[str]
    determiners: frozenset[str]
    modifiers: frozenset[str]  # "no more sugar"
    having: frozenset[str]  # bring in what a thing comes with
    either: frozenset[str]  # carry a negation on to the next value
    both: frozenset[str]
    additions: frozenset[str]  # the next value joins the earlier ones
    politeness: frozenset[str]
    answering: frozenset[str]  # may surround a bare answer
    asking: frozenset[str]  # are no answer, even for an open slot
    directions: frozenset[str]  # may point an answer at another slot than the one asked for


def _phrases(text: str) -> Phrases:
    return tuple(tuple(phrase.split()) for phrase in text.split(","))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CUES = {
    "en": Cues(
        repair=_phrases(
            "no, i mean, sorry, actually, no wait, no sorry, make that, wait, i meant, or rather, make it, "
            "rather, scratch that, change that to, change it to, correction, oops, cancel that, my mistake, "
            "on second thought, on second thoughts, hang on, hold on, nope"
        ),
        negation=_phrases(
            "not, without, no, don't, instead of, except, anything but, rather than, other than, never, "
            "but not, can't, cannot, won't, neither, nor, hold the, skip the, leave out, excluding, apart "
            "from, anywhere but, everything but, any day but, any time but, anytime but, any airline but, "
            "all but, avoid, avoiding, minus the, doesn't, didn't, isn't, aren't, wouldn't, shouldn't, dont"
        ),
        cancel=_phrases(
            "never mind, forget it, cancel that, forget about it, forget that, scratch that, nevermind, "
            "don't bother"
        ),
        fillers=_phrases("uh, um, oh, well, er, hmm, erm, ah"),
        rejection=_phrases(
            "doesn't work, won't work, does not work, is no good, is not good, isn't good, is not possible, "
            "isn't possible, is impossible, is wrong, is not okay, no thanks, no thank you"
        ),
        afterthought=_phrases("instead, i mean, i meant, rather, sorry, actually"),
        no=_words("no nope"),
        excluding=_words("without except hold skip leave excluding apart other minus avoid avoiding neither"),
        negation_passes=_words(
            "want wanna need like have do make go going fly flying leave leaving depart arrive arriving "
            "travel come stop stopping connect take use add put give me get book order play include be it "
            "one really even ever flight flights that say said more extra too much so"
        ),
        negatable=_words(
            "forget mind care matter know sure only you there wait worry problem remember miss hesitate if "
            "whether but please thanks thank just"
        ),
        negatable_before=_words("why or"),
        comparisons=_words(
            "later earlier sooner more less fewer before after until till over under above below longer "
            "exceed exceeding higher lower past"
        ),
        prepositions=_words("to from on at in for with via through by into of around"),
        determiners=_words("the a an any some my this next"),
        modifiers=_words("more extra added"),
        having=_words("with"),
        either=_words("or nor"),
        both=_words("and"),
        additions=_words("and also add plus too with but"),
        politeness=_words("please thanks thank you then okay sorry actually no just all that it bye"),
        answering=_words(
            "yes yeah okay so it's it is that's that that'll will be would i i'd i'm i'll we we're we'd "
            "we'll are there there's like want take have say think guess maybe probably let's make my name "
            "name's under us please thanks thank you just then going go leaving flying fine good great do one"
        ),
        asking=_words(
            "what who why how when where which huh pardon repeat again help hello hi stop know can could"
        ),
        directions=_words("from to"),
    ),
    "fr": Cues(
        repair=_phrases(
            "non, pardon, enfin, plutôt, je veux dire, non pardon, ou plutôt, en fait, non plutôt, "
            "finalement, excusez moi, je voulais dire, attendez, attends, désolé, désolée, je me trompe, je "
            "rectifie"
        ),
        negation=_phrases(
            "pas, sans, sauf, ni, au lieu, plutôt que, plutôt qu', non pas, à la place de, à la place du, à "
            "la place d', à la place des, jamais, aucun, aucune, "
            "à part, excepté, hormis, ne veux plus, autre que, éviter, évitez"
        ),
        cancel=_phrases(
            "laisse tomber, laissez tomber, oublie ça, oubliez ça, tant pis, annule ça, annulez ça, j' ai "
            "rien dit, je n' ai rien dit"
        ),
        fillers=_phrases("euh, ben, heu, hum, bah, ah, oh"),
        rejection=_phrases(
            "ne va pas, ne me va pas, ça ne va pas, ne convient pas, ne me convient pas, n' est pas "
            "possible, c' est pas possible, ce n' est pas possible, c' est impossible, non merci"
        ),
        afterthought=_phrases("plutôt, pardon, je veux dire, finalement, en fait, à la place"),
        no=frozenset(),
        excluding=_words("sans sauf ni excepté hormis éviter évitez à"),
        negation_passes=_words(
            "besoin envie partir aller arriver venir prendre mettre ajouter avoir réserver passer être tout "
            "trop surtout vraiment"
        ),
        negatable=_words(
            "oublier oublié problème souci seulement sûr sûre grave si mais cher chère loin mal merci doute"
        ),
        negatable_before=_words("pourquoi oublie oubliez oublions hésitez sais dérange"),
        comparisons=_words("plus moins avant après dépasser delà dessus dessous"),
        prepositions=_words("à au aux de d' du pour vers en dans sur par avec depuis"),
        determiners=_words("le la les l' un une des ce cet cette mon ma mes"),
        modifiers=frozenset(),
        having=_words("avec"),
        either=_words("ou ni"),
        both=_words("et"),
        additions=_words("et aussi ajoutez ajoute avec mais"),
        politeness=_words("s' il vous te plaît merci alors non bon tout ça finalement pardon"),
        answering=_words(
            "oui ok alors donc c' est ce sera serait ça je j' m' appelle suis voudrais veux prends vais "
            "prendre pense crois nous sommes serons on y a nom s' il vous te plaît merci disons peut être bon"
        ),
        asking=_words(
            "quoi qui comment quand où quel quelle combien hein répétez aide allô bonjour stop sais"
        ),
        directions=_words("depuis vers"),
    ),
}
