"""Everyday English wording."""

from slu_stream.languages.schema import Phrases, phrase_list, word_set

PHRASES = Phrases(
    openers=phrase_list(
        "hi, hello, hey, hi there, hello there, good morning, good afternoon, good evening, okay, so,"
        "well,"
        "yes, yeah, alright, right, please, excuse me, let's see, let me think, i think, i guess, today,"
        "this time, for me, maybe, just, and, now, oh, morning"
    ),
    closers=phrase_list(
        "please, please, please, thanks, thanks, thank you, thank you very much, thanks a lot, cheers,"
        "thanks so much, for me, for me please, if you can, if possible, if that's okay,"
        "if you don't mind,"
        "when you can, when you get a chance, would be great, would be nice, sounds good, that's all,"
        "that's it, as well, too, then, right away, will do, is fine"
    ),
    asks_for=phrase_list(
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
    asks_to=phrase_list(
        "please, can you, could you, would you, will you, can you please, could you please, i want to,"
        "i'd like to, i would like to, i need to, i want you to, i'd like you to,"
        "go ahead and, just, let's"
    ),
    asks_about=phrase_list(
        "what is, what's, what's in, how much is, how much does, how big is, how good is, where is,"
        "where's, where can i find, who has, who took, who made, why is, when was, do you like,"
        "did you like, have you seen, have you tried, i hate, i don't like, i never have, i had, i lost,"
        "i dropped, i saw, he has, she had, they have, she likes, he bought, we had, tell me about,"
        "that was, this is not"
    ),
    joiners=phrase_list("with, and, and with, plus, and also, and add, along with, add, but with, with just"),
    lead_ins=phrase_list(
        "it's, it's, it is, that's, that would be, yes it's, yeah it's, sure it's, okay it's, i think it's,"
        "my name is, the number is, it's spelled, that's spelled, sure, of course, i believe it's,"
        "that should be, let me see, here it is"
    ),
    articles=word_set("a an the some one my"),
    dangling=word_set(
        "a an the of to from with without and or but for at in on by via my some uh um er is are between "
        "before after about i i'd i'm like want need no not than into leaving arriving"
    ),
    noise_words=word_set("the a i uh um huh oh ah eh hmm and it but"),
)
