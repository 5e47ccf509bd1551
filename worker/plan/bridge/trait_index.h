#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worker/inventory/context.h"
#include "worker/plan/bridge/traits.h"

namespace toolsweep {

/// A place in the source that may put an element with some trait on a page.
struct TraitWriter {
  std::string_view path;
  Node element;  ///< Absent where a script's string or a file that we cannot parse does it.
};

/// All markup of an app and of the packages that it uses: elements, strings of scripts, and
/// templates that no front end reads. It errs only towards too many writers.
class TraitIndex {
 public:
  /// `foreign`: the folders and files that toolsweep has generated.
  TraitIndex(Context& context, const std::vector<std::string>& foreign);

  /// An empty `tag` stands for any.
  std::vector<TraitWriter> WritersOf(std::string_view tag, const ElementTrait& trait);

  /// The rest of the repository may be served from the same origin. Only constants count there.
  std::vector<TraitWriter> WritersInOtherApps(const ElementTrait& trait);

 private:
  struct Written {
    TraitWriter writer;
    std::string tag;  ///< Empty if it is not known.
    std::string value;
  };

  void AddFile(const SourceFile& file);
  void AddElement(Node element);
  void AddString(Node text);
  void AddComputedAttribute(Node node);
  bool MayRender(const Written& written, std::string_view tag, const std::string& attribute);

  Context& context_;
  /// By attribute, with "" for each tag.
  std::map<std::string, std::vector<Written>> written_;
  /// A script may use any of its strings as a tag, as an attribute's value, or as classes.
  using ByText = std::unordered_map<std::string, std::vector<TraitWriter>>;
  ByText as_tag_;
  ByText as_value_;
  ByText as_class_;
  std::vector<std::string_view> unparsed_;
  std::vector<std::string_view> of_other_apps_;
};

}  // namespace toolsweep
