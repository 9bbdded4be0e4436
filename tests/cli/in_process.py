"""Runs a command inside the test's own process, which spares it a second of imports."""

from io import BufferedReader, BytesIO
from subprocess import CompletedProcess

from click.testing import CliRunner

from companion.cli import main


def companion(*args, stdin=b""):
    """Like `tests.gm.companion`, for tests that are not about the process or its streams."""
    words = [str(arg) for arg in args]
    piped = BufferedReader(BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    done = CliRunner().invoke(main, words, piped, catch_exceptions=False, prog_name="companion")
    return CompletedProcess(words, done.exit_code, done.stdout, done.stderr)
