// The front end for C, C++, Objective-C, CUDA, and the C code in Yacc and Lex files.
#pragma once

#include "index/frontend/language_frontend.h"

#include <array>

namespace tracelsp {

class RuleSet;

inline constexpr auto cLanguageIds = std::to_array<std::string_view>(
    {"c", "cpp", "objective-c", "objective-cpp", "objc", "objcpp", "cuda", "cuda-cpp"});

bool isCSourcePath(std::string_view path);

/// `rules` must outlive the result.
std::unique_ptr<LanguageFrontend> createCFrontend(const RuleSet &rules);

} // namespace tracelsp
