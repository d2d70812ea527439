"""Records libvirt's debug log while virsh manages the in-process test hypervisor."""

import re
from collections import defaultdict

from bench.recorders.installation import install_temporarily
from bench.recorders.recording import Recording, SourceTree, remove_locations
from bench.trees import TreeCache

PACKAGES = ["libvirt-clients", "libvirt0"]
LOCATION = re.compile(rb"\S+ \S+ \d+: \w+ : (?P<location>(?P<function>\w+):(?P<line>\d+) : )")
FUNCTION_DEFINITION = re.compile(r"(?:\w[\w *]*[ *])?(\w+) ?\(")
DOMAIN = """<domain type='test'><name>guest</name><memory>65536</memory><vcpu>2</vcpu>
<os><type>hvm</type></os><devices>
<disk type='file'><source file='/guest.img'/><target dev='vda' bus='virtio'/></disk>
<interface type='network'><source network='default'/></interface></devices></domain>
"""
COMMANDS = """version; nodeinfo; capabilities; list --all; define guest.xml; define invalid.xml
start guest; start guest; dominfo guest; vcpuinfo guest; setvcpus guest 1; setvcpus guest 99
setmem guest 32768; suspend guest; suspend guest; resume guest; domblkstat guest vda
domblkinfo guest vdz; snapshot-create-as guest first; snapshot-list guest --tree
snapshot-revert guest first; snapshot-revert guest absent; snapshot-delete guest first
desc guest --title example; autostart guest; schedinfo guest
dumpxml guest; reboot guest; shutdown guest; domrename guest renamed; undefine renamed
dominfo absent; net-list; net-dumpxml default; net-destroy default; net-start absent
pool-list --details; pool-refresh default-pool; vol-create-as default-pool disk 1M
vol-create-as default-pool disk 1M; vol-info disk default-pool; vol-delete disk default-pool
iface-list; iface-begin; iface-begin; iface-rollback; nodedev-list --tree; freecell --all"""


def index_function_definitions(tree: SourceTree) -> dict[str, list[str]]:
    """libvirt prints a function name instead of a path. Its definitions start in column 0."""
    paths_by_function = defaultdict(list)
    for path in tree.get_paths():
        if path.endswith(".c"):
            matches = map(FUNCTION_DEFINITION.match, tree.read_lines(path))
            for function in {match[1] for match in matches if match}:
                paths_by_function[function].append(path)
    return paths_by_function


def record_log(trees: TreeCache) -> Recording:
    with install_temporarily(trees.apt, PACKAGES) as installation:
        installation.write_files({"guest.xml": DOMAIN, "invalid.xml": "<domain type='test'/>"})
        installation.environment |= {
            "LIBVIRT_DEBUG": "1",
            "LIBVIRT_LOG_FILTERS": "3:util.object",
            "LIBVIRT_LOG_OUTPUTS": f"1:file:{installation.directory}/libvirt.log",
        }
        script = COMMANDS.replace("\n", "; ")
        installation.run_command("virsh", "--connect", "test:///default", script)
        log = (installation.directory / "libvirt.log").read_bytes()
    tree = SourceTree(trees.get_patched_tree(PACKAGES[0]))
    return remove_locations(tree, log, LOCATION, index_function_definitions(tree))
