// A source tree in a temporary directory, with its own home and cache directories.
#pragma once

#include "index/workspace/workspace.h"

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

namespace tracelsp {

class TemporaryTree {
public:
  TemporaryTree() {
    std::string directory = std::filesystem::temp_directory_path() / "tracelsp-test-XXXXXX";
    if (::mkdtemp(directory.data()) == nullptr)
      std::abort();
    baseDirectory_ = std::filesystem::canonical(directory);
    std::filesystem::create_directory(getRoot());
    ::setenv("HOME", baseDirectory_.c_str(), 1);
    ::setenv("XDG_CACHE_HOME", (baseDirectory_ / "cache").c_str(), 1);
    ::unsetenv("XDG_CONFIG_HOME");
  }
  TemporaryTree(const TemporaryTree &) = delete;
  ~TemporaryTree() { std::filesystem::remove_all(baseDirectory_); }

  std::string getRoot() const { return baseDirectory_ / "tree"; }
  std::filesystem::path operator/(const std::string &path) const {
    return baseDirectory_ / "tree" / path;
  }

  void writeFile(const std::string &path, std::string_view text) const {
    std::filesystem::create_directories((*this / path).parent_path());
    std::ofstream(*this / path, std::ios::binary) << text;
  }

private:
  std::filesystem::path baseDirectory_;
};

/// Returns a source file with one message, `text`.
inline std::string makePrintfSource(const std::string &text) {
  return "void f() { printf(\"" + text + "\"); }\n";
}

/// Waits until the stamps of files written so far are no longer racy.
inline void waitForStableStamps() {
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
}

/// Returns `path: pattern` for each message whose level is not `Text`.
inline std::vector<std::string> listTexts(const Snapshot &snapshot) {
  std::vector<std::string> texts;
  for (const IndexedFile *file : snapshot.getFiles())
    for (size_t index = 0; index < file->getMessages().size(); ++index)
      if (const Message message(*file, index); message.getLevel() != Level::Text)
        texts.push_back(file->path + ": " + std::string(message.getPattern()));
  return texts;
}

/// Returns every user-visible field of `snapshot`.
inline std::string dumpSnapshot(const Snapshot &snapshot) {
  std::ostringstream out;
  for (const IndexedFile *file : snapshot.getFiles()) {
    out << file->path << ' ' << static_cast<int>(file->skip) << '\n';
    for (size_t index = 0; index < file->getMessages().size(); ++index) {
      const Message message(*file, index);
      out << message.getLine() << ':' << message.getByteColumn() << ' ' << message.getFunction()
          << ' ' << message.getCallee() << ' ' << getLevelName(message.getLevel()) << ' '
          << message.getCategory() << ' ' << message.getEnable() << ' '
          << message.getOrigin().toString() << ' ' << static_cast<int>(message.getFlow()) << ' '
          << message.getPattern() << '\n';
    }
  }
  return out.str();
}

/// Loads, refreshes and saves the index, as one command-line invocation does.
struct IndexingRun {
  explicit IndexingRun(const TemporaryTree &tree, bool useCache = true,
                       LoadMode loadMode = LoadMode::Copy)
      : workspace({tree.getRoot(), useCache, loadMode}),
        filesRead(workspace.refresh().value_or(Workspace::RefreshResult()).filesRead),
        isSaved(workspace.save().has_value()), snapshot(workspace.getSnapshot()) {}

  Workspace workspace;
  size_t filesRead;
  bool isSaved;
  Snapshot snapshot;
};

} // namespace tracelsp
