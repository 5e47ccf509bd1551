#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shards/tool.h"
#include "support/json.h"

namespace toolsweep {

inline constexpr std::string_view kProductionMarker = "[webmcpify verification]";

/// A tool's valid example, made fit for the page as it is now.
struct Example {
  Json input;
  Json previous;      ///< What the fields that `input` sets held before.
  std::string token;  ///< Unique to this run and part of one text in `input`, or empty.
  std::vector<std::string>
      free_texts;  ///< The parameters of a tool that mutates that take any words.
};

/// Whether a field of the probe's `inspect` has this value.
bool HoldsAlready(const Json& field, const Json& value);

/// `live` is the probe's `inspect` of the tool's controls, or null for a tool without a drive.
/// Puts in a real row key and real options, and makes sure that the input changes something.
/// Throws Untestable if it cannot, or if a production write has text but no room for its marker.
Example PrepareExample(const Json& tool, const Json& live, bool production);

}  // namespace toolsweep
