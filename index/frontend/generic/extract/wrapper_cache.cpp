#include "index/frontend/generic/extract/wrapper_cache.h"

#include <algorithm>

namespace tracelsp::generic {

bool Wrapper::fitsArgumentCount(size_t argumentCount) const {
  const size_t variadicCount = std::ranges::count_if(parameters, &WrapperParameter::isVariadic);
  return variadicCount > 0 ? argumentCount + variadicCount >= parameters.size()
                           : argumentCount == parameters.size();
}

const Wrapper &WrapperCache::getWrapper(const Definition &definition) {
  std::unique_ptr<Wrapper> &wrapper = wrappers_[definition.record];
  if (wrapper)
    return *wrapper;
  auto [header, statements] =
      llvm::StringRef(definition.getString(definition.record->text)).split('\n');
  llvm::SmallVector<WrapperParameter, 4> parameters;
  llvm::SmallVector<std::string_view, 4> names;
  for (; !header.empty(); header = header.split(',').second) {
    const bool isVariadic = header.consume_front("*");
    names.emplace_back(header.split(',').first);
    parameters.push_back({names.back(), isVariadic});
  }
  wrapper = std::make_unique<Wrapper>(std::move(parameters),
                                      CodeUnit(scanner_.scanWrapper(statements, names)));
  return *wrapper;
}

} // namespace tracelsp::generic
