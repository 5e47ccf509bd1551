// How code says that something is for certain roles only. The guards of routes and those of single
// elements are both read with these.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace toolsweep {

/// In lower case. Any one of them will do.
using RoleNames = std::vector<std::string>;

/// The roles in `["admin", Role.OWNER]`.
RoleNames RolesIn(std::string_view expression);

/// The roles that one term of a condition tests for, whether it is negated or not:
/// `user.role === "admin"`, `hasRole(Role.OWNER)`, `isAdmin`.
RoleNames RolesOfTerm(std::string_view term);

/// The roles that a wrapper lets through: `<RequireRole role="admin">`, `<AdminOnly>`.
RoleNames RolesOfTag(std::string_view name, std::string_view attributes);

}  // namespace toolsweep
