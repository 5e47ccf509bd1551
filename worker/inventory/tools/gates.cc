#include "worker/inventory/tools/gates.h"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "support/text.h"

namespace toolsweep {
namespace {

/// Some words, and where a person can find them.
struct Evidence {
  Words words;
  std::string origin;
};

struct GateRule {
  std::string_view name;
  std::string_view concern;
  /// In the code's names, a request's path or the UI's words.
  NameSet words;
  /// Only in the names of fields.
  NameSet fields;
};

const std::array<GateRule, 4>& GateRules() {
  static const std::array<GateRule, 4> kRules = {{
      {"identity", "it signs in or out, or changes how someone does",
       "login logout log_in log_out log_on signin signout signup sign_in sign_out sign_up auth "
       "authenticate reauthenticate oauth sso saml oidc password passwords passkey passkeys mfa "
       "2fa totp otp two_factor recovery_codes magic_link verify_email email_verification "
       "verification_email confirmation_email change_email impersonate create_account link_account "
       "unlink_account disable_account revoke_session",
       "password passcode otp totp"},
      {"credentials", "it handles keys or tokens",
       "api_key api_keys apikey apikeys api_token api_tokens access_token access_tokens access_key "
       "private_key ssh_key secret secrets credential credentials tokens create_token "
       "generate_token regenerate_token regenerate_key revoke_token rotate_key",
       "api_key apikey access_token access_key private_key secret"},
      {"payment", "it moves money",
       "pay payment payments payout checkout purchase buy place_order refund refunds billing "
       "stripe paypal charge donate upgrade_plan change_plan create_subscription "
       "cancel_subscription manage_subscription update_subscription",
       "card_number cvc cvv iban"},
      {"destructive", "it deletes for good, or gives up access",
       "delete destroy purge erase wipe remove revoke leave transfer_ownership empty_trash "
       "clear_all clear_completed deactivate_account close_account",
       ""},
  }};
  return kRules;
}

/// The fixed segments of a path. Placeholders such as ":token" say nothing about the action.
Words WordsOfPath(std::string_view path) {
  Words words;
  for (const std::string_view segment : Split(path, '/')) {
    if (segment.starts_with(':')) continue;
    for (std::string& word : SplitWords(segment)) words.push_back(std::move(word));
  }
  return words;
}

/// Some servers take back a star or a subscription with DELETE.
bool UndoesToggle(const Effect& effect) {
  static const NameSet kToggles =
      "favorite* favourite* unfavorite star stars unstar pin unpin like likes unlike reaction* "
      "vote* subscribe unsubscribe follow unfollow archive unarchive restore bookmark lock unlock "
      "watch read unread";
  const Words path = WordsOfPath(effect.path);
  // Without an id in the path, it may well empty the whole archive.
  if (!path.empty()) return kToggles.Has(path.back()) && Contains(effect.path, "/:");
  const Words name = SplitWords(effect.name);
  return !name.empty() && kToggles.Has(name.back());
}

std::vector<Evidence> EvidenceOf(const Action& action) {
  std::vector<Evidence> evidence;
  const Effect* main = action.trace.Main();
  const auto add = [&](std::string_view text, std::string_view what) {
    evidence.push_back({SplitWords(text), fmt::format("{} \"{}\"", what, text)});
  };
  for (const Effect& effect : action.trace.effects) {
    const bool is_unseen = effect.Is(Effect::Kind::kDoubtful);
    const bool counts = effect.Changes() || is_unseen ||
                        (effect.Is(Effect::Kind::kRead) && !action.trace.Changes());
    if (!counts || UndoesToggle(effect)) continue;
    // What a client keeps in storage along the way, such as its token, is not what the action is
    // for.
    if (effect.Is(Effect::Kind::kStorage) && action.mutation == Mutation::kServer) continue;
    if (!effect.path.empty() || effect.method == "DELETE") {
      Words words = WordsOfPath(effect.path);
      if (effect.method == "DELETE") words.emplace_back("delete");
      if (effect.path.ends_with("/session")) words.emplace_back("auth");
      if (effect.path.ends_with("/transfer")) words.emplace_back("ownership");
      evidence.push_back(
          {words, std::string(Trim(fmt::format("the request {} {}", effect.method, effect.path)))});
    }
    if (effect.Is(Effect::Kind::kStorage) && effect.name == "clear")
      evidence.push_back({{"wipe"}, "it clears the browser's storage"});
    // The helpers around an incidental call say nothing about the action.
    const bool is_incidental = is_unseen || (effect.Is(Effect::Kind::kUnknown) && &effect != main);
    for (const std::string& name : is_incidental ? std::vector{effect.name} : effect.names) {
      if (name != "removeItem" || !effect.Is(Effect::Kind::kStorage)) add(name, "the call");
    }
  }
  if (main != nullptr && main->Is(Effect::Kind::kUnknown)) {
    for (const std::string_view call : action.trace.calls) add(call, "the call");
  }
  if (main == nullptr || !UndoesToggle(*main)) add(action.every_label, "the label");
  // A dialog's title describes its confirmation, which may say no more than "Yes".
  if (SplitWords(action.label).size() < 2) add(action.title, "the title");
  return evidence;
}

std::optional<Gate> GateOfFields(const Action& action) {
  for (const GateRule& rule : GateRules()) {
    for (const Field& field : action.fields) {
      const bool is_toggle = field.type == Field::Type::kBoolean;
      if (is_toggle || !HasWord(field.param, rule.fields)) continue;
      return Gate{rule.name, fmt::format("{} (the field \"{}\")", rule.concern, field.param)};
    }
  }
  for (const Field& field : action.fields) {
    if (field.is_secret)
      return Gate{"credentials", fmt::format("the field \"{}\" takes a secret", field.param)};
    static const NameSet kConfirmations =
        "confirm confirmation confirmText confirmationText confirmName";
    if (field.type == Field::Type::kString && kConfirmations.Has(field.param)) {
      return Gate{
          "destructive",
          fmt::format("the app asks for a typed confirmation (the field \"{}\")", field.param)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Gate> GateOf(const Action& action) {
  if (std::optional<Gate> gate = GateOfFields(action)) return gate;
  const bool only_reads = action.mutation == Mutation::kNone;
  if (only_reads && action.trace.Find(Effect::Kind::kRead) == nullptr) return std::nullopt;
  const std::vector<Evidence> evidence = EvidenceOf(action);
  for (const GateRule& rule : GateRules()) {
    // Showing a secret is as delicate as making one.
    if (only_reads && rule.name != "credentials") continue;
    for (const Evidence& piece : evidence) {
      if (FindWord(piece.words, rule.words).empty()) continue;
      return Gate{rule.name, fmt::format("{} ({})", rule.concern, piece.origin)};
    }
  }
  return std::nullopt;
}

bool IsConsequential(const Action& action) {
  static const NameSet kWords =
      "send resend publish invite distribute notify share sign ship approve deploy cancel decline "
      "reject";
  if (action.mutation != Mutation::kServer) return false;
  for (const Evidence& piece : EvidenceOf(action)) {
    if (!FindWord(piece.words, kWords).empty()) return true;
  }
  return false;
}

}  // namespace toolsweep
