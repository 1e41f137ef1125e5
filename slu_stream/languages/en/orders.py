"""How things are listed in English."""

from slu_stream.languages.schema import OrderWords, phrase_list, word_set

ORDERS = OrderWords(
    links=word_set("and plus also then"),
    one=word_set("a an another"),
    some=word_set("some any"),
    the=word_set("the that those these this my our your both"),
    of=word_set("of"),
    about=word_set("on for in to"),
    stand_ins=word_set("one ones"),
    last=word_set("last"),
    it=word_set("it that this"),
    those=word_set("them they those these"),
    every=word_set("both all each them they"),
    subjects=word_set("i i'm i'd i'll i've id we we're we'd we'll you you're it's that's that'll they're"),
    reasons=word_set("for because since so thanks please cheers"),
    adding=word_set("add adding put include includes including throw too well with"),
    wanting=word_set(
        "want wants wanted wanting wanna like love need needs get getting take have has having try trying "
        "go going gonna prefer give bring make grab do choose pick use"
    ),
    small=word_set(
        "me us it there which would will can could should may be is are am let let's to for on in from "
        "along together alongside as but though just only really definitely sure think guess please thanks "
        "thank okay ok yes yeah so now next finally lastly top"
    ),
    remarks=phrase_list(
        "do you, do i, do we, do they, is it, is that, is this, is there, are there, are they, are those, "
        "are you, have you, has it, should i, should we, will it, will that, would it, would that, "
        "i have, we have, you have"
    ),
    omitting=phrase_list(
        "hold, skip, minus, omit, exclude, remove, drop, cancel, scratch, forget, lose, leave off, take off, "
        "take out, cut out, get rid of, never mind, forget about, none of, no need for"
    ),
    changing=phrase_list("make, change, swap, switch, replace, upgrade"),
    degrees=(
        phrase_list(
            "extra, more, additional, double, lots of, a lot of, plenty of, loads of, heavy on, heavy on the"
        ),
        phrase_list(
            "light, a little, a bit of, a little bit of, a touch of, less, not much, not too much, light on, "
            "light on the, easy on, easy on the"
        ),
    ),
    endings=phrase_list(
        "that's everything, that is everything, that will be everything, that's all, that's it, "
        "nothing else, no more"
    ),
    before_item=phrase_list(
        "and, and, and, and also, plus, and then, as well as, with, along with, and i'd like, and i'll have, "
        "and can i get, and i need, also, and add, i also want"
    ),
    before_detail=phrase_list(
        "and make it, make it, with, and with, and add, and also, and put, along with, as well as, and i'd "
        "like, and i want, and can you add, plus, but with, please add, in, on, with some, with just, "
        "with a, and for {} i'd like, for {}s i'll have"
    ),
    before_refusal=phrase_list(
        "no, with no, and no, but no, without, but without, without any, and without, hold the, but not, "
        "but hold the, avoid, but avoid, leave off the, but i don't want, i don't want any, don't put any"
    ),
    after_detail=phrase_list("on it, on it, on that, on them, in it, as well, too, on there, only, please"),
)
