// The document that a request names, which may or may not be open.
#pragma once

#include "index/model/indexed_file.h"
#include "index/support/error.h"
#include "protocol/text_document.h"

namespace tracelsp::lsp {

enum class DocumentKind : uint8_t { Source, Log, Config, Other };

struct RequestedDocument {
  std::string uri;
  DocumentKind kind = DocumentKind::Other;
  std::optional<protocol::TextDocument> text; ///< Present if the document is open.
  /// The file in the request's snapshot; null unless the document is a readable source.
  const IndexedFile *file = nullptr;
};

/// `languageId` is empty for a document that is not open.
DocumentKind getDocumentKind(std::string_view uri, std::string_view languageId);

/// Reads a regular file as an editor would send it: in UTF-8, without a byte order mark. Unless
/// `kind` is `Source`, reads it as `tracelsp resolve` does.
Result<std::string> readDocument(std::string_view uri, DocumentKind kind);

} // namespace tracelsp::lsp
