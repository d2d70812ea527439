#include "index/frontend/c/scan/source_kind.h"

#include "index/support/keyword_map.h"
#include "index/support/string_search.h"

namespace tracelsp {

std::optional<CSourceKind> detectCSourceKind(std::string_view path) {
  using enum CSourceKind;
  // The template `name.c.in` becomes `name.c` when the build is configured.
  if (path.ends_with(".in"))
    path.remove_suffix(3);
  static constexpr KeywordMap<CSourceKind> kinds = {
      {{"h", "hh", "hpp", "hxx", "h++", "H", "HPP", "cuh"}, Header},
      {{"inc", "def", "inl", "ipp", "tcc", "tpp", "txx", "icc"}, Header},
      {{"c", "m"}, C},
      {{"cc", "cpp", "cxx", "c++", "C", "cppm", "ixx", "mm", "cu"}, Cpp},
      {{"CPP", "CC", "CXX", "cxxm", "ccm", "c++m", "hip", "ino"}, Cpp},
      {{"y", "yy", "ypp"}, Yacc},
      {{"l", "lpp"}, Lex},
  };
  return kinds.find(getExtension(path));
}

} // namespace tracelsp
