"""tidy.py BUILD CACHE FILE…: runs clang-tidy on those of the files that it has not yet passed as they are.

A pass is an empty file in CACHE, named by a hash of all that the verdict depends on: clang-tidy, its configuration,
the compiler's options, and the text of the file and of every header that it includes. BUILD must be up to date, since
it is Ninja that knows the headers.
"""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

TIDY = ["clang-tidy", "--quiet", "--extra-arg=--gcc-toolchain=/usr"]


@cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


def headers_by_object(build: Path) -> dict[str, list[str]]:
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)
    blocks = [block.splitlines() for block in listing.split("\n\n") if block.strip()]
    return {lines[0].split(": #deps")[0]: [line.strip() for line in lines[1:]] for lines in blocks}


def keys_by_source(build: Path) -> dict[Path, str]:
    tool = subprocess.check_output([*TIDY, "--version"]) + repr(TIDY).encode() + digest(Path(".clang-tidy"))
    headers = headers_by_object(build)
    keys: dict[Path, str] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        if entry["output"] in headers:
            source = (build / entry["file"]).resolve()
            key = hashlib.sha256(tool + keys.get(source, "").encode() + entry["command"].encode())
            for header in headers[entry["output"]]:
                key.update(digest(build / header))
            keys[source] = key.hexdigest()
    return keys


def check(build: Path, source: Path, passed: Path | None) -> bool:
    """A file that the build does not know has no key, and is checked every time."""
    if passed and passed.exists():
        return True
    result = subprocess.run([*TIDY, "-p", build, source], capture_output=True, text=True, check=False)
    if result.returncode:
        print(result.stdout, result.stderr, flush=True)
    elif passed:
        passed.touch()
    return result.returncode == 0


def main() -> int:
    build, passes, *sources = (Path(argument).resolve() for argument in sys.argv[1:])
    keys = keys_by_source(build)
    passes.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda file: check(build, file, passes / keys[file] if file in keys else None), sources))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
