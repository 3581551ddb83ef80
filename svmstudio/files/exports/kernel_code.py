"""A kernel as numpy code, for an exported script."""

import ast
import textwrap

from svmstudio.common.wording import exact_text
from svmstudio.kernels import Kernel
from svmstudio.kernels.algebra.clip import Clip
from svmstudio.kernels.algebra.composite import walk
from svmstudio.kernels.algebra.maps import Mapped, Wrapper
from svmstudio.kernels.algebra.products import Power, Product
from svmstudio.kernels.algebra.sums import Constant, Sum
from svmstudio.kernels.gram.spectrum import MOST_POINTS, subsample


def written_settings(kernel: Kernel) -> dict[str, str]:
    return {parameter.name: exact_text(getattr(kernel, parameter.name)) for parameter in kernel.parameters}


def kernel_source(kernel: Kernel, points: str, count: int) -> str:
    """Defines kernel(A, B). `points` is the code for the `count` training points as the kernel sees them."""
    used = {part.name: part.numpy_function for part in walk(kernel) if isinstance(part, Wrapper)}
    blocks = list(used.values())
    if "clip" in used and count > MOST_POINTS:
        sample = textwrap.fill(
            f"sample = {subsample(count, MOST_POINTS).tolist()}", 100, subsequent_indent="    "
        )
        blocks.append(f"# The points on which the spectrum is clipped.\n{sample}\n")
        points = f"({points})[sample]"
    code = _code(kernel, "A", "B", points, blocks)
    blocks.append(f'def kernel(A, B):\n    """{kernel}"""\n    return {code}\n')
    return "\n" + "\n\n".join(blocks) + "\n"


def _code(kernel: Kernel, left: str, right: str, points: str, blocks: list[str]) -> str:
    """Appends to `blocks` what the code needs defined first."""

    def operand(part: Kernel) -> str:
        code = _code(part, left, right, points, blocks)
        return code if isinstance(ast.parse(code, mode="eval").body, ast.Call) else f"({code})"

    def constant_or(part: Kernel) -> str:
        return exact_text(part.c) if isinstance(part, Constant) and varies else operand(part)

    varies = any(not isinstance(part, Constant) for part in getattr(kernel, "parts", ()))
    match kernel:
        case Constant():
            return f"np.full((len({left}), len({right})), {float(kernel.c)!r})"
        case Sum():
            terms = zip(kernel.signs, map(constant_or, kernel.parts), strict=True)
            return " ".join(f"{'+' if sign > 0 else '-'} {term}" for sign, term in terms).removeprefix("+ ")
        case Power():
            return f"{operand(kernel.parts[0])} ** {kernel.power}"
        case Product():
            return " * ".join(map(constant_or, kernel.parts))
        case Mapped():
            values = "".join(f", {value}" for value in written_settings(kernel).values())
            left, right, points = (f"{kernel.name}({each}{values})" for each in (left, right, points))
            return _code(kernel.inner, left, right, points, blocks)
        case Clip():
            inner, name = _code(kernel.inner, "A", "B", points, blocks), f"clipped_{len(blocks)}"
            blocks.append(f"{name} = clip(lambda A, B: {inner}, {points})\n")
            return f"{name}({left}, {right})"
    return kernel.numpy_code.format(A=left, B=right, **written_settings(kernel))
