// The insertions from which a starter makes an app load the runtime.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "worker/plan/insertion.h"
#include "worker/syntax/source_file.h"

namespace toolsweep {

struct RuntimeStart {
  std::vector<Insertion> insertions;
  /// By path. One outside the runtime's folder must not exist yet, unless we made it. People may
  /// add to such a file, and keep their part when the runtime is removed.
  std::map<std::string, std::string> new_files;
};

/// How the file `from` imports `target`. Throws an Error for a path that would need quoting.
std::string SpecifierFrom(std::string_view from, std::string_view target);

/// The first with this lower-case tag, if any.
Node FindElement(const SourceFile& file, std::string_view tag);

/// Imports the file `target` after the script's last import, in its style. Failing that, after any
/// directives. `bindings` is empty, or ends in "from ". Throws an Error if the file is unreadable.
Insertion PlanImport(const SourceFile& file, std::string_view bindings, std::string_view target);

/// `markup` after the content that ends at `close`: on a line of its own if the closing tag is.
Insertion PlanLastChild(const SourceFile& file, std::size_t close, std::string markup,
                        bool present);

/// At the end of the head or else of the body; a page may leave out either's tags. Throws an Error
/// if the page is unreadable.
Insertion PlanScriptTag(const SourceFile& page, const std::string& source);

}  // namespace toolsweep
