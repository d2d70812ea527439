#include "index/rules/json_field.h"

#include "index/support/utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include <cmath>
#include <set>
#include <sstream>

namespace tracelsp {
namespace {

using JsonNode = nlohmann::json;
using JsonParseEvent = JsonNode::parse_event_t;

constexpr int maxJsonDepth = 16;
constexpr size_t maxDiagnosticCount = 100;

std::string getMemberPath(const std::string &path, const std::string &key) {
  return path.empty() ? key : path + "." + key;
}

std::string getItemPath(const std::string &path, size_t index) {
  return path + "[" + std::to_string(index) + "]";
}

/// Returns the token of a parse event after which the parser has read `offset` bytes of `text`:
/// the whole of a string, else the last character.
JsonToken getLastToken(llvm::StringRef text, size_t offset, size_t stringSize = 0) {
  // The parser has read one byte past a number, which may be white space.
  const size_t end = text.take_front(offset).rtrim().size();
  return {end - std::min(end, stringSize == 0 ? 1 : stringSize), end};
}

/// Replaces trailing commas, which editors accept and the parser rejects, with spaces. Strings and
/// comments are matched only to be skipped.
std::string removeTrailingCommas(std::string text) {
  static const RE2 pattern(R"re((?s)"(?:[^"\\]|\\.)*"?|//[^\n]*|/\*.*?(?:\*/|$))re"
                           R"re(|(,)(?:\s|//[^\n]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*[]}])re",
                           RE2::Latin1);
  re2::StringPiece remaining(text);
  for (re2::StringPiece comma; RE2::FindAndConsume(&remaining, pattern, &comma);)
    if (!comma.empty())
      text[comma.data() - text.data()] = ' ';
  return text;
}

struct JsonOutline {
  std::map<std::string, JsonToken> tokens; ///< The key of each member, or the start of each item.
  std::string lastPath;
  std::vector<std::pair<std::string, JsonToken>> duplicateKeys;
  /// The size of the text up to the last complete top-level field or rule.
  size_t validPrefixSize = 0;
  std::string_view closing = "{}";
};

/// The parser reports no positions, so this parses `text` again and reads the stream's offset.
JsonOutline buildOutline(const std::string &text) {
  struct OpenContainer {
    std::string path;
    std::string key;
    size_t items = 0;
    bool isArray = false;
    std::set<std::string> keys;
  };
  JsonOutline outline;
  std::vector<OpenContainer> open;
  std::istringstream stream(text);
  const auto onParseEvent = [&](int depth, JsonParseEvent event, const JsonNode &value) {
    const auto now =
        static_cast<size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    const bool isEnd = event == JsonParseEvent::object_end || event == JsonParseEvent::array_end;
    const bool isField =
        depth == 1 && (isEnd || (event == JsonParseEvent::value && value.is_string()));
    const bool isRule = depth == 2 && isEnd && open[1].isArray;
    if ((isField || isRule) && !open[0].isArray) {
      outline.validPrefixSize = now;
      outline.closing = isRule ? "]}" : "}";
    }
    if (depth > maxJsonDepth)
      return !isEnd;
    // Discard objects: at the end of each object, the parser scans all retained siblings.
    if (isEnd) {
      outline.lastPath = open[depth].path;
      return false;
    }
    open.resize(depth);
    if (event == JsonParseEvent::key)
      open.back().key = value.get<std::string>();
    const std::string path = open.empty() ? ""
                             : open.back().isArray
                                 ? getItemPath(open.back().path, open.back().items++)
                                 : getMemberPath(open.back().path, open.back().key);
    const size_t stringSize =
        value.is_string() ? value.get_ref<const std::string &>().size() + 2 : 0;
    const JsonToken token = getLastToken(text, now, stringSize);
    outline.tokens.try_emplace(path, token);
    outline.lastPath = path;
    if (event == JsonParseEvent::key && !open.back().keys.insert(open.back().key).second &&
        outline.duplicateKeys.size() < maxDiagnosticCount)
      outline.duplicateKeys.emplace_back(path, token);
    if (event == JsonParseEvent::object_start || event == JsonParseEvent::array_start)
      open.push_back({path, {}, 0, event == JsonParseEvent::array_start});
    return true;
  };
  std::ignore = JsonNode::parse(stream, onParseEvent, false, true);
  return outline;
}

} // namespace

JsonDocument::JsonDocument(std::string_view text) : text_(text) {
  // Run the regular expression only if the first parse fails.
  root_ = std::make_unique<JsonNode>(JsonNode::parse(text_, nullptr, false, true));
  if (!root_->is_discarded())
    return;
  text_ = removeTrailingCommas(std::move(text_));
  try {
    *root_ = JsonNode::parse(text_, nullptr, true, true);
  } catch (const JsonNode::parse_error &error) {
    // The library's message starts with its own code and position, and may end in raw bytes.
    const llvm::StringRef reason = llvm::StringRef(error.what()).split(": ").second;
    recoverValidPrefix(getLastToken(text_, error.byte), reason.split("; last read").first.str());
  } catch (const JsonNode::out_of_range &) {
    recoverValidPrefix(std::nullopt, "a number is too large");
  }
}

void JsonDocument::recoverValidPrefix(std::optional<JsonToken> token, const std::string &reason) {
  JsonOutline outline = buildOutline(text_);
  tokens_ = std::move(outline.tokens);
  addDiagnostic(token.value_or(findToken(outline.lastPath)), outline.lastPath,
                reason + "; the rest of the file is not read");
  *root_ = JsonNode::parse(text_.substr(0, outline.validPrefixSize).append(outline.closing),
                           nullptr, false, true);
}

JsonDocument::~JsonDocument() = default;

JsonField JsonDocument::getRoot() {
  return {*this, root_.get(), {}};
}

void JsonDocument::reportDuplicateKeys() {
  JsonOutline outline = buildOutline(text_);
  tokens_ = std::move(outline.tokens);
  for (auto &[path, token] : outline.duplicateKeys)
    addDiagnostic(token, std::move(path), "given twice; only the last counts");
}

JsonToken JsonDocument::findToken(std::string path) {
  if (tokens_.empty())
    tokens_ = buildOutline(text_).tokens;
  // A missing field is reported at its parent object.
  while (!path.empty() && !tokens_.contains(path)) {
    const size_t cut = path.find_last_of(".[");
    path.resize(cut == std::string::npos ? 0 : cut);
  }
  return tokens_[path];
}

void JsonDocument::addDiagnostic(JsonToken token, std::string path, std::string message) {
  const llvm::StringRef before = llvm::StringRef(text_).take_front(token.begin);
  const size_t startColumn = getUtf16Size(before.substr(before.rfind('\n') + 1));
  const size_t width = getUtf16Size(llvm::StringRef(text_).slice(token.begin, token.end));
  diagnostics.push_back({static_cast<unsigned>(before.count('\n') + 1), std::move(path),
                         std::move(message), static_cast<unsigned>(startColumn),
                         static_cast<unsigned>(startColumn + width)});
}

void JsonField::reportError(std::string message) const {
  ++document_->errorCount_;
  if (document_->diagnostics.size() < maxDiagnosticCount)
    document_->addDiagnostic(document_->findToken(path_), path_, std::move(message));
}

size_t JsonField::getErrorCount() const {
  return document_->errorCount_;
}

bool JsonField::checkType(bool isValid, std::string_view expectedType) const {
  if (!isValid)
    reportError("expected " + std::string(expectedType));
  return isValid;
}

bool JsonField::isObject(llvm::ArrayRef<std::string_view> known) const {
  forEachMember([&](const std::string &key, const JsonField &member) {
    if (llvm::is_contained(known, key))
      return;
    const std::string_view nearest = std::ranges::min(known, {}, [&](std::string_view name) {
      return llvm::StringRef(name).edit_distance(key, true, 3);
    });
    member.reportError(llvm::StringRef(nearest).edit_distance(key, true, 3) <= 2
                           ? "unknown field; did you mean \"" + std::string(nearest) + "\"?"
                           : "unknown field");
  });
  return exists() && value_->is_object();
}

JsonField JsonField::operator[](const std::string &key) const {
  const auto found = value_->find(key);
  return {*document_, found == value_->end() ? nullptr : &*found, getMemberPath(path_, key)};
}

void JsonField::forEachMember(
    const std::function<void(const std::string &, const JsonField &)> &visit) const {
  if (exists() && checkType(value_->is_object(), "an object"))
    for (const auto &member : value_->items())
      visit(member.key(), (*this)[member.key()]);
}

std::vector<JsonField> JsonField::getItems() const {
  if (exists() && value_->is_string())
    return {*this};
  std::vector<JsonField> fields;
  if (exists() && checkType(value_->is_array(), "a list"))
    for (const JsonNode &item : *value_)
      fields.emplace_back(*document_, &item, getItemPath(path_, fields.size()));
  return fields;
}

std::optional<std::string> JsonField::getString() const {
  if (!exists() || !checkType(value_->is_string(), "a string"))
    return std::nullopt;
  return value_->get<std::string>();
}

std::vector<std::string> JsonField::getStrings() const {
  std::vector<std::string> found;
  for (const JsonField &item : getItems())
    if (auto text = item.getString())
      found.push_back(std::move(*text));
  return found;
}

bool JsonField::getBoolean() const {
  return exists() && checkType(value_->is_boolean(), "true or false") && value_->get<bool>();
}

std::optional<unsigned> JsonField::getInteger(unsigned minimum, unsigned maximum) const {
  if (!exists())
    return std::nullopt;
  // As in JSON Schema, 2.0 is an integer.
  if (const double number = value_->is_number() ? value_->get<double>() : -1;
      number >= minimum && number <= maximum && number == std::floor(number))
    return static_cast<unsigned>(number);
  reportError("expected a whole number from " + std::to_string(minimum) + " to " +
              std::to_string(maximum));
  return std::nullopt;
}

std::optional<size_t> JsonField::getChoiceIndex(std::span<const std::string_view> choices) const {
  const auto text = getString();
  if (!text)
    return std::nullopt;
  if (const auto found = llvm::find(choices, *text); found != choices.end())
    return found - choices.begin();
  reportError("expected one of " + llvm::join(choices, ", "));
  return std::nullopt;
}

} // namespace tracelsp
