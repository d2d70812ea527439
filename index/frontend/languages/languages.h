// The syntax tables of the languages that frontend/generic reads.
#pragma once

#include <string_view>

namespace tracelsp::generic {

/// The file that gives a Rust crate its name.
inline constexpr std::string_view cargoManifestName = "Cargo.toml";

struct LanguageSyntax;

extern const LanguageSyntax rustSyntax;
extern const LanguageSyntax goSyntax;
extern const LanguageSyntax pythonSyntax;
extern const LanguageSyntax javaSyntax;
/// With JSX, so also for `.tsx` files.
extern const LanguageSyntax javaScriptSyntax;
/// Without JSX, which would take the cast `<T>value` for an element.
extern const LanguageSyntax typeScriptSyntax;

} // namespace tracelsp::generic
