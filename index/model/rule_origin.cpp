#include "index/model/rule_origin.h"

namespace tracelsp {

std::string RuleOrigin::toString() const {
  switch (kind) {
  case OriginKind::None:
    break;
  case OriginKind::Configuration:
    return std::string(configFileName);
  case OriginKind::BuiltIn:
    return "built-in (" + std::string(detail) + ")";
  case OriginKind::Definition:
    return "defined in " + std::string(detail);
  case OriginKind::CalleeName:
    return "its name";
  case OriginKind::Format:
    return "its format";
  case OriginKind::Stream:
    return "a stream";
  }
  return {};
}

} // namespace tracelsp
