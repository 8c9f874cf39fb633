import numpy as np

from lemmacheck import P, assume, claim
from lemmacheck.domains import integers, matrices, reals


@claim("matrix-chernoff", d=integers(1, 4), V=matrices(6, "d", -1, 1), n=integers(1, 200), s=reals(1, None), cost=500)
def check_matrix_chernoff(rng, size, d, V, n, s):
    """A sum S of n matrices vvᵀ of norm <= L, whose mean has norm m, has P(|S| >= sm) <= d (eˢ⁻¹/sˢ)^(m/L)."""
    L, m = (V**2).sum(axis=1).max(), n * np.linalg.eigvalsh(V.T @ V / 6)[-1]
    assume(L > 0)
    total = (V.T * rng.multinomial(n, [1 / 6] * 6, (size, 1))) @ V  # each v is a random row of V
    return P(np.linalg.eigvalsh(total)[:, -1] >= s * m) <= d * np.exp((s - 1 - s * np.log(s)) * m / L)
