#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace toolsweep {

/// The only kind of edit that we make to a user's file.
struct Insertion {
  std::string path;
  std::size_t offset = 0;
  std::string text;
  bool present = false;  ///< An earlier batch has made it.
};

/// "\r\n" if the file has any, else "\n".
std::string_view LineEndOf(std::string_view text);

/// The white space that starts the line on which `offset` lies.
std::string_view IndentAt(std::string_view text, std::size_t offset);

}  // namespace toolsweep
