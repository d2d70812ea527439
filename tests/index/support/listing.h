// Formats messages as short strings, so that a test can compare them with one expected list.
#pragma once

#include "tests/index/support/tree.h"

#include <gmock/gmock.h>

namespace tracelsp {

using Lines = std::vector<std::string>;

/// A `listMessages` format with every field.
inline constexpr std::string_view allMessageFields = "%p:%n:%b-%N %g %l %f %k %c %e %o %w %x %L %t";

/// Returns the text with placeholders in braces: `evicting {E.name()} as {hot|cold}\n`.
std::string formatMessageText(const Message &message);

/// Returns one line for each message. `format` selects fields: `%t` text, `%l` level, `%f`
/// function,
/// `%k` callee, `%e` enable, `%c` category, `%o` origin, `%w` flow, `%p` path, `%n` line, `%b` byte
/// column, `%N` end line, `%g` guard line, `%x` text location, `%L` locale, `%r` role.
Lines listMessages(const Snapshot &snapshot, std::string_view format);

/// Returns one line for each translation of a message.
Lines listTranslations(const Snapshot &snapshot, std::string_view format);

/// Indexes `tree` in both modes, and fails the test if any field of a message differs between them.
Lines listMessages(const SourceTree &tree, std::string_view format);
/// Lists the messages of a tree whose only file, `a.cpp`, contains `source`.
Lines listFile(const std::string &source, std::string_view format);
/// Lists the messages of a function `f` with this `body`.
Lines listBody(const std::string &body, std::string_view format = "%t");

} // namespace tracelsp
