// A front end's view of the definitions in the other files of a workspace.
#pragma once

#include "index/frontend/definition_table.h"

namespace tracelsp {

/// A scanned file, identified by the address of its definitions blob.
struct SymbolFile {
  std::string_view path;
  const Blob *definitions = nullptr;

  bool operator==(const SymbolFile &other) const { return definitions == other.definitions; }
};

struct Definition {
  SymbolFile file;
  const DefinitionRecord *record = nullptr; ///< Null if the name is that of `file` itself.

  std::string_view getString(Slice slice) const {
    return DefinitionTable(*file.definitions).getString(slice);
  }
  bool isFunction() const {
    return record->kind == DefinitionKind::Function || record->kind == DefinitionKind::Method;
  }
  bool isMacro() const { return record->kind <= DefinitionKind::FunctionMacro; }
};

/// Thread-safe.
class SymbolIndex {
public:
  virtual ~SymbolIndex() = default;

  /// Appends the exported definitions and includable files whose names hash to `hash`, in an
  /// unspecified order. The caller must record `hash` as a dependency, even if nothing is found.
  virtual void find(uint32_t hash, std::vector<Definition> &found) const = 0;
};

} // namespace tracelsp
