import threading

import pytest

from svmstudio.app.document.lanes import Lane
from tests.app.hand import wait_until


@pytest.fixture
def lane():
    lane = Lane("test")
    yield lane
    lane.close()


def listening(lane):
    worker, heard = lane.worker(), []
    for signal in (worker.finished, worker.advanced, worker.failed):
        signal.connect(heard.append)
    return worker, heard


class Held:
    """A job that calls its progress function only once it is let go."""

    def __init__(self, result):
        self.result, self.started, self.go = result, threading.Event(), threading.Event()

    def __call__(self, progress):
        self.started.set()
        self.go.wait(10)
        progress(0.5)
        return self.result


@pytest.mark.parametrize(("patience", "expected"), [(60, ["first", 4]), (1e-9, [4]), (0, [4])])
def test_the_newest_request_wins_and_the_running_one_finishes_if_there_is_patience(lane, patience, expected):
    worker, heard = listening(lane)
    worker.submit(held := Held("first"))
    assert held.started.wait(10)
    for number in range(5):
        worker.submit(lambda progress, number=number: number, patience)
    held.go.set()
    wait_until(lambda: not worker.busy)
    assert heard == expected


def test_a_result_already_on_its_way_is_dropped_by_cancel(lane):
    worker, heard = listening(lane)
    worker.submit(first := Held("first"))
    assert first.started.wait(10)
    worker.submit(second := Held("second"), patience=60)
    first.go.set()
    assert second.started.wait(10)
    worker.submit(lambda progress: "third")
    second.go.set()
    wait_until(lambda: not worker.busy)
    assert heard == ["third"]


def test_a_slow_client_does_not_hold_up_another(lane):
    (slow, _), (quick, heard) = listening(lane), listening(lane)
    slow.submit(held := Held("slow"))
    quick.submit(lambda progress: "quick")
    wait_until(lambda: heard)
    assert slow.busy
    held.go.set()


def test_partial_results_come_before_the_final_one(lane):
    worker, heard = listening(lane)
    seen = threading.Event()

    def job(progress):
        yield "half"
        seen.wait(10)
        return "whole"

    worker.submit(job)
    wait_until(lambda: heard)
    seen.set()
    wait_until(lambda: not worker.busy)
    assert heard == ["half", "whole"]


def test_a_paused_job_stops_in_its_progress_call_until_the_lane_resumes(lane):
    worker, heard = listening(lane)
    worker.submit(held := Held("done"))
    assert held.started.wait(10)
    lane.set_paused(True)
    held.go.set()
    wait_until(lambda: worker.share == 0.5)
    assert worker.busy and not heard
    lane.set_paused(False)
    wait_until(lambda: heard == ["done"])


def test_the_worker_reports_an_exception_and_carries_on(lane):
    worker, heard = listening(lane)
    worker.submit(lambda progress: 1 / 0)
    wait_until(lambda: heard)
    worker.submit(lambda progress: "alive")
    wait_until(lambda: len(heard) == 2)
    assert isinstance(heard[0], ZeroDivisionError) and heard[1] == "alive"
