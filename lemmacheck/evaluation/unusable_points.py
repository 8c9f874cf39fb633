"""The reasons for which a point gives no sides, although the claim is not at fault."""

from lemmacheck.result import Status


class UnusablePointError(OverflowError):
    """The sides at a point could not be computed. The message says why."""

    status = Status.BEYOND_REACH


class UndefinedPointError(UnusablePointError):
    """The formula is undefined at a point, but defined around it."""

    status = Status.UNDEFINED

    def __str__(self) -> str:
        return "the formula is undefined here, but not at the points around"


class RoundingArtifactError(UnusablePointError):
    """Rounding error, not the claim, determined the sides."""

    status = Status.WITHIN_TOLERANCE
