#include "protocol/uri.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <cstdint>

namespace tracelsp::protocol {

std::optional<std::string> convertUriToPath(std::string_view uri) {
  llvm::StringRef rest = uri;
  if (!rest.consume_front_insensitive("file:"))
    return std::nullopt;
  if (!rest.consume_front_insensitive("//localhost"))
    rest.consume_front("//");
  if (!rest.starts_with("/"))
    return std::nullopt;
  llvm::SmallString<256> path;
  for (size_t at = 0; at < rest.size(); ++at) {
    uint8_t byte = rest[at];
    if (byte == '%' && at + 2 < rest.size() &&
        llvm::tryGetHexFromNibbles(rest[at + 1], rest[at + 2], byte))
      at += 2;
    if (byte == 0)
      return std::nullopt;
    path += static_cast<char>(byte);
  }
  llvm::sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  return std::string(path);
}

std::string convertPathToUri(std::string_view path) {
  std::string uri = "file://";
  uri.reserve(uri.size() + path.size());
  for (const char byte : path) {
    if (llvm::isAlnum(byte) || byte == '/' || byte == '.' || byte == '-' || byte == '_' ||
        byte == '~')
      uri += byte;
    else
      uri += '%' + llvm::toHex(llvm::StringRef(&byte, 1));
  }
  return uri;
}

std::string getDocumentKey(std::string_view uri) {
  std::optional<std::string> path = convertUriToPath(uri);
  if (!path)
    return std::string(uri);
  if (path->size() > 2 && (*path)[2] == ':')
    (*path)[1] = llvm::toLower((*path)[1]);
  return *path;
}

} // namespace tracelsp::protocol
