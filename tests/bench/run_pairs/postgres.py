"""Starts a PostgreSQL server that has only a Unix socket, runs one session, and stops it."""

from collections.abc import Iterator

from bench.recorders import postgres
from bench.recorders.installation import Installation
from bench.run_pairs.run_pair import RunPair, record_pair

PACKAGES = postgres.PACKAGES
SETTINGS = """
log_min_messages = debug1
log_connections = on
log_disconnections = on
log_statement = all
fsync = off
"""
SCRIPT = """
CREATE TABLE items (id int PRIMARY KEY);
INSERT INTO items VALUES (1);
INSERT INTO items VALUES ({});
DROP TABLE items;
"""


def record_pairs(installation: Installation) -> Iterator[RunPair]:
    postgres.create_cluster(installation, SETTINGS)
    installation.run_command("mv", "cluster", "template")

    def run_session(user: str, second_id: int) -> bytes:
        installation.run_command("rm", "-rf", "cluster", "server.log")
        installation.run_command("cp", "--archive", "template", "cluster")
        with postgres.run_server(installation) as log_path:
            script = SCRIPT.format(second_id).encode()
            installation.run_command("psql", "-X", "postgres", user, stdin=script, check=False)
        return log_path.read_bytes()

    yield record_pair(
        "a duplicate key",
        lambda is_changed: run_session("postgres", 1 if is_changed else 2),
        "duplicate key value violates unique constraint",
    )
    yield record_pair(
        "an unknown role",
        lambda is_changed: run_session("stranger" if is_changed else "postgres", 2),
        "does not exist",
    )
