#pragma once

#include <string_view>
#include <vector>

namespace toolsweep {

/// A file of templates/, or the JavaScript compiled from one, as built into the binary.
struct Template {
  std::string_view name;  ///< Relative to templates/, such as "runtime/webmcpify.js".
  std::string_view text;
};

/// Sorted by name.
const std::vector<Template>& Templates();

std::string_view TemplateText(std::string_view name);

}  // namespace toolsweep
