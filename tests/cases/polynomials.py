"""A published inequality whose sides floats compute badly."""

import numpy as np

from lemmacheck import always, claim
from lemmacheck.domains import integers, matrices


@claim("true-schoenberg", degree=integers(2, 7), coordinates=matrices(2, "degree", -1, 1))
def check_schoenberg(degree, coordinates):
    """For centred roots z and critical points w, sum |w|^2 <= (1 - 2/degree) sum |z|^2; equality for collinear roots.

    Source: Schoenberg 1986; proved by Pereira 2003 and Malamud 2005 (from memory). Encoding: two real rows.
    """
    roots = coordinates[0] + 1j * coordinates[1]
    roots = roots - roots.mean()
    critical_points = np.roots(np.polyder(np.poly(roots)))
    return always(np.sum(np.abs(critical_points) ** 2)) <= (1 - 2 / degree) * np.sum(np.abs(roots) ** 2)
