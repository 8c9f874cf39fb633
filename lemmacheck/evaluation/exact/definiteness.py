"""An exact test of whether a symmetric matrix of rationals is negative semidefinite."""

from flint import fmpq

from lemmacheck.evaluation.exact.context import CONTEXT


def find_positive_direction(matrix: list[list[fmpq]], accepts_zero: bool = False) -> list[fmpq] | None:
    """Return a vector v with v' `matrix` v > 0, or with `accepts_zero` a nonzero one with >= 0; None if none exists."""
    size = len(matrix)
    CONTEXT.charge(size**3)
    rows, remaining = [list(row) for row in matrix], list(range(size))
    basis = [[fmpq(i == j) for j in range(size)] for i in range(size)]
    # Symmetric elimination keeps rows[i][j] equal to basis[i]' matrix basis[j].
    while remaining:
        if rows[largest := max(remaining, key=lambda i: rows[i][i])][largest] > 0:
            return basis[largest]
        pivot = min(remaining, key=lambda i: rows[i][i])
        if rows[pivot][pivot] == 0:
            for i, j in ((i, j) for i in remaining for j in remaining if rows[i][j] != 0):
                return [a + b if rows[i][j] > 0 else a - b for a, b in zip(basis[i], basis[j], strict=True)]
            return basis[pivot] if accepts_zero else None
        remaining.remove(pivot)
        for i in remaining:
            factor = rows[i][pivot] / rows[pivot][pivot]
            rows[i] = [a - factor * b for a, b in zip(rows[i], rows[pivot], strict=True)]
            basis[i] = [a - factor * b for a, b in zip(basis[i], basis[pivot], strict=True)]
    return None
