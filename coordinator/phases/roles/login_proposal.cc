#include "coordinator/phases/roles/login_proposal.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "support/slug.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr const char* kOrdinaryRole = "member";

bool NamesPassword(const std::string& words) {
  static const RE2 password("(?i)pass|pwd|kennwort|contrase|senha|wachtwoord");
  static const RE2 one_time("(?i)otp|2fa|mfa|backup|recovery");
  return RE2::PartialMatch(words, password) && !RE2::PartialMatch(words, one_time);
}

/// What a login step can find the field by. A label is the one that a person would write, but a
/// name is the same in every language.
std::string TargetOfField(const Json& field) {
  for (const char* key : {"name", "id", "label", "placeholder"}) {
    if (std::string target = StringAt(field, key); !target.empty()) return target;
  }
  return {};
}

/// {route, account, password} if the tool signs in, else null. The first form of two has no
/// password yet, and the steps will meet it on the way.
Json LoginFormOf(const Json& tool) {
  static const RE2 signs_in("(?i)(sign|log)[-_ ]?(in|on)|session|connexion|anmeld");
  static const RE2 other(
      "(?i)regist|sign[-_ ]?up|forgot|reset|recover|invit|change|magic|sso|ldap");
  static const RE2 account("(?i)mail|user|login|account|identif|name|phone");
  const std::string route = StringAt(tool, "route", "/");
  const std::string about = fmt::format("{} {} {}", IdOf(tool), route, OwnFile(tool));
  if (StringAt(tool, "gate") != "identity" || Contains(route, ":") ||
      !RE2::PartialMatch(about, signs_in) || RE2::PartialMatch(IdOf(tool) + " " + route, other)) {
    return nullptr;
  }
  Json form = {{"route", route}};
  int passwords = 0;
  for (const Json& field : Member(Member(tool, "drive"), "fields")) {
    const std::string target = TargetOfField(field);
    const std::string words = fmt::format("{} {}", StringAt(field, "param"), target);
    if (NamesPassword(words)) {
      ++passwords;
      if (!target.empty()) form["password"] = target;
    } else if (!target.empty() && RE2::PartialMatch(words, account)) {
      // A form that also signs up asks for a name besides the address, but only then.
      if (!form.contains("account") || Contains(AsciiLower(words), "mail"))
        form["account"] = target;
    }
  }
  return form.contains("account") && passwords <= 1 ? form : Json();
}

/// "TEST_TEAM_LEAD_PASSWORD".
std::string VariableFor(const std::string& role, std::string_view what) {
  std::string name = ReplaceAll(fmt::format("test-{}-{}", Slug(role), what), "-", "_");
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
  return name;
}

/// Null if the fixture does not say whom to sign in as, or with what.
Json LoginThrough(const Json& form, const Json& fixture) {
  std::vector<std::string> variables = StringsAt(fixture, "env");
  const auto password = std::ranges::find_if(variables, NamesPassword);
  if (password == variables.end()) return nullptr;
  const std::string secret = StringAt(form, "password", "input[type=password]");
  const Json second = {{"fill", secret}, {"env", *password}};
  variables.erase(password);

  Json first = {{"fill", StringAt(form, "account")}};
  if (const std::string account = StringAt(fixture, "account"); !account.empty()) {
    first["value"] = account;
  } else if (variables.size() == 1) {
    first["env"] = variables.front();
  } else {
    return nullptr;
  }
  return {{"steps", Json::array({Json{{"goto", StringAt(form, "route")}}, first, second,
                                 Json{{"submit", secret}}})}};
}

Json ProposedFixture(const std::string& role, const Json& form) {
  const bool is_email = Contains(AsciiLower(StringAt(form, "account")), "mail");
  return {{"proposed", true},
          {"obtain", fmt::format("Sign in at {} with a test account", StringAt(form, "route"))},
          {"env", Json::array({VariableFor(role, is_email ? "email" : "user"),
                               VariableFor(role, "password")})}};
}

struct LoginNeeds {
  Json form;
  std::set<std::string> roles;
};

void NoteLoginNeeds(const Json& tool, LoginNeeds& needs) {
  for (const std::string& word : AuthOf(tool)) {
    if (word.starts_with("role:")) needs.roles.insert(word.substr(5));
  }
  const Json form = LoginFormOf(tool);
  if (form.size() > needs.form.size()) needs.form = form;
}

void ProposeLoginsOfApp(Json& app, LoginNeeds needs) {
  if (!needs.form.is_null() && Member(app, "authModel").is_object())
    app["authModel"].emplace("form", Json(needs.form));
  const Json form =
      Member(app, "authModel").contains("form") ? app["authModel"]["form"] : needs.form;
  if (!form.is_object()) return;

  if (Member(app, "authFixtures").empty()) {
    // Somebody has to lack the tools of the named roles.
    if (needs.roles.size() < 2) needs.roles.insert(kOrdinaryRole);
    for (const std::string& role : needs.roles)
      app["authFixtures"][role] = ProposedFixture(role, form);
  }
  for (Json& fixture : app["authFixtures"]) {
    if (!fixture.is_object() || fixture.contains("login")) continue;
    if (Json login = LoginThrough(form, fixture); !login.is_null())
      fixture["login"] = std::move(login);
  }
}

}  // namespace

void ProposeLogins(Manifest& manifest) {
  std::map<const Json*, LoginNeeds> needs;
  for (const Json& tool : manifest.tools()) {
    NoteLoginNeeds(tool, needs[&manifest.AppOf(tool)]);
  }
  for (Json* app : manifest.Apps()) ProposeLoginsOfApp(*app, needs[app]);
}

}  // namespace toolsweep
