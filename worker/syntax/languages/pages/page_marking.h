#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "worker/syntax/languages/pages/piece.h"

namespace toolsweep {

/// The call in the file under analysis that leads to `use`; absent if none does.
std::optional<Span> CallThatLeadsTo(const TemplateUse* use);

/// Works out how a marker reaches each element from the file under analysis. Elements must be asked
/// about in the order of the page.
class PageMarking {
 public:
  PageMarking(const PageTemplate& subject, const Dialect* dialect)
      : subject_(subject), dialect_(dialect) {}

  struct Way {
    std::uint32_t offset = 0;
    /// Those of page_notes.h that describe it.
    std::vector<std::pair<std::string_view, std::string>> notes;
  };

  /// `around` are the pieces that hold the element, outermost first.
  Way WayTo(const Piece& element, const std::vector<const Piece*>& around);

 private:
  std::string RowKeyFor(const Piece& element, const std::vector<const Piece*>& around) const;
  Way WayFromBefore(const Piece& element, const std::vector<const Piece*>& around, Span call);

  Way WayFromAround(const Piece& element) const;

  const PageTemplate& subject_;
  const Dialect* dialect_;
  /// By the offset of a call: the first element that it makes, and the name of a marker before it.
  std::map<std::uint32_t, std::pair<const Piece*, std::string>> calls_;
  std::map<std::string, int> namesakes_;
  /// The body, or else the largest tag of the file so far.
  const Piece* container_ = nullptr;
};

/// An element that is nothing but a marker.
bool IsMarkerElement(const Piece& element);

}  // namespace toolsweep
