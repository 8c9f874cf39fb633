"""An embedded language of explicit SIMD vectors, in which the kernels are written.

A kernel's Python body runs once, at compile time, and each operation on a `Value` emits one LLVM instruction. A Python
loop is therefore unrolled and a list is a set of registers, while `emit_loop` and `emit_if` branch at run time. LLVM
splits a vector of any width into hardware registers, so a wide vector gives several independent dependency chains.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar

from llvmlite import ir

FLOAT, INTEGER, INDEX = ir.DoubleType(), ir.IntType(64), ir.IntType(32)
BUILDER: ContextVar[ir.IRBuilder] = ContextVar("builder")

type Operand = Value | float


def _make_operator(
    float_instruction: str | None, integer_instruction: str | None, *comparison: str, reflected: bool = False
) -> Callable[[Value, Operand], Value]:
    """Return a binary operator method that emits the named `IRBuilder` instruction for the operands' type."""

    def apply_operator(self: Value, other: Operand) -> Value:
        operands = _unify_operands(other, self) if reflected else _unify_operands(self, other)
        emit = getattr(BUILDER.get(), str(float_instruction if self.element_type == FLOAT else integer_instruction))
        return Value(emit(*comparison, *operands))

    return apply_operator


class Value:
    """A float, a 64-bit integer or a Boolean, or a vector of them. Scalars broadcast."""

    def __init__(self, ir_value: ir.Value) -> None:
        self.ir_value = ir_value
        self.width: int = getattr(ir_value.type, "count", 1)
        self.element_type: ir.Type = getattr(ir_value.type, "element", ir_value.type)

    __add__ = __radd__ = _make_operator("fadd", "add")
    __sub__, __rsub__ = _make_operator("fsub", "sub"), _make_operator("fsub", "sub", reflected=True)
    __mul__ = __rmul__ = _make_operator("fmul", "mul")
    __truediv__ = _make_operator("fdiv", None)
    __floordiv__, __mod__ = _make_operator(None, "sdiv"), _make_operator(None, "srem")
    __and__, __or__, __xor__ = _make_operator(None, "and_"), _make_operator(None, "or_"), _make_operator(None, "xor")
    __lshift__, __rshift__ = _make_operator(None, "shl"), _make_operator(None, "lshr")
    __lt__, __le__ = (
        _make_operator("fcmp_ordered", "icmp_signed", "<"),
        _make_operator("fcmp_ordered", "icmp_signed", "<="),
    )
    __gt__, __ge__ = (
        _make_operator("fcmp_ordered", "icmp_signed", ">"),
        _make_operator("fcmp_ordered", "icmp_signed", ">="),
    )

    def __neg__(self) -> Value:
        return Value(BUILDER.get().fneg(self.ir_value))

    def __bool__(self) -> bool:
        raise TypeError("a Value is not known at compile time: use `emit_if` or `emit_select`")

    def to_bits(self) -> Value:
        return self._cast_elements("bitcast", INTEGER)

    def from_bits(self) -> Value:
        return self._cast_elements("bitcast", FLOAT)

    def to_float(self) -> Value:
        """Convert from an unsigned integer."""
        return self._cast_elements("uitofp", FLOAT)

    def to_integer(self) -> Value:
        """Round toward zero, to an unsigned integer."""
        return self._cast_elements("fptoui", INTEGER)

    def sum_lanes(self) -> Value:
        """Add the lanes of a vector by pairwise reduction."""
        if self.width == 1:
            return Value(BUILDER.get().extract_element(self.ir_value, INDEX(0)))
        half = self.width // 2
        return (emit_shuffle(self, self, range(half)) + emit_shuffle(self, self, range(half, self.width))).sum_lanes()

    def resize_lanes(self, width: int) -> Value:
        """Truncate a vector of floats to `width` lanes, or pad it with zeros."""
        if width == self.width:
            return self
        return emit_shuffle(self, make_constant(0.0, self.width), [min(lane, self.width) for lane in range(width)])

    def _cast_elements(self, instruction: str, element_type: ir.Type) -> Value:
        return Value(getattr(BUILDER.get(), instruction)(self.ir_value, _make_type(element_type, self.width)))


def _make_type(element_type: ir.Type, width: int) -> ir.Type:
    return element_type if width == 1 else ir.VectorType(element_type, width)


def make_constant(number: float, width: int = 1) -> Value:
    return broadcast_value(Value(FLOAT(number) if isinstance(number, float) else INTEGER(number)), width)


def broadcast_value(value: Value, width: int) -> Value:
    if value.width == width:
        return value
    one_lane = Value(BUILDER.get().insert_element(ir.VectorType(value.element_type, 1)(None), value.ir_value, INDEX(0)))
    return Value(BUILDER.get().shuffle_vector(one_lane.ir_value, one_lane.ir_value, ir.VectorType(INDEX, width)(None)))


def _unify_operands(*operands: Operand) -> list[ir.Value]:
    """Convert `operands` to the type and the width of the widest one."""
    widest = max((x for x in operands if isinstance(x, Value)), key=lambda x: x.width)
    python_type = float if widest.element_type == FLOAT else int
    values = (x if isinstance(x, Value) else Value(widest.element_type(python_type(x))) for x in operands)
    return [broadcast_value(value, widest.width).ir_value for value in values]


def _call_intrinsic(name: str, return_type: ir.Type, *arguments: ir.Value) -> ir.Value:
    builder = BUILDER.get()
    signature = ir.FunctionType(return_type, [argument.type for argument in arguments])
    return builder.call(builder.module.globals.get(name) or ir.Function(builder.module, signature, name), arguments)


