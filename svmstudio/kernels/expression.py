"""Reads a kernel's written form, such as `rbf(gamma=2)`. The text is parsed, never run."""

import ast
from functools import lru_cache

from svmstudio.kernels.base import Kernel
from svmstudio.kernels.parameters import KernelError
from svmstudio.kernels.standard import RBF, Exponential, Laplacian, Linear, Polynomial

KERNELS: dict[str, type[Kernel]] = {
    kind.name: kind for kind in (Linear, Polynomial, RBF, Exponential, Laplacian)
}
MAX_LENGTH = 400


@lru_cache(maxsize=64)
def parse_kernel(text: str) -> Kernel:
    """The kernel that `text` names; `str(kernel)` is the way back."""
    if len(text) > MAX_LENGTH:
        raise KernelError(f"A kernel is at most {MAX_LENGTH} characters long; this one has {len(text):,}.")
    try:
        tree = ast.parse(text.strip().lower(), mode="eval").body
    except (SyntaxError, ValueError):
        tree = None
    match tree:
        case ast.Name(name):
            return _named(name, [])
        case ast.Call(ast.Name(name), [], keywords):
            return _named(name, keywords)
    raise KernelError(f"Cannot read the kernel {text!r}. Write it as in rbf(gamma=2) or poly(degree=3).")


def _named(name: str, keywords: list[ast.keyword]) -> Kernel:
    if name not in KERNELS:
        raise KernelError(f"Unknown kernel {name!r}. The kernels are {', '.join(KERNELS)}.")
    known = [parameter.name for parameter in KERNELS[name].parameters]
    values: dict[str, float] = {}
    for keyword in keywords:
        if keyword.arg not in known:
            takes = ", ".join(known) or "none"
            raise KernelError(f"The {name} kernel has no parameter {keyword.arg!r}; it takes {takes}.")
        if keyword.arg in values:
            raise KernelError(f"The {name} kernel's {keyword.arg} is given twice.")
        written = ast.unparse(keyword.value)
        try:
            values[keyword.arg] = float(written)
        except ValueError:
            raise KernelError(
                f"In the {name} kernel, {keyword.arg} must be a number, not {written}."
            ) from None
    return KERNELS[name](**values)
