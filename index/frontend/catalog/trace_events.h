// The front end for `trace-events` files, whose lines are `[property...] name(parameters)
// "format"`. Each event is exported under the name of the function that emits it: an event rule's
// prefix followed by `name`. The messages are the calls of those functions.
#pragma once

#include "index/frontend/language_frontend.h"

namespace tracelsp {

class RuleSet;

bool isTraceEventsPath(std::string_view path);

/// `rules` must outlive the result.
std::unique_ptr<LanguageFrontend> createTraceEventsFrontend(const RuleSet &rules);

} // namespace tracelsp
