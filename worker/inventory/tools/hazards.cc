#include "worker/inventory/tools/hazards.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/tools/subject.h"

namespace toolsweep {
namespace {

/// A verb that is harmless until it meets one of these objects.
struct Hazard {
  std::string_view gate;
  std::string_view concern;
  NameSet verbs;
  NameSet objects;
};

const std::array<Hazard, 12>& Hazards() {
  static const std::array<Hazard, 12> kHazards = {{
      {"identity", "it changes how someone signs in", "connect disconnect unlink",
       "social_account identity identities login_method"},
      {"identity", "it makes an administrator's account", "create setup register",
       "admin_account admin_user administrator superuser first_user initial_user"},
      {"credentials", "it handles keys or tokens", "activate", "license licence licenses"},
      {"credentials", "it handles keys or tokens", "save set update", "token"},
      {"destructive", "it gives up access", "disconnect uninstall",
       "integration integrations account app"},
      {"payment", "it changes what someone pays", "upgrade downgrade renew", "plan subscription"},
      {"destructive", "it gives up ownership", "transfer", "owner ownership"},
      {"destructive", "it overwrites what is there now", "restore",
       "backup backups snapshot snapshots database dump data"},
      {"destructive", "it overwrites what is there now", "overwrite replace",
       "existing all_files all_data"},
      {"destructive", "it throws records away", "clear prune truncate",
       "events heartbeats history logs messages records statistics stats table database"},
      {"destructive", "it throws records away", "reset drop",
       "database statistics stats website account instance workspace"},
      {"destructive", "it runs code that may delete anything", "run exec execute",
       "sql shell raw_query"},
  }};
  return kHazards;
}

/// The procedure that is called, and the fixed segments of its path.
std::string NameOfRequest(const Effect& request) {
  std::string name = request.name;
  for (const std::string_view segment : Split(request.path, '/')) {
    if (!segment.empty() && !segment.starts_with(':')) name += fmt::format(" {}", segment);
  }
  return std::string(Trim(name));
}

/// The title speaks for a form, and for a button that says no more than "Yes".
std::string_view TitleOfAction(const Action& action) {
  const bool speaks =
      action.control.commit == Commit::kSubmit || SplitWords(action.label).size() < 2;
  return speaks ? std::string_view(action.title) : "";
}

/// People put the verb first, and code puts it on either side: `backups.restore`.
bool SaysHazard(const Hazard& hazard, std::string_view text, bool is_code) {
  constexpr std::size_t kReach = 3;
  const Words words = SplitWords(text);
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!hazard.verbs.Has(words[at])) continue;
    Words near;
    const std::size_t first = is_code && at > 0 && at + 1 == words.size() ? at - 1 : at + 1;
    // What follows these is not the object: `updateRecipientWithToken`.
    static const NameSet kPrepositions = "by with";
    const std::size_t last = std::min(words.size(), at + 1 + kReach);
    for (std::size_t i = first; i < last && !kPrepositions.Has(words[i]); ++i)
      near.push_back(words[i]);
    static const NameSet kOfView = "filter filters search cache selection";
    if (!FindWord(near, hazard.objects).empty() && FindWord(near, kOfView).empty()) return true;
  }
  return false;
}

bool HasTextField(const Action& action, const NameSet& names) {
  return std::ranges::any_of(action.fields, [&](const Field& field) {
    return field.type == Field::Type::kString &&
           (HasWord(field.param, names) || HasWord(field.label, names));
  });
}

/// Of two records that are merged, one is gone. A branch that is merged keeps its history.
bool MergesRecords(const Action& action, const std::string& request) {
  static const NameSet kKeeping =
      "pull pulls pr merge_request merge_requests branch branches commit cell cells pdf pdfs cart "
      "settings preferences";
  const Words label = SplitWords(action.label);
  const Effect* main = action.trace.Main();
  const bool is_said = (!label.empty() && label.front() == "merge") ||
                       (main->Is(Effect::Kind::kWrite) && HasWord(request, "merge"));
  return is_said &&
         !HasWord(fmt::format("{} {} {}", action.label, action.title, request), kKeeping);
}

bool UpdatesUser(const Effect& effect) {
  static const NameSet kUsers = "user users profile";
  const Words words = SplitWords(NameOfRequest(effect));
  if (!effect.Changes() || words.empty() || !kUsers.Has(words.back())) return false;
  const bool names_one = BaseName(effect.path).starts_with(':');
  return effect.method == "PUT" || effect.method == "PATCH" || names_one ||
         !FindWord(words, "update").empty();
}

