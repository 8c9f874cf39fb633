"""Textbook statements in information theory, each paired with a false version that has one error."""

import numpy as np
from scipy import special, stats

from lemmacheck import E, P, always, assume, claim
from lemmacheck.domains import constant, integers, matrices, reals, simplex, vectors


def compute_binary_entropy(p):
    return special.entr(p) + special.entr(1 - p)


def compute_kl_divergence(p, q):
    return special.rel_entr(p, q).sum(axis=-1)


@claim("true/fano", k=integers(2, None), p=simplex(lambda k: k * k))
def check_fano(k, p):
    """Fano's inequality: on k symbols, H(X | Y) <= h(e) + e log(k - 1), where e = P(X != Y)."""
    joint = p.reshape(k, k)
    error = 1 - np.trace(joint)
    conditional_entropy = stats.entropy(p) - stats.entropy(joint.sum(axis=0))
    return always(conditional_entropy) <= compute_binary_entropy(error) + error * np.log(k - 1)


@claim("false/fano", k=integers(2, None), p=simplex(lambda k: k * k))
def check_fano_missing_term(k, p):
    """Omits the binary entropy of the error probability.

    At k = 2, p = (0.45, 0.05, 0.05, 0.45) the conditional entropy is 0.325 and the bound is 0.
    """
    joint = p.reshape(k, k)
    error = 1 - np.trace(joint)
    conditional_entropy = stats.entropy(p) - stats.entropy(joint.sum(axis=0))
    return always(conditional_entropy) <= error * np.log(k - 1)


@claim("true/bretagnolle-huber", n=integers(1, None), p=simplex("n"), q=simplex("n"))
def check_bretagnolle_huber(p, q):
    """The Bretagnolle-Huber inequality: TV(p, q) <= sqrt(1 - exp(-KL(p, q)))."""
    return always(abs(p - q).sum() / 2) <= np.sqrt(1 - np.exp(-compute_kl_divergence(p, q)))


@claim("false/bretagnolle-huber", n=integers(1, None), p=simplex("n"), q=simplex("n"))
def check_bretagnolle_huber_missing_root(p, q):
    """Omits the square root. At p = (0.5, 0.5), q = (0.6, 0.4) the total variation is 0.1 and the bound is 0.0202."""
    return always(abs(p - q).sum() / 2) <= 1 - np.exp(-compute_kl_divergence(p, q))


@claim("true/kl-chi-square", n=integers(1, None), p=simplex("n"), q=simplex("n", exclude_min=True))
def check_kl_chi_square(p, q):
    """The chi-square bound on relative entropy: KL(p, q) <= χ²(p, q)."""
    chi_square = ((p - q) ** 2 / q).sum()
    return always(stats.entropy(p, q)) <= chi_square


@claim("false/kl-chi-square", n=integers(1, None), p=simplex("n"), q=simplex("n", exclude_min=True))
def check_kl_chi_square_extra_half(p, q):
    """Takes the second-order approximation χ² / 2 as an upper bound.

    At p = (1, 0), q = (0.9, 0.1) the divergence is 0.105 and the bound is 0.0556.
    """
    chi_square = ((p - q) ** 2 / q).sum()
    return always(stats.entropy(p, q)) <= chi_square / 2


@claim(
    "true/data-processing",
    n=integers(1, None),
    p=simplex("n"),
    q=simplex("n", exclude_min=True),
    m=integers(1, None),
    weights=matrices("n", "m", 0, None, exclude_min=True),
)
def check_data_processing(p, q, weights):
    """The data processing inequality: a row-stochastic channel does not increase the KL divergence."""
    channel = weights / weights.sum(axis=1, keepdims=True)
    return always(compute_kl_divergence(p @ channel, q @ channel)) <= compute_kl_divergence(p, q)


@claim(
    "false/data-processing",
    n=integers(1, None),
    p=simplex("n"),
    q=simplex("n", exclude_min=True),
    m=integers(1, None),
    weights=matrices("n", "m", 0, None, exclude_min=True),
)
def check_data_processing_column_stochastic(p, q, weights):
    """Normalizes the columns of the channel instead of its rows.

    At p = (0.9, 0.1), q = (0.5, 0.5), weights = [[9, 9, 1, 1], [1, 1, 9, 9]] the left side is 0.444 and the right side
    is 0.368.
    """
    channel = weights / weights.sum(axis=0, keepdims=True)
    return always(compute_kl_divergence(p @ channel, q @ channel)) <= compute_kl_divergence(p, q)


