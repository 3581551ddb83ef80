"""Which of a label column's values become the scene's classes."""

from dataclasses import dataclass, replace

import numpy as np

from svmstudio.common.errors import Refusal
from svmstudio.files.importing.choice import SIDE_PREFIXES, Choice, class_counts, classes_of
from svmstudio.files.importing.spelling import fold, listed, quoted, to_number
from svmstudio.files.importing.table import Table
from svmstudio.machines import MAX_CLASSES

# A label is a likely typo if it has at most this many rows and the largest class is this many times larger.
MOST_STRAY_ROWS, STRAY_RATIO = 5, 25


@dataclass(frozen=True, kw_only=True)
class ClassOptions:
    positive: str | None = None
    negative: str | None = None
    classes: str | tuple[str, ...] | None = None
    """Names, which commas may separate, or "all"."""

    def named(self) -> bool:
        return (self.positive, self.negative, self.classes) != (None, None, None)


def with_default_classes(table: Table, choice: Choice) -> Choice:
    """Choose the largest classes that fit in a scene, without likely typos. Of two, the later is positive."""
    counts, names = class_counts(table, choice), classes_of(table, choice).names
    by_size = [index for index in np.argsort(-counts, kind="stable").tolist() if counts[index]]
    largest = sorted(by_size[: min(MAX_CLASSES, max(2, len(by_size) - len(_strays(table, choice))))])
    if len(largest) >= 2:
        return _with_classes(choice, largest)
    only = largest[0] if largest else 0
    if largest and (to_number(names[only]) <= 0 or names[only].startswith(SIDE_PREFIXES[0])):
        return replace(choice, negative=only, positive=None, several=None)
    return replace(choice, negative=None, positive=only, several=None)


def guess_classes(table: Table, choice: Choice, wishes: ClassOptions) -> tuple[Choice, str | None]:
    """Return the choice with its classes filled in, and a question for the user if they were guessed."""
    if choice.label is None or not wishes.named():
        return with_default_classes(table, choice), _question(table, choice)
    classes, title = classes_of(table, choice), table.title(choice.label)

    def found(name: str) -> int:
        if (index := classes.find(name.strip())) is None:
            present = _present(table, choice)
            raise Refusal(f"There is no class {quoted(name)} in {title}. Its classes are {present}.")
        return index

    if (wanted := wishes.classes) is None:
        positive, negative = (None if n is None else found(n) for n in (wishes.positive, wishes.negative))
        return replace(choice, positive=positive, negative=negative), None
    if (wishes.positive, wishes.negative) != (None, None):
        raise Refusal("Choose the classes with --classes, or with --positive and --negative, but not both.")
    if isinstance(wanted, str) and fold(wanted) == "all":
        return _with_classes(choice, np.flatnonzero(class_counts(table, choice)).tolist()), None
    names = wanted.split(",") if isinstance(wanted, str) else wanted
    return _with_classes(choice, sorted(set(map(found, names)))), None


def doubt_about_classes(table: Table, choice: Choice) -> str | None:
    """The reason, if any, why the user must confirm which values of the label column are classes."""
    if choice.label is None:
        return None
    title, count = table.title(choice.label), np.count_nonzero(class_counts(table, choice))
    if count > MAX_CLASSES:
        return f"There are {count} classes in {title}, and a scene holds at most {MAX_CLASSES}."
    if strays := _strays(table, choice):
        what = "a stray label" if len(strays) == 1 else "stray labels"
        return f"In {title}, {_described(table, choice, strays)} may be {what}."
    return None


def doubt_about_similar(table: Table, choice: Choice) -> str | None:
    if choice.label is None or not (similar := classes_of(table, choice).similar):
        return None
    return f"In {table.title(choice.label)}, {' and '.join(map(quoted, similar[:4]))} may be the same label."


def doubt_about_na(table: Table, choice: Choice) -> str | None:
    if choice.label is None or not (marker := classes_of(table, choice).marker):
        return None
    return f"In {table.title(choice.label)}, {quoted(marker)} may be a class or a missing value."


def label_questions(table: Table, choice: Choice) -> list[str]:
    """The questions that must be answered before it is known which classes there are."""
    questions = []
    if choice.similar is None and (doubt := doubt_about_similar(table, choice)):
        questions.append(f"{doubt} Make them one class with --similar merge, or several with --similar keep.")
    if choice.na is None and (doubt := doubt_about_na(table, choice)):
        questions.append(f"{doubt} Keep its rows with --na class, or drop them with --na missing.")
    return questions


def _with_classes(choice: Choice, chosen: list[int]) -> Choice:
    if len(chosen) == 2:
        return replace(choice, negative=chosen[0], positive=chosen[1], several=None)
    return replace(choice, negative=None, positive=None, several=tuple(chosen))


def _question(table: Table, choice: Choice) -> str | None:
    if not (doubt := doubt_about_classes(table, choice)):
        return None
    room = np.count_nonzero(class_counts(table, choice)) <= MAX_CLASSES
    keep = ", or keep them all with --classes all" if room else ""
    return (
        f"{doubt} The classes are {_present(table, choice)}. Choose two with --positive and --negative, "
        f"one against the rest with --positive alone, several with --classes A,B,C{keep}."
    )


def _strays(table: Table, choice: Choice) -> list[int]:
    counts = class_counts(table, choice)
    if np.count_nonzero(counts) <= 2:
        return []
    rare = (counts > 0) & (counts <= MOST_STRAY_ROWS) & (STRAY_RATIO * counts <= counts.max())
    return np.flatnonzero(rare | ((counts == 1) & (counts.max() > 2))).tolist()


def _present(table: Table, choice: Choice) -> str:
    return _described(table, choice, np.flatnonzero(class_counts(table, choice)).tolist())


def _described(table: Table, choice: Choice, indices: list[int]) -> str:
    """List the classes with their sizes, and say where each likely typo first occurs."""
    classes, counts = classes_of(table, choice), class_counts(table, choice)
    strays, entries = _strays(table, choice), []
    for index in indices:
        where = ""
        if index in strays:
            first = table.where(int((classes.codes == index).argmax()))
            where = f", {'on' if counts[index] == 1 else 'the first on'} {first}"
        entries.append(f"{listed([classes.names[index]])} ({counts[index]:,}{where})")
    return listed(entries)
