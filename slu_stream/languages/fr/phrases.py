"""Everyday French wording."""

from slu_stream.languages.schema import Phrases, phrase_list, word_set

PHRASES = Phrases(
    openers=phrase_list(
        "bonjour, bonsoir, salut, allô, alors, bon, oui, eh bien, ben, donc, voilà, d' accord, ok,"
        "s' il vous plaît, excusez moi, en fait, je pense que, pour moi, et"
    ),
    closers=phrase_list(
        "s' il vous plaît, s' il vous plaît, s' il te plaît, merci, merci, merci beaucoup, merci bien,"
        "si possible, si c' est possible, pour moi, c' est tout, voilà, aussi, ce serait parfait"
    ),
    asks_for=phrase_list(
        "je veux, je voudrais, j' aimerais, je souhaite, je souhaiterais, il me faut, il me faudrait,"
        "j' ai besoin d', je prends, je prendrai, je vais prendre, donnez moi, donne moi, je cherche,"
        "puis je avoir, pourrais je avoir, est ce que je peux avoir, je peux avoir, nous voudrions,"
        "on voudrait, il nous faut, j' aimerais bien, j' aimerais avoir, je voudrais bien, ce sera"
    ),
    asks_to=phrase_list(
        "je veux, je voudrais, j' aimerais, je souhaite, pouvez vous, pourriez vous, peux tu, merci de,"
        "est ce que vous pouvez, est ce que je peux, il faudrait, s' il vous plaît"
    ),
    asks_about=phrase_list(
        "c' est quoi, qu' est ce qu', combien coûte, où est, où se trouve, qui a pris, vous aimez,"
        "je déteste, je n' aime pas, j' ai eu, j' ai perdu, j' ai vu, il a, elle avait, parlez moi d'"
    ),
    joiners=phrase_list("avec, et, et avec, plus, et aussi, ainsi que, mais avec"),
    lead_ins=phrase_list(
        "c' est, c' est le, oui c' est, alors, alors c' est, je m' appelle, le numéro est, ça s' écrit,"
        "bien sûr, je crois que c' est, ça doit être, voyons"
    ),
    articles=word_set("un une le la les l' des du mon ma mes"),
    dangling=word_set(
        "un une le la les l' de du des d' à au aux en et ou mais pour avec sans sur dans par vers entre "
        "chez mon ma mes euh heu je j' qu' que jusqu' est voudrais veux non pas"
    ),
    noise_words=word_set("euh heu ah oh eh hum hein le de à et"),
)
