#include "worker/inventory/tools/secrets.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "worker/inventory/elements/bound_reads.h"

namespace toolsweep {
namespace {

bool NamesServer(std::string_view name) {
  static const NameSet kServers = "host endpoint base_url server_url";
  return HasWord(name, kServers);
}

/// Its fields and, for an input that acts by itself, the other inputs that its handler reads.
std::vector<std::string_view> NamesOfValuesSent(const Action& action) {
  std::vector<std::string_view> names;
  names.reserve(action.fields.size());
  for (const Field& field : action.fields) names.emplace_back(field.param);
  const Node control = action.binding.node;
  for (Node node : (IsInputElement(control) ? ComponentAround(control) : Node()).subtree()) {
    if (node.Is(Syntax::kElement) && BoundValueOf(node) && IsReadBy(action.trace, control, node))
      names.push_back(BoundValueOf(node).text());
  }
  return names;
}

/// A key beside a server's address opens that server, unless it is one half of a pair. The address
/// is as delicate, since the key is sent there.
bool ConfiguresConnection(const Action& action) {
  const std::vector<std::string_view> names = NamesOfValuesSent(action);
  return std::ranges::any_of(names, NamesServer) &&
         std::ranges::any_of(names, [](auto name) { return LastWord(name) == "key"; }) &&
         std::ranges::none_of(names, [](auto name) { return HasWord(name, "value"); });
}

/// What the wrapper of a lone input says of it: <Setting help="Your API key"><input /></Setting>
bool IsWrappedAs(Node input, const NameSet& words) {
  static const NameSet kTelling = "title label desc description help hint";
  const Node wrapper = input.parent();
  if (!wrapper.Is(Syntax::kElement) || ContentOf(wrapper).size() != 1) return false;
  for (Node attribute : wrapper.children()) {
    if (attribute.Is(Syntax::kAttribute) && kTelling.Has(attribute.text()) &&
        HasWord(attribute.source(), words))
      return true;
  }
  return false;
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
    const bool is_key = LastWord(field.param) == "key";
    const bool is_lone_address = action.fields.size() == 1 && NamesServer(field.param);
    if (HasWord(field.param, kSecrets) || HasWord(field.label, kSecrets) ||
        HasWord(field.placeholder, kSecrets) || HasWord(field.input.element.text(), kWidgets) ||
        LastWord(field.param) == "token" || TakesSecretAddress(action, field) ||
        (is_key && IsWrappedAs(field.input.element, kSecrets)) ||
        ((is_key || is_lone_address) && ConfiguresConnection(action))) {
      return &field;
    }
  }
  return nullptr;
}

bool FetchesToken(const Trace& trace) {
  return trace.Find(Effect::Kind::kRead) != nullptr &&
         std::ranges::all_of(trace.effects, [](const Effect& effect) {
           const std::string last = effect.path.substr(effect.path.rfind('/') + 1);
           const bool names_token = LastWord(last) == "token" && !last.starts_with(':');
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