def _call_float_intrinsic(name: str, *operands: Operand) -> Value:
    arguments = _unify_operands(*operands)
    width = Value(arguments[0]).width
    return Value(_call_intrinsic(f"llvm.{name}.{f'v{width}' if width > 1 else ''}f64", arguments[0].type, *arguments))


def emit_fma(a: Operand, b: Operand, c: Operand) -> Value:
    """Emit `a * b + c`, as one instruction if the processor has fused multiply-add."""
    return _call_float_intrinsic("fmuladd", a, b, c)


def emit_sqrt(x: Value) -> Value:
    return _call_float_intrinsic("sqrt", x)


def emit_select(condition: Value, if_true: Operand, if_false: Operand) -> Value:
    return Value(BUILDER.get().select(condition.ir_value, *_unify_operands(if_true, if_false)))


def emit_max(a: Value, b: Operand) -> Value:
    """Emit the maximum of `a` and `b`, which is `a` if either is NaN."""
    return emit_select(a < b, b, a)


def emit_min(a: Value, b: Operand) -> Value:
    """Emit the minimum of `a` and `b`, which is `a` if either is NaN."""
    return emit_select(a > b, b, a)


def emit_shuffle(a: Value, b: Value, lanes: Sequence[int]) -> Value:
    """Emit the vector of the given `lanes` of the concatenation of `a` and `b`."""
    return Value(BUILDER.get().shuffle_vector(a.ir_value, b.ir_value, ir.VectorType(INDEX, len(lanes))(list(lanes))))


class Pointer:
    """An address in an array of 8-byte elements."""

    def __init__(self, ir_value: ir.Value, element_type: ir.Type) -> None:
        self.ir_value, self.element_type = ir_value, element_type

    def __add__(self, element_count: Operand) -> Pointer:
        return self.offset_bytes(element_count * 8)

    def offset_bytes(self, byte_count: Operand) -> Pointer:
        """Return this address plus `byte_count` bytes."""
        offset = byte_count.ir_value if isinstance(byte_count, Value) else INTEGER(byte_count)
        return Pointer(BUILDER.get().gep(self._cast_pointer(ir.IntType(8)), [offset]), self.element_type)

    def load(self, width: int = 1) -> Value:
        return Value(BUILDER.get().load(self._cast_pointer(_make_type(self.element_type, width)), align=8))

    def store(self, value: Value) -> None:
        BUILDER.get().store(value.ir_value, self._cast_pointer(value.ir_value.type), align=8)

    def prefetch(self) -> None:
        """Prefetch the cache line at this address, which need not be valid."""
        read_access, max_locality, data_cache = INDEX(0), INDEX(3), INDEX(1)
        _call_intrinsic(
            "llvm.prefetch.p0", ir.VoidType(), self._cast_pointer(ir.IntType(8)), read_access, max_locality, data_cache
        )

    def accumulate(self, value: Value) -> None:
        """Add `value` to the memory at this address."""
        self.store(self.load(value.width) + value)

    def _cast_pointer(self, pointee_type: ir.Type) -> ir.Value:
        return BUILDER.get().bitcast(self.ir_value, pointee_type.as_pointer())


class View:
    """An array argument, whose last axis must be contiguous."""

    def __init__(self, data: Pointer, shape: list[Value], strides: list[Value]) -> None:
        self.data, self.shape, self.strides = data, shape, strides

    def at(self, *indices: Operand) -> Pointer:
        """Return the address of the element at `indices`. Omitted trailing indices are 0."""
        pointer = self.data
        for index, stride in zip(indices, [*self.strides[:-1], make_constant(8)], strict=False):
            pointer = pointer.offset_bytes(stride * index)
        return pointer


class Variable:
    """A mutable value that persists across the iterations of an `emit_loop`. LLVM keeps it in registers."""

    def __init__(self, initial: Value) -> None:
        with BUILDER.get().goto_entry_block():
            self._slot = BUILDER.get().alloca(initial.ir_value.type)
        self.value = initial

    @property
    def value(self) -> Value:
        return Value(BUILDER.get().load(self._slot))

    @value.setter
    def value(self, value: Value) -> None:
        BUILDER.get().store(value.ir_value, self._slot)


def emit_loop(
    stop: Operand, *, start: Operand = 0, step: Operand = 1, break_flag: Variable | None = None
) -> Iterator[Value]:
    """Emit a run-time loop over `range(start, stop, step)`, which also exits once `break_flag` is true.

    The generator yields the index once, so the Python `for` statement emits the loop body once.
    """
    builder = BUILDER.get()
    index = Variable(make_constant(0) + start)
    condition_block, body_block, exit_block = (builder.append_basic_block(name) for name in ("test", "body", "end"))
    builder.branch(condition_block)
    builder.position_at_end(condition_block)
    in_range = index.value < stop
    builder.cbranch(
        (in_range if break_flag is None else in_range & (break_flag.value ^ True)).ir_value, body_block, exit_block
    )
    builder.position_at_end(body_block)
    yield index.value
    index.value += step
    # The kernels unroll explicitly; further unrolling by LLVM would only increase the compilation time.
    hint = builder.module.add_metadata([ir.MetaDataString(builder.module, "llvm.loop.unroll.disable")])
    loop_id = ir.MDValue(builder.module, [], name=str(len(builder.module.metadata)))
    loop_id.operands = (loop_id, hint)
    builder.branch(condition_block).set_metadata("llvm.loop", loop_id)
    builder.position_at_end(exit_block)


def emit_if(condition: Value) -> AbstractContextManager[object]:
    """Emit the body of the `with` statement as a run-time branch on `condition`."""
    return BUILDER.get().if_then(condition.ir_value)
