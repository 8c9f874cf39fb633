"""The special functions of `math`."""

import math

from lemmacheck.evaluation.exact.library.gamma_functions import compute_gamma, compute_log_gamma
from lemmacheck.evaluation.exact.library.refinement import register_special_function
from lemmacheck.evaluation.exact.library.transcendental import compute_erf, compute_erfc

register_special_function(math.gamma)(compute_gamma)
register_special_function(math.lgamma)(compute_log_gamma)
register_special_function(math.erf)(compute_erf)
register_special_function(math.erfc)(compute_erfc)
