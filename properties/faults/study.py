"""Plants seeded faults in the engines, oracles and gadgets, and runs the claims on each.

Exits 1 if a fault survives that is not listed as harmless, and 2 if the study cannot be made.
docs/theory/reviewing.md has the method.
"""

import argparse
import json
import math
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from planting import Fault, faults_in, in_seeded_order
from scratch import FLAGS, Scratch, StudyError, write
from subjects import FOLDERS, digest
from trials import (
    BROKE,
    REFUTED,
    START,
    SURVIVED,
    Answer,
    Answers,
    is_settled,
    load,
    save,
    started,
    verdict,
)

ROOT = Path(__file__).resolve().parents[2]
HARMLESS = Path("properties/faults/harmless.json")
REGISTRY = "properties/claims/registry.cpp"
UNFAULTED_SECONDS = 120

Results = dict[Fault, Answers]
Harmless = Mapping[str, Mapping[str, str]]


class Study:
    """Answers are kept in a folder named after all the code but the files of claims, so a new or
    changed claim is all that a later run has to try."""

    def __init__(self, scratch: Scratch, folder: Path) -> None:
        self.scratch = scratch
        with started(scratch.driver) as driver:
            sources = driver.sources
        if not sources:
            raise StudyError(f"{scratch.driver} does not start")
        self.versions = {claim: digest(scratch.files[path]) for claim, path in sources.items()}
        self.versions[START] = digest(*sorted(self.versions.items()))
        rest = sorted(scratch.files.keys() - {REGISTRY, *sources.values()})
        vectors = [path.read_text() for path in sorted(scratch.root.glob("proofs/*.jsonl"))]
        self.folder = folder / digest(FLAGS, *vectors, *(scratch.files[p] for p in rest))[:12]
        self.unfaulted = self.run_unfaulted(sources)

    def run_unfaulted(self, claims: Iterable[str]) -> Answers:
        saved = self.folder / "unfaulted.json"
        answers = load(saved, self.versions)
        with started(self.scratch.driver) as driver:
            for claim in [claim for claim in claims if claim not in answers]:
                answer = driver.check(claim, UNFAULTED_SECONDS)
                if answer.outcome != "passed":
                    raise StudyError(f"with no fault, {claim}: {answer.outcome}: {answer.finding}")
                answers[claim] = replace(answer, version=self.versions[claim])
        save(saved, answers)
        return dict(sorted(answers.items(), key=lambda item: item[1].seconds))

    def judge(self, fault: Fault, afresh: bool = False) -> Answers | None:
        """What the claims say of the fault, or None if it does not compile. Afresh, saved answers
        are set aside and every claim is tried, whether or not it reaches the fault."""
        folder = self.folder / fault.id
        answers = {} if afresh else load(folder / "answers.json", self.versions)
        if (folder / "rejected").exists() and not afresh:
            return None
        waiting = [
            claim
            for claim, plain in self.unfaulted.items()
            if claim not in answers and (afresh or fault.probe in (None, *plain.reached))
        ]
        if is_settled(answers):
            return answers
        objects = self.scratch.compile(fault, folder)
        if objects is None:
            write(folder / "rejected", b"")
            return None
        if waiting:
            self.scratch.link(objects, folder / "driver")
            self.ask(folder / "driver", waiting, answers)
            (folder / "driver").unlink()
            save(folder / "answers.json", answers)
        return answers

    def ask(self, program: Path, claims: Iterable[str], answers: Answers) -> None:
        with started(program) as driver:
            if not driver.sources:
                answers[START] = Answer("crashed", "no claims", version=self.versions[START])
            for claim in claims:
                if is_settled(answers):
                    return
                answer = driver.check(claim, 2 + math.ceil(5 * self.unfaulted[claim].seconds))
                answers[claim] = replace(answer, reached=[], version=self.versions[claim])


def first_that_compile(
    faults: Sequence[Fault], count: int, jobs: int, judge: Callable[[Fault], Answers | None]
) -> Results:
    results: Results = {}
    with ThreadPoolExecutor(jobs) as pool:
        while batch := faults[: count - len(results)]:
            faults = faults[len(batch) :]
            for fault, answers in zip(batch, pool.map(judge, batch), strict=True):
                if answers is not None:
                    results[fault] = answers
                    print(f"{len(results):4} {headline(fault, answers)}", file=sys.stderr)
    return results


