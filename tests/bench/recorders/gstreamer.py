"""Records GStreamer's debug log while pipelines of its core elements process a local file."""

import re

from bench.recorders.installation import install_temporarily
from bench.recorders.recording import Recording, SourceTree, remove_locations
from bench.trees import TreeCache

PACKAGES = ["gstreamer1.0-tools", "libgstreamer1.0-0"]
LOCATION = re.compile(
    rb"\d:\d\d:\d\d\.\d+ +\d+ +0x\w+ \w+ +\S+ (?P<location>(?P<path>\S+?):(?P<line>\d+):\w+:)"
)
PIPELINES = [
    "filesrc location=input.txt ! tee name=t ! queue ! filesink location=output.txt"
    " t. ! queue2 ! identity ! fakesink",
    "filesrc location=input.txt ! typefind ! fakesink",
    "fakesrc num-buffers=2 ! text/plain ! multiqueue ! valve ! funnel ! fakesink sync=true",
    "filesrc location=absent.txt ! fakesink",
]


def record_log(trees: TreeCache) -> Recording:
    with install_temporarily(trees.apt, PACKAGES) as installation:
        installation.write_files({"input.txt": "a line of text\n" * 400})
        installation.environment |= {
            "GST_DEBUG": "5",
            "GST_DEBUG_NO_COLOR": "1",
            "GST_PLUGIN_SYSTEM_PATH": installation.library_directory / "gstreamer-1.0",
            "GST_REGISTRY_FORK": "no",
        }
        log = b"".join(
            installation.run_command("gst-launch-1.0", "--quiet", *pipeline.split(), check=False)
            for pipeline in PIPELINES
        )
    return remove_locations(SourceTree(trees.get_patched_tree(PACKAGES[0])), log, LOCATION)
