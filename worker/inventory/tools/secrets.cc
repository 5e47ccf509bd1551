#include "worker/inventory/tools/secrets.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

namespace toolsweep {
namespace {

bool EndsWithWord(std::string_view text, std::string_view word) {
  const Words words = SplitWords(text);
  return !words.empty() && words.back() == word;
}

/// A key beside a server's address opens that server, unless it is one half of a pair.
bool ConfiguresConnection(const Action& action) {
  const auto has = [&](const NameSet& names) {
    return std::ranges::any_of(action.fields,
                               [&](const Field& field) { return HasWord(field.param, names); });
  };
  return has("host endpoint base_url server_url") && !has("value");
}

/// Whoever knows the address of a chat's incoming webhook can post to that chat. The address to
/// which an app sends its own events opens nothing.
bool TakesSecretAddress(const Action& action, const Field& field) {
  static const RE2 kExamples(
      R"(hooks\.slack\.com|discord(?:app)?\.com/api/webhooks|webhook\.office\.com|chat\.googleapis\.com|://\w+:[\w*]+@)");
  static const NameSet kWithSecret =
      "connection_string database_url dsn apprise_url incoming_webhook";
  static const NameSet kHooks = "webhook hook_url payload_url";
  static const NameSet kChats =
      "slack discord mattermost msteams ms_teams microsoft_teams googlechat google_chat rocketchat "
      "rocket_chat dingtalk feishu lark wecom";
  const std::string name = fmt::format("{} {}", field.param, field.label);
  if (RE2::PartialMatch(field.placeholder, kExamples) || HasWord(name, kWithSecret)) return true;
  const Effect* main = action.trace.Main();
  const std::string around =
      fmt::format("{} {} {} {}", name, action.title, action.binding.node.file().path(),
                  main != nullptr ? main->path : "");
  return HasWord(name, kHooks) && HasWord(around, kChats);
}

bool StandsBesideSecret(Node control) {
  static const NameSet kSecrets = "api_key apikey token secret";
  static const NameSet kNaming = "id name value";
  for (Node sibling : control.parent().children()) {
    for (Node attribute : sibling.children()) {
      if (attribute.Is(Syntax::kAttribute) && kNaming.Has(attribute.text()) &&
          HasWord(attribute.source(), kSecrets))
        return true;
    }
  }
  return false;
}

}  // namespace

const Field* FieldForCredential(const Action& action) {
  static const NameSet kSecrets =
      "api_key api_token access_key access_token auth_token bot_token bearer_token secret_key "
      "private_key license_key licence_key client_secret auth_header authorization_header "
      "passphrase";
  static const NameSet kWidgets = "sensitive secret";
  // These prove that a person sent the form, and open nothing.
  static const NameSet kProofs = "csrf xsrf authenticity captcha recaptcha hcaptcha turnstile";
  if (action.mutation == Mutation::kNone) return nullptr;
  for (const Field& field : action.fields) {
    if (field.type != Field::Type::kString || field.has_live_options || !field.options.empty() ||
        HasWord(field.param, kProofs)) {
      continue;
    }
    if (HasWord(field.param, kSecrets) || HasWord(field.label, kSecrets) ||
        HasWord(field.placeholder, kSecrets) || HasWord(field.input.element.text(), kWidgets) ||
        EndsWithWord(field.param, "token") || TakesSecretAddress(action, field) ||
        (EndsWithWord(field.param, "key") && ConfiguresConnection(action))) {
      return &field;
    }
  }
  return nullptr;
}

bool FetchesToken(const Trace& trace) {
  return trace.Find(Effect::Kind::kRead) != nullptr &&
         std::ranges::all_of(trace.effects, [](const Effect& effect) {
           const std::string last = effect.path.substr(effect.path.rfind('/') + 1);
           const bool names_token = EndsWithWord(last, "token") && !last.starts_with(':');
           return !effect.Is(Effect::Kind::kRead) || names_token;
         });
}

bool ReplacesSecret(const Words& words, Node control) {
  static const NameSet kReplacing = "regen regenerate reissue rotate";
  static const NameSet kMaking = "generate reset";
  static const NameSet kKeys = "token key keys";
  if (!FindWord(words, kReplacing).empty())
    return !FindWord(words, kKeys).empty() || StandsBesideSecret(control);
  return !FindWord(words, kMaking).empty() && words.back() == "token";
}

}  // namespace toolsweep
