"""Numbers, counts and names as they read in a sentence, a table or a figure."""

import re

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

FORMULA = re.compile(r"((?<![\\$])\$(?![\s)\]/,])[^$]+(?<![\s(\[\\])\$(?![\d$]))")
"""The conditions on the signs' neighbours leave prices, such as “$5 and $6” and “($) or ($)”, as text."""


def number(value: float, digits: int = 4) -> str:
    """`value` to so many significant digits, with a true minus sign and a short exponent."""
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")


def apart_from(value: float, level: float) -> str:
    """Format `value` with enough digits to tell it apart from a nearby `level`."""
    texts = (text for digits in (3, 6, 10) if (text := number(value, digits)) != number(level, digits))
    return next(texts, number(level, 3))


def short(value: float) -> str:
    """A number in about five characters. Only an exact 0 reads as 0."""
    size = abs(value)
    if 0.0095 <= size < 99999.5:
        return f"{value:.{2 if size < 9.995 else 1 if size < 99.95 else 0}f}".replace("-", "−")
    if 0.00095 <= size < 1:
        return f"{value:.3f}".replace("0.", ".").replace("-", "−")
    mantissa, _, exponent = f"{value:.{int(1 < size < 9.95e9)}e}".partition("e")
    return f"{mantissa.replace('-', '−')}e{int(exponent)}" if size else "0"


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def exact_text(value: float) -> str:
    """The shortest text that reads back as `value`."""
    return repr(float(value)).removesuffix(".0")


def one_line(text: str) -> str:
    """Replace line breaks and control characters, which can corrupt an SVG or a terminal, with spaces."""
    return "".join(character if character.isprintable() else " " for character in text)


def styled(value: float, style: str = ".3g") -> str:
    """`value` in a `format` style, with a true minus sign."""
    return format(value + 0.0, style).replace("-", "−")


def raised(power: int) -> str:
    return str(power).translate(SUPERSCRIPTS)


def shortened(text: str, most: int) -> str:
    """`text` in at most so many characters, the ellipsis included."""
    return text if len(text) <= most else text[: most - 1] + "…"


def sentence_case(text: str) -> str:
    """`text` with a capital first letter. A Greek letter is a symbol, and stays as it is."""
    return text[0].upper() + text[1:] if text[:1].isascii() else text
