"""The mutants take too long for every change, so this keeps them from rotting between runs."""

import pytest

from tests.mutants.catalogue import BUGS, Bug, Stale
from tests.mutants.trial import NoVerdict, first_failure
from tests.support.server import ROOT


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.name)
def test_every_patch_still_applies(bug):
    patched = bug.patched(ROOT)
    if bug.file.endswith(".py"):
        compile(patched, bug.file, "exec")
    file, _, test = bug.caught_by.partition("::")
    assert not file or f"def {test.partition('[')[0]}(" in (ROOT / file).read_text("utf-8"), "its test has gone"


@pytest.mark.parametrize("source", ["a = 2", "a = 1; a = 1"])
def test_a_patch_must_fit_exactly_one_place(tmp_path, source):
    (tmp_path / "module.py").write_text(source)
    with pytest.raises(Stale):
        Bug("core", "Off by one", "module.py", "a = 1", "a = 0").patched(tmp_path)


def test_only_a_failing_test_counts_as_a_catch(tmp_path):
    def verdict(source):
        (tmp_path / "test_it.py").write_text(source)
        return first_failure(tmp_path, ["-p", "no:django", "test_it.py"])

    assert verdict("def test_it(): pass") is None
    assert verdict("def test_it(): assert False") == "test_it"
    with pytest.raises(NoVerdict):
        verdict("import nowhere")
