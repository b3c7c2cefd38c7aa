"""One small file for each kind of fault that a reader of typed records can have."""

import json
import re

import pytest
from support.games import DATA

from heterodox.cli import main

CASES = DATA / "cases" / "records"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_case(name, capfd):
    case = EXPECTED[name]
    status = main(["replay", str(CASES / name), "--variant", case["variant"], "--to", case.get("to", "moves")])
    printed, complaints = capfd.readouterr()
    assert status == ("error" in case)
    if complaint := case.get("error", case.get("stderr")):
        assert complaint in complaints
    else:
        assert complaints == ""
    if "moves" in case:
        assert printed == case["moves"] + "\n"
    if "contains" in case:
        assert re.search(case["contains"], printed)
    assert not [word for word in case.get("lacks", "").split() if word in printed]
