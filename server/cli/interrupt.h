// Lets a command finish its output after Ctrl-C.
#pragma once

namespace tracelsp::cli {

/// Makes the first SIGINT set a flag instead of ending the process. A second one ends it.
void deferInterrupt();
bool isInterrupted();
/// Ends the process by SIGINT if one was deferred, so that a calling shell script stops too.
void raiseDeferredInterrupt();

} // namespace tracelsp::cli
