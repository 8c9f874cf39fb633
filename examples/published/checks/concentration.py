"""Bounds on probabilities. The domains are ours, not the sources'."""

import itertools
from functools import cache

import numpy as np
from scipy.special import ndtr

from lemmacheck import P, always, assume, claim
from lemmacheck.domains import integers, reals, vectors


@claim(
    "l1-concentration",
    S=integers(2, 20),
    n=integers(10, 200),
    delta=reals(0.01, 0.5),
    erratum="The L1 error of an empirical distribution grows with the number of symbols, which the bound omits.",
    latex=r"P\left(\|\hat p - p\|_1 \ge \sqrt{2 \ln(1/\delta) / n}\right) \le \delta",
    notes=[
        "Source: Agrawal and Jia, NeurIPS 2017, Lemma C.2 (from memory).",
        "Refutation: Qian, Fruit, Pirotta and Lazaric, 2020.",
    ],
)
def check_l1_concentration(rng, size, S, n, delta):
    """The empirical distribution of n uniform draws from S symbols concentrates in L1, for every S."""
    frequencies = rng.multinomial(n, np.full(S, 1 / S), size) / n
    return P(np.abs(frequencies - 1 / S).sum(axis=1) >= np.sqrt(2 * np.log(1 / delta) / n)) <= delta


@claim(
    "dkw/two-samples",
    n=integers(1, 100),
    k=integers(1, lambda n: n),
    erratum="The constant 2 of the one-sample bound is too small for two samples, for every n up to 457.",
    latex=r"P\left(\sup |F_n - G_n| \ge k/n\right) \le 2 e^{-k^2/n}",
    notes=["Source: Wei and Dudley, Statist. Probab. Lett. 82, 2012, arXiv:1107.5356, who find the threshold."],
)
def check_two_sample_dkw(rng, size, n, k):
    """Two empirical distribution functions obey the analogue of Massart's bound."""
    from_first = rng.permuted(np.tile(np.arange(2 * n) < n, (size, 1)), axis=1)
    return P(np.abs(np.cumsum(2 * from_first - 1, axis=1)).max(axis=1) >= k) <= 2 * np.exp(-(k**2) / n)


@claim(
    "dkw/massart",
    n=integers(1, 100),
    eps=reals(0, 1, exclude_min=True),
    latex=r"P\left(\sup |F_n - F| > \epsilon\right) \le 2 e^{-2 n \epsilon^2}",
    notes=["Source: Massart, Ann. Probab. 18, 1990 (from memory)."],
)
def check_dkw(rng, size, n, eps):
    """The Dvoretzky-Kiefer-Wolfowitz inequality with Massart's constant."""
    gaps = np.sort(rng.random((size, n)), axis=1) - (np.arange(n) + 0.5) / n
    return P(np.abs(gaps).max(axis=1) + 0.5 / n > eps) <= 2 * np.exp(-2 * n * eps**2)


@cache
def enumerate_signs(n):
    return np.array(list(itertools.product((-1.0, 1.0), repeat=n)))


@claim(
    "tomaszewski",
    n=integers(1, 10),
    a=vectors("n", -1, 1),
    latex=r"P\left(\left|\sum_i a_i e_i\right| \le \|a\|\right) \ge \tfrac12",
    notes=["Source: Keller and Klein, arXiv:2006.16834."],
)
def check_tomaszewski(n, a):
    """At least half of all signed sums lie within one standard deviation."""
    return always(np.mean(np.abs(enumerate_signs(n) @ a) <= np.linalg.norm(a))) >= 0.5


@claim(
    "bentkus-dzindzalieta",
    n=integers(1, 10),
    a=vectors("n", -1, 1),
    s=reals(0, lambda n: n),
    latex=r"P\left(\sum_i a_i e_i \ge s\right) \le \frac{\Phi(-s / \|a\|)}{4 \Phi(-\sqrt 2)}",
    notes=["Source: Bentkus and Dzindzalieta, Bernoulli 21, 2015, arXiv:1307.3451."],
)
def check_bentkus_dzindzalieta(n, a, s):
    """The tail of a signed sum is at most 3.1787 times the Gaussian one."""
    assume(a.any())
    return always(np.mean(enumerate_signs(n) @ a >= s)) <= ndtr(-s / np.linalg.norm(a)) / (4 * ndtr(-np.sqrt(2)))
