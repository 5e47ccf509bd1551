// Takes insertions out of a file again. Offsets would not survive the next edit, so an insertion is
// found by its text, in whatever layout and quotes a formatter has given it since.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "shards/edits.h"

namespace toolsweep {

bool HoldsEdit(std::string_view content, const Json& edit);

/// `content` without `going`. A line is joined again once none of `staying` is left in it.
std::string TakeOut(std::string content, const EditRecords& going, const EditRecords& staying);

/// TakeOut for a file that may be missing. One that an edit `created` goes if nothing else is left.
std::optional<std::string> WithoutEdits(const std::optional<std::string>& content,
                                        const EditRecords& going, const EditRecords& staying);

/// The `line` for an insertion at `offset` of `content`, which holds the `made` ones already. Null
/// for a line that is too long to record.
Json LineBeforeEdits(std::string content, const EditRecords& made, std::size_t offset);

}  // namespace toolsweep
