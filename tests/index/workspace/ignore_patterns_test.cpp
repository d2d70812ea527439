#include "index/workspace/git/ignore_patterns.h"

#include <gtest/gtest.h>

namespace tracelsp {
namespace {

/// A `path` that ends in a slash is a directory.
bool isIgnored(std::string_view lines, std::string_view path) {
  IgnorePatterns patterns;
  patterns.addLines(lines);
  const bool isDirectory = path.ends_with('/');
  return patterns.matchPath(path.substr(0, path.size() - (isDirectory ? 1 : 0)), isDirectory) ==
         true;
}

TEST(IgnorePatterns, NameMatchesAtAnyDepthAndPathIsAnchored) {
  EXPECT_TRUE(isIgnored("build", "x/build/"));
  EXPECT_FALSE(isIgnored("/build", "x/build/"));
  EXPECT_FALSE(isIgnored("a/b", "x/a/b"));
  EXPECT_FALSE(isIgnored("build/", "build"));
}

TEST(IgnorePatterns, OnlyDoubleStarMatchesASlash) {
  EXPECT_FALSE(isIgnored("a/*.c", "a/b/c.c"));
  EXPECT_FALSE(isIgnored("/a?b", "a/b"));
  EXPECT_TRUE(isIgnored("a/**/b", "a/b"));
  EXPECT_TRUE(isIgnored("a/**/b", "a/x/y/b"));
  EXPECT_TRUE(isIgnored("**/b", "b"));
  EXPECT_TRUE(isIgnored("a/**", "a/x/y"));
  EXPECT_FALSE(isIgnored("a/**", "a/"));
}

TEST(IgnorePatterns, MatchesBracketExpressions) {
  EXPECT_TRUE(isIgnored("v[[:digit:]].c", "v7.c"));
  EXPECT_FALSE(isIgnored("v[!0-9].c", "v7.c"));
  EXPECT_TRUE(isIgnored("[]a]", "]"));
  EXPECT_FALSE(isIgnored("[a", "[a"));
}

TEST(IgnorePatterns, LastMatchTakesPrecedence) {
  EXPECT_FALSE(isIgnored("*.c\n!keep*", "keep.c"));
  EXPECT_TRUE(isIgnored("!keep*\n*.c", "keep.c"));
}

TEST(IgnorePatterns, HandlesByteOrderMarkCrlfSpacesAndComments) {
  EXPECT_TRUE(isIgnored("\xEF\xBB\xBF"
                        "a.c\r\n",
                        "a.c"));
  EXPECT_TRUE(isIgnored("a.c  ", "a.c"));
  EXPECT_TRUE(isIgnored("a\\ ", "a "));
  EXPECT_FALSE(isIgnored("#a.c", "#a.c"));
  EXPECT_TRUE(isIgnored("\\#a.c", "#a.c"));
}

TEST(IgnorePatterns, BacktrackingIsBounded) {
  std::string names;
  std::string directories;
  std::string path;
  for (int count = 0; count < 60; ++count) {
    names += "*a";
    directories += "**/a/";
    path += "a/a/";
  }
  EXPECT_FALSE(isIgnored(names + "b*", std::string(200, 'a')));
  EXPECT_FALSE(isIgnored(directories + "b*", path + "c"));
}

} // namespace
} // namespace tracelsp
