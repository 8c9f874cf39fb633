"""Claims about distributions, with a vector of weights as their parameter."""

from scipy.special import entr

from lemmacheck import P, always, claim
from lemmacheck.domains import integers, reals, simplex


@claim(
    "ingleton",
    p=simplex(16),
    erratum="It holds for the ranks of subspaces, but not for entropies; distributions on about four atoms violate it.",
    latex=r"I(A; B) \le I(A; B \mid C) + I(A; B \mid D) + I(C; D)",
    notes=["Source: Ingleton, 1971, for ranks. Refutation for entropies: Matúš and Studený, 1995 (from memory)."],
)
def check_ingleton(p):
    """Ingleton's inequality holds for the entropies of four bits."""
    joint = p.reshape(2, 2, 2, 2)
    abc, abd = joint.sum(axis=3), joint.sum(axis=2)
    ab, cd = abc.sum(axis=2), joint.sum(axis=(0, 1))
    smaller = ab.sum(axis=1), ab.sum(axis=0), cd, abc, abd
    larger = ab, abc.sum(axis=1), abc.sum(axis=0), abd.sum(axis=1), abd.sum(axis=0)
    return always(sum(entr(part).sum() for part in smaller)) <= sum(entr(part).sum() for part in larger)


@claim(
    "quadratic-form-tail",
    n=integers(1, 8),
    w=simplex("n"),
    t=reals(1.4, 6),
    erratum="It holds from t = 1.5365 on. At t = 1.4, two equal weights are 4% over the bound.",
    latex=r"P\Big(\sum_i w_i Z_i^2 \ge t\Big) \le P(Z^2 \ge t)",
    notes=["Source of the threshold: Székely and Bakirov, Probab. Theory Related Fields 126, 2003 (from memory)."],
)
def check_quadratic_form_tail(rng, size, n, w, t):
    """Among Gaussian quadratic forms of mean 1, a single square has the heaviest tail."""
    squares = rng.standard_normal((size, n + 1)) ** 2
    return P(squares[:, :n] @ w >= t) <= P(squares[:, n] >= t)
