"""How things are listed in French."""

from slu_stream.languages.schema import OrderWords, phrase_list, word_set

ORDERS = OrderWords(
    links=word_set("et puis aussi ainsi ensuite également"),
    one=word_set("un une"),
    some=word_set("des du quelques"),
    the=word_set("le la les l' ce cet cette ces mon ma mes notre nos votre vos"),
    of=word_set("de d'"),
    about=word_set("sur pour dans"),
    stand_ins=word_set("celui celle ceux celles autre autres"),
    last=word_set("dernier dernière"),
    it=word_set("ça cela"),
    those=word_set("eux elles"),
    every=word_set("tous toutes chacun chacune chaque"),
    subjects=word_set("je j' nous on vous tu c' ça"),
    reasons=word_set("pour parce car merci plaît"),
    adding=word_set("ajoute ajoutez ajouter rajoute rajoutez rajouter avec"),
    wanting=word_set(
        "veux voudrais voudrait voulons voudrions veut aimerais aimerions souhaite prends prend prendre "
        "prendrai prendrais prendra prenons prendrons faut faudra faudrait avoir mets mettez mettre mettrez "
        "donne donnez faites fais vais va allons"
    ),
    small=word_set(
        "ne n' moi me m' y en à au aux il que qu' qui est soit sera serait peux peut pouvez pourriez mais "
        "juste seulement bien dessus dedans alors donc merci oui encore"
    ),
    remarks=phrase_list("est ce, est il, faut il"),
    omitting=phrase_list(
        "enlève, enlevez, enlever, retire, retirez, retirer, supprime, supprimez, annule, annulez, oublie, "
        "oubliez, laisse tomber, laissez tomber"
    ),
    changing=phrase_list("change, changez, remplace, remplacez, passe, passez"),
    degrees=(
        phrase_list(
            "supplément, un supplément, supplément de, supplément d', un supplément de, un supplément d', "
            "extra, plus de, plus d', beaucoup de, beaucoup d'"
        ),
        phrase_list("peu de, peu d', un peu de, un peu d', moins de, moins d', pas trop de, pas trop d'"),
    ),
    endings=phrase_list("c' est tout, ce sera tout, ça sera tout, rien d' autre, en plus"),
    before_item=phrase_list(
        "et, et, et, et aussi, puis, et puis, ainsi que, avec, et je voudrais, et je vais prendre, et ajoutez"
    ),
    before_detail=phrase_list(
        "avec, et avec, et ajoutez, et mettez, et aussi, mais avec, en, au, avec du, avec des, et du, et des"
    ),
    before_refusal=phrase_list("sans, sans, mais sans, et sans, pas de, mais pas de, je ne veux pas de"),
    after_detail=phrase_list("dessus, dedans, aussi, en plus, s' il vous plaît"),
)
