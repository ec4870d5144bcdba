"""Packs the package and the program into a wheel. It needs only Go and Python's own library.

pip calls `build_wheel`. For a program that is built already, on any system, run:

    python build_wheel.py FOLDER SYSTEM ARCH PROGRAM
"""

import base64
import hashlib
import os
import re
import stat
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import tomllib

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# The program links to no C library, so it runs on any Linux.
PLATFORMS = {
    "linux/amd64": ["manylinux2014_x86_64", "musllinux_1_1_x86_64"],
    "linux/arm64": ["manylinux2014_aarch64", "musllinux_1_1_aarch64"],
    "darwin/amd64": ["macosx_12_0_x86_64"],
    "darwin/arm64": ["macosx_12_0_arm64"],
    "windows/amd64": ["win_amd64"],
    "windows/arm64": ["win_arm64"],
}


def metadata(version: str) -> bytes:
    project = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = [
        "Metadata-Version: 2.4",
        f"Name: {project['name']}",
        f"Version: {version}",
        f"Summary: {project['description']}",
        "License-Expression: MIT",
        "License-File: LICENSE",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {dependency}" for dependency in project["dependencies"]),
    ]
    return "\n".join([*lines, ""]).encode()


def record(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def pack(folder: Path, platforms: list[str], program: Path) -> str:
    """Writes a wheel, and returns its name. The program goes among its scripts, which pip puts on the path."""
    version = re.findall(r"(?m)^version: (\S+)", (ROOT / "CITATION.cff").read_text(encoding="utf-8"))[0]
    info, script = f"negative-{version}.dist-info", f"negative-{version}.data/scripts/{program.name}"
    tags = "".join(f"Tag: py3-none-{platform}\n" for platform in platforms)
    files = {f"negative/{path.name}": path.read_bytes() for path in sorted(HERE.glob("negative/*.*"))}
    files[script] = program.read_bytes()
    files[f"{info}/METADATA"] = metadata(version)
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: build_wheel\nRoot-Is-Purelib: false\n{tags}".encode()
    files[f"{info}/licenses/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/RECORD"] = "".join([*(record(*file) for file in files.items()), f"{info}/RECORD,,\n"]).encode()

    wheel_name = f"negative-{version}-py3-none-{'.'.join(platforms)}.whl"
    with zipfile.ZipFile(folder / wheel_name, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date, so that a version has one checksum
            entry.external_attr = (stat.S_IFREG | (0o755 if name == script else 0o644)) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel_name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """Builds the program for this system, and packs it."""
    target = "/".join(subprocess.check_output(["go", "env", "GOOS", "GOARCH"], cwd=ROOT, text=True).split())
    with tempfile.TemporaryDirectory() as folder:
        command = ["go", "build", "-trimpath", "-ldflags=-s -w", "-o", folder, "./cmd/negative"]
        subprocess.run(command, cwd=ROOT, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
        return pack(Path(wheel_directory), PLATFORMS[target], next(Path(folder).iterdir()))


if __name__ == "__main__":
    into, system, arch, built = sys.argv[1:]
    print(pack(Path(into), PLATFORMS[f"{system}/{arch}"], Path(built)))
