import numpy as np

from lemmacheck import P, claim
from lemmacheck.domains import integers, reals, simplex, vectors


@claim("bernstein", n=integers(1, None), t=reals(0, None, exclude_min=True), x=vectors(3, -1, 1), p=simplex(3))
def check_bernstein(rng, size, n, t, x, p):
    """A sum S of n centred draws, of variance v and size at most M, has P(S >= t) <= exp(-t²/(2nv + 2Mt/3))."""
    x = x - p @ x  # each draw is x[i] with probability p[i]
    total = rng.multinomial(n, p, size) @ x
    return P(total >= t) <= np.exp(-(t**2) / (2 * n * (p @ x**2) + 2 * abs(x).max() * t / 3))
