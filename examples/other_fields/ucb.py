import numpy as np

from lemmacheck import E, claim
from lemmacheck.domains import integers, vectors


@claim("ucb1-regret", K=integers(2, 4), mu=vectors("K", 0, 1), T=integers(4, 1000), cost=lambda K, T: 10 * K * T)
def check_ucb1_regret(rng, size, K, mu, T):
    """UCB1's expected regret is at most the sum, over arms with a gap > 0, of 8 log(T)/gap + (1 + π²/3) gap."""
    pulls, wins, gap = np.ones((size, K)), 1.0 * (rng.random((size, K)) < mu), mu.max() - mu
    for t in range(K, T):
        arm = np.eye(K)[np.argmax(wins / pulls + np.sqrt(2 * np.log(t) / pulls), axis=1)]
        pulls, wins = pulls + arm, wins + arm * (rng.random((size, 1)) < mu)
    return E(pulls @ gap, within=(0, T)) <= sum(8 * np.log(T) / g + (1 + np.pi**2 / 3) * g for g in gap if g > 0)
