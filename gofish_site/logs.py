"""Log lines as `key=value` pairs."""

import json
import logging
from datetime import UTC, datetime

from django.core.exceptions import DisallowedHost, SuspiciousOperation
from redis import RedisError

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "request"}


class KeyValueFormatter(logging.Formatter):
    """One line a record, tracebacks included. Values are quoted as JSON, so no text can forge a line or an escape."""

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
        }
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        return " ".join(f"{name}={_quoted(str(value))}" for name, value in fields.items())


def reduce_noise(record: logging.LogRecord) -> bool:
    """Log a client's bad request without a traceback. Drop Redis errors, which the bus's `Broker` reports once."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, SuspiciousOperation):
        record.exc_info = None
    if isinstance(error, DisallowedHost):
        record.msg, record.args = "refused a host name", ()
        vars(record).update(host=vars(record)["request"].headers.get("Host"), hint="if it is yours, set public_url")
    return not (record.name.startswith("channels_redis") and isinstance(error, RedisError | OSError))


def _quoted(value: str) -> str:
    quoted = json.dumps(value)
    return value if value and quoted[1:-1] == value and not {" ", "="} & set(value) else quoted
