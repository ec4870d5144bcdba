"""Shows the progress that the program reports, in a notebook or on a terminal."""

import html
import re
import shutil
import sys
from typing import Any

# As in "checking: 45%, 1.2M cases/s, 3 s left", "checking: 9,000 graphs done, 3k graphs/s" or "working, 4 s so far".
REPORT = re.compile(r"[^:]+: (?P<percent>\d+)%, .*|[^:]+: .* done, .*|working, .* so far")


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


class Progress:
    """A bar that appears at the first report, and goes when it is closed."""

    def __init__(self) -> None:
        self.display: Any = None  # a notebook's handle on the bar
        self.width = 0  # of the bar on a terminal

    def takes(self, line: str) -> bool:
        """Shows a line of the program's log if it is a report, and says whether it was."""
        report = REPORT.fullmatch(line.strip())
        if report and in_notebook():
            value = f' value="{report["percent"]}"' if report["percent"] else ""
            self.show_html(f'<progress max="100"{value}></progress> {html.escape(report[0])}')
        elif report and sys.stderr.isatty():
            bar = "#" * (int(report["percent"] or 0) // 5)
            self.show_text(f"[{bar:20}] {report[0]}")
        return bool(report)

    def show_html(self, markup: str) -> None:
        from IPython.display import DisplayHandle

        if self.display:
            self.display.update({"text/html": markup}, raw=True)
        else:
            self.display = DisplayHandle()
            self.display.display({"text/html": markup}, raw=True)

    def show_text(self, text: str) -> None:
        text = text[: shutil.get_terminal_size().columns - 1]
        print(text.ljust(self.width), end="\r", file=sys.stderr, flush=True)
        self.width = len(text)

    def close(self) -> None:
        if self.display:
            self.show_html("")
        if self.width:
            self.show_text("")
