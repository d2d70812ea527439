// The text of a message as its format spells it.
#pragma once

#include "index/model/message.h"

#include <string>

namespace tracelsp {

/// Returns the literal text of `message` with the spec of each placeholder, such as `%08x`. A
/// placeholder without a spec is its expression in braces.
std::string getFormatText(const Message &message);

} // namespace tracelsp
