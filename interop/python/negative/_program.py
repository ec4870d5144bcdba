"""Finds the program, and runs it: once for a large question, or as a session for many small ones."""

import atexit
import contextlib
import functools
import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import metadata
from typing import IO, Any

from ._progress import Progress


class Error(Exception):
    """The program could not answer. `status` is its exit status."""

    def __init__(self, message: str, status: int = 3) -> None:
        super().__init__(message)
        self.status = status


class InputError(Error, ValueError):
    """The program refused a claim, a board, a value or a flag."""


BAD_INPUT = 2
ANSWERED = (0, 1, 4)  # the exit statuses for done, refuted and undecided


def failure(message: str, status: int) -> Error:
    kind = InputError if status == BAD_INPUT else Error
    return kind(message, status)


def complaint(log: str, status: int) -> Error:
    """Returns the error with which a log ends."""
    message = re.split(r"(?m)^negative: ", log)[-1].strip()
    return failure(message or f"the program ended with status {status}", status)


@functools.cache
def packaged() -> str | None:
    """Returns the program that was installed from this package's wheel, if there is one."""
    with contextlib.suppress(metadata.PackageNotFoundError):
        for file in metadata.files("negative") or []:
            if file.name in ("negative", "negative.exe") and os.path.isfile(path := str(file.locate())):
                return path
    return None


def start(
    arguments: Sequence[str], stdin: int, stdout: int | IO[bytes], stderr: int | IO[bytes]
) -> subprocess.Popen[bytes]:
    """Starts the program where Ctrl-C does not reach it, so that an interrupt ends only the work in hand."""
    program = os.environ.get("NEGATIVE_PROGRAM") or packaged() or shutil.which("negative")
    if not program:
        raise Error("the program is missing: install the wheel, put negative on the path, or set NEGATIVE_PROGRAM")
    environment = os.environ | {"NEGATIVE_EMBEDDED": "1"}
    command = [program, *arguments]
    return subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, env=environment, start_new_session=True)


def stop(process: subprocess.Popen[bytes]) -> None:
    """Ends a process. It is given time to save its work, unless a second interrupt comes."""
    try:
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=10)
    finally:
        process.kill()
        process.wait()


@dataclass
class Output:
    """What a command printed: its standard output, and its standard error without the progress."""

    text: bytes
    log: str

    def objects(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.text.splitlines()]


def call(command: str, flags: Sequence[str], *arguments: str) -> Output:
    """Runs a command to its end, and shows its progress."""
    with tempfile.TemporaryFile() as stdout, contextlib.closing(Progress()) as progress:
        process = start([command, *flags, "--", *arguments], subprocess.DEVNULL, stdout, subprocess.PIPE)
        try:
            lines = (line.decode(errors="replace") for line in process.stderr or ())
            log = "".join(line for line in lines if not progress.takes(line))
            process.wait()
        finally:
            stop(process)
        if process.returncode not in ANSWERED:
            raise complaint(log, process.returncode)
        stdout.seek(0)
        return Output(text=stdout.read(), log=log)


class Session:
    """One process of a command that answers each line with a line of JSON. Threads take turns with it.

    `greeting` is a question that it is sure to answer. It is at least as long as a byte-order mark, which the
    program waits to rule out. `line` matches the questions that are sure to be read as one line of a list.
    Any other, such as one that looks like a comment, gets a process of its own.
    """

    def __init__(self, command: str, greeting: str, line: str) -> None:
        self.command = command
        self.greeting = greeting
        self.line = re.compile(line)
        self.flags: Sequence[str] = ()
        self.lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self.inherited: list[object] = []
        atexit.register(self.close)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self.forget)

    def forget(self) -> None:
        """Leaves the process to the parent of a fork. It is kept from the collector, which would flush its pipe."""
        self.inherited.append(self.process)
        self.lock = threading.Lock()
        self.process = None

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            stop(process)

    def ask(self, question: str, flags: Sequence[str] = ()) -> dict[str, Any]:
        if not self.line.fullmatch(question):
            return call(self.command, ["--json", *flags], question).objects()[0]
        with self.lock:
            try:
                if not self.process or flags != self.flags or self.process.poll() is not None:
                    self.restart(flags)
                reply = self.exchange(question)
            except BaseException:
                self.close()  # or its reply would be taken for that to the next question
                raise
        if "error" in reply:
            raise failure(re.sub(r"^line \d+: ", "", reply["error"]), reply["status"])
        return reply

    def restart(self, flags: Sequence[str]) -> None:
        self.close()
        self.flags = flags
        self.process = start(
            [self.command, "--json", *flags, "-"], subprocess.PIPE, subprocess.PIPE, subprocess.DEVNULL
        )
        try:
            self.exchange(self.greeting)
        except Error:
            call(self.command, flags, self.greeting)  # which says what is wrong with the flags
            raise

    def exchange(self, question: str) -> dict[str, Any]:
        process = self.process
        assert process and process.stdin and process.stdout
        try:
            process.stdin.write(question.encode() + b"\n")
            process.stdin.flush()
            line = process.stdout.readline()
        except OSError:
            line = b""
        if not line:
            raise complaint("", process.wait())
        reply: dict[str, Any] = json.loads(line.decode())
        return reply
