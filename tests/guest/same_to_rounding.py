"""Usage: same_to_rounding.py ANSWERS OTHER. Only their real numbers may differ, by rounding."""

import math
import re
import struct
import sys
from pathlib import Path

NUMBER = re.compile(r"(#[0-9a-f]{16}|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
# A hash of fitted bits.
FINGERPRINT = re.compile(r'"fingerprint": "\d+"')
# A likelihood is flat at its top, so rounding moves a fit by a few square roots of 2⁻⁵².
TOLERANCE = 1e-7


def steps_of(path: str) -> dict[str, str]:
    text = FINGERPRINT.sub("", Path(path).read_text(encoding="utf-8"))
    return dict(step.split("\n", 1) for step in text.split("\f")[1:])


def value_of(number: str) -> float:
    return float(struct.unpack(">d", bytes.fromhex(number[1:]))[0] if "#" in number else number)


def difference(answer: str, other: str) -> float:
    """The largest, relative to the number or to 1; infinite if the words differ."""
    ours, theirs = NUMBER.split(answer), NUMBER.split(other)
    if ours[::2] != theirs[::2]:
        return math.inf
    pairs = [(value_of(a), value_of(b)) for a, b in zip(ours[1::2], theirs[1::2], strict=True)]
    gaps = [abs(a - b) / max(1, abs(a)) for a, b in pairs if repr(a) != repr(b)]
    return math.inf if any(map(math.isnan, gaps)) else max(gaps, default=0)


def main(path: str, other_path: str) -> int:
    answers, others = steps_of(path), steps_of(other_path)
    gaps = {name: difference(answer, others[name]) for name, answer in answers.items()}
    for name, gap in gaps.items():
        if gap > TOLERANCE:
            print(f"{name} differs by {gap:.2g}")
    worst = max(gaps, key=gaps.__getitem__)
    print(f"of {len(gaps)} steps, {worst} differs most, by {gaps[worst]:.2g}")
    return int(gaps[worst] > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
