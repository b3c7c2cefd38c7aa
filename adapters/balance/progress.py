"""What a study has found so far, in one line."""

from .findings import Findings
from .verdict import describe_score


def state_of(findings: Findings) -> str:
    score = findings.strongest and findings.strongest.white_score()
    state = f"{findings.games:,} games"
    return f"{state}, White scores {describe_score(score)}" if score else state
