"""The English words with which people correct, refuse and give up."""

from slu_stream.languages.schema import Cues, phrase_list, word_set

CUES = Cues(
    repair=phrase_list(
        "no, i mean, sorry, actually, no wait, no sorry, make that, wait, i meant, or rather, make it, "
        "rather, scratch that, change that to, change it to, correction, oops, cancel that, my mistake, "
        "on second thought, on second thoughts, hang on, hold on, nope"
    ),
    negation=phrase_list(
        "not, without, no, don't, instead of, except, anything but, rather than, other than, never, "
        "but not, can't, cannot, won't, neither, nor, hold the, skip the, leave out, excluding, apart "
        "from, avoid, avoiding, minus the, doesn't, didn't, isn't, aren't, wouldn't, shouldn't, dont, "
        "aside from, with the exception of"
    ),
    cancel=phrase_list(
        "never mind, forget it, cancel that, forget about it, forget that, scratch that, nevermind, "
        "don't bother"
    ),
    fillers=phrase_list("uh, um, oh, well, er, hmm, erm, ah"),
    rejection=phrase_list(
        "doesn't work, won't work, does not work, is no good, is not good, isn't good, is not possible, "
        "isn't possible, is impossible, is wrong, is not okay, no thanks, no thank you"
    ),
    afterthought=phrase_list("instead, i mean, i meant, rather, sorry, actually"),
    no=word_set("no nope"),
    excluding=word_set(
        "without except hold skip leave excluding apart aside other minus avoid avoiding neither "
        "anything with"
    ),
    negation_passes=word_set(
        "want wanna need like have do make go going come take use add put give me get include be it one ones "
        "those really even ever that say said more extra too much so"
    ),
    negatable=word_set(
        "forget mind care matter know sure only you there wait worry problem remember miss hesitate if "
        "whether but please thanks thank just"
    ),
    negatable_before=word_set("why or"),
    comparisons=word_set(
        "later earlier sooner more less fewer before after until till over under above below longer "
        "exceed exceeding higher lower past"
    ),
    prepositions=word_set("to from on at in for with via through by into of around"),
    determiners=word_set("the a an any some my this next"),
    modifiers=word_set("more extra added"),
    having=word_set("with"),
    either=word_set("or nor"),
    both=word_set("and"),
    additions=word_set("and also add plus too with but"),
    politeness=word_set("please thanks thank you then okay sorry actually no just all that it bye"),
    answering=word_set(
        "yes yeah okay so it's it is that's that that'll will be would i i'd i'm i'll we we're we'd "
        "we'll are there there's like want take have say think guess maybe probably let's make my name "
        "name's under us please thanks thank you just then going go fine good great do one"
    ),
    asking=word_set(
        "what who why how when where which huh pardon repeat again help hello hi stop know can could"
    ),
    directions=word_set("from to"),
    refusal=r"(?:don't|dont|do not|won't|will not|no need to|no longer) (\S+)",
    only_in_company=word_set("a an oh i"),
    demonstratives=word_set("that"),
    any_of=word_set("any anything anywhere anytime anyone anybody whatever whichever whenever wherever"),
    all_of=word_set("all every each both everything everywhere everyone everybody"),
    but=word_set("but besides"),
    contrasting=word_set("unless barring non besides than different"),
    contrast=r"(?:unless|barring)(?: \S+){0,3}|non|(?:any|every)\S*(?: \S+)? besides"
    r"|(?:different|(?:an)?other|else)(?:(?: \S+){1,3}(?<!er)(?<!more)(?<!less))? than"
    r"|different (?:from|to)",
    infinitive=r"\bto \S+",
    before_period=phrase_list("in the, at, this, that, every, each, early, late, o'clock, during the"),
    shifts=word_set("next last previous past after before since"),
)
