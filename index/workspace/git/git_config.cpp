#include "index/workspace/git/git_config.h"

#include "index/support/file.h"
#include "index/workspace/git/config_parser.h"
#include "index/workspace/git/glob.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

#include <algorithm>
#include <climits>

namespace tracelsp {
namespace {

constexpr size_t maxGitConfigSize = size_t{4} << 20;
/// Bounds cyclic and exponentially branching includes.
constexpr size_t maxGitConfigFileCount = 64;

std::string getEnvironmentVariable(llvm::StringRef name, std::string fallback = {}) {
  std::string value = llvm::sys::Process::GetEnv(name).value_or("");
  return value.empty() ? std::move(fallback) : std::move(value);
}

bool parseGitBoolean(const std::optional<std::string> &value) {
  const std::string text = llvm::StringRef(value.value_or("true")).lower();
  long long number = 0;
  return text == "true" || text == "yes" || text == "on" ||
         (llvm::to_integer(text, number) && number != 0);
}

/// In a condition, a trailing slash matches everything below that directory.
bool matchesCondition(std::string glob, std::string_view path) {
  if (glob.ends_with('/'))
    glob += "**";
  return PathGlob(glob).matchesPath(path);
}

std::string escapeGlob(std::string_view text) {
  std::string escaped;
  for (const char byte : text)
    escaped += {'\\', byte};
  return escaped;
}

class GitConfigReader {
public:
  explicit GitConfigReader(const std::string &gitDirectory) : gitDirectory_(gitDirectory) {}

  GitConfig readAllScopes(const std::string &commonDirectory) && {
    const std::string configHome =
        getEnvironmentVariable("XDG_CONFIG_HOME", expandTilde("~/.config"));
    config_.excludesFile = joinPath(configHome, "git/ignore");
    if (!parseGitBoolean(getEnvironmentVariable("GIT_CONFIG_NOSYSTEM")))
      readConfigFile(getEnvironmentVariable("GIT_CONFIG_SYSTEM", "/etc/gitconfig"));
    if (getEnvironmentVariable("GIT_CONFIG_GLOBAL").empty())
      readConfigFile(joinPath(configHome, "git/config"));
    readConfigFile(getEnvironmentVariable("GIT_CONFIG_GLOBAL", expandTilde("~/.gitconfig")));
    readConfigFile(joinPath(commonDirectory, "config"));
    if (hasWorktreeConfig_)
      readConfigFile(joinPath(gitDirectory_, "config.worktree"));
    readEnvironment();
    return std::move(config_);
  }

private:
  void readConfigFile(const std::string &path) {
    if (config_.inputPaths.size() >= maxGitConfigFileCount)
      return;
    config_.inputPaths.push_back(path);
    for (const GitVariable &variable :
         parseGitConfig(readFile(path, maxGitConfigSize).value_or("")))
      applyVariable(variable, path);
  }

  void readEnvironment() {
    size_t count = 0;
    llvm::to_integer(getEnvironmentVariable("GIT_CONFIG_COUNT"), count, 10);
    for (size_t index = 0; index < count; ++index) {
      const std::string key = getEnvironmentVariable("GIT_CONFIG_KEY_" + std::to_string(index));
      if (key.empty())
        return;
      const auto [fullSection, name] = llvm::StringRef(key).rsplit('.');
      const auto [section, subsection] = fullSection.split('.');
      applyVariable({section.lower(), subsection.str(), name.lower(),
                     getEnvironmentVariable("GIT_CONFIG_VALUE_" + std::to_string(index))},
                    "");
    }
  }

  /// `sourcePath` is the file that sets `variable`.
  void applyVariable(const GitVariable &variable, const std::string &sourcePath) {
    const std::string key =
        variable.section + (variable.subsection.empty() ? "." : ".*.") + variable.name;
    if (key == "core.excludesfile") {
      config_.excludesFile = expandTilde(variable.value.value_or(""));
    } else if (key == "core.ignorecase") {
      config_.ignoresCase = parseGitBoolean(variable.value);
    } else if (key == "remote.*.url" && variable.value) {
      config_.remoteUrls.push_back(*variable.value);
    } else if (key == "extensions.objectformat") {
      config_.hashSize = variable.value == "sha256" ? 32 : 20;
    } else if (key == "extensions.worktreeconfig") {
      hasWorktreeConfig_ = parseGitBoolean(variable.value);
    } else if (key == "include.path" ||
               (key == "includeif.*.path" && isConditionTrue(variable.subsection, sourcePath))) {
      const std::string path = expandTilde(variable.value.value_or(""));
      readConfigFile(
          path.starts_with('/') ? path : joinPath(llvm::sys::path::parent_path(sourcePath), path));
    }
  }

  bool isConditionTrue(llvm::StringRef condition, const std::string &sourcePath) {
    if (condition.consume_front("onbranch:")) {
      const std::string head = readFile(joinPath(gitDirectory_, "HEAD"), PATH_MAX).value_or("");
      llvm::StringRef branch = llvm::StringRef(head).rtrim();
      return branch.consume_front("ref: refs/heads/") && matchesCondition(condition.str(), branch);
    }
    const bool ignoresCase = condition.consume_front("gitdir/i:");
    if (!ignoresCase && !condition.consume_front("gitdir:"))
      return false;
    // `gitDirectory_` has no symbolic links, so the literal start of the glob is resolved too.
    std::string glob = condition.str();
    if (condition.consume_front("./")) {
      const std::string realPath = getRealPath(sourcePath).value_or(sourcePath);
      glob = escapeGlob(llvm::sys::path::parent_path(realPath)) + "/" + condition.str();
    } else if (condition.starts_with("~")) {
      const std::string home = expandTilde(condition.split('/').first.str());
      glob = escapeGlob(getRealPath(home).value_or(home)) + "/" + condition.split('/').second.str();
    } else if (!condition.starts_with("/")) {
      glob = "**/" + glob;
    }
    return ignoresCase ? matchesCondition(llvm::StringRef(glob).lower(),
                                          llvm::StringRef(gitDirectory_).lower())
                       : matchesCondition(glob, gitDirectory_);
  }

  const std::string &gitDirectory_;
  GitConfig config_;
  bool hasWorktreeConfig_ = false;
};

} // namespace

GitConfig readGitConfig(const std::string &gitDirectory, const std::string &commonDirectory) {
  return GitConfigReader(gitDirectory).readAllScopes(commonDirectory);
}

} // namespace tracelsp
