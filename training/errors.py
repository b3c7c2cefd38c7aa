"""The errors of a training run."""


class TrainingError(Exception):
    """The run can't start or go on. The message names the cause."""
