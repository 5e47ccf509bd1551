// What has to be known about a whole template before any of it is lowered.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "worker/syntax/markup_tree.h"

namespace toolsweep {

struct AngularOutline {
  /// `#name`, or `#name="ngForm"`.
  struct Reference {
    std::string_view name;
    std::string_view exported;
    const MarkupNode* element = nullptr;
  };

  std::vector<Reference> references;
  /// For each menu, panel or dialog, the element that opens it.
  std::unordered_map<const MarkupNode*, const MarkupNode*> openers;
  /// The template is the content of a dialog.
  bool is_dialog = false;
};

AngularOutline OutlineAngularTemplate(const TreeBuilder& builder,
                                      const std::vector<MarkupNode>& nodes);

}  // namespace toolsweep
