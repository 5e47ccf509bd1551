#pragma once

#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {

/// Adds what takes the whole page to know: each field's label, where requests go, and which file an
/// element belongs to.
void CompleteControls(PageRenderer& renderer, Piece& page);

/// Notes the request that an element makes by its attributes, and the server's names for it.
void NoteRequest(PageRenderer& renderer, Piece& element);

/// The use that says what the element does: its own, or one that calls it.
const TemplateUse* OwnerOf(const Piece& element);

}  // namespace toolsweep
