#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/json_fwd.h"
#include "worker/syntax/file_question.h"

namespace toolsweep {

class Project;

/// Who may see a route, as far as its guards show. Verification has the last word.
struct Access {
  bool session = false;
  std::vector<std::string> roles;  ///< Any one of them will do. Lower case.

  bool operator==(const Access&) const = default;

  /// Adds a guard that stands inside the ones so far.
  void Narrow(const Access& inner);

  /// "none", "session" or ["role:admin"].
  Json ToJson() const;
};

/// By a component's name and attributes: `<RequireRole role="admin">`.
Access AccessOfTag(std::string_view name, std::string_view attributes);

/// By a folder or route group such as "_authenticated" or "(protected)".
Access AccessOfSegment(std::string_view segment);

/// What is known of the user where `condition`, such as `isLoggedIn`, holds or else fails.
Access AccessOfCondition(std::string_view condition, bool holds);

/// By the code of a page, layout or loader: redirects of strangers, calls such as `requireUser()`,
/// and guard components around all that it renders.
Access AccessOfCode(std::string_view code);

/// AccessOfCode of a whole file. The survey then outlives an edit that leaves its guards alone.
Access AccessOfFile(Project& project, std::string_view path);
extern const FileQuestion kGuardsOfFile;

/// By a route's `meta`, or the code of a page that names its middleware.
Access AccessOfRouteMeta(std::string_view code);

/// True for the name of a component or the path of a page that is meant for signed-out users.
bool IsForGuests(std::string_view name);

}  // namespace toolsweep
