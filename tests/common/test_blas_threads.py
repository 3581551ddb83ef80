from concurrent.futures import ThreadPoolExecutor

from svmstudio.common.blas_threads import blas_libraries, one_blas_thread


def counts():
    return [library.get_num_threads() for library in blas_libraries()]


def limited_counts():
    with one_blas_thread():
        return counts()


def test_every_thread_can_set_the_limit_and_it_is_lifted_afterwards():
    before = counts()
    with ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
        inside = [pool.submit(limited_counts).result() for pool in (first, second)]
    assert inside == [[1] * len(before)] * 2
    assert counts() == before
