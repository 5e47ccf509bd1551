#include "worker/inventory/elements/css_selector.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "support/text.h"
#include "worker/inventory/elements/markup.h"

namespace toolsweep {
namespace {

bool MatchesCompound(Node element, std::string_view compound) {
  static const RE2 kPart(R"re(([#.]?)([\w-]+)|\[([\w-]+)(=?)["']?([^"'\]]*)["']?\])re");
  re2::StringPiece rest(compound.data(), compound.size());
  std::string sign;
  std::string name;
  std::string attribute;
  std::string equals;
  std::string value;
  const auto value_of = [&](std::string_view key) {
    return AttributeOf(element, key).first().text();
  };
  while (RE2::Consume(&rest, kPart, &sign, &name, &attribute, &equals, &value)) {
    bool matches = false;
    if (!attribute.empty()) {
      matches = AttributeOf(element, attribute) && (equals.empty() || value_of(attribute) == value);
    } else if (sign == ".") {
      const std::vector<std::string_view> classes = Split(value_of("class"), ' ');
      matches = std::find(classes.begin(), classes.end(), name) != classes.end();
    } else {
      matches = (sign == "#" ? value_of("id") : element.text()) == name;
    }
    if (!matches) return false;
  }
  return rest.empty();
}

bool MatchesSelector(Node element, std::string_view selector) {
  std::vector<std::string_view> compounds = Split(selector, ' ');
  std::erase(compounds, ">");
  if (compounds.empty() || !MatchesCompound(element, compounds.back())) return false;
  compounds.pop_back();
  for (Node node = element.parent(); node && !compounds.empty(); node = node.parent()) {
    if (MatchesCompound(node, compounds.back())) compounds.pop_back();
  }
  return compounds.empty();
}

}  // namespace

std::vector<Node> SelectAll(Node scope, std::string_view selector) {
  const std::vector<std::string_view> alternatives = Split(selector, ',');
  std::vector<Node> found;
  for (Node node : scope.subtree()) {
    const auto matches = [&](std::string_view one) { return MatchesSelector(node, one); };
    if (node != scope && node.Is(Syntax::kElement) &&
        std::any_of(alternatives.begin(), alternatives.end(), matches)) {
      found.push_back(node);
    }
  }
  return found;
}

std::string AttributeSelector(std::string_view name, std::string_view value) {
  std::string quoted;
  for (const char byte : value) {
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(byte) < ' ' ? fmt::format("\\{:x} ", int{byte})
                                                     : std::string(1, byte);
  }
  return fmt::format("[{}=\"{}\"]", name, quoted);
}

}  // namespace toolsweep
