// What a script's `@Component` and `@Directive` decorators say, read from its bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/syntax/tree_builder.h"

namespace toolsweep {

struct AngularDeclaration {
  /// The script that declares it.
  std::string path;
  std::string class_name;
  bool is_default_export = false;
  /// The tags that it stands for, and the attributes that apply it to any tag.
  std::vector<std::string> tags;
  std::vector<std::string> attributes;
  /// A component has one of these two.
  std::string template_path;
  std::optional<Span> inline_template;
  /// The method that a click on its element calls, if any.
  std::string click_listener;

  bool is_component() const { return inline_template || !template_path.empty(); }
  /// The file that holds the template, and the name under which it exports what that is lowered to.
  const std::string& view_path() const { return inline_template ? path : template_path; }
  std::string view_name() const { return class_name + "$view"; }
};

std::vector<AngularDeclaration> ScanAngularDeclarations(std::string_view path,
                                                        std::string_view text);

}  // namespace toolsweep
