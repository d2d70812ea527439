#pragma once

namespace tracelsp {

/// Returns freed memory to the operating system immediately. Calling it between two phases with
/// different allocation patterns lowers the peak resident size.
void releaseFreedMemory();

} // namespace tracelsp
