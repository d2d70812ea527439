#include "index/workspace/listing.h"

#include "index/workspace/source_reader.h"

#include <algorithm>

namespace tracelsp {
namespace {

void visitSources(const Listing &listing, const ListedDirectory &directory, std::string &path,
                  llvm::function_ref<void(std::string_view, FileStamp)> visit) {
  const size_t nameOffset = path.size();
  for (const ListedDirectory::Child &child : directory.children) {
    path.resize(nameOffset);
    path += child.name.in(directory.content.packedEntries);
    if (child.directoryIndex == 0)
      visit(path, child.stamp);
    else
      visitSources(listing, listing.directories[child.directoryIndex], path += '/', visit);
  }
}

} // namespace

std::string_view toString(OmissionReason reason) {
  switch (reason) {
  case OmissionReason::Ignored:
    return "ignored by git";
  case OmissionReason::Excluded:
    return "left out by .tracelsp.json";
  case OmissionReason::Hidden:
    return "hidden folder outside a repository";
  case OmissionReason::HiddenUntracked:
    return "hidden directory with no tracked file";
  case OmissionReason::OtherWorktree:
    return "another worktree of this repository";
  case OmissionReason::OtherClone:
    return "another clone of this repository";
  case OmissionReason::UnsupportedLanguage:
    return "a language that tracelsp does not read";
  case OmissionReason::Link:
    return "symbolic link";
  case OmissionReason::NotRegular:
    return toString(SkipReason::NotRegular);
  case OmissionReason::Unreadable:
    break;
  }
  return toString(SkipReason::Unreadable);
}

void Listing::forEachSource(llvm::function_ref<void(std::string_view, FileStamp)> visit) const {
  std::string path;
  if (!directories.empty())
    visitSources(*this, directories.front(), path, visit);
}

std::vector<OmittedPath> Listing::getOmittedPaths() const {
  std::vector<OmittedPath> omittedPaths;
  for (const ListedDirectory &directory : directories)
    omittedPaths.append_range(directory.omittedPaths);
  std::ranges::sort(omittedPaths, {}, &OmittedPath::path);
  return omittedPaths;
}

} // namespace tracelsp
