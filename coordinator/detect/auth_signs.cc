#include "coordinator/detect/auth_signs.h"

#include <algorithm>
#include <set>

#include "support/json.h"
#include "support/paths.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxFilesPerSign = 2;

bool IsAuthLibrary(std::string_view name) {
  // Prefixes, since most of these come as a family of packages.
  constexpr std::string_view kLibraries[] = {
      "next-auth",     "@auth/",         "better-auth",      "remix-auth",   "react-query-auth",
      "lucia",         "iron-session",   "passport",         "@clerk/",      "@auth0/",
      "@okta/",        "@azure/msal",    "@kinde-oss/",      "@workos-inc/", "@stytch/",
      "@supabase/ssr", "@supabase/auth", "supertokens",      "keycloak",     "oidc-client",
      "react-oidc",    "@react-oauth/",  "@simplewebauthn/", "aws-amplify",  "jwt-decode",
      "@casl/"};
  return std::ranges::any_of(kLibraries,
                             [&](std::string_view library) { return name.starts_with(library); });
}

/// "SignIn.tsx", "sign-in.tsx" and "sign-in/page.tsx" all give "signin".
std::string SubjectOf(std::string_view path) {
  std::string_view name = BaseName(path);
  name = name.substr(0, name.find('.'));
  if (name == "page" || name == "index" || name == "route" || name == "+page") {
    name = BaseName(DirName(path));
  }
  std::string subject = AsciiLower(name);
  std::erase_if(subject, [](char c) { return c == '-' || c == '_'; });
  return subject;
}

}  // namespace

std::vector<std::string> FindAuthSigns(Packages& packages, std::string_view root,
                                       std::span<const std::string_view> sources) {
  std::vector<std::string> signs;
  const Json& dependencies = Member(packages.Manifest(root), "dependencies");
  for (const auto& dependency : dependencies.items()) {
    if (IsAuthLibrary(dependency.key())) signs.push_back("dependency " + dependency.key());
  }

  static const std::set<std::string_view> kLogins = {"login",     "signin",     "loginpage",
                                                     "loginform", "signinpage", "signinform"};
  static const std::set<std::string_view> kGuards = {
      "auth",          "authguard",   "authprovider",
      "authcontext",   "authwrapper", "authenticationwrapper",
      "authorization", "guards",      "protectedroute",
      "privateroute",  "requireauth", "rbac"};
  std::vector<std::string_view> logins;
  std::vector<std::string_view> guards;
  for (std::string_view path : sources) {
    if (Contains(path, ".test.") || Contains(path, ".spec.") || path.ends_with("/index.ts"))
      continue;
    const std::string subject = SubjectOf(path);
    if (kLogins.contains(subject) && logins.size() < kMaxFilesPerSign) logins.push_back(path);
    if (kGuards.contains(subject) && guards.size() < kMaxFilesPerSign) guards.push_back(path);
  }
  signs.insert(signs.end(), logins.begin(), logins.end());
  signs.insert(signs.end(), guards.begin(), guards.end());
  return signs;
}

}  // namespace toolsweep
