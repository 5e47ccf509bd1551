#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "worker/syntax/source_file.h"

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
  /// What to insert where a plain attribute will not do, as in the call of a template's helper.
  std::string insertion;
};

/// The attribute as the site's file has to spell it.
inline std::string MarkerText(const MarkerSite& site, const SourceFile& file) {
  const auto keyed = file.language()->keyed_attribute;
  return site.key_expression.empty() || keyed == nullptr
             ? site.attribute
             : keyed(site.attribute, site.key_expression);
}

}  // namespace toolsweep
