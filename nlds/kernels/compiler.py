"""Just-in-time compilation of kernels with Numba, cached on disk."""

import hashlib
from collections.abc import Callable
from contextvars import copy_context
from functools import cache, wraps
from pathlib import Path
from types import FunctionType
from typing import Any

lazy import numba
lazy from numba.core.cgutils import unpack_tuple
lazy from numba.extending import intrinsic

from nlds.kernels.vectors import BUILDER, FLOAT, INTEGER, Pointer, Value, View

type KernelBody = Callable[..., Value | None]

DISPATCHERS: dict[tuple[Any, ...], Any] = {}  # the compiled function for each body and its constants
_emit_body: Callable[[tuple[Any, ...]], int]  # bound in the globals of each copy of `_call_kernel_body`


def jit_kernel(body: KernelBody) -> Callable[..., Any]:
    """Decorate `body` as a kernel that is compiled on the first call with each combination of keyword arguments.

    Positional arguments (arrays, floats, integers) are run-time values, and keyword arguments are compile-time
    constants. `body` may return an integer.
    """

    @wraps(body)
    def call_kernel(*arguments: Any, **constants: Any) -> Any:
        key = body, *constants.items()
        dispatcher = DISPATCHERS.get(key)
        if dispatcher is None:
            dispatcher = DISPATCHERS[key] = _compile_variant(body, arguments, constants)
        return dispatcher(arguments)

    return call_kernel


def _call_kernel_body(arguments: tuple[Any, ...]) -> int:
    return _emit_body(arguments)  # noqa: F821


def _compile_variant(body: KernelBody, example_arguments: tuple[Any, ...], constants: dict[str, Any]) -> Any:
    """Return the Numba dispatcher of `body` for `constants` and the types of `example_arguments`."""

    def lower_body(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.function.attributes.add("noinline")
        builder.function.attributes.alignstack = 64  # so that spilled registers do not cross cache lines

        def trace_body() -> Value | None:
            BUILDER.set(builder)
            return body(*_unpack_arguments(context, builder, signature.args[0], values[0]), **constants)

        result = copy_context().run(trace_body)
        return INTEGER(0) if result is None else result.ir_value

    body_intrinsic = intrinsic(lambda _, arguments: (numba.int64(arguments), lower_body))
    # Numba reads a function's globals directly, so the copy gets a namespace without this module's lazy imports.
    entry = FunctionType(_call_kernel_body.__code__, {"_emit_body": body_intrinsic, "__name__": __name__})
    # A unique name gives each variant its own cache files: processes that write to one cache index concurrently can
    # overwrite each other's code. The hash is there because Numba does not detect edits to the body's source files.
    entry.__qualname__ = "_".join(
        map(str, [body.__name__, *constants.values(), _hash_sources(body.__code__.co_filename)])
    )
    numba_types = [numba.typeof(argument) for argument in example_arguments]
    generic_types = [
        numba_type.copy(layout="A", readonly=True) if isinstance(numba_type, numba.types.Array) else numba_type
        for numba_type in numba_types
    ]
    signature = (numba.types.Tuple(generic_types),)
    # Kernels allocate nothing, and without Numba's reference counting they are faster to compile and to call.
    options: dict[str, Any] = {"nogil": True, "no_cfunc_wrapper": True, "_nrt": False}
    try:
        return numba.njit([signature], cache=True, **options)(entry)
    except RuntimeError, OSError:  # no writable cache directory
        return numba.njit([signature], **options)(entry)


def _unpack_arguments(context: Any, builder: Any, numba_types: Any, argument_tuple: Any) -> list[Value | View]:
    """Split the LLVM value `argument_tuple` into a `View` for each array and a `Value` for each scalar."""
    arguments: list[Value | View] = []
    for numba_type, ir_value in zip(numba_types, unpack_tuple(builder, argument_tuple), strict=True):
        if isinstance(numba_type, numba.types.Array):
            array = context.make_array(numba_type)(context, builder, ir_value)
            shape, strides = ([Value(x) for x in unpack_tuple(builder, axes)] for axes in (array.shape, array.strides))
            element_type = FLOAT if numba_type.dtype == numba.types.float64 else INTEGER
            arguments.append(View(Pointer(array.data, element_type), shape, strides))
        else:
            arguments.append(Value(ir_value))
    return arguments


@cache
def _hash_sources(body_file: str) -> str:
    """Return a hash of `body_file` and of every module in this package."""
    sources = [Path(body_file), *sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:10]
