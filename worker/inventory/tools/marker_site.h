#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace toolsweep {

inline constexpr std::string_view kMarkerPrefix = "data-mcp-";

/// Where an inert attribute has to go so that the runtime can find an element.
struct MarkerSite {
  std::string attribute;
  std::string path;
  /// The byte just after the tag's name and type arguments.
  std::size_t offset = 0;
  /// The source of the row's key, which becomes the attribute's value; empty for no value.
  std::string key_expression;
  /// Already in the source.
  bool present = false;
};

}  // namespace toolsweep
