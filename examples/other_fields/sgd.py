import numpy as np

from lemmacheck import E, claim
from lemmacheck.domains import constant, integers, reals


@claim("sgd", T=integers(1, None), mu=reals(0.1, 10), s=reals(0, 10), C=constant(), cost=lambda T: 4 * T, min_batch=500)
def check_sgd_rate(rng, size, T, mu, s, C):
    """Projected SGD with steps 1/(μt), on a μ-strongly convex f with gradients <= G, has E|w - w*|² <= C G²/(μ²T)."""
    w, G = np.ones(size), mu + s  # f(w) = μw²/2 on [-1, 1], and its gradients are off by ±s
    for t in range(1, T + 1):
        w = np.clip(w - (mu * w + s * rng.choice([-1, 1], size)) / (mu * t), -1, 1)
    return E(w**2, within=(0, 1)) <= C * G**2 / (mu**2 * T)
