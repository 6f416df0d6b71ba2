import re
import shlex

import pytest


@pytest.fixture
def readme(shapcert, root):
    (shapcert.directory / "examples").symlink_to(root / "examples")
    return (root / "README.md").read_text()


def test_the_readmes_examples_succeed(shapcert, readme):
    examples = re.findall(r"^scripts/run (\w.*)$", readme, re.MULTILINE)
    assert len(examples) >= 4
    for example in examples:
        arguments = shlex.split(example, comments=True)
        # The C++ tests run every claim already.
        one_claim = ["--claim", "lyu/lemma-1"] if arguments[0] == "certify" else []
        shapcert(*arguments, *one_claim)


def test_the_readmes_result_is_what_the_program_prints(shapcert, readme):
    [(command, shown)] = re.findall(
        r"```console\n\$ shapcert (.*?)\n\.\.\.\n(.+?)```", readme, re.S
    )
    assert shown in shapcert(*shlex.split(command)).stderr
