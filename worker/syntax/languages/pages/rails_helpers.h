#pragma once

#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {

/// Renders the helpers of Action View and Simple Form that make forms, fields, buttons and links.
bool RenderRailsHelper(PageRenderer& renderer, const HelperCall& call);

/// The part of it that renders fields, their labels and submit buttons.
bool RenderRailsField(PageRenderer& renderer, const HelperCall& call);

/// The keywords of a call and the entries of a last argument in braces, as a map.
Datum RubyOptionsOf(PageRenderer& renderer, const HelperCall& call, const Term& term);

/// Notes that a marker can follow the call's arguments, unless it would be taken for one of the
/// first `positions`.
void AllowRubyMarker(const HelperCall& call, Piece& element, std::size_t positions,
                     MarkingPlace::Style style);

}  // namespace toolsweep
