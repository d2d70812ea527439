// The project's one error type. Fallible functions return `Result<T>`; creating an error does not
// log it, and the caller that handles it does.
#pragma once

#include <expected>
#include <string>
#include <system_error>

namespace tracelsp {

struct Error {
  /// One line that names the operation and its operands.
  std::string message;
  /// The system's error, if that is the cause.
  std::error_code cause;

  /// Returns `message`, followed by the cause's description if there is a cause.
  std::string toString() const { return cause ? message + ": " + cause.message() : message; }
};

template <typename T = void>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> makeError(std::string message, std::error_code cause = {}) {
  return std::unexpected(Error{std::move(message), cause});
}

} // namespace tracelsp
