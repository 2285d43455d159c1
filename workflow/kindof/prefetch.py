"""Help for kernels that visit the rows of a large table in no order, and so mostly wait for memory."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import DTypeLike

_LINE_BYTES = 64


def aligned_zeros(rows: int, columns: int, dtype: DTypeLike) -> np.ndarray:
    """Return a table whose rows are widened to whole cache lines.

    NumPy asks the system for huge pages, which Numba's own arrays do not get.
    """
    row_bytes = -(-columns * np.dtype(dtype).itemsize // _LINE_BYTES) * _LINE_BYTES
    memory = np.zeros(rows * row_bytes + _LINE_BYTES, np.uint8)
    start = -memory.ctypes.data % _LINE_BYTES
    return memory[start : start + rows * row_bytes].reshape(rows, row_bytes).view(dtype)


@intrinsic
def prefetch(_typing: Any, table: Any, row: Any) -> Any:
    """Start to bring `table[row]` into the processor's cache. It is a hint, and changes no result."""

    def compile_call(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        array = context.make_array(table)(context, builder, arguments[0])
        size, byte_pointer, flag = builder.extract_value(array.strides, 0), cgutils.voidptr_t, cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [byte_pointer, flag, flag, flag])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [byte_pointer], kind)
        start = builder.mul(context.cast(builder, arguments[1], row, types.intp), size)
        stop, step = builder.add(start, size), size.type(_LINE_BYTES)
        with cgutils.for_range_slice(builder, start, stop, step) as (at, _):
            address = cgutils.pointer_add(builder, array.data, at, byte_pointer)
            builder.call(hint, [address, flag(0), flag(3), flag(1)])  # to read, into every level, as data

    return types.void(table, row), compile_call