@claim("true/shannon-code", n=integers(1, None), p=simplex("n", exclude_min=True))
def check_shannon_code(p):
    """The source coding theorem: the binary Shannon code has an expected length of at most H(p) + 1 bits."""
    lengths = np.ceil(-np.log2(p))
    return always(p @ lengths) <= stats.entropy(p, base=2) + 1


@claim("false/shannon-code", n=integers(1, None), p=simplex("n", exclude_min=True))
def check_shannon_code_wrong_base(p):
    """Measures the entropy in nats and the lengths in bits.

    For p uniform on 5 symbols the expected length is 3 and the bound is 2.609.
    """
    lengths = np.ceil(-np.log2(p))
    return always(p @ lengths) <= stats.entropy(p) + 1


@claim("true/hellinger-total-variation", n=integers(1, None), p=simplex("n"), q=simplex("n"), C=constant())
def check_hellinger_total_variation(p, q, C):
    """Le Cam's inequality: total variation is at most a constant times the Hellinger distance."""
    hellinger = np.linalg.norm(np.sqrt(p) - np.sqrt(q))
    return always(abs(p - q).sum() / 2) <= C * hellinger


@claim("false/hellinger-total-variation", n=integers(1, None), p=simplex("n"), q=simplex("n"), C=constant())
def check_hellinger_total_variation_squared_distance(p, q, C):
    """Uses the squared Hellinger distance.

    At p = (1/2 + ε, 1/2 - ε), q = (1/2, 1/2) the total variation is ε and the squared distance is asymptotic to ε², so
    C grows like 1/ε as ε tends to 0.
    """
    hellinger = np.linalg.norm(np.sqrt(p) - np.sqrt(q))
    return always(abs(p - q).sum() / 2) <= C * hellinger**2


@claim("true/entropy-continuity", n=integers(2, None), p=simplex("n"), q=simplex("n"))
def check_entropy_continuity(n, p, q):
    """The Fannes-Audenaert inequality: |H(p) - H(q)| <= T log(n - 1) + h(T), where T = TV(p, q)."""
    distance = abs(p - q).sum() / 2
    bound = distance * np.log(n - 1) + compute_binary_entropy(distance)
    return always(abs(stats.entropy(p) - stats.entropy(q))) <= bound


@claim("false/entropy-continuity", n=integers(2, None), p=simplex("n"), q=simplex("n"))
def check_entropy_continuity_wrong_norm(n, p, q):
    """Takes the maximum over symbols instead of events in the definition of total variation.

    At n = 8, with p uniform on 4 symbols and q uniform on all 8, the difference is 0.693 and the bound is 0.620.
    """
    distance = abs(p - q).max()
    bound = distance * np.log(n - 1) + compute_binary_entropy(distance)
    return always(abs(stats.entropy(p) - stats.entropy(q))) <= bound


@claim("true/donsker-varadhan", n=integers(1, None), p=simplex("n"), q=simplex("n", exclude_min=True), f=vectors("n"))
def check_donsker_varadhan(p, q, f):
    """The Donsker-Varadhan inequality: E_p f <= KL(p, q) + log E_q exp(f)."""
    return always(p @ f) <= stats.entropy(p, q) + np.log(q @ np.exp(f))


@claim("false/donsker-varadhan", n=integers(1, None), p=simplex("n"), q=simplex("n", exclude_min=True), f=vectors("n"))
def check_donsker_varadhan_swapped_arguments(p, q, f):
    """Swaps the arguments of the KL divergence.

    At p = (0.5, 0.5), q = (0.1, 0.9), f = (2, 0) the left side is 1 and the right side is 0.862.
    """
    return always(p @ f) <= stats.entropy(q, p) + np.log(q @ np.exp(f))


@claim(
    "true/gaussian-kl",
    mu1=reals(None, None),
    mu2=reals(None, None),
    sigma1=reals(0, None, exclude_min=True),
    sigma2=reals(0, None, exclude_min=True),
)
def check_gaussian_kl(rng, size, mu1, mu2, sigma1, sigma2):
    """The KL divergence of two normal distributions is log(σ₂/σ₁) + (σ₁² + (μ₁ - μ₂)²) / (2σ₂²) - 1/2."""
    x = rng.normal(mu1, sigma1, size)
    log_ratio = stats.norm.logpdf(x, mu1, sigma1) - stats.norm.logpdf(x, mu2, sigma2)
    return E(log_ratio) == np.log(sigma2 / sigma1) + (sigma1**2 + (mu1 - mu2) ** 2) / (2 * sigma2**2) - 0.5


