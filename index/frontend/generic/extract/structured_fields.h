#pragma once

#include "index/frontend/generic/extract/file_context.h"
#include "index/frontend/generic/extract/message_text.h"

namespace tracelsp::generic {

struct StructuredField {
  std::string_view key;
  Expression value;
};
using StructuredFieldList = llvm::SmallVector<StructuredField, 4>;

/// Appends the fields in `arguments`: keyword arguments, the properties of objects, keys that a
/// value follows, and calls such as `zap.String(key, value)`. Appends the nodes of the keys to
/// `usedNodes`. Returns false if an argument has none of these forms.
bool collectFields(const FileContext &context, std::span<const Expression> arguments,
                   StructuredFieldList &fields, llvm::SmallVectorImpl<const Node *> &usedNodes);

/// Appends the fields that `call` makes, or adds to its receiver. Returns false if it makes none.
bool collectCallFields(const FileContext &context, const CallExpression &call,
                       StructuredFieldList &fields, llvm::SmallVectorImpl<const Node *> &usedNodes);

} // namespace tracelsp::generic
