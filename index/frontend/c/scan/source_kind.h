// Classifies the files of the C front end by extension.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tracelsp {

enum class CSourceKind : uint8_t {
  C,      ///< Has no streams, so `<<` is only a shift.
  Cpp,    ///< Also Objective-C++ and CUDA.
  Header, ///< Scanned as C++. Other files can include it, so its macros are exported.
  Yacc,   ///< C in the prologue, the actions and the epilogue of a grammar.
  Lex,    ///< C in the prologue, the actions and the epilogue of a lexer specification.
};

constexpr bool isGrammarKind(CSourceKind kind) {
  return kind == CSourceKind::Yacc || kind == CSourceKind::Lex;
}

std::optional<CSourceKind> detectCSourceKind(std::string_view path);

} // namespace tracelsp
