"""Makes the draws of the reference page's examples, by the library's generic C call."""

import ctypes
from typing import Any

import numpy as np
from generate import examples
from generate.description import INTEGER_TYPES, REAL_TYPES, Distribution, Parameter

# From rocrand_types.h.
PHILOX = 404
CPU = 1003
TYPES = INTEGER_TYPES + REAL_TYPES


class Argument(ctypes.Structure):
    """crossrand_argument."""

    _fields_ = (
        ("type", ctypes.c_int),
        ("rank", ctypes.c_uint),
        ("real", ctypes.c_double),
        ("whole", ctypes.c_ulonglong),
        ("array", ctypes.c_void_p),
        ("shape", ctypes.c_void_p),
        ("strides", ctypes.c_void_p),
    )


class Library:
    def __init__(self, path: str) -> None:
        self._library = ctypes.CDLL(path)
        self._library.crossrand_last_error.restype = ctypes.c_char_p
        # What arguments point to.
        self._held: list[Any] = []

    def _call(self, name: str, *arguments: Any) -> None:
        if self._library[name](*arguments) != 0:
            raise RuntimeError(self._library.crossrand_last_error().decode())

    def _argument(self, parameter: Parameter) -> Argument:
        double = TYPES.index("double")
        values = np.array(parameter.example, np.float64)
        if values.ndim == 0:
            return Argument(double, real=parameter.example)
        if parameter.type == "table":
            table = ctypes.c_void_p()
            weights = (values.ctypes, values.size, 0)
            self._call("crossrand_create_discrete_distribution", CPU, *weights, ctypes.byref(table))
            self._library.crossrand_table.restype = Argument
            made: Argument = self._library.crossrand_table(table)
            return made
        shape = np.array(values.shape, np.uintp)
        self._held += [values, shape]
        return Argument(double, values.ndim, array=values.ctypes.data, shape=shape.ctypes.data)

    def draw_example(self, distribution: Distribution) -> Any:
        its_type = distribution.types[0]
        values = np.empty(examples.shape_of(distribution), examples.numpy_type(distribution))
        count = len(distribution.parameters)
        arguments = (Argument * count)(*map(self._argument, distribution.parameters))
        generator = ctypes.c_void_p()
        self._call("crossrand_create_generator", ctypes.byref(generator), PHILOX, CPU)
        self._call("rocrand_set_seed", generator, ctypes.c_ulonglong(examples.SEED))
        output = (values.ctypes, TYPES.index(its_type), values.ndim, values.ctypes.shape)
        given = (arguments, ctypes.c_size_t(count))
        self._call("crossrand_draw", generator, distribution.number, *output, *given)
        self._call("rocrand_destroy_generator", generator)
        return values
