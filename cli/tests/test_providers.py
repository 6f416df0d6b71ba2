"""What the manual says of providers who copy their rows."""

import pytest


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize("value", ["owen", "shapley"])
def test_the_totals_are_those_of_the_page(shapcert, root, tmp_path, value, copies):
    lines = (root / "examples/pumps-train.csv").read_text().splitlines(keepends=True)
    more = [line for line in lines if line.startswith("Birch")] * (copies - 1)
    (tmp_path / "train.csv").write_text("".join(lines + more))
    game = "--target state --game majority --k 3 --payoffs 100,-50,0 --group provider --decimals 2"
    tables = ["train.csv", root / "examples/pumps-test.csv"]
    found = shapcert.json("value", *tables, *game.split(), "--value", value)
    totals = " | ".join(provider["value"] for provider in found["providers"])
    assert f"| `{value}` | {totals} |" in (root / "docs/guide/paying-providers.md").read_text()


def test_the_copiers_figures_are_those_of_the_page(shapcert, root, tmp_path):
    lines = (root / "examples/pumps-train.csv").read_text().splitlines(keepends=True)
    more = ["Dogwood" + line[5:] for line in lines if line.startswith(("Alder", "Birch"))]
    (tmp_path / "train.csv").write_text("".join(lines + more))
    game = "--target state --game majority --k 3 --payoffs 100,-50,0 --group provider --decimals 2"
    tables = ["train.csv", root / "examples/pumps-test.csv"]
    copier = shapcert.json("value", *tables, *game.split(), "--value", "owen")["providers"][-1]
    page = (root / "docs/guide/paying-providers.md").read_text()
    assert f"Its Owen value is {copier['value']}," in page
    assert f"all {copier['shared_rows']} of Dogwood's" in page
    assert f"Dogwood's `without` is {copier['without']}." in page
