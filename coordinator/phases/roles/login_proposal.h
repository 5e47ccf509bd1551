#pragma once

#include "shards/manifest.h"

namespace toolsweep {

/// Records each app's login form, as the inventory found it, in `authModel.form`, and gives logins
/// that go through it to the roles that lack one. Never changes a login that is there.
///
/// A fixture that names its variables gets steps that use them. An app without fixtures gets one
/// for each role that its tools name, marked `proposed`, with variables named after the role.
void ProposeLogins(Manifest& manifest);

}  // namespace toolsweep