/// "Subscribe for $5" charges, whatever its request is called.
bool NamesPrice(std::string_view label) {
  static const RE2 kPrice(R"([$€£¥]\s?\d|\d\s?(?:[$€£¥]|(?:USD|EUR|GBP)\b))");
  return RE2::PartialMatch(label, kPrice) &&
         HasWord(label, "subscribe upgrade order book bid tip send unlock join confirm continue");
}

/// Whoever can change an account's address can recover its password.
bool EditsAddressOfUser(const Action& action, const std::string& request) {
  const auto is_address = [](const Field& field) {
    return field.param == "email" && field.type == Field::Type::kString;
  };
  if (std::ranges::none_of(action.fields, is_address)) return false;
  if (std::ranges::any_of(action.trace.effects, UpdatesUser)) return true;
  return request.empty() && HasWord(NameOfPlace(action.binding.node), "profile");
}

/// A form that posts to its own page, or through a shared model, is known by its name alone.
std::optional<Gate> GateOfFormsPlace(const Action& action) {
  static const NameSet kOfIdentity =
      "change_email two_factor 2fa mfa signup sign_up login signin sign_in password_reset "
      "reset_password forgot_password email_verification verify_email";
  static const NameSet kOfSetup = "setup install installer installation wizard first_run";
  static const NameSet kOfFirstUser = "username user_name admin_name admin_email";
  if (action.control.commit != Commit::kSubmit) return std::nullopt;
  const std::string_view place = NameOfPlace(action.binding.node);
  const std::string origin = fmt::format("the form of {}", place);
  const bool is_newsletter = HasWord(fmt::format("{} {} {} {}", place, action.label, action.title,
                                                 NameOfRequest(*action.trace.Main())),
                                     "newsletter newsletters waitlist mailing_list");
  if (HasWord(place, kOfIdentity) && !is_newsletter)
    return Gate{"identity", fmt::format("it signs in, or changes how someone does ({})", origin)};
  if (HasWord(place, kOfSetup) && HasTextField(action, kOfFirstUser))
    return Gate{"identity", fmt::format("it sets up the first user ({})", origin)};
  if (HasWord(place, "upgrade pricing") && HasTextField(action, "plan"))
    return Gate{"payment", fmt::format("it changes what someone pays ({})", origin)};
  return std::nullopt;
}

}  // namespace

std::optional<Gate> GateOfHazard(const Action& action) {
  if (action.mutation != Mutation::kServer || action.trace.Main() == nullptr) return std::nullopt;
  const std::string request = NameOfRequest(*action.trace.Main());
  const std::string_view title = TitleOfAction(action);
  for (const Hazard& hazard : Hazards()) {
    const auto gate = [&](std::string_view what, std::string_view text) {
      return Gate{hazard.gate, fmt::format("{} ({} \"{}\")", hazard.concern, what, text)};
    };
    if (SaysHazard(hazard, request, true)) return gate("the call", request);
    if (SaysHazard(hazard, action.label, false)) return gate("the label", action.label);
    if (SaysHazard(hazard, title, false)) return gate("the title", title);
  }
  if (EditsAddressOfUser(action, request))
    return Gate{"identity", "it can change an account's email address"};
  if (std::optional<Gate> gate = GateOfFormsPlace(action)) return gate;
  if (NamesPrice(action.every_label))
    return Gate{"payment", fmt::format("it moves money (the label \"{}\")", action.every_label)};
  if (HasWord(action.label, "disconnect") && HasWord(request, "integration integrations"))
    return Gate{"destructive", fmt::format("it gives up access (the call \"{}\")", request)};
  if (HasWord(action.label, "connect") && HasWord(request, "authorize"))
    return Gate{"identity", fmt::format("it signs in elsewhere (the call \"{}\")", request)};
  if (HasWord(action.label, "transfer") && HasTextField(action, "owner"))
    return Gate{"destructive", "it gives up ownership (a transfer to a new owner)"};
  if (HasWord(action.label, "run execute") && HasTextField(action, "sql"))
    return Gate{"destructive", "it runs code that may delete anything (a field for SQL)"};
  if (MergesRecords(action, request))
    return Gate{"destructive", "it merges records, which leaves only one of them"};
  return std::nullopt;
}

}  // namespace toolsweep
