"""Records the debug logs of systemd's offline tools, which operate on a temporary root."""

import re

from bench.recorders.installation import install_temporarily
from bench.recorders.recording import Recording, SourceTree, remove_locations
from bench.trees import TreeCache

PACKAGES = ["systemd", "libsystemd-shared"]
LOCATION = re.compile(rb"(?P<location>(?P<path>src/\S+?):(?P<line>\d+): )")
UNITS = "root/etc/systemd/system"
FILES = {
    f"{UNITS}/valid.service": "[Unit]\nDefaultDependencies=no\n[Service]\nExecStart=/bin/true\n"
    "[Install]\nWantedBy=multi-user.target\nAlias=alias.service\n",
    f"{UNITS}/invalid.service": "Orphan=1\n[Unit]\nAfter=no-suffix\nDocumentation=nowhere\n"
    "RequiresMountsFor=relative\n[Service]\nType=other\nExecStart=/absent\nNice=99\n"
    "Restart=perhaps\nTimeoutSec=soon\nMemoryLimit=1G\nCPUQuota=much\nKillMode=none\n"
    "Environment=1=2\nWorkingDirectory=relative\nLimitNOFILE=9:1\nUser=nobody\nColor=red\n"
    "SystemCallFilter=@absent\nCapabilityBoundingSet=CAP_ABSENT\nPIDFile=/var/run/x.pid\n"
    "StandardOutput=syslog\nOOMScoreAdjust=5000\nno assignment\n[Other]\n",
    f"{UNITS}/first.service": "[Unit]\nDefaultDependencies=no\nWants=second.service\n"
    "After=second.service\n[Service]\nExecStart=/bin/true\n",
    f"{UNITS}/second.service": "[Unit]\nDefaultDependencies=no\nAfter=first.service\n"
    "[Service]\nExecStart=/bin/true\n",
    f"{UNITS}/empty.timer": "[Timer]\nOnCalendar=never\n",
    f"{UNITS}/empty.socket": "[Socket]\nListenStream=a:b:c\n",
    f"{UNITS}/wrong.mount": "[Mount]\nWhat=tmpfs\nWhere=/elsewhere\n",
    "root/etc/sysusers.d/a.conf": 'u web - "Web"\nu web 7\ng audit 900\nm web audit\nr - 500-900\n',
    "root/etc/tmpfiles.d/a.conf": "d /srv/a 0755 - - 0\nd /srv/a 0700\nf /srv/a/f - - - - text\n"
    "L /srv/link - - - - /srv/a\np /srv/fifo\nw /srv/a/f - - - - more\nC /srv/copy - - - - /srv/a\n"
    "z /srv/a/f 0600\nr /srv/fifo\nR /srv/copy\nd relative\nY /srv/b\nd /var/run/old\nd! /boot\n",
    "partitions/a.conf": "[Partition]\nType=home\nSizeMinBytes=10M\n",
}
COMMANDS = [
    "systemd-sysusers --root=root",
    "systemd-tmpfiles --root=root --create",
    "systemd-tmpfiles --root=root --clean --remove",
    "systemd-firstboot --root=root --hostname=example --locale=C --setup-machine-id",
    "systemctl --root=root enable valid.service first.service",
    "systemctl --root=root preset-all",
    "systemctl --root=root mask valid.service",
    "systemctl --root=root disable valid.service absent.service",
    "systemd-repart --definitions=partitions --empty=create --size=32M --seed=random disk.img",
    *(f"systemd-analyze verify --man=no {path}" for path in FILES if path.startswith(UNITS)),
]


def record_log(trees: TreeCache) -> Recording:
    with install_temporarily(trees.apt, PACKAGES) as installation:
        installation.write_files(FILES)
        installation.environment |= {
            "SYSTEMD_LOG_LEVEL": "debug",
            "SYSTEMD_LOG_LOCATION": "1",
            "SYSTEMD_LOG_TARGET": "console",
            "SYSTEMD_OFFLINE": "1",
            "SYSTEMD_UNIT_PATH": installation.directory / UNITS,
        }
        log = b"".join(installation.run_command(*line.split(), check=False) for line in COMMANDS)
    return remove_locations(SourceTree(trees.get_patched_tree(PACKAGES[0])), log, LOCATION)
