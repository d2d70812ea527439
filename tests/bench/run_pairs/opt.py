"""Runs LLVM's `opt` with all remarks. Debian's build has no `-debug` output."""

from collections.abc import Iterator

from bench.recorders.installation import Installation
from bench.run_pairs.run_pair import RunPair, record_pair

PACKAGES = ["llvm-22"]
OPTIONS = ["-disable-output", "-debug-pass-manager", "-pass-remarks=.", "-pass-remarks-missed=."]
MODULE = """
define i32 @square(i32 %x) ATTRIBUTE {
  %product = mul i32 %x, %x
  ret i32 %product
}
define void @fill(ptr ALIASING %out, ptr %in, i32 %count) {
entry:
  br label %loop
loop:
  %index = phi i32 [0, %entry], [%next, %loop]
  %input = load i32, ptr %in
  %value = call i32 @square(i32 %input)
  %slot = getelementptr i32, ptr %out, i32 %index
  store i32 %value, ptr %slot
  %next = add i32 %index, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
"""


def record_pairs(installation: Installation) -> Iterator[RunPair]:
    def optimize_module(attribute: str, aliasing: str) -> bytes:
        module = MODULE.replace("ATTRIBUTE", attribute).replace("ALIASING", aliasing)
        return installation.run_command("opt-22", "-O2", *OPTIONS, stdin=module.encode())

    yield record_pair(
        "a `noinline` callee",
        lambda is_changed: optimize_module("noinline" if is_changed else "", "noalias"),
        "not inlined into",
    )
    yield record_pair(
        "a pointer that may alias",
        lambda is_changed: optimize_module("", "" if is_changed else "noalias"),
        "failed to move load with loop-invariant address",
    )
