#include "worker/inventory/tools/page_markers.h"

#include "support/text.h"
#include "worker/syntax/page_notes.h"

namespace toolsweep {

bool AcceptsMarker(Node element) {
  return !note::Has(element, note::kMarking) || !note::Of(element, note::kMarking).empty();
}

void FitMarkerToPage(Node element, MarkerSite& site) {
  if (note::Has(element, note::kMarkerName)) site.attribute = note::Of(element, note::kMarkerName);
  const bool is_keyed = !site.key_expression.empty() && note::Has(element, note::kRowMarking);
  site.insertion = ReplaceAll(note::Of(element, is_keyed ? note::kRowMarking : note::kMarking),
                              "%s", site.attribute);
  site.key_expression.clear();
  site.present = Contains(element.file().text(), site.attribute);
}

}  // namespace toolsweep
