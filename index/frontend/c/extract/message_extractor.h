// Extracts the messages of one scanned C file, using the rules and the visible definitions.
#pragma once

#include "index/frontend/c/scan/scanned_code.h"
#include "index/frontend/message_sink.h"
#include "index/frontend/symbol_index.h"

namespace tracelsp {

class RuleSet;

/// Caches lookups: use one instance per thread, and only while `symbolIndex` is unchanged. The
/// result for a file does not depend on the files extracted before it.
class MessageExtractor {
public:
  MessageExtractor(const RuleSet &rules, const SymbolIndex &symbolIndex);
  MessageExtractor(MessageExtractor &&) noexcept;
  ~MessageExtractor();

  /// Passes the functions, messages and dependencies of `file` to `sink`.
  void extractMessages(SymbolFile file, const ScannedCode &code, MessageSink &sink);

private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

} // namespace tracelsp