def headline(fault: Fault, answers: Answers) -> str:
    group, claim = verdict(answers)
    how = f"{answers[claim].outcome}, in {claim}" if claim else f"{group} {len(answers)} claims"
    return f"{fault.id} {fault.path}:{fault.line}: {how}"


def describe(fault: Fault, answers: Answers) -> str:
    claim = verdict(answers)[1]
    finding = f"\n    {answers[claim].finding}" if claim else ""
    return f"{headline(fault, answers)}\n  - {fault.before}\n  + {fault.after}{finding}"


def report(results: Results, harmless: Harmless) -> int:
    """Prints the three groups, and returns the exit code."""
    groups: dict[str, list[Fault]] = {REFUTED: [], BROKE: [], SURVIVED: []}
    for fault, answers in results.items():
        groups[verdict(answers)[0]].append(fault)
    print(f"{'':16}" + "".join(f"{name:>13}" for name in (*FOLDERS, "all")))
    for name, faults in (*groups.items(), ("planted", list(results))):
        counts = [sum(f.path.startswith(folder) for f in faults) for folder in (*FOLDERS, "")]
        print(f"{name:16}" + "".join(f"{count:13}" for count in counts))
    breaks = Counter(results[f][verdict(results[f])[1] or START].outcome for f in groups[BROKE])
    kinds = Counter(harmless[f.id]["kind"] for f in groups[SURVIVED] if f.id in harmless)
    for title, tally in (("Crashed or hung", breaks), ("Listed as harmless", kinds)):
        if tally:
            print(f"{title}: " + ", ".join(f"{kind} {n}" for kind, n in tally.most_common()))
    unexplained = [fault for fault in groups[SURVIVED] if fault.id not in harmless]
    disputed = [fault for fault in groups[REFUTED] if fault.id in harmless]
    for title, faults in (
        (f"Survivors that need a claim, or a reason in {HARMLESS}", unexplained),
        ("Listed as harmless, and yet refuted", disputed),
    ):
        if faults:
            print(f"\n{title}: {len(faults)}")
            print("\n".join(describe(fault, results[fault]) for fault in faults))
    return 1 if unexplained or disputed else 0


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="chooses the faults (1)")
    parser.add_argument("--count", type=positive, default=200, help="faults to plant (200)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count() or 1, help="(all cores)")
    parser.add_argument("--fault", metavar="ID", help="run this one afresh, against every claim")
    options = parser.parse_args()

    harmless = json.loads((ROOT / HARMLESS).read_text())
    scratch = Scratch(ROOT, ROOT / "build/faults")
    faults = {f.id: f for path in scratch.subjects for f in faults_in(path, scratch.files[path])}
    if options.fault is not None and options.fault not in faults:
        raise StudyError(f'no fault has the id "{options.fault}"; its line may have changed')
    for gone in sorted(harmless.keys() - faults.keys()):
        print(f"{HARMLESS}: the line of {gone} has changed; remove the entry", file=sys.stderr)
    print("Building in build/faults, and running the claims with no fault", file=sys.stderr)
    scratch.build(options.jobs)
    study = Study(scratch, ROOT / "build/faults/results")

    if options.fault is not None:
        fault = faults[options.fault]
        if (answers := study.judge(fault, afresh=True)) is None:
            raise StudyError(f"{fault.id} does not compile")
        print(describe(fault, answers))
        return report({fault: answers}, harmless)
    order = in_seeded_order(faults.values(), options.seed)
    results = first_that_compile(order, options.count, options.jobs, study.judge)
    if len(results) < options.count:
        raise StudyError(f"only {len(results)} faults compile")
    print(
        f"Seed {options.seed}: {len(results)} of {len(faults)} possible faults in "
        f"{len(scratch.subjects)} files, against {len(study.unfaulted)} claims"
    )
    return report(results, harmless)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (StudyError, OSError) as error:
        print(f"scripts/faults: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
