"""The least C, for large n, that each of several invariants would give for the bias Cn.

These are numerical estimates. Only what `formal/` proves is a theorem. The letters are those of
docs/linear-bias.md: s = S/n, u = U/n, and x is the share of the board that is free.
"""

from collections.abc import Callable
from itertools import product
from math import comb, exp


def steps(start: float, end: float, count: int) -> list[float]:
    return [start + (end - start) * at / count for at in range(count + 1)]


def least(suffices: Callable[[float], bool]) -> float:
    low, high = 2.0, 40.0
    while high - low > 0.01:
        middle = (low + high) / 2
        low, high = (low, middle) if suffices(middle) else (middle, high)
    return high


def polynomial(bound: float, power: int, follows: bool, opens: bool, shifts: bool) -> float:
    """The invariant (u - shift)²x ≤ K(bound - s)^power, with the least K that holds at first."""

    def suffices(c: float) -> bool:
        # The opening ends where x = 2(s - 1) meets x = 1 - c(s - 1).
        first = 1 + 1 / (c + 2) if opens else 1.0
        if first >= bound:
            return False
        x = 1 - c * (first - 1)
        shift = (1 - x) / bound if shifts else 0.0
        k = (3 * first - 2 - shift) ** 2 * x / (bound - first) ** power
        sizes = steps(first, bound, 60)
        used = [(s if follows else bound, max(bound - s, 0) ** (power - 3)) for s in sizes]
        return all(6 * s + power * (k * room * s * s) ** (1 / 3) <= c for s, room in used)

    return least(suffices)


def envelope(k: int) -> float:
    """No closed form: every sum of powers up to k grows as fast as averaging the costs allows.

    The strategy keeps the sum of the k-th powers small, so k = 3 is `cubes`.
    """

    def cost(j: int, t: float) -> float:
        return (1 + t) ** j - 1 - t**j

    powers = range(2, k + 1)
    # A join that adds q to the k-th sum adds at most gain * q^(j/k) to the j-th.
    gain = {j: max(cost(j, t) / cost(k, t) ** (j / k) for t in steps(0.01, 1, 99)) for j in powers}

    def suffices(c: float) -> bool:
        first = 1 / (c + 2)
        sums = {j: 1 + cost(j, 1) * first / 2 for j in powers}
        step = 0.01
        for at in range(20_000):
            x = 2 * first * exp(-at * step)
            mean = sum(comb(k, i) * sums[i + 1] * sums[k - i + 1] for i in range(1, k))
            q = cost(k, 1) + (mean - cost(k, 1)) / x
            sums = {j: sums[j] + gain[j] * q ** (j / k) * x * step / (2 * c) for j in powers}
            if sums[2] > 4:
                return False
        return True

    return least(suffices)


def main() -> None:
    families = {
        "S replaced by its bound": ([3], False, False, False),
        "following S": (range(3, 9), True, False, False),
        "and an opening of lone vertices": (range(3, 9), True, True, False),
        "and only the excess of a cost over 2": (range(3, 9), True, True, True),
    }
    for name, (powers, *parts) in families.items():
        tried = product(steps(1.3, 2.5, 24), powers)
        c, bound, power = min((polynomial(b, p, *parts), b, p) for b, p in tried)
        print(f"{name}: C = {c:.1f}, with S ≤ {bound:.2f}n and the power {power}")
    for k in (3, 4, 5, 6):
        print(f"no closed form, sizes to the power {k}: C = {envelope(k):.1f}")


if __name__ == "__main__":
    main()
