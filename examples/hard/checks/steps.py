"""Claims with step functions, whose gradients are zero almost everywhere."""

import itertools
from functools import cache

import numpy as np

from lemmacheck import always, claim
from lemmacheck.domains import integers, reals, vectors


@cache
def enumerate_signs(n):
    return np.array(list(itertools.product((-1.0, 1.0), repeat=n)))


@claim(
    "signed-sums/quarter",
    n=integers(1, 10),
    a=vectors("n", -1, 1),
    least=1 / 4,
    erratum="Six nearly equal weights give 7/32.",
)
@claim(
    "signed-sums/seven-in-32",
    n=integers(1, 10),
    a=vectors("n", -1, 1),
    least=7 / 32,
    notes=["Source: conjectured by Hitczenko and Kwapień, 1994; proved by Hollom and Portier, 2023 (from memory)."],
)
def check_signed_sums(n, a, least):
    """A signed sum is at least one standard deviation from 0 with at least this probability."""
    return always(np.mean(np.abs(enumerate_signs(n) @ a) >= np.linalg.norm(a))) >= least


def count_bins(sizes, capacity):
    loads = []
    for size in sorted(sizes, reverse=True):
        for index, load in enumerate(loads):
            if load + size <= capacity:
                loads[index] += size
                break
        else:
            loads.append(size)
    return len(loads)


@claim(
    "first-fit-decreasing",
    n=integers(1, 12),
    sizes=vectors("n", 0, 1),
    capacity=reals(1, 2),
    erratum="Larger bins can make the greedy rule choose a worse packing.",
    notes=["Refutation: Coffman, Garey and Johnson, SIAM J. Comput. 7, 1978 (from memory)."],
)
def check_first_fit_decreasing(sizes, capacity):
    """First fit decreasing needs no more bins when the bins are larger."""
    return always(count_bins(sizes.tolist(), capacity)) <= count_bins(sizes.tolist(), 1.0)
