"""What goes wrong at either end of the protocol."""


class CommandError(ValueError):
    """A command that the daemon refuses. The message names the cause. Nothing has changed."""


class SameFileError(CommandError):
    """An output is also an input, or another output."""


class BookError(Exception):
    """A book can't be read or written, or is for another game. The message names the file and the cause."""


class EngineError(Exception):
    """What a client raises. The message completes a sentence that starts with the engine's name."""


class EngineRefusal(EngineError):
    """The engine has reported an error, and can be used further. `cause` is in its own words."""

    def __init__(self, request: str, cause: str) -> None:
        super().__init__(request, cause)
        self.request, self.cause = request, cause

    def __str__(self) -> str:
        return f"refuses {self.request}: {self.cause}"


class EngineUnsuited(EngineError):
    """The engine doesn't declare the game or the option, or UCI can't carry the text. It can be used further."""


class EngineFault(EngineError):
    """The engine is broken. This class itself means that its answer makes no sense."""


class EngineNotStarted(EngineFault):
    """The program can't be run."""


class EngineExited(EngineFault):
    """Its output has ended, or it has been closed."""


class EngineSilent(EngineFault):
    """The deadline has passed."""


class EngineFlooded(EngineFault):
    """It has printed more than any answer needs."""
