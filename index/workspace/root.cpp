#include "index/workspace/root.h"

#include "index/rules/config.h"
#include "index/support/file.h"
#include "index/workspace/git/ignore_scope.h"

#include <llvm/Support/Path.h>

namespace tracelsp {
namespace {

bool hasConfigFile(const std::string &directory) {
  return pathExists(joinPath(directory, configFileName));
}

} // namespace

std::string findRoot(const std::string &directory) {
  for (const auto isRoot : {isRepository, hasConfigFile})
    for (llvm::StringRef ancestor = directory; !ancestor.empty();
         ancestor = llvm::sys::path::parent_path(ancestor))
      if (isRoot(ancestor.str()))
        return ancestor.str();
  return directory;
}

std::vector<std::string> findUnreadConfigDirectories(const std::string &directory) {
  std::vector<std::string> directories;
  const size_t rootSize = findRoot(directory).size();
  for (llvm::StringRef ancestor = directory; ancestor.size() > rootSize;
       ancestor = llvm::sys::path::parent_path(ancestor))
    if (hasConfigFile(ancestor.str()))
      directories.push_back(ancestor.str());
  return directories;
}

} // namespace tracelsp
