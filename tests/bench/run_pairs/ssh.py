"""Runs `ssh -vvv` against `sshd -i` as its proxy command, so that no socket is opened."""

from collections.abc import Iterator

from bench.recorders.installation import Installation
from bench.run_pairs.run_pair import RunPair, record_pair

PACKAGES = ["openssh-client", "openssh-server"]


def record_pairs(installation: Installation) -> Iterator[RunPair]:
    directory = installation.directory
    for name in ("host_key", "user_key", "other_key"):
        installation.run_command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name)

    def run_ssh(cipher: str, known_key: str) -> bytes:
        """The server authorizes no key, so every run ends before a login."""
        server = f"{installation.prefix}/usr/sbin/sshd -i -f sshd_config -E /dev/null"
        installation.write_files(
            {
                "known_hosts": "localhost " + (directory / f"{known_key}.pub").read_text(),
                "sshd_config": f"HostKey {directory}/host_key\nAuthorizedKeysFile none\n",
                "ssh_config": "BatchMode yes\nIdentityFile user_key\n"
                "UserKnownHostsFile known_hosts\n"
                f"GlobalKnownHostsFile /dev/null\nProxyCommand {server}\n",
            }
        )
        command = ["ssh", "-vvv", "-F", "ssh_config", "-c", cipher, "localhost", "true"]
        return installation.run_command(*command, check=False)

    yield record_pair(
        "an unsupported cipher",
        lambda is_changed: run_ssh("3des-cbc" if is_changed else "aes128-ctr", "host_key"),
        "Unable to negotiate with",
    )
    yield record_pair(
        "a changed host key",
        lambda is_changed: run_ssh("aes128-ctr", "other_key" if is_changed else "host_key"),
        "is known and matches the",
    )
