"""Two statements from the analysis of Adam. The domains are ours, not the source's."""

import numpy as np

from lemmacheck import always, assume, claim
from lemmacheck.domains import integers, reals, vectors

DECAY = reals(0.01, 0.999)
SOURCE = "Source: Kingma and Ba, ICLR 2015, arXiv:1412.6980."


@claim(
    "adam/lemma-10.4",
    T=integers(1, 100),
    b1=DECAY,
    b2=DECAY,
    g=vectors("T", -1, 1),
    erratum="For gradients that decay like 1/sqrt(t), the left side grows like log T and the right like sqrt(log T).",
    latex=r"\sum_{t \le T} \frac{\hat m_t^2}{\sqrt{t \hat v_t}} \le \frac{2 \|g\|}{(1 - \gamma) \sqrt{1 - \beta_2}}",
    notes=[SOURCE, "Refutation: Akrout and Tweed, arXiv:2111.08162."],
)
def check_moment_sum(b1, b2, g):
    """The sum of Adam's squared first moments over its second moments is bounded by the norm of the gradients."""
    gamma = b1**2 / b2**0.5
    assume(gamma < 1)
    m = v = total = 0.0
    for t, gradient in enumerate(g.tolist(), 1):
        m = b1 * m + (1 - b1) * gradient
        v = b2 * v + (1 - b2) * gradient**2
        if v > 0:
            total += (m / (1 - b1**t)) ** 2 / (t * v / (1 - b2**t)) ** 0.5
    return always(total) <= 2 * np.linalg.norm(g) / ((1 - gamma) * (1 - b2) ** 0.5)


@claim(
    "adam/theorem-4.1",
    T=integers(1, 2000),
    a=reals(0.01, 1),
    b1=DECAY,
    b2=DECAY,
    lam=reals(0.01, 0.99),
    C=reals(1, 10),
    period=integers(2, 10),
    erratum="A rare large gradient decays too fast, so the iterates converge to a wrong point and regret is linear.",
    notes=[SOURCE, "Refutation: Reddi, Kale and Kumar, ICLR 2018, arXiv:1904.09237."],
)
def check_regret(T, a, b1, b2, lam, C, period):
    """Adam's regret bound, on the loss C |x + 1| once in each period and |x - 1| otherwise."""
    gamma = b1**2 / b2**0.5
    assume(gamma < 1)
    heavy_count = (T + period - 1) // period
    best = -1.0 if C * heavy_count > T - heavy_count else 1.0
    x = m = v = loss = squares = 0.0
    low, high = min(x, best), max(x, best)
    for t in range(1, T + 1):
        low, high = min(low, x), max(high, x)
        weight, offset = (C, x + 1) if t % period == 1 else (1.0, x - 1)
        gradient = weight * ((offset > 0) - (offset < 0))
        loss += weight * abs(offset)
        squares += gradient**2
        decay = b1 * lam ** (t - 1)
        m = decay * m + (1 - decay) * gradient
        v = b2 * v + (1 - b2) * gradient**2
        v_hat = v / (1 - b2**t)
        x -= a * m / (1 - b1**t) / (t * v_hat) ** 0.5 if v_hat > 0 else 0.0
    optimal_loss = C * heavy_count * abs(best + 1) + (T - heavy_count) * abs(best - 1)
    bound = (high - low) ** 2 * ((T * v_hat) ** 0.5 + C * (1 - b2) ** 0.5 / (1 - lam) ** 2) / (2 * a * (1 - b1))
    bound += a * (1 + b1) * C * squares**0.5 / ((1 - b1) * (1 - b2) ** 0.5 * (1 - gamma) ** 2)
    return always(loss - optimal_loss) <= bound
