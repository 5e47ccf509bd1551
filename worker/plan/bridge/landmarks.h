// Selectors that stand in for markers. One is given only if it matches what the marker would have
// matched and nothing else that the source can put on the page, so it cannot reach another action.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "worker/plan/bridge/page_scope.h"
#include "worker/plan/bridge/trait_index.h"

namespace toolsweep {

class Landmarks {
 public:
  Landmarks(Context& context, TraitIndex& index, const StaticPages& pages)
      : context_(context), index_(index), pages_(pages) {}

  /// For one of `twins`, the elements that bear the same marker. `on_its_page`: the tool is offered
  /// nowhere else. Throws an Error that says what stands in the way.
  std::string Of(Node element, const std::vector<Node>& twins, bool on_its_page);

 private:
  struct Candidate {
    std::string tag;  ///< Empty if a library decides it.
    ElementTrait trait;
  };

  std::vector<Candidate> CandidatesOf(Node element);
  std::vector<TraitWriter> RivalsOf(Node element, const Candidate& candidate, bool on_its_page);
  std::optional<std::string> Alone(Node element, bool on_its_page);
  std::optional<std::string> InsideAnother(Node element);
  std::optional<std::string> ByItsField(Node form, bool on_its_page);

  Context& context_;
  TraitIndex& index_;
  const StaticPages& pages_;
  std::vector<Node> twins_;
};

}  // namespace toolsweep
