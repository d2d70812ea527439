// The interface between the indexer and one source language or catalog format. Indexing has two
// phases: every changed file is scanned alone, then its messages are extracted with the definitions
// of all files. To add a front end, implement this and list it in frontend_registry.cpp.
#pragma once

#include "index/frontend/message_sink.h"
#include "index/frontend/statement_tree.h"
#include "index/frontend/symbol_index.h"

namespace tracelsp {

struct ScanInput {
  std::string_view path;
  std::string_view text;     ///< Any bytes, less than 4 GiB, without a byte order mark.
  bool allFunctions = false; ///< Also report the functions that contain no message.
};

struct ScannedFile {
  /// A `DefinitionTable`. It is stored in the index, and a change to it invalidates its dependents.
  Blob definitions;
  /// The input of `extractMessages`, in the front end's own format. Empty if there is no message.
  Blob code;
  /// The scan saw only ASCII bytes, so the indexer need not validate the encoding.
  bool isKnownAscii = false;
};

/// An instance holds scratch memory and caches, so each worker thread has its own. A result never
/// depends on which files the instance processed before.
class LanguageFrontend {
public:
  virtual ~LanguageFrontend() = default;

  /// Depends only on `input` and the rules. Malformed source is normal input.
  virtual ScannedFile scanFile(const ScanInput &input) = 0;

  /// Passes the functions and messages of `file` to `sink`, with the hash of every name that it
  /// looked up in `symbols`. All calls on one instance get the same `symbols`.
  virtual void extractMessages(SymbolFile file, const Blob &code, const SymbolIndex &symbols,
                               MessageSink &sink) = 0;

  /// Returns the statements of one function, or nothing if it cannot be parsed. Called on demand,
  /// after indexing, on an instance without rules.
  virtual std::optional<FlowStatement> parseFunction(const FunctionSource &) {
    return std::nullopt;
  }
};

} // namespace tracelsp
