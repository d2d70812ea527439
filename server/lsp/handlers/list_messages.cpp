#include "index/query/position_lookup.h"
#include "server/lsp/handlers/handlers.h"
#include "server/lsp/handlers/message_groups.h"

namespace tracelsp::lsp {
namespace {

FunctionResponse toFunctionResponse(const RequestContext &context, const MessageGroup &group,
                                    std::span<const HitCount> hitCounts) {
  FunctionResponse response = {.range = toDocumentRange(group.range)};
  if (group.function)
    response.function = context.document.file->string(group.function->name);
  for (const Message &message : group.messages) {
    response.messages.push_back({&context.workspace, message});
    if (!hitCounts.empty())
      response.messages.back().hits = hitCounts[message.getIndex()];
  }
  return response;
}

} // namespace

Result<std::optional<FunctionResponse>>
handleFunctionMessages(const RequestContext &context,
                       const protocol::TextDocumentPositionParams &params) {
  const IndexedFile *file = context.document.file;
  if (!file)
    return std::nullopt;
  const Position position = toSourcePosition(context.clampPosition(params.position));
  return findFunctionAt(*file, position).transform([&](uint32_t index) {
    const FunctionRecord &function = file->getFunctions()[index];
    return toFunctionResponse(context,
                              {&function, function.range, getFunctionMessages(*file, index)},
                              context.getHitCounts(*file));
  });
}

Result<std::vector<FunctionResponse>>
handleFileMessages(const RequestContext &context, const protocol::TextDocumentParams & /*params*/) {
  std::vector<FunctionResponse> functions;
  if (const IndexedFile *file = context.document.file) {
    const std::vector<HitCount> hitCounts = context.getHitCounts(*file);
    for (const MessageGroup &group : groupByFunction(*file))
      functions.push_back(toFunctionResponse(context, group, hitCounts));
  }
  return functions;
}

} // namespace tracelsp::lsp
