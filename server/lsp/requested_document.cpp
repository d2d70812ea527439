#include "server/lsp/requested_document.h"

#include "index/frontend/frontend_registry.h"
#include "index/log/log_stream.h"
#include "index/rules/config.h"
#include "index/support/file.h"
#include "protocol/framing.h"
#include "protocol/uri.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Path.h>

namespace tracelsp::lsp {

DocumentKind getDocumentKind(std::string_view uri, std::string_view languageId) {
  const llvm::StringRef id = languageId;
  const std::string name = protocol::getDocumentKey(uri);
  if (id.equals_insensitive("log"))
    return DocumentKind::Log;
  if (isSourcePath(name) || isSourceLanguageId(languageId))
    return DocumentKind::Source;
  if (llvm::sys::path::filename(name) == llvm::StringRef(configFileName))
    return DocumentKind::Config;
  // A rotated log has a number or a date after the extension, as in `run.log.1`.
  return llvm::StringRef(name).rtrim("0123456789._-").ends_with_insensitive(".log")
             ? DocumentKind::Log
             : DocumentKind::Other;
}

Result<std::string> readDocument(std::string_view uri, DocumentKind kind) {
  const std::optional<std::string> path = protocol::convertUriToPath(uri);
  if (!path)
    return makeError("cannot read " + std::string(uri) + ": it is neither open nor a local file");
  Result<std::string> text =
      (kind == DocumentKind::Source ? readTextFile : readLogFile)(*path, protocol::maxMessageBytes);
  if (!text && text.error().cause == std::errc::file_too_large)
    return makeError("cannot read '" + *path +
                         "', which exceeds 1 GiB (`tracelsp resolve` reads logs of any size)",
                     text.error().cause);
  return text;
}

} // namespace tracelsp::lsp
