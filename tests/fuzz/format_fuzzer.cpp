// Any bytes as a format, in each dialect: the pieces follow each other and lose nothing but the
// second byte of `%%`, `{{` and `}}`.
#include "index/rules/format_parser.h"

#include <cstdlib>

using namespace tracelsp;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const std::string_view format(reinterpret_cast<const char *>(data), size);
  llvm::SmallVector<FormatPiece, 16> pieces;
  for (const Dialect dialect :
       {Dialect::Printf, Dialect::Kernel, Dialect::Braces, Dialect::Plain, Dialect::Guess,
        Dialect::OwnPrintf, Dialect::Formatv, Dialect::Numbered}) {
    const unsigned count = splitFormat(format, dialect, size % 2, pieces);
    size_t end = 0;
    const auto reaches = [&](size_t offset) {
      return offset == end || (offset == end + 1 && end > 0 && format[end] == format[end - 1]);
    };
    for (const FormatPiece &piece : pieces) {
      const size_t start = piece.text.data() - format.data();
      if (!reaches(start) || (piece.argument != noArgument && piece.argument >= count) ||
          (piece.kind == FormatPiece::Kind::Text &&
           piece.text.find(formatGap) != std::string::npos))
        std::abort();
      end = start + piece.text.size();
    }
    if (!reaches(size))
      std::abort();
  }
  return 0;
}
