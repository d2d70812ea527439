#include "server/lsp/refresh_scheduler.h"

namespace tracelsp::lsp {

void RefreshScheduler::scheduleRefresh(RefreshCauses causes) {
  pendingCauses_.index |= causes.index;
  pendingCauses_.hits |= causes.hits;
  const auto now = std::chrono::steady_clock::now();
  if (!(pendingCauses_.index || pendingCauses_.hits) || now < nextRefreshTime_)
    return;
  if (client_.supportsCodeLensRefresh)
    connection_.sendRequest("workspace/codeLens/refresh");
  if (client_.supportsInlayHintRefresh)
    connection_.sendRequest("workspace/inlayHint/refresh");
  if (sendsChangeNotifications_)
    connection_.sendNotification("tracelsp/didChange");
  pendingCauses_ = {};
  nextRefreshTime_ = now + minInterval;
}

} // namespace tracelsp::lsp
