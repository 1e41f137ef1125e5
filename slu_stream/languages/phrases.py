"""Everyday wording that belongs to a language, not to any domain."""

from dataclasses import dataclass

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Phrases:
    openers: tuple[Phrase, ...]
    closers: tuple[Phrase, ...]
    asks_for: tuple[Phrase, ...]  # interchangeable before a thing
    asks_to: tuple[Phrase, ...]  # interchangeable before a verb
    asks_about: tuple[Phrase, ...]  # before a thing that is talked about, not asked for
    joiners: tuple[Phrase, ...]  # interchangeable before something wanted as well
    articles: frozenset[str]
    dangling: frozenset[str]  # words that promise more
    noise_words: frozenset[str]  # what a recogniser makes of a noise


def _phrases(text: str) -> tuple[Phrase, ...]:
    return tuple(tuple(phrase.split()) for phrase in text.split(","))


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PHRASES = {
    "en": Phrases(
        openers=_phrases(
            "hi, hello, hey, hi there, hello there, good morning, good afternoon, good evening, okay, so,"
            "well,"
            "yes, yeah, alright, right, please, excuse me, let's see, let me think, i think, i guess, today,"
            "this time, for me, maybe, just, and, now, oh, morning"
        ),
        closers=_phrases(
            "please, please, please, thanks, thanks, thank you, thank you very much, thanks a lot, cheers,"
            "thanks so much, for me, for me please, if you can, if possible, if that's okay,"
            "if you don't mind,"
            "when you can, when you get a chance, would be great, would be nice, sounds good, that's all,"
            "that's it, as well, too, then, right away, will do, is fine"
        ),
        asks_for=_phrases(
            "can i get, can i have, could i get, could i have, may i have, may i get, i want, i need,"
            "i'd like,"
            "i would like, i'd love, i would love, i'll have, i will have, i'll take, i'll get, i'll go with,"
            "i'll go for, i'll try, give me, get me, make me, bring me, let me get, let me have, let's have,"
            "let's do, let's go with, how about, can we get, can we have, could we have, we'd like, we need,"
            "we want, we'll have, i'd like to get, i'd like to have, i'd like to order, i want to order,"
            "i would like to order, can i order, could i order, can you get me, could you get me,"
            "can you make me, could you make me, can you make, would you make me, can you give me,"
            "could i please get, could i please have, can i please get, can i please have, may i please have,"
            "i'm after, i'm looking for, i'm going to have, i'm gonna have, i could use, i feel like,"
            "i'm in the mood for, i just want, i just need, i really need, i'll just have, can i just get,"
            "can i grab, is it possible to get, do you think i could get, i was hoping for, make it, i fancy"
        ),
        asks_to=_phrases(
            "please, can you, could you, would you, will you, can you please, could you please, i want to,"
            "i'd like to, i would like to, i need to, i want you to, i'd like you to,"
            "go ahead and, just, let's"
        ),
        asks_about=_phrases(
            "what is, what's, what's in, how much is, how much does, how big is, how good is, where is,"
            "where's, where can i find, who has, who took, who made, why is, when was, do you like,"
            "did you like, have you seen, have you tried, i hate, i don't like, i never have, i had, i lost,"
            "i dropped, i saw, he has, she had, they have, she likes, he bought, we had, tell me about,"
            "that was, this is not"
        ),
        joiners=_phrases(
            "with, and, and with, plus, and also, and add, along with, add, but with, with just"
        ),
        articles=_words("a an the some one my"),
        dangling=_words(
            "a an the of to from with without and or but for at in on by via my some uh um er is are between "
            "before after about i i'd i'm like want need no not than into leaving arriving"
        ),
        noise_words=_words("the a i uh um huh oh ah eh hmm and it but"),
    ),
    "fr": Phrases(
        openers=_phrases(
            "bonjour, bonsoir, salut, allô, alors, bon, oui, eh bien, ben, donc, voilà, d' accord, ok,"
            "s' il vous plaît, excusez moi, en fait, je pense que, pour moi, et"
        ),
        closers=_phrases(
            "s' il vous plaît, s' il vous plaît, s' il te plaît, merci, merci, merci beaucoup, merci bien,"
            "si possible, si c' est possible, pour moi, c' est tout, voilà, aussi, ce serait parfait"
        ),
        asks_for=_phrases(
            "je veux, je voudrais, j' aimerais, je souhaite, je souhaiterais, il me faut, il me faudrait,"
            "j' ai besoin d', je prends, je prendrai, je vais prendre, donnez moi, donne moi, je cherche,"
            "puis je avoir, pourrais je avoir, est ce que je peux avoir, je peux avoir, nous voudrions,"
            "on voudrait, il nous faut, j' aimerais bien, j' aimerais avoir, je voudrais bien, ce sera"
        ),
        asks_to=_phrases(
            "je veux, je voudrais, j' aimerais, je souhaite, pouvez vous, pourriez vous, peux tu, merci de,"
            "est ce que vous pouvez, est ce que je peux, il faudrait, s' il vous plaît"
        ),
        asks_about=_phrases(
            "c' est quoi, qu' est ce qu', combien coûte, où est, où se trouve, qui a pris, vous aimez,"
            "je déteste, je n' aime pas, j' ai eu, j' ai perdu, j' ai vu, il a, elle avait, parlez moi d'"
        ),
        joiners=_phrases("avec, et, et avec, plus, et aussi, ainsi que, mais avec"),
        articles=_words("un une le la les l' des du mon ma mes"),
        dangling=_words(
            "un une le la les l' de du des d' à au aux en et ou mais pour avec sans sur dans par vers entre "
            "chez mon ma mes euh heu je j' qu' que jusqu' est voudrais veux non pas"
        ),
        noise_words=_words("euh heu ah oh eh hum hein le de à et"),
    ),
}
