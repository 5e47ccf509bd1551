#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace toolsweep {

/// An http or https address.
struct Url {
  std::string scheme;
  std::string host;  ///< In lower case.
  int port = 0;
  std::string path;      ///< Starts with "/".
  std::string fragment;  ///< With its "#", or empty.

  /// Empty for any other text. A host is never a wildcard.
  static std::optional<Url> Parse(std::string_view text);

  /// Leaves out a default port, as browsers do.
  std::string Origin() const;

  /// The path, and the fragment if a hash router would read it. Never the query, which may hold a
  /// secret.
  std::string Place() const;
};

/// Url::Place of an address, or the text itself if it is none.
std::string PlaceOf(std::string_view url);

}  // namespace toolsweep
