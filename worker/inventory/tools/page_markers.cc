#include "worker/inventory/tools/page_markers.h"

#include "support/text.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {

bool AcceptsMarker(Node element) {
  return !note::Has(element, note::kMarking) || !note::Of(element, note::kMarking).empty();
}

std::string_view FitMarkerToPage(Node element, bool holds_row_key, MarkerSite& site) {
  if (!element.file().is_html()) return {};
  if (note::Has(element, note::kMarkerName)) site.attribute = note::Of(element, note::kMarkerName);
  const bool is_keyed = holds_row_key && note::Has(element, note::kRowMarking);
  site.insertion = ReplaceAll(note::Of(element, is_keyed ? note::kRowMarking : note::kMarking),
                              "%s", site.attribute);
  site.key_expression.clear();
  site.present = Contains(element.file().text(), site.attribute);
  return note::Of(element, note::kFromMarker);
}

}  // namespace toolsweep
