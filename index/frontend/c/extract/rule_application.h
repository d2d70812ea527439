// Creates the pending messages of a call whose rule is known or can be guessed.
#pragma once

#include "index/frontend/c/extract/call_syntax.h"

namespace tracelsp {

/// Returns the attributes that `rule` assigns at `call`. `formatLevel` is a level constant in the
/// text of the message, which has precedence over the arguments.
MessageAttributes computeAttributes(ExtractionState &state, const Rule &rule,
                                    const CallSyntax &call, const ExtractionContext &context,
                                    const LevelConstant *formatLevel = nullptr);

/// Adds a message for each format that `call` may print. Returns true if it added any.
bool applyFormatRule(ExtractionState &state, const Rule &rule, const CallSyntax &call,
                     const ExtractionContext &context);

/// Like `applyFormatRule`, but one macro may supply several of the arguments before the format.
bool applyWrapperRule(ExtractionState &state, const Rule &rule, const CallSyntax &call,
                      const ExtractionContext &context);

/// Adds the message of a call that emits the trace event `definition`.
void applyEventRule(ExtractionState &state, const Definition &definition, const CallSyntax &call,
                    const ExtractionContext &context);

/// Guesses a rule from the name and the literals of `call`. Returns true if it added a message.
bool applyGuessedRule(ExtractionState &state, const CallSyntax &call,
                      const ExtractionContext &context);

} // namespace tracelsp
