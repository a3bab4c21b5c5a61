"""An offer's fields as questions, and typed lines as their answers."""

import re

from smallhours.engine import Args, Choice, Field, Flag, Malformed, Many, Number, Option, Text, listing

NOTHING = "-"
_FLAGS = {"y": True, "yes": True, "n": False, "no": False}
_LISTED_GUESSES = 5


def question(field: Field, draft: str | None = None) -> str:
    """The field's label, how to answer, and in brackets what Enter gives."""
    match field:
        case Choice():
            return f"{field.label} [{_labels(field, (field.default,))}]"
        case Many():
            count = field.min if field.min == field.max else f"{field.min} to {min(field.max, len(field.choices))}"
            none = f"; {NOTHING} for none" if field.default and not field.min else ""
            return f"{field.label} ({count}, as in 1 3{none}) [{_labels(field, field.default) or 'none'}]"
        case Number():
            return f"{field.label} ({field.min} to {field.max}) [{field.default}]"
        case Flag():
            return f"{field.label} (y or n) [{'yes' if field.default else 'no'}]"
        case Text():
            default = draft or field.default
            none = f" ({NOTHING} for none)" if field.blank and default else ""
            more = " (\\ at the end starts another line)" if field.multiline else ""
            return f"{field.label}{none}{more}{default and f' [{default}]'}"


def answer(field: Field, line: str) -> object:
    """The value that a line stands for, checked as the table will check it."""
    value = _value(field, line.strip()) if line.strip() else field.default
    return Args((field,), {field.name: value}).values[field.name]


def whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[+-]?\d{1,12}", text) else None


def counts_itself(field: Choice | Many) -> bool:
    """Whether the labels are numbers, such as a die's faces. They are then typed as they are, not by position."""
    return all(whole_number(option.label) is not None for option in field.choices)


def _value(field: Field, text: str) -> object:
    match field:
        case Choice():
            return _option(field, text).value
        case Many():
            words = text.split(",") if re.search(r"[^\d\s]", text) else text.split()
            return [] if text == NOTHING else [_option(field, word.strip()).value for word in words]
        case Number():
            return whole_number(text)
        case Flag():
            if text.lower() not in _FLAGS:
                raise Malformed("Answer y or n.")
            return _FLAGS[text.lower()]
        case Text():
            return "" if text == NOTHING and field.blank else text


def _option(field: Choice | Many, text: str) -> Option:
    """By number, or by any part of its label that fits no other."""
    number, choices, folded = whole_number(text), field.choices, text.casefold()
    if counts_itself(field):
        for option in choices:
            if whole_number(option.label) == number:
                return option
        raise Malformed(f"Type one of these: {' '.join(option.label for option in choices)}.")
    if number is not None:
        if not 1 <= number <= len(choices):
            raise Malformed(f"There is no choice {number}: they run from 1 to {len(choices)}.")
        return choices[number - 1]
    exact = [option for option in choices if folded in (option.label.casefold(), str(option.value).casefold())]
    fitting = exact[:1] or [option for option in choices if folded and folded in option.label.casefold()]
    if len(fitting) == 1:
        return fitting[0]
    if 1 < len(fitting) <= _LISTED_GUESSES:
        raise Malformed(f"That could be {listing((option.label for option in fitting), 'or')}. Type its number.")
    raise Malformed(f"Type a number from 1 to {len(choices)}, or enough of one choice's name. < goes back.")


def _labels(field: Choice | Many, values: tuple[str | int, ...]) -> str:
    return ", ".join(option.label for option in field.choices if option.value in values)
