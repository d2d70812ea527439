// Reads JSON field by field, and reports each error with its line and path.
#pragma once

#include "index/rules/config.h"

#include <llvm/ADT/ArrayRef.h>
#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <map>
#include <optional>
#include <span>

namespace tracelsp {

class JsonDocument;

/// The byte offsets of a token in a JSON text. The end is exclusive.
struct JsonToken {
  size_t begin = 0;
  size_t end = 0;
};

/// One value of a document, possibly missing. Each getter returns an empty result for a missing
/// value and for a value of the wrong type, and reports the latter.
class JsonField {
public:
  JsonField(JsonDocument &document, const nlohmann::json *value, std::string path)
      : document_(&document), value_(value), path_(std::move(path)) {}

  bool exists() const { return value_ != nullptr; }
  void reportError(std::string message) const;
  /// Returns the number of errors reported for the document so far.
  size_t getErrorCount() const;

  /// Returns true if the value is an object. Reports each key that is not in `known`.
  bool isObject(llvm::ArrayRef<std::string_view> known) const;
  JsonField operator[](const std::string &key) const;
  void
  forEachMember(const std::function<void(const std::string &, const JsonField &)> &visit) const;
  /// Returns the elements of an array. A string is treated as an array of one.
  std::vector<JsonField> getItems() const;

  std::optional<std::string> getString() const;
  std::vector<std::string> getStrings() const;
  bool getBoolean() const;
  std::optional<unsigned> getInteger(unsigned minimum, unsigned maximum) const;
  /// Returns the index of the string value in `choices`.
  std::optional<size_t> getChoiceIndex(std::span<const std::string_view> choices) const;

private:
  bool checkType(bool isValid, std::string_view expectedType) const;

  JsonDocument *document_;
  const nlohmann::json *value_;
  std::string path_;
};

class JsonDocument {
public:
  /// Parses `text`, allowing comments and trailing commas. After a syntax error, the root holds the
  /// top-level fields and top-level array objects that end before the error.
  explicit JsonDocument(std::string_view text);
  ~JsonDocument();

  JsonField getRoot();
  /// Reports duplicate keys, of which the parser silently keeps the last.
  void reportDuplicateKeys();
  std::vector<ConfigDiagnostic> diagnostics;

private:
  friend class JsonField;
  JsonToken findToken(std::string path);
  void addDiagnostic(JsonToken token, std::string path, std::string message);
  void recoverValidPrefix(std::optional<JsonToken> token, const std::string &reason);

  std::string text_;
  std::unique_ptr<nlohmann::json> root_;
  size_t errorCount_ = 0;
  std::map<std::string, JsonToken> tokens_; ///< By path. Computed on first use.
};

} // namespace tracelsp
