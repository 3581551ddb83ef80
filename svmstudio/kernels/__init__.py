"""Kernels as frozen values, and their written form."""

from svmstudio.kernels.base import Kernel, KernelError, Parameter
from svmstudio.kernels.parser import KERNELS, ExpressionError, parse_kernel
from svmstudio.kernels.polynomial import Polynomial
from svmstudio.kernels.standard import RBF, Exponential, Laplacian, Linear, Sigmoid

__all__ = [
    "KERNELS",
    "RBF",
    "Exponential",
    "ExpressionError",
    "Kernel",
    "KernelError",
    "Laplacian",
    "Linear",
    "Parameter",
    "Polynomial",
    "Sigmoid",
    "parse_kernel",
]
