#include "index/model/indexed_file.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/StringSwitch.h>

#include <tuple>

namespace tracelsp {
namespace {

bool isTestDirectory(llvm::StringRef name) {
  return llvm::StringSwitch<bool>(name)
      .Cases({"test", "tests", "testing", "testsuite", "unittest", "unittests"}, true)
      .Cases({"selftests", "cctest", "regress", "gtest", "googletest"}, true)
      .Cases({"__tests__", "testdata"}, true)
      .Default(false);
}

bool isTestFile(llvm::StringRef name) {
  const llvm::StringRef stem = name.rsplit('.').first;
  for (const char *end : {"_test", "_tests", "-test", "_unittest", "-unittest", "Test", "Tests"})
    if (stem.ends_with(end))
      return true;
  return stem.ends_with(".test") || stem.ends_with(".spec") || stem.starts_with("test_") ||
         stem.starts_with("test-");
}

} // namespace

std::optional<std::string> IndexedFile::loadText() const {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  std::optional<std::string> text = textLoader ? (*textLoader)(*this) : std::nullopt;
  if (text && text->starts_with(byteOrderMark))
    text->erase(0, byteOrderMark.size());
  return text;
}

bool isTestPath(std::string_view path) {
  llvm::StringRef rest = path;
  for (size_t slash = rest.find('/'); slash != llvm::StringRef::npos; slash = rest.find('/')) {
    if (isTestDirectory(rest.take_front(slash)))
      return true;
    rest = rest.drop_front(slash + 1);
  }
  return isTestFile(rest);
}

bool isDerivedPath(std::string_view path) {
  const auto [stem, extension] = llvm::StringRef(path).rsplit('.');
  const bool isJavaScript = extension == "js" || extension == "mjs" || extension == "cjs";
  if (!isJavaScript && extension != "ts" && extension != "py")
    return false;
  for (auto [name, rest] = stem.split('/'); !rest.empty(); std::tie(name, rest) = rest.split('/'))
    if (llvm::StringSwitch<bool>(name)
            .Cases({"node_modules", "bower_components", "site-packages", "dist-packages"}, true)
            .Cases({"dist", "out", ".next", ".nuxt"}, isJavaScript)
            .Case("build", isJavaScript || rest.starts_with("lib/") || rest.starts_with("lib."))
            .Default(false))
      return true;
  return isJavaScript && (stem.ends_with(".min") || stem.ends_with("bundle"));
}

} // namespace tracelsp
