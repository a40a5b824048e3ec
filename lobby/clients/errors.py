"""The errors that stop an agent or a telnet session. Each message is written to be shown to the user."""


class AgentError(Exception):
    """The agent can't go on."""


class StrategyError(AgentError):
    """The strategy couldn't be loaded, raised an exception, which is then the cause, or chose an illegal ask."""


class ConnectionLost(AgentError):
    """A socket couldn't be opened, or has closed."""

    def __init__(self, reason: str, code: int | None = None) -> None:
        super().__init__(reason)
        self.code = code
