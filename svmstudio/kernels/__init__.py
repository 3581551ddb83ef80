"""Kernels as frozen values, and their written form."""

from svmstudio.kernels.base import Kernel
from svmstudio.kernels.expression import KERNELS, parse_kernel
from svmstudio.kernels.parameters import KernelError, Parameter
from svmstudio.kernels.standard import RBF, Exponential, Laplacian, Linear, Polynomial

__all__ = [
    "KERNELS",
    "RBF",
    "Exponential",
    "Kernel",
    "KernelError",
    "Laplacian",
    "Linear",
    "Parameter",
    "Polynomial",
    "parse_kernel",
]
