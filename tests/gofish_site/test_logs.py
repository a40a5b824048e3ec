"""The format of a log line."""

import logging
import re
import sys

import pytest

from gofish_site.logs import KeyValueFormatter


def line(**attributes):
    record = logging.makeLogRecord({"msg": "socket %s", "args": ("refused",), "levelname": "INFO", **attributes})
    return KeyValueFormatter().format(record)


def test_a_line_has_the_time_the_level_the_event_and_its_own_fields():
    time, rest = line(peer="127.0.0.1", reason="foreign origin").split(" ", 1)
    assert re.fullmatch(r"time=\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}\+00:00", time)
    assert rest == 'level=info event="socket refused" peer=127.0.0.1 reason="foreign origin"'


def test_a_traceback_stays_on_the_line():
    try:
        raise KeyError("planted")
    except KeyError:
        assert re.fullmatch(r""".* traceback="Traceback.*KeyError: 'planted'\"""", line(exc_info=sys.exc_info()))


@pytest.mark.parametrize("character", ["\n", "\r", "\x1b", "\x85", "\x9b", "\u2028", "\u202e"])
def test_a_value_cannot_forge_a_line_or_control_a_terminal(character):
    assert line(host=f"a{character}b").isprintable()
