#include "worker/inventory/tools/markers.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/hash.h"
#include "support/text.h"
#include "worker/inventory/tools/page_markers.h"
#include "worker/inventory/tools/rows.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMarkerHashDigits = 6;

/// The tag and its handlers, which neither styling nor our own markers change.
std::string SignatureOfElement(Node element) {
  std::string signature(element.text());
  for (Node attribute : element.children()) {
    if (!attribute.Is(Syntax::kAttribute) || !IsCallbackName(attribute.text())) continue;
    for (Node node : attribute.subtree()) {
      if (!node.Is(Syntax::kAttribute) || node == attribute)
        signature.append(" ").append(node.text());
    }
  }
  return signature;
}

std::string SharedMarkerName(Node element) {
  const std::string signature = SignatureOfElement(element);
  int twins = 0;
  for (Node node : element.file().root().subtree()) {
    if (node == element) break;
    if (node.Is(Syntax::kElement) && node.text() == element.text() &&
        SignatureOfElement(node) == signature) {
      ++twins;
    }
  }
  Words words = SplitWords(NameOf(ComponentAround(element)));
  words.insert(words.begin(), "the");
  words.push_back(HashHex(fmt::format("{} {} {}", element.file().path(), signature, twins))
                      .substr(0, kMarkerHashDigits));
  return Join(words, "-");
}

}  // namespace

MarkerWriter::MarkerWriter(Context& context, std::string_view id, std::string_view identity)
    : context_(context),
      stem_(ReplaceAll(id, "_", "-")),
      hash_(identity.substr(0, kMarkerHashDigits)) {}

std::string MarkerWriter::Selector(const Locator& locator, std::string_view role, bool is_row) {
  const std::string plain(kMarkerPrefix);
  const auto key_at = [&](Node element, bool is_shared) {
    return is_row && !is_shared ? RowKeyAt(context_, element) : "";
  };
  std::string selector;
  for (const ControlScope& scope : locator.scopes) {
    const auto mark = [&](const std::string& prefix, std::string key) {
      return Mark(scope.element, prefix, scope.is_shared, role, std::move(key));
    };
    if (scope.kind == ControlScope::Kind::kCarried) {
      selector += fmt::format("[{}]", mark(plain + "in-", key_at(scope.element, scope.is_shared)));
    } else if (scope.kind == ControlScope::Kind::kAncestor) {
      selector += fmt::format("[{}] ", mark(plain, key_at(scope.element, scope.is_shared)));
    } else {
      selector += fmt::format(R"([style*="{}:"] )", mark("--" + plain, "1"));
    }
  }
  if (!locator.marked) return selector + locator.literal;
  if (locator.marked.file().is_html()) {
    const std::string_view below = note::Of(locator.marked, note::kFromMarker);
    const std::string name = Mark(locator.marked, plain, false, role, is_row ? "row" : "");
    return std::string(Trim(fmt::format("[{}] {}", name, below.empty() ? locator.literal : below)));
  }
  const std::string name = Mark(locator.marked, plain, locator.is_shared, role,
                                key_at(locator.marked, locator.is_shared));
  return fmt::format("{}[{}]{}{}", selector, name, locator.literal.empty() ? "" : " ",
                     locator.literal);
}

std::string MarkerWriter::Mark(Node element, const std::string& prefix, bool is_shared,
                               std::string_view role, std::string key) {
  MarkerSite site{.path = element.file().path(), .offset = element.first().end()};
  const std::string own = prefix + stem_;
  const std::string shared = is_shared ? prefix + SharedMarkerName(element) : "";
  const auto earlier = std::find_if(markers_.begin(), markers_.end(), [&](const MarkerSite& other) {
    return other.path == site.path && other.offset == site.offset &&
           (is_shared ? other.attribute == shared : other.attribute.starts_with(own));
  });
  if (earlier != markers_.end()) return earlier->attribute;

  site.attribute =
      is_shared ? shared : fmt::format("{}-{}{}{}", own, role, role.empty() ? "" : "-", hash_);
  site.key_expression = std::move(key);
  // A CSS variable is no attribute in the tree.
  site.present = prefix.starts_with("--") ? Contains(element.source(), site.attribute)
                                          : bool(AttributeOf(element, site.attribute));
  if (element.file().is_html()) FitMarkerToPage(element, site);
  return markers_.emplace_back(std::move(site)).attribute;
}

}  // namespace toolsweep
