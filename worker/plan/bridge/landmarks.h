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

struct Landmark {
  std::string selector;
  /// It holds only on the tool's own page, so the tool must be offered nowhere else.
  bool needs_page = false;
};

class Landmarks {
 public:
  Landmarks(Context& context, TraitIndex& index, const StaticPages& pages)
      : context_(context), index_(index), pages_(pages) {}

  /// For one of `twins`, the elements that bear the same marker. `has_route`: the tool's page is
  /// known. Throws an Error that says what stands in the way.
  Landmark Of(Node element, const std::vector<Node>& twins, bool has_route);

 private:
  struct Candidate {
    std::string tag;  ///< Empty if a library decides it.
    ElementTrait trait;
  };

  std::vector<Candidate> CandidatesOf(Node element);
  std::vector<TraitWriter> RivalsOf(Node element, const Candidate& candidate, bool on_its_page);
  std::optional<Landmark> Alone(Node element, bool on_its_page);
  std::optional<Landmark> InsideAnother(Node element);

  Context& context_;
  TraitIndex& index_;
  const StaticPages& pages_;
  std::vector<Node> twins_;
};

}  // namespace toolsweep