@claim(
    "false/gaussian-kl",
    mu1=reals(None, None),
    mu2=reals(None, None),
    sigma1=reals(0, None, exclude_min=True),
    sigma2=reals(0, None, exclude_min=True),
)
def check_gaussian_kl_inverted_ratio(rng, size, mu1, mu2, sigma1, sigma2):
    """Inverts the ratio in the logarithm.

    At mu1 = mu2 = 0, sigma1 = 1, sigma2 = 2 the divergence is 0.318 and the formula gives -1.068.
    """
    x = rng.normal(mu1, sigma1, size)
    log_ratio = stats.norm.logpdf(x, mu1, sigma1) - stats.norm.logpdf(x, mu2, sigma2)
    return E(log_ratio) == np.log(sigma1 / sigma2) + (sigma1**2 + (mu1 - mu2) ** 2) / (2 * sigma2**2) - 0.5


@claim("true/method-of-types", n=integers(1, None), k=integers(2, None), p=simplex("k"), epsilon=reals(0, None))
def check_method_of_types(rng, size, n, k, p, epsilon):
    """Sanov's bound by the method of types: P(KL(empirical, p) >= ε) <= (n + 1)^k exp(-nε) on k symbols."""
    empirical = rng.multinomial(n, p, size) / n
    return P(compute_kl_divergence(empirical, p) >= epsilon) <= (n + 1) ** k * np.exp(-n * epsilon)


@claim("false/method-of-types", n=integers(1, None), k=integers(2, None), p=simplex("k"), epsilon=reals(0, None))
def check_method_of_types_missing_exponent(rng, size, n, k, p, epsilon):
    """Counts n + 1 types, which is correct only for k = 2.

    At n = 1, k = 4, uniform p and epsilon = 1.3 the divergence is always log 4 = 1.386, so the probability is 1 and the
    bound is 0.545.
    """
    empirical = rng.multinomial(n, p, size) / n
    return P(compute_kl_divergence(empirical, p) >= epsilon) <= (n + 1) * np.exp(-n * epsilon)


@claim("true/plug-in-entropy-bias", n=integers(1, None), k=integers(2, None), p=simplex("k"), C=constant())
def check_plug_in_entropy_bias(rng, size, n, k, p, C):
    """The Miller-Madow bias rate: the plug-in estimator underestimates the entropy on k symbols by O(k/n)."""
    estimate = stats.entropy(rng.multinomial(n, p, size) / n, axis=1)
    return stats.entropy(p) - E(estimate) <= C * k / n


@claim("false/plug-in-entropy-bias", n=integers(1, None), k=integers(2, None), p=simplex("k"), C=constant())
def check_plug_in_entropy_bias_logarithmic_alphabet(rng, size, n, k, p, C):
    """Has log k instead of k.

    For uniform p and large n the bias is asymptotic to (k - 1) / 2n, so C grows like k / log k.
    """
    estimate = stats.entropy(rng.multinomial(n, p, size) / n, axis=1)
    return stats.entropy(p) - E(estimate) <= C * np.log(k) / n


@claim("true/massey-guessing", n=integers(1, None), p=simplex("n"))
def check_massey_guessing(n, p):
    """Massey's inequality: if H >= 2 bits, the expected number of guesses is at least 2^H / 4 + 1."""
    entropy = stats.entropy(p, base=2)
    assume(entropy >= 2)
    expected_guesses = np.sort(p)[::-1] @ np.arange(1, n + 1)
    return always(expected_guesses) >= 2**entropy / 4 + 1


@claim("false/massey-guessing", n=integers(1, None), p=simplex("n"))
def check_massey_guessing_low_entropy(n, p):
    """Drops the hypothesis H >= 2.

    At p = (0.9, 0.1) the expected number of guesses is 1.1 and the lower bound is 1.346.
    """
    entropy = stats.entropy(p, base=2)
    expected_guesses = np.sort(p)[::-1] @ np.arange(1, n + 1)
    return always(expected_guesses) >= 2**entropy / 4 + 1
