// https://guides.rubyonrails.org/form_helpers.html
#include "worker/syntax/languages/pages/rails_helpers.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/slug.h"
#include "support/text.h"
#include "worker/syntax/languages/pages/helper_controls.h"
#include "worker/syntax/page_notes.h"
#include "worker/syntax/server/route_parts.h"

namespace toolsweep {
namespace {

/// "post" for `@post`, `[:admin, @post]`, `Post.new` and `@user.posts.build`.
std::string RecordNameOf(const Term& record) {
  if (record.Is(Term::Kind::kList))
    return record.parts.empty() ? "" : RecordNameOf(record.parts.back());
  const bool is_made = record.text == "new" || record.text == "build";
  std::string name = ReplaceAll(Slug(is_made ? record.receiver().text : record.text), "-", "_");
  if (name.starts_with("new_")) name.erase(0, 4);
  return is_made ? SingularResource(name) : name;
}

/// A record in place of an address stands for its own route.
Datum RailsAddress(PageRenderer& renderer, const HelperCall& call, const Term& target) {
  Datum address = renderer.Evaluate(target, call.scope);
  if (address.IsWords() || !address.routes.empty() || address.passed_at != Datum::kNowhere) {
    if (address.IsWords() || renderer.site()->app().RouteNamed(RecordNameOf(target), "") == nullptr)
      return address;
  }
  if (target.Is(Term::Kind::kCall)) return address;
  std::vector<std::string> words;
  for (const Term& part :
       target.Is(Term::Kind::kList) ? std::span(target.parts) : std::span(&target, 1)) {
    words.push_back(RecordNameOf(part));
  }
  return renderer.Evaluate({Term::Kind::kCall, Join(words, "_") + "_path", {Term()}}, call.scope);
}

void RenderRubyContent(PageRenderer& renderer, const HelperCall& call, Piece& element,
                       const Datum& given) {
  if (call.content == nullptr) return;
  TemplateScope& inner = renderer.Inside(call.scope);
  if (!call.directive.names.empty()) inner.variables[call.directive.names.front()] = given;
  renderer.RenderNodes(*call.content, inner, element.children);
}

/// Whether a model's form creates or updates depends on the record, and so on the page.
std::string HandlerOfModelForm(PageRenderer& renderer, const HelperCall& call, const Term& model) {
  const std::string_view action =
      renderer.route() != nullptr ? renderer.route()->handler : std::string_view();
  const bool is_shared = renderer.site()->UsersOf(call.scope.use->source->path).size() > 1;
  const bool is_new =
      model.text == "new" || model.text == "build" || model.text.starts_with("@new_");
  const char* verb = is_new || (action == "new" && !is_shared) ? "create_"
                     : action == "edit" && !is_shared          ? "update_"
                                                               : "save_";
  return verb + RecordNameOf(model);
}

void AddRailsForm(PageRenderer& renderer, const HelperCall& call) {
  const Term& term = call.term();
  const bool is_plain = term.text == "form_tag";
  const Term& model = is_plain ? term.Named("model") : term.Given("model", 0);
  const Term& target = is_plain ? term.At(0) : term.Named("url");
  const Datum options = RubyOptionsOf(renderer, call, term);
  const Datum* html = options.Find("html");
  Piece& form = call.Add("form");
  for (const Datum& option : options.entries) {
    if (option.key == "data" || option.key == "id" || option.key == "class")
      SetOptions(form, {.entries = {option}});
  }
  if (html != nullptr) SetOptions(form, *html);
  const Datum* method = options.Find("method");
  SetFormMethod(form, method != nullptr ? method->text : std::string(form.Text("method")));
  if (target) {
    form.Set("action", RailsAddress(renderer, call, target));
  } else if (model) {
    form.Set("action", Datum());
    form.Set(note::kHandler, HandlerOfModelForm(renderer, call, model));
  }
  if (options.Find("remote") != nullptr) form.Set(note::kIntercepted, "");
  // One that holds only a marker is the one that an earlier run has added.
  if (html == nullptr ||
      (html->entries.size() == 1 && html->entries.front().key.starts_with("data-mcp-")))
    AllowRubyMarker(call, form, is_plain ? 1 : 0,
                    is_plain ? MarkingPlace::Style::kOption : MarkingPlace::Style::kHtmlOption);
  const Term& scope = term.Named("scope") ? term.Named("scope")
                      : term.Named("as")  ? term.Named("as")
                                          : model;
  RenderRubyContent(renderer, call, form, {Datum::Kind::kBuilder, RecordNameOf(scope)});
}

/// With a block, these helpers take their words from it and their address first.
Piece& AddRailsLink(PageRenderer& renderer, const HelperCall& call, std::string_view tag) {
  const Term& term = call.term();
  const std::size_t address = call.content != nullptr ? 0 : 1;
  Piece& link = call.Add(tag);
  link.Set("href", RailsAddress(renderer, call, term.At(address)));
  SetOptions(link, RubyOptionsOf(renderer, call, term));
  if (call.content == nullptr) AddWords(link, renderer.Evaluate(term.At(0), call.scope));
  RenderRubyContent(renderer, call, link, {});
  AllowRubyMarker(call, link, address + 1, MarkingPlace::Style::kOption);
  return link;
}

/// A form of one button is as good as a button that makes the request.
void MakeRequesting(Piece& element, std::string_view fallback) {
  const Datum* method = element.Find("method");
  if (method != nullptr || !fallback.empty())
    element.Set("data-method", method != nullptr ? *method : TextDatum(fallback));
  std::erase_if(element.attributes,
                [](const PieceAttribute& attribute) { return attribute.name == "method"; });
  if (element.IsTag("button")) element.Set("type", "button");
}

/// `tag.div class: "a"` and `content_tag :div`.
void AddRailsTag(PageRenderer& renderer, const HelperCall& call) {
  const Term& term = call.term();
  const bool is_named = term.text == "content_tag";
  Piece& element = call.Add(ReplaceAll(is_named ? term.At(0).literal() : term.text, "_", "-"));
  if (element.name.empty()) element.name = "div";
  SetOptions(element, RubyOptionsOf(renderer, call, term));
  if (const Term& words = term.At(is_named ? 1 : 0))
    AddWords(element, renderer.Evaluate(words, call.scope));
  RenderRubyContent(renderer, call, element, {});
}

/// A component or a slot that is given an address and a method, as a menu's item may be.
bool AddRequestingComponent(PageRenderer& renderer, const HelperCall& call) {
  const Datum options = RubyOptionsOf(renderer, call, call.term());
  const Datum* address =
      options.Find("href") != nullptr ? options.Find("href") : options.Find("url");
  if (address == nullptr || options.Find("method") == nullptr) return false;
  Piece& button = call.Add("button");
  SetOptions(button, options);
  button.Set("href", *address);
  MakeRequesting(button, "");
  for (const char* name : {"text", "label"}) {
    if (const Datum* words = options.Find(name)) AddWords(button, *words);
  }
  RenderRubyContent(renderer, call, button, {});
  return true;
}

/// An app's own `link_post "Hide", hide_path`. Its route tells whether it is more than a link.
bool AddLinkOfOwnHelper(PageRenderer& renderer, const HelperCall& call) {
  const Term& term = call.term();
  if (!Contains(term.text, "link") && !Contains(term.text, "button")) return false;
  const Datum first = renderer.Evaluate(term.At(0), call.scope);
  const Datum second = renderer.Evaluate(term.At(1), call.scope);
  if (first.routes.empty() && second.routes.empty()) return false;
  Piece& link = call.Add("a");
  link.Set("href", first.routes.empty() ? second : first);
  AddWords(link, first.routes.empty() ? first : second);
  link.Set(note::kMarking, "");
  RenderRubyContent(renderer, call, link, {});
  return true;
}

}  // namespace

Datum RubyOptionsOf(PageRenderer& renderer, const HelperCall& call, const Term& term) {
  Datum options{Datum::Kind::kMap};
  for (const Term& argument : term.arguments()) {
    const bool is_hash = argument.key.empty() && argument.Is(Term::Kind::kList) && !argument.At(0);
    for (const Term& option : is_hash ? argument.arguments() : std::span(&argument, 1)) {
      if (!option.key.empty())
        options.entries.emplace_back(renderer.Evaluate(option, call.scope)).key = option.key;
    }
  }
  return options;
}

void AllowRubyMarker(const HelperCall& call, Piece& element, std::size_t positions,
                     MarkingPlace::Style style) {
  const Term& term = call.term();
  const auto given = static_cast<std::size_t>(std::ranges::count(term.arguments(), "", &Term::key));
  const bool has_room = style == MarkingPlace::Style::kHtmlOption ? given <= 1 : given == positions;
  if (!has_room || term.arguments().empty()) return;
  element.places = {
      {call.scope.use,
       call.directive.code_begin + static_cast<std::uint32_t>(term.arguments().back().end), style}};
}

bool RenderRailsHelper(PageRenderer& renderer, const HelperCall& call) {
  static const RE2 kForm(R"(\w*form_(?:with|for)|form_tag)");
  const Term& term = call.term();
  if (RE2::FullMatch(term.text, kForm) && call.content != nullptr) {
    AddRailsForm(renderer, call);
  } else if (term.text == "button_to") {
    MakeRequesting(AddRailsLink(renderer, call, "button"), "post");
  } else if (term.text == "link_to") {
    MakeRequesting(AddRailsLink(renderer, call, "a"), "");
  } else if (term.text == "content_tag" || term.receiver().text == "tag") {
    AddRailsTag(renderer, call);
  } else if (term.text == "javascript_include_tag") {
    for (const std::string& name : term.Literals())
      call.Add("script").Set("src", name.ends_with(".js") ? name : name + ".js");
  } else {
    return RenderRailsField(renderer, call) || AddRequestingComponent(renderer, call) ||
           AddLinkOfOwnHelper(renderer, call);
  }
  return true;
}

}  // namespace toolsweep
