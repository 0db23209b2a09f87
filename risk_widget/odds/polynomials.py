"""A few coefficients of each power of a polynomial, without the rest of them."""

from collections.abc import Iterator, Sequence
from itertools import count
from operator import mul


def coefficients_at_depth(polynomial: Sequence[int], depth: int) -> Iterator[dict[int, int]]:
    """For each power from the 0th, the coefficients that are `depth` or a little less from its top.

    As many are given as the polynomial's degree, by their index. Its constant must not be 0.
    """
    degree, backward = len(polynomial) - 1, polynomial[::-1]
    window = [int(index == 0) for index in range(-depth, degree - depth)]
    for power in count():
        first = degree * power - depth
        yield dict(enumerate(window, start=first))
        for index in range(first + degree, first + 2 * degree):
            if index <= 0:
                window.append(0 if index else polynomial[0] ** power)
                continue
            # For Q = P ** n, compare the coefficients of P Q' and n P' Q, which are equal.
            total = sum(
                (back * (power + 1) - index) * polynomial[back] * window[-back]
                for back in range(1, degree + 1)
            )
            window.append(total // (index * polynomial[0]))
        window = [sum(map(mul, backward, window[place:])) for place in range(degree)]
