#pragma once

#include "support/json_fwd.h"

namespace toolsweep {

class Session;

/// Looks at the pages of the declared routes as the session's role. No write leaves the browser but
/// those of the login. It opens menus and dialogs, and follows no link that may sign out or
/// destroy.
///
///     spec:   {routes: [{route, drives: {tool: drive}, place: (one to start with), skip}],
///              openers: [caption], avoid: [pattern of an address that writes]}
///     result: {pages: [{route, place, from, outcome, controls, available}],
///              avoided: [{route}], undeclared: [{place}], stopped: ["POST /a"], loginForm}
///
/// `outcome` is "shown", "refused" (also by a redirect) or "broken". `from` is the route whose page
/// led there. `controls` are as templates/verify/crawl.ts describes them.
Json CrawlPages(Session& session, const Json& spec);

}  // namespace toolsweep
