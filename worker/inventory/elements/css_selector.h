#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/tree.h"

namespace toolsweep {

/// The elements below `scope` that a selector matches. Knows tags, ids, classes, attributes, lists
/// and descendants (`>` is read as one); any other selector matches nothing.
std::vector<Node> SelectAll(Node scope, std::string_view selector);

/// `[name="value"]`, safe for any value.
std::string AttributeSelector(std::string_view name, std::string_view value);

}  // namespace toolsweep
