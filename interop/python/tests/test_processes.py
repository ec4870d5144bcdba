"""Holds the package to its promises about the processes that it starts."""

import contextlib
import io
import multiprocessing
import os
import select
import signal
import subprocess
import sys
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import negative
from negative import Value, _program
from negative._value import calculator

# Each takes minutes, and little memory.
LONG_CHECK = "negative.check(\"count(options(x), squares(#) > 0) >= 0 && matches(x, 'A*')\", up_to=48, workers=1)"
LONG_SOLVE = 'negative.solve("/".join(["ABBABAAB", "AABABBBA", "BBBAABAB", "ABAABBAA"] * 2), effort="full")'


def as_function(work: str) -> Callable[[], object]:
    """An interrupt that passes through eval itself would make Python exit as if it had not been caught."""
    function: Callable[[], object] = eval("lambda: " + work, {"negative": negative})
    return function


def add_one(number: int) -> str:
    return str(Value(number) + 1)


def interrupt(*_: object) -> None:
    raise KeyboardInterrupt


@unittest.skipIf(os.name != "posix", "uses signals")
class Processes(unittest.TestCase):
    def watch(self) -> list[subprocess.Popen[bytes]]:
        """Returns a list that gets each process that the package starts."""
        started: list[subprocess.Popen[bytes]] = []
        start: Callable[..., subprocess.Popen[bytes]] = _program.start

        def watched(*arguments: object) -> subprocess.Popen[bytes]:
            started.append(start(*arguments))
            return started[-1]

        self.enterContext(mock.patch.object(_program, "start", watched))
        return started

    def test_small_questions_share_a_process_that_is_replaced_if_it_dies(self) -> None:
        calculator.close()
        started = self.watch()
        self.assertEqual([add_one(n) for n in range(100, 200)], [str(n) for n in range(101, 201)])
        self.assertEqual(len(started), 1)
        started[0].kill()
        started[0].wait()
        self.assertEqual(add_one(200), "201")

    def test_threads_and_forks_get_their_own_answers(self) -> None:
        with ThreadPoolExecutor(4) as threads:
            self.assertEqual(list(threads.map(add_one, range(300, 500))), [str(n) for n in range(301, 501)])
        with multiprocessing.get_context("fork").Pool(2) as forks:
            self.assertEqual(forks.map(add_one, range(500, 700)), [str(n) for n in range(501, 701)])
        self.assertEqual(add_one(700), "701")

    def test_an_interrupt_stops_the_work_and_leaves_the_package_usable(self) -> None:
        started = self.watch()
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, interrupt))
        for work in LONG_CHECK, LONG_SOLVE:
            signal.setitimer(signal.ITIMER_REAL, 0.5)
            self.assertRaises(KeyboardInterrupt, as_function(work))
            self.assertNotIn(None, [process.poll() for process in started])
        self.assertEqual(negative.solve("A", effort="full").outcome, "L")

    def test_long_work_shows_a_bar_and_takes_it_away(self) -> None:
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, interrupt))

        class Terminal(io.StringIO):
            def isatty(self) -> bool:
                return True

            def write(self, text: str) -> int:
                if "%" in text:
                    signal.setitimer(signal.ITIMER_REAL, 0.01)
                return super().write(text)

        with contextlib.redirect_stderr(Terminal()) as terminal:
            self.assertRaises(KeyboardInterrupt, as_function(LONG_CHECK))
        self.assertRegex(terminal.getvalue(), r"\[ +\] checking: \d+%.*\r +\r$")

    def test_no_process_outlives_a_python_that_is_killed(self) -> None:
        for work in LONG_CHECK, LONG_SOLVE:
            # Every process inherits the pipe, so it ends only when they all have.
            read, write = os.pipe()
            script = f"""
import functools, os, signal, subprocess, threading, negative
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[{write}])
negative.Value("*")
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGKILL]).start()
{work}"""
            status = subprocess.run([sys.executable, "-c", script], pass_fds=[write], check=False).returncode
            os.close(write)
            ended, _, _ = select.select([read], [], [], 30)
            os.close(read)
            self.assertEqual((status, ended), (-signal.SIGKILL, [read]))
