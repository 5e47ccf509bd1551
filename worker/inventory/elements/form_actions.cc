#include "worker/inventory/elements/form_actions.h"

#include <algorithm>
#include <string>

#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/effects/library.h"
#include "worker/inventory/elements/markup.h"
#include "worker/inventory/elements/submitters.h"
#include "worker/inventory/mentions.h"

namespace toolsweep {
namespace {

constexpr std::size_t kMaxActionFiles = 8;

/// "/article/:slug?/like&id=1" has the page "/article/:slug" and the name "like".
struct ActionAddress {
  std::string_view page;
  std::string_view name;
};

ActionAddress SplitActionAddress(std::string_view address) {
  const std::size_t query = address.find("?/");
  if (query == std::string_view::npos) return {address.substr(0, address.find('?')), "default"};
  const std::string_view name = address.substr(query + 2);
  return {address.substr(0, query), name.substr(0, name.find_first_of("&#"))};
}

Node PageActionIn(Context& context, std::string_view path, std::string_view name) {
  Evaluator& evaluator = context.evaluator();
  Project& project = context.project();
  const Node actions = project.FindExport(project.Load(path), "actions").node;
  const Value& action = evaluator.Get(evaluator.Evaluate(actions), evaluator.Keep(name));
  return action.Is(Value::Kind::kFunction) ? action.node : Node();
}

/// The server files whose actions a form in `from` may mean: those of the page that it names, or
/// else of its own folder, or else any that has an action of that name.
std::vector<std::string_view> PageServersFor(Project& project, std::string_view from,
                                             const ActionAddress& address) {
  std::vector<std::string_view> servers = FilesMentioning(project, from, "actions");
  const std::vector<std::string_view> segments = Split(address.page, '/');
  const auto is_elsewhere = [&](std::string_view path) {
    const auto is_missing = [&](std::string_view segment) {
      return !Contains(segment, ":") && !Contains(path, "/" + std::string(segment) + "/");
    };
    return !BaseName(path).starts_with("+page.server.") ||
           !Contains(project.Text(path), address.name) ||
           std::any_of(segments.begin(), segments.end(), is_missing);
  };
  std::erase_if(servers, is_elsewhere);
  for (const std::string_view path : servers) {
    if (segments.empty() && DirName(path) == DirName(from)) return {path};
  }
  const bool is_guess = (segments.empty() && address.name == "default");
  if (is_guess || servers.size() > kMaxActionFiles) servers.clear();
  std::stable_sort(servers.begin(), servers.end(),
                   [](std::string_view a, std::string_view b) { return a.size() < b.size(); });
  return servers;
}

void DescribePageAction(Context& context, Node element, Node submitter, Effect& request) {
  const Node form = element == submitter ? FormAround(element) : element;
  const bool overrides = bool(AttributeOf(submitter, "formaction"));
  const Value& target =
      overrides ? PropOf(context, {submitter}, "formaction") : PropOf(context, {form}, "action");
  if (target.IsChain()) return;
  const ActionAddress address = SplitActionAddress(target.text);
  // A page with one action is named for it, as "forgot-password" is.
  const std::string_view path = element.file().path();
  const bool is_own_page = address.page.empty() && BaseName(path).starts_with("+page");
  const std::string_view name =
      address.name == "default" && is_own_page ? BaseName(DirName(path)) : address.name;
  if (name != "default" && name != "routes" && name.find_first_of(":[(") == std::string_view::npos)
    request.names.emplace_back(name);
  for (const std::string_view server : PageServersFor(context.project(), path, address)) {
    request.remote_code = PageActionIn(context, server, address.name);
    if (request.remote_code) return;
  }
}

/// The `form(schema, handler)` behind `<form {...createPost}>` or `{...createPost.enhance(f)}`.
const Value* RemoteFormOf(Context& context, Node element) {
  for (Node attribute : element.children()) {
    if (!attribute.Is(Syntax::kSpread)) continue;
    const Value* link = &context.evaluator().Evaluate(attribute.first());
    if (link->package != "$app/server" || Contains(link->path, ".fields")) continue;
    while (link != nullptr && link->path != "form()") link = link->base;
    return link;
  }
  return nullptr;
}

/// A Superform in single-page mode runs its `onUpdate` and posts nothing.
bool IsPostedByEnhancement(Context& context, Node form) {
  const Node enhancement = AttributeOf(form, "use:enhance").first();
  if (!enhancement || !AttributeOf(form, "method")) return false;
  Evaluator& evaluator = context.evaluator();
  const Value* made = LastCallIn(evaluator.Evaluate(enhancement));
  return made == nullptr || (made->text == "superForm" &&
                             Truth(evaluator.Get(evaluator.At(made->operands, 1), "SPA")) != true);
}

/// Also a design system's button.
Node FirstSubmitterIn(Node form) {
  if (const Node native = MainSubmitterOf(form)) return native;
  for (Node node : form.subtree()) {
    if (AttributeOf(node, "type").first().text() == "submit" || node.text() == "Form.Button")
      return node;
  }
  return {};
}

/// It names no action and has no button, and its page has no default action to answer it: it only
/// serves the buttons of the components inside it.
bool OnlyHostsButtons(Project& project, Node form) {
  const std::string& path = form.file().path();
  const auto server = FindScript(project.files(), JoinPath(DirName(path), "+page.server"));
  return !AttributeOf(form, "action") && BaseName(path).starts_with("+page") && server &&
         !Contains(project.Text(*server), "default") && !FirstSubmitterIn(form);
}

/// The request that the browser was found to send for the element, or null.
Effect* PostOf(Node element, Trace& trace) {
  for (Effect& effect : trace.effects) {
    if (effect.method == "POST" && effect.trail == std::vector{element}) return &effect;
  }
  return nullptr;
}

Effect& AddPost(Node element, Trace& trace) {
  return trace.effects.emplace_back(
      Effect{.kind = Effect::Kind::kWrite, .method = "POST", .trail = {element}});
}

void AddSvelteKitAction(Context& context, const Binding& binding, Trace& trace) {
  const Node element = binding.node;
  if (const Value* remote = RemoteFormOf(context, element)) {
    Effect& request = AddPost(element, trace);
    request.names.emplace_back(remote->node.parent().first().text());
    request.remote_code = remote->node.last();
    return;
  }
  const bool is_form = binding.event == "onSubmit";
  const Node form = is_form ? element : FormOfSubmitter(element);
  const Node first = FirstSubmitterIn(form);
  const bool is_sent = is_form ? IsPostedByEnhancement(context, form)
                               : AttributeOf(element, "formaction") && element != first;
  Effect* request = PostOf(element, trace);
  if (request != nullptr && is_form && OnlyHostsButtons(context.project(), form)) {
    trace.effects.erase(trace.effects.begin() + (request - trace.effects.data()));
    return;
  }
  if (request == nullptr && is_sent) request = &AddPost(element, trace);
  if (request != nullptr) DescribePageAction(context, element, is_form ? first : element, *request);
}

/// A form without an address posts to its own page, whose frontmatter answers.
void AddAstroAction(Context& context, Node form, Trace& trace) {
  Effect* request = PostOf(form, trace);
  if (request == nullptr) return;
  const Value& target = PropOf(context, {form}, "action");
  if (target.Is(Value::Kind::kUndefined)) request->remote_code = ComponentAround(form);
  if (target.package != "astro:actions") return;
  const Effect action = RequestOfAstroAction(context.evaluator(), target, form);
  request->names.push_back(action.name);
  request->remote_code = action.remote_code;
}

}  // namespace

void AddServerAction(Context& context, const Binding& binding, Trace& trace) {
  const std::string_view language = Extension(binding.node.file().path());
  if (language == ".svelte") AddSvelteKitAction(context, binding, trace);
  if (language == ".astro") AddAstroAction(context, binding.node, trace);
}

Effect RequestOfAstroAction(Evaluator& evaluator, const Value& action, Node use) {
  Project& project = evaluator.project();
  const std::string folder =
      JoinPath(project.resolver().packages().Owner(DirName(use.file().path())), "src/actions");
  std::optional<std::string> path = FindScript(project.files(), folder);
  if (!path) path = FindScript(project.files(), folder + "/index");
  const Value* definition =
      &evaluator.Evaluate(path ? project.FindExport(project.Load(*path), "server").node : Node());
  std::vector<std::string> names;
  for (const std::string_view name : Split(action.path, '.')) {
    if (name == "actions" || name == "orThrow" || name == "queryString") continue;
    names.emplace_back(name);
    definition = &evaluator.Get(*definition, name);
  }
  const Value& handler = evaluator.Get(evaluator.At(definition->operands, 0), "handler");
  return {.kind = Effect::Kind::kWrite,
          .name = Join(names, "."),
          .method = "POST",
          .remote_code = handler.Is(Value::Kind::kFunction) ? handler.node : Node()};
}

}  // namespace toolsweep
