// Maps files to front ends. The only part of the project that lists the supported languages.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

namespace tracelsp {

class LanguageFrontend;
class RuleSet;

/// Returns true if the file `path` is source code. Only its last component is used.
bool isSourcePath(std::string_view path);

/// Returns true if the file `path` is source code or may be a catalog. Only its last component is
/// used.
bool isIndexedPath(std::string_view path, const RuleSet &rules);

/// Returns true if gdb and lldb can stop at a line of the source file `path`.
bool supportsNativeDebugger(std::string_view path);

/// Returns true if the source file `path` is a module or a class, after which loggers are named.
bool isModulePath(std::string_view path);

/// Returns true if a front end handles the LSP language identifier `languageId`.
bool isSourceLanguageId(std::string_view languageId);

/// Returns true if `path` is the input of a code generator, whose output has copies of its
/// messages.
bool isGeneratorInput(std::string_view path);

/// The front ends of one worker thread, each created on first use.
class FrontendSet {
public:
  explicit FrontendSet(const RuleSet &rules);
  FrontendSet(FrontendSet &&) noexcept;
  ~FrontendSet();

  /// Returns the front end for `path`, or that of C++ if none accepts it: an editor may open a file
  /// of any name as source.
  LanguageFrontend &getFrontend(std::string_view path);

private:
  const RuleSet &rules_;
  std::vector<std::unique_ptr<LanguageFrontend>> frontends_;
  std::unique_ptr<LanguageFrontend> catalogFrontend_;
};

} // namespace tracelsp
