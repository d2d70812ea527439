// The named definitions of one file, in the format that all front ends share. A definition is
// stored as source text and parsed only when the extraction of a message looks up its name.
#pragma once

#include "index/model/level.h"
#include "index/rules/catalog_format.h"
#include "index/support/blob.h"

#include <string>
#include <vector>

namespace tracelsp {

enum class DefinitionKind : uint8_t {
  ObjectMacro,   ///< The text is the body.
  FunctionMacro, ///< The text is `(parameters) body`.
  Undefine,
  Constant, ///< A string constant. The text is its initializer.
  Function, ///< A function with a format or message parameter. The text is `(parameters) { body }`.
  Method,   ///< A member function with such a parameter.
  Event,    ///< A trace event. The text is `(parameters) format`.
  // The name of these three is a key.
  CatalogText, ///< An entry of a catalog file. The text is its format.
  TableText,   ///< A table row or a `case`. The text is the source of its string literals.
  ListText,    ///< An item of an X-macro list. The text is as for `TableText`.
  ArrayRow,    ///< A `TableText` again, under the name of its array.
  Translation, ///< The name is a gettext original, and the text is its translation.
};

/// Returns true if a message may show the line of such a definition as its text location.
constexpr bool isKeyedText(DefinitionKind kind) {
  return kind >= DefinitionKind::CatalogText && kind <= DefinitionKind::ArrayRow;
}

/// Returns true if the meaning of such a definition also depends on the other definitions and the
/// includes of its own file.
constexpr bool dependsOnOwnFile(DefinitionKind kind) {
  return kind == DefinitionKind::Function || kind == DefinitionKind::Method;
}

struct DefinitionRecord {
  uint32_t nameHash = 0;
  uint32_t line = 0;
  Slice name;
  Slice text;
  /// For a macro, the macro that the enclosing `#if` requires, if it tests only that one. For a
  /// catalog entry, its locale: see catalog_lookup.h.
  Slice condition;
  DefinitionKind kind = DefinitionKind::ObjectMacro;
  bool isExported = false;                        ///< Visible to other files.
  CatalogDialect dialect = CatalogDialect::Guess; ///< Of a catalog entry.
  Level level = Level::Text; ///< Of a catalog entry; `Text` if the catalog gives none.
};

/// Returns the hash by which names are looked up and recorded as dependencies.
uint32_t hashName(std::string_view name);
/// Keys, array names and gettext originals each have a namespace of their own, so that looking up a
/// macro or a function does not find them.
uint32_t hashDefinitionName(DefinitionKind kind, std::string_view name);

/// A view of a file's definitions blob.
class DefinitionTable {
public:
  explicit DefinitionTable(const Blob &blob) : blob_(blob) {}

  /// In source order.
  std::span<const DefinitionRecord> getRecords() const {
    return blob_.getArray<DefinitionRecord>(Records);
  }
  /// The files that this one includes or imports. C keeps the opening `"` or `<` of each.
  std::span<const Slice> getIncludes() const { return blob_.getArray<Slice>(Includes); }
  /// The hashes of the names by which other files can include this one.
  std::span<const uint32_t> getIncludeNameHashes() const {
    return blob_.getArray<uint32_t>(IncludeNameHashes);
  }
  /// The sorted hashes of a superset of the unqualified names of the file's functions, classes and
  /// namespaces. They select the files to scan for a stack frame that names only a function.
  std::span<const uint32_t> getDeclaredNameHashes() const {
    return blob_.getArray<uint32_t>(DeclaredNameHashes);
  }
  std::string_view getString(Slice slice) const { return slice.in(blob_.getCharacters(Strings)); }

private:
  enum ArrayIndex : uint8_t { Records, Strings, Includes, IncludeNameHashes, DeclaredNameHashes };

  const Blob &blob_;
};

struct NewDefinition {
  DefinitionKind kind;
  std::string_view name;
  std::string_view text;
  std::string_view condition;
  uint32_t line = 0;
  bool isExported = false;
  CatalogDialect dialect = CatalogDialect::Guess;
  Level level = Level::Text;
};

/// Reusable from file to file.
class DefinitionTableBuilder {
public:
  void addDefinition(const NewDefinition &definition);
  void addInclude(std::string_view spelling) { includes_.push_back(append(strings_, spelling)); }
  /// Lets other files find this one by `name`.
  void addIncludeName(std::string_view name) { includeNameHashes_.push_back(hashName(name)); }
  void addDeclaredName(std::string_view name) { declaredNameHashes_.push_back(hashName(name)); }
  void clear();
  Blob buildBlob();

private:
  std::vector<DefinitionRecord> records_;
  std::string strings_;
  std::vector<Slice> includes_;
  std::vector<uint32_t> includeNameHashes_;
  std::vector<uint32_t> declaredNameHashes_;
};

} // namespace tracelsp
