"""What is known of one home in one language, which every step draws on."""

from slu_stream.home.likeness import Likeness
from slu_stream.home.names import Names
from slu_stream.home.records import Home
from slu_stream.home.targets import Targets
from slu_stream.home.vocabulary import vocabulary_of


class Knowledge:
    def __init__(self, home: Home, lang: str) -> None:
        self.home, self.lang, self.vocabulary = home, lang, vocabulary_of(lang)
        self.names = Names(home, self.vocabulary)
        self.targets = Targets(home, self.names, self.vocabulary)
        self.likeness = Likeness(self.vocabulary)
