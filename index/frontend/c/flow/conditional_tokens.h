// Tokenizes a function so that its `#if` groups can be parsed as statements.
#pragma once

#include "index/frontend/c/scan/lexer.h"

namespace tracelsp {

namespace token {
/// An `#if`, `#ifdef` or `#ifndef` line. Its branch follows between braces with empty text.
inline constexpr char firstBranch = 'I';
/// An `#elif` or `#else` line, followed by its branch in the same way.
inline constexpr char laterBranch = 'E';
} // namespace token

/// A group whose branches are all whole statements keeps them all. Any other group keeps only its
/// first branch that is not `#if 0`, without a directive token.
std::vector<Token> tokenizeWithConditionals(std::string_view text);

struct DirectiveParts {
  std::string_view keyword;
  std::vector<Token> operands;
};

/// `directive` starts with its `#`.
DirectiveParts splitDirective(std::string_view directive);

} // namespace tracelsp
