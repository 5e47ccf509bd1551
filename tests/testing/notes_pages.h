#pragma once

#include "tests/testing/temp_repo.h"

namespace toolsweep {

/// A site of plain pages, each with one action: search.html only reads, theme.html writes to
/// localStorage, and notes.html posts to /api/notes.
FileMap NotesPages();

}  // namespace toolsweep
