#include "worker/inventory/tools/evidence.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <string_view>
#include <utility>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/tools/false_alarms.h"

namespace toolsweep {
namespace {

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
  // In some apps these are the records themselves.
  static const NameSet kRecords = "delete_bookmark delete_archive";
  return !name.empty() && kToggles.Has(name.back()) && FindWord(name, kRecords).empty();
}

/// Words that a request implies without spelling them.
void AddImpliedWords(const Effect& request, Words& words) {
  const std::string& path = request.path;
  const bool registers = path.ends_with("/register") && !Contains(path, ":");
  const bool changes_email =
      path.ends_with("updateEmail") ||
      (path.ends_with("/email") && (request.method == "PUT" || request.method == "PATCH"));
  if (request.method == "DELETE") words.emplace_back("delete");
  if (path.ends_with("/session") || path.ends_with("/sessions") || registers || changes_email)
    words.emplace_back("auth");
  if (path.ends_with("/transfer")) words.emplace_back("ownership");
}

/// The same for the method of an SDK: `account.updateEmail`, `sessions.create`, `createKey`.
std::string_view ImpliedByMethod(std::string_view call) {
  static const RE2 kOfIdentity(
      R"((?i)(?:account|user|me)s?\.(?:create|update|delete)\w*(?:email|phone|session|recovery|)"
      R"(verification|identity|authenticator|jwt)(?:s|token)?|account\.create|sessions?\.(?:create|delete))");
  static const RE2 kOfKeys(
      R"((?i)(?:.*\.)?(?:create|update|rotate)(?:dev)?key|keys\.(?:create|update))");
  if (RE2::FullMatch(call, kOfIdentity)) return "auth";
  return RE2::FullMatch(call, kOfKeys) ? "credentials" : "";
}

/// The commands that a request carries in its body or query: {action: "delete"}, or GraphQL.
std::vector<std::string_view> CommandsSentBy(const Effect& request) {
  static const NameSet kKeys = "action _action _method op operation command intent";
  std::vector<std::string_view> commands;
  for (Node call : request.trail) {
    for (Node node : (call.Is(Syntax::kCall) ? call : Node()).subtree()) {
      if (!node.Is(Syntax::kString)) continue;
      const std::string_view text = Trim(node.text());
      const Node holder = node.parent();
      if (holder.Is(Syntax::kProperty) && kKeys.Has(holder.text())) commands.push_back(text);
      // Up to the fields that it selects, which are inside the second brace.
      if (text.starts_with("mutation"))
        commands.push_back(text.substr(0, text.find('{', text.find('{') + 1)));
      if (const std::size_t at = text.find("action="); at != std::string_view::npos)
        commands.push_back(text.substr(at, text.find('&', at) - at));
    }
  }
  return commands;
}

/// A server action signs in or out, or does nothing to its database but delete.
std::string_view CommandOfServerCode(Node function) {
  static const NameSet kDeleting = "del delete* destroy* remove* purge* *AndDelete";
  static const NameSet kWriting = "create* update* upsert* insert* save* set post put patch";
  static const NameSet kSigning =
      "signIn* signOut signUp* login logout createSession invalidateSession* authWith*";
  static const NameSet kPassing = "cookies headers searchParams formData";
  std::string_view deletion;
  bool writes = false;
  for (Node node : function.subtree()) {
    const std::string_view name = node.Is(Syntax::kCall) ? node.first().text() : "";
    if (kSigning.Has(name)) return "sign in or out";
    // Forgetting a cookie or a parameter deletes nothing.
    if (kPassing.Has(node.first().first().text())) continue;
    if (kDeleting.Has(name)) deletion = name;
    if (node.Is(Syntax::kString) && Contains(node.text(), "DELETE FROM")) deletion = "DELETE FROM";
    writes = writes || kWriting.Has(name);
  }
  return writes ? "" : deletion;
}

/// The questions that the handler asks with `confirm`.
std::vector<std::string_view> QuestionsOf(const Trace& trace) {
  std::vector<std::string_view> questions;
  for (Node function : trace.functions) {
    // A template's handler is followed by the method of its class.
    const Node first = trace.functions.front();
    const bool has_class =
        trace.functions.size() > 1 && first.file().Lookup("this", first) != nullptr;
    if (&function.file() != &trace.functions[has_class ? 1 : 0].file() &&
        &function.file() != &first.file()) {
      continue;
    }
    for (Node node : function.subtree()) {
      if (!node.Is(Syntax::kCall) || node.first().text() != "confirm") continue;
      const Node text = node.child(1).Is(Syntax::kString) ? node.child(1) : node.child(1).first();
      if (text.Is(Syntax::kString)) questions.push_back(text.text());
    }
  }
  return questions;
}

}  // namespace

