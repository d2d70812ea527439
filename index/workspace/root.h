// Finds the root directory of the tree that contains a directory.
#pragma once

#include <string>
#include <vector>

namespace tracelsp {

/// Returns the nearest repository at or above the absolute path `directory`. Without one, returns
/// the nearest directory that has a `.tracelsp.json`, and otherwise `directory` itself.
std::string findRoot(const std::string &directory);

/// Returns the directories from `directory` up to, but not including, `findRoot(directory)` that
/// have a `.tracelsp.json`. Only the root's file is read.
std::vector<std::string> findUnreadConfigDirectories(const std::string &directory);

} // namespace tracelsp
