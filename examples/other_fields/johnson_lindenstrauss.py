import numpy as np

from lemmacheck import P, claim
from lemmacheck.domains import integers, matrices, reals


@claim("johnson-lindenstrauss", n=integers(2, 6), X=matrices("n", 4, -1, 1), k=integers(1, 500), eps=reals(0, 1))
def check_johnson_lindenstrauss(rng, size, n, X, k, eps):
    """P(a Gaussian map to k dimensions distorts a squared distance by over eps) <= n² e^(k(eps³/6-eps²/4))."""
    differences = np.array([X[i] - X[j] for i in range(n) for j in range(i)]).T
    before, after = (differences**2).sum(axis=0), ((rng.standard_normal((size, k, 4)) @ differences) ** 2).mean(axis=1)
    return P((abs(after - before) > eps * before).any(axis=1)) <= n**2 * np.exp(k * (eps**3 / 6 - eps**2 / 4))
