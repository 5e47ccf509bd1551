#include "worker/inventory/tools/gates.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "worker/inventory/tools/deletions.h"
#include "worker/inventory/tools/evidence.h"
#include "worker/inventory/tools/false_alarms.h"
#include "worker/inventory/tools/gate_words.h"
#include "worker/inventory/tools/hazards.h"
#include "worker/inventory/tools/secrets.h"
#include "worker/inventory/tools/subject.h"

namespace toolsweep {
namespace {

std::string_view AutofillOf(const Field& field) {
  const Node input = field.input.element;
  const Node hint = AttributeOf(input, "autocomplete");
  return (hint ? hint : AttributeOf(input, "autoComplete")).first().text();
}

/// Signing up for a newsletter creates no account.
bool JoinsMailingList(const std::vector<Evidence>& evidence) {
  static const NameSet kLists = "newsletter newsletters waitlist mailing_list";
  return std::any_of(evidence.begin(), evidence.end(),
                     [](const Evidence& piece) { return !FindWord(piece.words, kLists).empty(); });
}

/// Saving one's own account with another address changes how one signs in and recovers it.
bool ChangesOwnEmail(const Action& action) {
  const Effect* main = action.trace.Main();
  if (main == nullptr || !main->Is(Effect::Kind::kWrite)) return false;
  const bool is_own = main->path.ends_with("/account") || main->path.ends_with("/me") ||
                      (main->path.ends_with("/user") && main->method != "POST");
  return is_own && std::ranges::count(action.fields, "email", &Field::param) > 0;
}

std::optional<Gate> GateOfFields(const Action& action) {
  if (ChangesOwnEmail(action)) return Gate{"identity", "it can change the account's email address"};
  for (const GateRule& rule : GateRules()) {
    for (const Field& field : action.fields) {
      // A form built from a table of fields may take each of them for a switch.
      const bool is_toggle = field.type == Field::Type::kBoolean && field.param != "password";
      const bool takes_card = rule.name == "payment" && AutofillOf(field).starts_with("cc-");
      if (is_toggle || (!HasWord(field.param, rule.fields) && !takes_card)) continue;
      return Gate{rule.name, fmt::format("{} (the field \"{}\")", rule.concern, field.param)};
    }
  }
  for (const Field& field : action.fields) {
    static const NameSet kKeys = "key token";
    if (field.is_secret) {
      return Gate{HasWord(field.param + " " + field.label, kKeys) ? "credentials" : "identity",
                  fmt::format("the field \"{}\" takes a secret", field.param)};
    }
    if (AutofillOf(field) == "one-time-code" || HasWord(field.input.element.text(), "otp totp"))
      return Gate{"identity", fmt::format("the field \"{}\" takes a one-time code", field.param)};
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
  static const NameSet kSavedSecrets =
      "recovery_codes backup_codes private_key secret secrets credentials api_keys api_tokens "
      "access_tokens user_tokens";
  const std::string saving = fmt::format("{} {}", action.label, NameOfPlace(action.binding.node));
  if (only_reads && HasWord(action.label, "download export") && HasWord(saving, kSavedSecrets))
    return Gate{"credentials", fmt::format("it hands out a secret (\"{}\")", saving)};
  if (only_reads && FetchesToken(action.trace)) return Gate{"credentials", "it fetches a token"};
  if (only_reads && action.control.commit == Commit::kSubmit && HasWord(action.label, "delete"))
    return Gate{"destructive", fmt::format("its form is sent with \"{}\"", action.label)};
  if (only_reads && action.trace.Find(Effect::Kind::kRead) == nullptr) return std::nullopt;
  const std::vector<Evidence> evidence = EvidenceOf(action);
  for (const GateRule& rule : GateRules()) {
    // Showing a secret is as delicate as making one.
    if (only_reads && rule.name != "credentials") continue;
    const bool is_destruction = rule.name == "destructive";
    if (is_destruction && OnlyDropsFilters(action)) continue;
    for (const Evidence& piece : evidence) {
      if (is_destruction && (piece.is_of_toggle || (!piece.is_shown && CanBeSwitchedBack(action))))
        continue;
      const std::string word = FindWord(piece.words, rule.words);
      if (word.empty() || ((word == "sign_up" || word == "signup") && JoinsMailingList(evidence)))
        continue;
      return Gate{rule.name, fmt::format("{} ({})", rule.concern, piece.origin)};
    }
    if (GateOfForeignLabel(action.every_label) == rule.name)
      return Gate{rule.name,
                  fmt::format("{} (the label \"{}\")", rule.concern, action.every_label)};
  }
  if (const Field* field = FieldForCredential(action))
    return Gate{"credentials", fmt::format("the field \"{}\" takes a secret", field->param)};
  for (const Evidence& piece : evidence) {
    if (!only_reads && ReplacesSecret(piece.words, action.binding.node))
      return Gate{"credentials", fmt::format("it replaces a key or token ({})", piece.origin)};
  }
  if (const std::string sign = SignOfUnsaidDeletion(action); !sign.empty())
    return Gate{"destructive", fmt::format("it throws records away ({})", sign)};
  return GateOfHazard(action);
}

bool IsConsequential(const Action& action) {
  static const NameSet kWords =
      "send resend publish invite distribute notify share sign ship approve deploy cancel decline "
      "reject merge";
  if (action.mutation != Mutation::kServer) return false;
  for (const Evidence& piece : EvidenceOf(action)) {
    if (!FindWord(piece.words, kWords).empty()) return true;
  }
  return false;
}

}  // namespace toolsweep
