"""The reduction of a relation between symmetric matrices to one between quadratic forms."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from lemmacheck.evaluation.scoring import ABSOLUTE_FLOOR, RELATIVE_FLOOR
from lemmacheck.expressions.relations import Operator

MAX_ASYMMETRY = 1e-5  # of the difference of two matrices, relative to their magnitude
ASYMMETRY_MESSAGE = "loewner() takes symmetric matrices; for a quadratic form pass (M + M.T) / 2"


class QuadraticForms(NamedTuple):
    """The values of both sides along the unit column `direction`, and the magnitude of the terms in them."""

    left: np.ndarray
    right: np.ndarray
    scale: Any
    direction: np.ndarray


@lru_cache(maxsize=16)
def get_identity(size: int) -> np.ndarray:
    return np.eye(size)


def _normalize_columns(columns: np.ndarray) -> np.ndarray:
    return columns / np.sqrt(columns.mT @ columns)


def find_worst_direction(left: np.ndarray, operator: Operator, right: np.ndarray) -> np.ndarray:
    """Return, for each pair in the normalized matrices `left` and `right`, the unit column closest to a violation."""
    difference = right - left if operator == ">=" else left - right
    difference = (difference + difference.mT) / 2
    if operator == "==" or not (np.count_nonzero(left) and np.count_nonzero(right)):
        eigenvalues, eigenvectors = np.linalg.eigh(difference)
        index = np.argmax(np.abs(eigenvalues) if operator == "==" else eigenvalues, axis=-1)
        return np.take_along_axis(eigenvectors, index[..., None, None], axis=-1)
    # Maximize the ratio, not the difference, which is uninformative for a nearly singular pair.
    eigenvalues, eigenvectors = np.linalg.eigh(left + right)
    whitening = eigenvectors / np.sqrt(np.abs(eigenvalues) + RELATIVE_FLOOR)[..., None, :]
    shifted = difference - RELATIVE_FLOOR * get_identity(left.shape[-1])
    return _normalize_columns(whitening @ np.linalg.eigh(whitening.mT @ shifted @ whitening)[1][..., -1:])


def evaluate_form(matrices: np.ndarray, direction: np.ndarray) -> np.ndarray:
    return (direction.mT @ matrices @ direction)[..., 0, 0]


def reduce_to_forms(left: np.ndarray, operator: Operator, right: np.ndarray, scale: Any) -> QuadraticForms:
    """Return the forms along the worst direction, at a scale of at least `scale` and of the largest entry."""
    scale = np.maximum(scale, (np.abs(left) + np.abs(right)).max(axis=(-2, -1)) * left.shape[-1])
    unit = np.maximum(scale, ABSOLUTE_FLOOR)[..., None, None]
    direction = find_worst_direction(left / unit, operator, right / unit)
    return QuadraticForms(evaluate_form(left, direction), evaluate_form(right, direction), scale, direction)


def reduce_equilibrated(left: np.ndarray, operator: Operator, right: np.ndarray, scale: Any) -> QuadraticForms:
    """Like `reduce_to_forms`, with a unit diagonal first, so that a large entry does not hide a small one."""
    diagonal = (np.abs(left) + np.abs(right)).diagonal(axis1=-2, axis2=-1)[..., None]
    factors = np.where(diagonal > ABSOLUTE_FLOOR**0.5, diagonal, 1.0) ** -0.5
    forms = reduce_to_forms(left * factors * factors.mT, operator, right * factors * factors.mT, 0.0)
    direction = forms.direction * factors
    norm = (direction.mT @ direction)[..., 0, 0]
    scale = np.maximum(scale, forms.scale / norm)
    return QuadraticForms(forms.left / norm, forms.right / norm, scale, _normalize_columns(direction))
