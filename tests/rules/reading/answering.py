"""Answering a reader's questions."""

import pytest

from bot.rules.refusal import Question


def question(reader, text):
    with pytest.raises(Question) as asked:
        reader(text)
    return asked.value


def readings(reader, text):
    return [each.text for each in question(reader, text).readings]


def answers(reader, text):
    return list(map(reader, readings(reader, text)))


def after(reader, text, *labels):
    for label in labels:
        text = next(each.text for each in question(reader, text).readings if each.label == label)
    return reader(text)
