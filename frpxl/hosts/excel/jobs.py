"""Long work, in another process, so that Excel stays free and cells keep calculating."""

import multiprocessing
import traceback
from collections.abc import Callable
from multiprocessing.queues import Queue
from queue import Empty
from typing import Any

from frpxl.core.errors import FrpxlError
from frpxl.hosts.excel import excel_commands
from frpxl.hosts.excel.excel_commands import Dialogue
from frpxl.hosts.excel.log import log_file, print_to_log


class Job:
    """Runs `task(*arguments, progress)`. The task, its arguments and its result must pickle."""

    def __init__(self, title: str, task: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        context = multiprocessing.get_context("spawn")
        self.title = title
        self.status = f"{title}…"
        self.ending: tuple[str, Any] | None = None
        self._news: Queue[tuple[str, Any]] = context.Queue()
        self._process = context.Process(target=_work, args=(self._news, task, arguments))
        self._process.start()

    def poll(self) -> None:
        # Asked first, so that whatever a finished process sent is in the queue.
        alive = self._process.is_alive()
        while self.ending is None:
            try:
                kind, content = self._news.get_nowait()
            except Empty:
                if not alive:
                    self.ending = ("failed", f"{self.title} stopped unexpectedly. See {log_file()}.")
                return
            if kind == "progress":
                self.status = f"{self.title}: {content}"
            else:
                self.ending = (kind, content)

    def stop(self) -> None:
        if self.ending is None:
            self.ending = ("failed", f"{self.title} was stopped.")
            self._process.terminate()


def _work(news: Queue[tuple[str, Any]], task: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
    from joblib import parallel_config

    print_to_log()

    def progress(what: str, done: int, total: int) -> None:
        news.put(("progress", f"{what} ({done} of {total})"))

    try:
        with parallel_config(backend="threading"):  # joblib's processes would outlive a job that is stopped
            news.put(("finished", task(*arguments, progress)))
    except (FrpxlError, OSError) as error:
        news.put(("failed", str(error)))
    except Exception:
        traceback.print_exc()


_running: list[Job] = []


def in_background[T](title: str, task: Callable[..., T], *arguments: Any) -> Dialogue[T]:
    """One at a time. Starting another offers to stop the first."""
    if _running:
        if (yield excel_commands.confirm(f"{_running[0].title} is still going on. Stop it?")):
            _running.pop().stop()
        raise Busy
    job = Job(title, task, arguments)
    _running.append(job)
    try:
        while job.ending is None:
            yield excel_commands.wait(job.status)
            job.poll()
    finally:
        job.stop()
        if job in _running:
            _running.remove(job)
    kind, content = job.ending
    if kind == "failed":
        raise FrpxlError(content)
    return content


class Busy(Exception):
    """Ends a button's work without another message."""