std::vector<Evidence> EvidenceOf(const Action& action) {
  std::vector<Evidence> evidence;
  const Effect* main = action.trace.Main();
  const auto add = [&](std::string_view text, std::string_view what) {
    // "Close my account" says the same as "Close account".
    static const NameSet kArticles = "a an my your the this";
    Words words = SplitWords(text);
    std::erase_if(words, [](const std::string& word) { return kArticles.Has(word); });
    evidence.push_back({std::move(words), fmt::format("{} \"{}\"", what, text)});
  };
  for (const Effect& effect : action.trace.effects) {
    const bool is_unseen = effect.Is(Effect::Kind::kDoubtful);
    const bool counts = effect.Changes() || is_unseen ||
                        (effect.Is(Effect::Kind::kRead) && !action.trace.Changes());
    if (!counts || UndoesToggle(effect) || (&effect != main && RollsBack(effect))) continue;
    // What a client keeps in storage along the way, such as its token, is not what the action is
    // for.
    if (effect.Is(Effect::Kind::kStorage) && action.mutation == Mutation::kServer) continue;
    if (!effect.path.empty() || effect.method == "DELETE") {
      Words words = WordsOfPath(effect.path);
      AddImpliedWords(effect, words);
      evidence.push_back(
          {words, std::string(Trim(fmt::format("the request {} {}", effect.method, effect.path)))});
    }
    if (effect.Is(Effect::Kind::kWrite)) {
      for (const std::string_view command : CommandsSentBy(effect)) add(command, "the command");
      evidence.push_back({{std::string(ImpliedByMethod(effect.name))},
                          fmt::format("the call \"{}\"", effect.name)});
      add(CommandOfServerCode(effect.remote_code), "the server's call");
    }
    if (effect.Is(Effect::Kind::kStorage) && effect.value != nullptr) {
      static const NameSet kSession = "token jwt auth";
      if (HasWord(effect.value->string(), kSession))
        evidence.push_back({{"auth"}, fmt::format("the stored \"{}\"", effect.value->text)});
      if (effect.name == "clear") evidence.push_back({{"wipe"}, "it clears the browser's storage"});
    }
    // The helpers around an incidental call say nothing about the action.
    const bool is_incidental = is_unseen || (effect.Is(Effect::Kind::kUnknown) && &effect != main);
    for (const std::string& name : is_incidental ? std::vector{effect.name} : effect.names) {
      // One function that adds or removes says nothing about which this is.
      if (Contains(name, "AddOrRemove") || Contains(name, "addOrRemove")) continue;
      // A wrapper of the browser's storage removes a key when it is given nothing to keep.
      static const NameSet kOfWrapper = "removeItem remove delete removeValue";
      if (!kOfWrapper.Has(name) || !effect.Is(Effect::Kind::kStorage)) add(name, "the call");
    }
  }
  if (main != nullptr && main->Is(Effect::Kind::kUnknown)) {
    for (const std::string_view call : action.trace.calls) {
      // Tidying up the page afterwards deletes nothing.
      static const NameSet kTidying = "revokeObjectURL *Toast *Timeout *Listener";
      if (!IsStandardMethod(call) && !kTidying.Has(call)) add(call, "the call");
    }
  }
  if (const Node deletion = action.remote_deletion; deletion && !UndoesToggle(*main))
    evidence.push_back({{"delete"},
                        fmt::format("the back end's call \"{}\" at {}", deletion.first().text(),
                                    deletion.Place())});
  // A shared script often sends its request to the address that the control holds.
  if (const Node address = AttributeOf(action.binding.node, "data-url");
      address && main != nullptr && main->Is(Effect::Kind::kWrite) && main->path.empty()) {
    if (const Words words = SplitWords(BaseName(address.source())); !words.empty())
      evidence.push_back({words, fmt::format("the address in {}", address.source())});
  }
  const std::size_t in_code = evidence.size();
  add(action.every_label, "the label");
  add(Trim(action.settings), "a call site's");
  add(action.warnings, "the warning");
  for (const std::string_view question : QuestionsOf(action.trace)) add(question, "the question");
  for (std::size_t at = in_code; at < evidence.size(); ++at) {
    evidence[at].is_of_toggle = main != nullptr && UndoesToggle(*main) &&
                                FindWord(evidence[at].words, "delete permanently").empty();
  }
  // A dialog's title describes its confirmation, which may say no more than "Yes".
  if (SplitWords(action.label).size() < 2) add(action.title, "the title");
  for (std::size_t at = in_code; at < evidence.size(); ++at) evidence[at].is_shown = true;
  return evidence;
}

}  // namespace toolsweep
