"""Installs llama.cpp and the model under .cache/, and serves them on a free loopback port.

`python tests/local_llm/server.py COMMAND...` runs a command with the server in OPENAI_BASE_URL.
LLM_THREADS sets the server's threads, and LLM_MODEL the size of SmolLM2: 135M (the default), 360M or 1.7B.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from filelock import FileLock

CACHE = Path(__file__).resolve().parents[2] / ".cache" / "local-llm"
PROGRAM = CACHE / "llama" / "bin" / "llama-server"
PACKAGE = "llama.cpp=9222=cpu*"
SIZE = os.environ.get("LLM_MODEL", "135M")
START_SECONDS = 120


def install(size=SIZE):
    """Returns the model's file."""
    model = CACHE / f"smollm2-{size}.gguf"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        if not (done := CACHE / "llama" / ".installed").exists():
            _install_llama()
            done.touch()
        if not model.exists():
            from local_llm.convert import convert

            convert(f"HuggingFaceTB/SmolLM2-{size}-Instruct", CACHE / "part.gguf", CACHE / "hub")
            (CACHE / "part.gguf").replace(model)
    return model


def _install_llama():
    micromamba = shutil.which("micromamba")
    if not micromamba:
        raise RuntimeError("the local model needs micromamba on PATH, to install llama.cpp from conda-forge")
    shutil.rmtree(CACHE / "llama", ignore_errors=True)
    places = ["--root-prefix", CACHE / "mamba", "--prefix", CACHE / "llama"]
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run([micromamba, "create", "--quiet", "--yes", *places, *channel, PACKAGE], check=True)


@contextmanager
def serve(context=8192, size=SIZE, default_slots=False):
    """The base URL of a running server, with one slot unless it is to have its default ones.

    Those share the context, and on a CPU each token then pays for all that any of them holds.
    """
    model = install(size)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # One thread unless told otherwise: on a busy machine, llama.cpp's threads spin while they wait.
    options = (
        f"--host 127.0.0.1 --port {port} -c {context} -a smollm2-{size} -t {os.environ.get('LLM_THREADS', 1)}"
    )
    # Without `-sps 0` it keeps only the rules in its cache, and not each seat's conversation.
    options += " -sps 0 --cache-ram 2048 -fa on --offline" + " -np 1" * (not default_slots)
    log = CACHE / f"server-{port}.log"
    with log.open("wb") as output:
        command = [PROGRAM, "-m", model, *options.split()]
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _healthy(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"llama.cpp did not start; see {log}")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()
    log.unlink()


def _healthy(port):
    with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", port, timeout=5)) as link:
        link.request("GET", "/health")
        return link.getresponse().status == 200
    return False


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    with serve() as url:
        variables = os.environ | {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "local"}
        sys.exit(subprocess.run(sys.argv[1:], env=variables).returncode)
