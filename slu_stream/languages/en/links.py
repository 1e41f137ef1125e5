"""The English words with which people string requests together."""

from slu_stream.languages.schema import Links, phrase_list, word_set

LINKS = Links(
    joining=phrase_list(
        "and, then, also, plus, after that, afterwards, as well as, followed by, by the way, "
        "while you're at it, while you are at it, one more thing, another thing, when that's done, "
        "once that's done, once you've done that, when you're done, in addition, on top of that"
    ),
    beside=phrase_list(
        "first, first of all, firstly, second, secondly, next, finally, lastly, last of all, now, okay, "
        "please, thanks, yeah, but, meanwhile, at the same time"
    ),
    too=phrase_list("also, too, as well, while you're at it"),
    pairing=phrase_list("both"),
    likewise=phrase_list(
        "same, the same, do the same, same thing, the same thing, do the same thing, same again, same goes, "
        "the same goes, likewise, ditto, what about, how about, another one, one more, so is, so are"
    ),
    determiners=word_set("our your his her that these those all both another every"),
    particles=word_set("on off up down out"),
    inside="in",
    thing=r"(?:(?:one|both|all) of )?them|its?|their|him|his|her|(?:that|this) one"
    r"|(?:those|these|that)$|ones?$",
    setting=r"(?<!is )(?<!are )(?:in |over |up |down )?there(?! is| are)"
    r"|(?:on |for |in |at )?(?:that|the same|that same) (?:day|time|place|room)|for the same$|instead$",
    preamble=r"(?:.* )?(?:be (?:an?|so) \S+(?: \S+)?|be \S+|do (?:me|us) a \S+|go ahead|go on|go"
    r"|come|try|hurry(?: up)?|help me(?: out)?)",
    condition=r"(?:only )?(?:if|unless|once|until|while|in case|as soon as|as long as|before|after|whenever"
    r"|when(?! (?:is|are|was|were|do|does|did|will|would|can|could|should|am|have|has)\b))",
    dependent=r"because|cause|so|since|or|which|otherwise|although|though|as|not",
    consequence=r"so(?! that| much)|therefore|that's why",
    governing=r"(?:did|didn't|have|haven't|has|had) (?:you|i|we|he|she|they|anyone|anybody|someone|somebody)"
    r"|how (?:do|can|would|should) (?:i|we|you)|how to|should (?:i|we)|why|what if|don't(?! forget)|do not"
    r"|never(?! mind)|remind (?:me|us) (?:\S+ ){0,5}?(?:to|that)|reminder (?:\S+ ){0,5}?to"
    r"|saying|says|said|told",
    fresh=r"(?:can|could|would|will) (?:you|i|we)|i (?:want|need|would)|i'd|what|what's|how|when|where|who"
    r"|which|is|are|do|does|did|have|has|remind",
)
