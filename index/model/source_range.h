// Positions and ranges in a source file.
#pragma once

#include "index/support/blob.h"

namespace tracelsp {

/// Line and column are 1-based. The column counts UTF-16 code units.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const Position &) const = default;
};

/// `end` is one column past the last character.
struct Range {
  Position start;
  Position end;

  bool contains(Position position) const { return start <= position && position <= end; }
  bool operator==(const Range &) const = default;
};

inline constexpr uint32_t noFunction = UINT32_MAX;

struct FunctionRecord {
  Slice name;
  Range range;
  Range nameRange;
  uint32_t takesFormat = 0; ///< 1 if the function takes a format and its values.
};

/// Converts ascending offsets to positions in linear time.
class PositionCursor {
public:
  /// `text` starts at `start`, in the column `byteColumn`.
  explicit PositionCursor(std::string_view text, Position start = {1, 1}, uint32_t byteColumn = 1)
      : text_(text), position_(start), byteColumn_(byteColumn) {}

  /// Advances to `offset`, which must not precede the previous offset.
  Position moveTo(size_t offset);
  /// Like `moveTo`, without counting newlines: `line` is the line of `offset`.
  Position jumpTo(size_t offset, uint32_t line);
  uint32_t getByteColumn() const { return byteColumn_; }
  size_t offset() const { return offset_; }

private:
  std::string_view text_;
  size_t offset_ = 0;
  Position position_;
  uint32_t byteColumn_;
};

} // namespace tracelsp
