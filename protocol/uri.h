// Converts between paths and `file:` URIs. Clients encode one path in several ways, so documents
// are compared by decoded path. LLVM Support has no URI parser.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tracelsp::protocol {

/// Returns the absolute path without `.`, `..` or a trailing `/`; `nullopt` unless `uri` is local.
std::optional<std::string> convertUriToPath(std::string_view uri);

/// Percent-encodes all but letters, digits and `-._~/`, so the result is safe in a Markdown link.
std::string convertPathToUri(std::string_view path);

/// Returns a string that is equal for all encodings of one document's `uri`.
std::string getDocumentKey(std::string_view uri);

} // namespace tracelsp::protocol
