"""How training differs between a corpus, which shows how people talk, and a domain file, which does not."""

from dataclasses import dataclass, replace

from slu_stream.corpus import Corpus

_SMALL = 2000  # sentences


@dataclass(frozen=True)
class Profile:
    name: str  # an architecture lists its settings for each
    arch: str  # the default
    declares_slots: bool  # all are declared in full, and any open one expects values that it does not list
    typed_values: float  # the share of a typed slot's swaps that draw on its type's forms
    unlisted_values: float  # likewise, made-up values in an open slot whose written values all differ
    real_values: float  # of those, the share taken from everyday requests
    longer_values: float  # and of the rest, with one more word
    added_values: float  # values that only a list given at run time vouches for
    rewording: float  # scales the chance of each change to a sentence's own words
    recasting: float  # and of those that take it apart, or turn it into another intent's
    talk_in_graph: float  # the weight of reworded sentences in the recogniser's language model
    near_misses: bool  # can be made from its sentences, and be trusted not to be requests


CORPUS = Profile(
    "corpus",
    arch="compact",
    declares_slots=False,
    typed_values=0.05,
    unlisted_values=0.5,
    real_values=0,
    longer_values=0,
    added_values=0.02,
    rewording=0.15,
    recasting=0,
    talk_in_graph=0.05,
    near_misses=False,
)
SMALL_CORPUS = replace(CORPUS, name="small corpus")
DOMAIN_FILE = Profile(
    "domain file",
    arch="encoder",
    declares_slots=True,
    typed_values=1,
    unlisted_values=0.75,
    real_values=0.6,
    longer_values=0.3,
    added_values=0.12,
    rewording=1,
    recasting=1,
    talk_in_graph=0.25,
    near_misses=True,
)


def profile_of(corpus: Corpus) -> Profile:
    if corpus.wordings:
        return DOMAIN_FILE
    return SMALL_CORPUS if len(corpus.train) < _SMALL else CORPUS
