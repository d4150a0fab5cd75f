"""Text that is put into a language only when somebody reads it."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import Any

from veldheer.articles import definite_article, definite_form, indefinite_article

LANGUAGES = ("en", "nl")
_ARTICLES = {"en": ("the",), "nl": ("de", "het")}


class Phrase:
    def render(self, language: str) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.render("en")

    def __repr__(self) -> str:
        return repr(str(self))


class Message(Phrase):
    """An English template with named values. Babel collects the templates by this name."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def filled(self, **values: object) -> "Message":
        """For a template whose values were not known where it is written."""
        return type(self)(self.template, **values)

    def render(self, language: str) -> str:
        values = {name: _render(value, language) for name, value in self.values.items()}
        return translations(language).get(self.template, self.template).format_map(values)


class Localized(Phrase):
    """Text that a definition gives in one language or more."""

    def __init__(self, texts: Mapping[Any, str]) -> None:
        self.texts = dict[str, str](texts)

    def render(self, language: str) -> str:
        return self.texts.get(language) or next(iter(self.texts.values()), "")


class Noun(Localized):
    """A name that may be given with its article, as Dutch needs: "het paard"."""

    def __init__(self, texts: Mapping[Any, str]) -> None:
        super().__init__(texts)
        self._articles: dict[str, str] = {}
        for language, text in self.texts.items():
            article, _, rest = text.partition(" ")
            if rest and article.lower() in _ARTICLES[language]:
                self._articles[language], self.texts[language] = article.lower(), rest

    @cached_property
    def definite(self) -> Phrase:
        def with_article(name: str, language: str) -> str:
            article = self._articles.get(language) or definite_article(name, language)
            return f"{article} {definite_form(name, language)}"

        return self._worded(with_article)

    @cached_property
    def indefinite(self) -> Phrase:
        return self._worded(lambda name, language: f"{indefinite_article(name, language)} {name}")

    def _worded(self, words: Callable[[str, str], str]) -> Phrase:
        return Localized({key: words(self.render(key), key) for key in LANGUAGES})


class Listing(Phrase):
    """Items in a sentence: "a, b and c", or "a, b or c" for choices."""

    def __init__(self, items: Iterable[object], *, choices: bool = False) -> None:
        self.items = list(items)
        self.choices = choices

    def render(self, language: str) -> str:
        words = [_render(item, language) for item in self.items]
        if len(words) < 2:
            return "".join(words)
        joiner = Message("{first} or {last}") if self.choices else Message("{first} and {last}")
        return joiner.filled(first=", ".join(words[:-1]), last=words[-1]).render(language)


class Joined(Phrase):
    def __init__(self, phrases: Iterable[Phrase], separator: str = " ") -> None:
        self.phrases, self.separator = list(phrases), separator

    def render(self, language: str) -> str:
        return self.separator.join(phrase.render(language) for phrase in self.phrases)


def quoted(text: object) -> str:
    """Somebody's input, made short and safe to print in a message."""
    whole = str(text)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in whole[:100])
    return f'"{shown}..."' if len(whole) > 100 else f'"{shown}"'


def isolated(name: str) -> str:
    """For use in a sentence, whose words a name that runs from right to left would reorder."""
    is_right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"\u2068{name}\u2069" if is_right_to_left else name


def _render(value: object, language: str) -> str:
    return value.render(language) if isinstance(value, Phrase) else str(value)


@cache
def translations(language: str) -> dict[str, str]:
    """From the English templates to those of this language."""
    if language == "en":
        return {}
    # Imported here to keep `import veldheer` quick.
    import gettext
    from pathlib import Path

    catalogue = gettext.translation("veldheer", Path(__file__).parent / "locale", [language])
    return {english: text for english, text in vars(catalogue)["_catalog"].items() if english}
