"""Records PostgreSQL's log of its regression scripts, in a cluster that has only a Unix socket."""

import contextlib
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from bench.recorders.installation import Installation, install_temporarily
from bench.recorders.recording import Recording, SourceTree, Statement
from bench.trees import TreeCache

PACKAGES = ["postgresql-15", "postgresql-client-15", "libpq5"]
SETTINGS = """
log_error_verbosity = verbose
log_min_messages = debug1
log_line_prefix = '%m [%p] '
statement_timeout = 10s
max_prepared_transactions = 2
fsync = off
jit = off
"""
# Only the first line of a report has an SQLSTATE, and only in a verbose log.
FIRST_LINE = re.compile(rb"(\S+ \S+ \S+ \[\d+\] [A-Z]+:  )[0-9A-Z]{5}: (.*)", re.DOTALL)
LOCATION = re.compile(rb"\S+ \S+ \S+ \[\d+\] LOCATION:  (?:\S+, )?(\S+):(\d+)")


def run_regression_scripts(installation: Installation, regress_directory: Path) -> None:
    """Runs them sequentially. Their C library is not built, which only adds errors to the log."""
    shutil.copytree(regress_directory / "data", installation.directory / "data")
    installation.run_command("mkdir", "results")
    installation.run_command("psql", "-X", "-c", "CREATE DATABASE regression")
    schedule = (regress_directory / "parallel_schedule").read_text()
    for name in " ".join(re.findall(r"^test: (.*)", schedule, re.MULTILINE)).split():
        script = (regress_directory / f"sql/{name}.sql").read_bytes()
        installation.run_command("psql", "-X", "regression", stdin=script)


def remove_location_lines(tree: SourceTree, verbose_log: bytes) -> Recording:
    """Converts `verbose_log` to the default verbosity, which has no LOCATION or SQLSTATE."""
    lines: list[bytes] = []
    statements: dict[int, Statement] = {}
    report_line_number, report_text = 0, ""
    for line in verbose_log.removesuffix(b"\n").split(b"\n"):
        if location := LOCATION.fullmatch(line):
            paths = tree.find_paths(location[1].decode())
            if statement := tree.find_statement(paths, int(location[2]), report_text):
                statements[report_line_number] = statement
        elif report := FIRST_LINE.fullmatch(line):
            lines.append(report[1] + report[2])
            report_line_number, report_text = len(lines), report[2].decode(errors="replace")
        else:
            lines.append(line)
    return Recording(tree.root, lines, statements)


def create_cluster(installation: Installation, settings: str) -> None:
    """Creates `cluster` in the installation's directory. It listens only on a Unix socket."""
    directory = installation.directory
    installation.environment |= {
        "PATH": f"{installation.prefix}/usr/lib/postgresql/15/bin:/usr/bin:/bin",
        "PGDATA": directory / "cluster",
        "PGHOST": directory,
        "PGUSER": "postgres",
    }
    options = ["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8"]
    installation.run_command("initdb", *options)
    with (directory / "cluster/postgresql.conf").open("a") as file:
        file.write(f"{settings}listen_addresses = ''\nunix_socket_directories = '{directory}'\n")


@contextlib.contextmanager
def run_server(installation: Installation) -> Iterator[Path]:
    """Yields the path of the server's log."""
    installation.run_command("pg_ctl", "start", "--wait", "--log", "server.log")
    try:
        yield installation.directory / "server.log"
    finally:
        installation.run_command("pg_ctl", "stop", "--wait", "--mode=fast")


def record_log(trees: TreeCache) -> Recording:
    tree = trees.get_patched_tree(PACKAGES[0])
    with install_temporarily(trees.apt, PACKAGES) as installation:
        create_cluster(installation, SETTINGS)
        # The regression scripts read these.
        installation.environment |= {
            "PG_ABS_SRCDIR": installation.directory,
            "PG_ABS_BUILDDIR": installation.directory,
            "PG_LIBDIR": installation.directory,
            "PG_DLSUFFIX": ".so",
        }
        with run_server(installation) as log_path:
            run_regression_scripts(installation, tree / "src/test/regress")
        return remove_location_lines(SourceTree(tree), log_path.read_bytes())
