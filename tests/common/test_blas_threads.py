import json
import os
import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

import pytest

# A process of its own has only the libraries that training loads. Each is set to two threads to start with.
LIMITED_FROM_TWO_THREADS = """
import json
from concurrent.futures import ThreadPoolExecutor
from svmstudio.common.blas_threads import blas_libraries, one_blas_thread

def counts():
    return {library.filepath: library.get_num_threads() for library in blas_libraries()}

def limited_counts():
    with one_blas_thread():
        return counts()

for library in blas_libraries():
    library.set_num_threads(2)
before = counts()
with ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
    inside = [pool.submit(limited_counts).result() for pool in (first, second)]
print(json.dumps([before, *inside, counts()]))
"""


def shipped_openblas(package):
    """The files in the package's wheel, found without threadpoolctl."""
    libraries = (file for file in files(package) if {".dll", ".so", ".dylib"} & set(file.suffixes))
    return [os.path.realpath(file.locate()) for file in libraries if "openblas" in file.name]


def test_any_thread_limits_every_shipped_blas_and_the_limit_is_lifted_afterwards():
    shipped = shipped_openblas("numpy") + shipped_openblas("cvxopt")
    if not shipped:
        pytest.skip("These builds use the system's BLAS.")
    command = [sys.executable, "-c", LIMITED_FROM_TWO_THREADS]
    before, first, second, after = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    assert {Path(path).name.lower() for path in shipped} <= {Path(path).name.lower() for path in before}
    assert max(before.values()) == 2
    assert first == second == dict.fromkeys(before, 1)
    assert after == before
