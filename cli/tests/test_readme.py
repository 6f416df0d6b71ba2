import re
import shlex


def test_the_readmes_examples_succeed(shapcert, root):
    (shapcert.directory / "examples").symlink_to(root / "examples")
    readme = (root / "README.md").read_text()
    examples = re.findall(r"^scripts/run (\w.*)$", readme, re.MULTILINE)
    assert len(examples) >= 4
    for arguments in map(shlex.split, examples):
        # The C++ tests run every claim already.
        one_claim = ["--claim", "lyu/lemma-1"] if arguments[0] == "certify" else []
        shapcert(*arguments, *one_claim)
