#pragma once

#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {

/// Notes, on each control that is out of sight at rest, what reveals it: the trigger of a dialog, a
/// dropdown or a disclosure, or the link that loads a frame.
void NoteOpeners(const PageRenderer& renderer, Piece& page);

}  // namespace toolsweep
