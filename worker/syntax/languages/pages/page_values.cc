// What a template's expressions stand for: constants, texts, addresses and passed arguments.
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "support/text.h"
#include "worker/syntax/languages/pages/form_objects.h"
#include "worker/syntax/languages/pages/page_renderer.h"

namespace toolsweep {
namespace {

using FunctionNames = std::set<std::string_view>;

/// Variables that are made of each other can double without end.
constexpr std::size_t kMaxDatumBytes = 4096;
constexpr std::size_t kMaxDatumEntries = 200;

std::size_t CountEntries(const Datum& datum) {
  std::size_t count = datum.entries.size() + datum.routes.size();
  for (const Datum& entry : datum.entries) count += CountEntries(entry);
  return count;
}

void AddEntry(Datum& map, std::string_view key, Datum entry) {
  if (map.entries.size() >= kMaxDatumEntries || CountEntries(entry) > kMaxDatumEntries) return;
  entry.key = key;
  map.entries.push_back(std::move(entry));
}

Datum MemberOf(const Datum& object, const std::string& name) {
  if (const Datum* entry = object.Find(name)) {
    Datum found = *entry;
    found.passed_at = std::min(found.passed_at, object.passed_at);
    return found;
  }
  // A component's attributes stay what they are through `merge`, `class` and the like.
  if (!object.places.empty() || object.Is(Datum::Kind::kContent)) return object;
  const bool has_name =
      object.Is(Datum::Kind::kUnknown) && !object.text.empty() && object.text != ".";
  Datum member{.text = has_name && object.text.size() < kMaxDatumBytes ? object.text + "." + name
                                                                       : name};
  // A record that is passed is data, and does not tell a partial what to do. A form does.
  if (NamesFormObject(member.text)) member.passed_at = object.passed_at;
  return AttributeOfFormField(member).value_or(member);
}

/// The first that says more than a name, with the routes of all.
Datum FirstKnown(std::vector<Datum> options) {
  auto best = std::ranges::find_if(options, [](const Datum& option) {
    return option.passed_at != Datum::kNowhere ||
           (!option.Is(Datum::Kind::kUnknown) && !option.text.empty());
  });
  Datum chosen = best == options.end() ? options.front() : *best;
  chosen.routes.clear();
  for (const Datum& option : options)
    chosen.routes.insert(chosen.routes.end(), option.routes.begin(), option.routes.end());
  chosen.routes.resize(std::min(chosen.routes.size(), kMaxDatumEntries));
  return chosen;
}

/// `printf "/feeds/%d" .ID`
Datum WithPlaceholders(Datum format) {
  static const RE2 kVerb("%[dsv]");
  if (RE2::GlobalReplace(&format.text, kVerb, ":id") > 0) format.kind = Datum::Kind::kPattern;
  return format;
}

}  // namespace

Datum JoinData(const std::vector<Datum>& parts) {
  if (parts.size() == 1) return parts.front();
  Datum joined = TextDatum("");
  for (const Datum& part : parts) {
    if (joined.text.size() > kMaxDatumBytes || joined.routes.size() > kMaxDatumEntries) return {};
    if (!part.Is(Datum::Kind::kText)) joined.kind = Datum::Kind::kPattern;
    const std::string_view name = std::string_view(part.text).substr(part.text.rfind('.') + 1);
    if (part.Is(Datum::Kind::kKey)) {
      joined.text += ReplaceAll(name, "_", " ");
    } else {
      joined.text +=
          part.IsWords() ? part.text : ":" + (name.empty() ? "value" : ReplaceAll(name, "@", ""));
    }
    joined.routes.insert(joined.routes.end(), part.routes.begin(), part.routes.end());
    // An id that is passed picks a record, and leaves the address what it is.
    if (part.IsWords() || &part == &parts.front())
      joined.passed_at = std::min(joined.passed_at, part.passed_at);
  }
  return joined;
}

Datum PageRenderer::EvaluateSpan(Span span, const TemplateScope& scope) {
  const PageTemplate& source = *scope.use->source;
  std::vector<Datum> parts;
  std::vector<std::string> other_routes;
  int depth = 0;
  int skipped_from = 0;  // The depth of the block whose later branches are being left out.
  const auto add_text = [&](std::uint32_t end) {
    if (skipped_from == 0 && end > span.begin)
      parts.push_back(TextDatum(source.Slice({span.begin, end})));
  };
  for (const Island& island : IslandsIn(source.islands, span)) {
    add_text(island.span.begin);
    span.begin = island.span.end;
    const Directive& directive = source.DirectiveAt(island.span.begin);
    if (island.role == Island::Role::kOpen) ++depth;
    if (island.role == Island::Role::kBranch && skipped_from == 0) skipped_from = depth;
    if (island.role == Island::Role::kClose && depth-- == skipped_from) skipped_from = 0;
    if (directive.kind != Directive::Kind::kOutput || island.role == Island::Role::kOpen) continue;
    Datum value = Evaluate(directive.term, scope);
    if (skipped_from == 0) {
      parts.push_back(std::move(value));
    } else {
      other_routes.insert(other_routes.end(), value.routes.begin(), value.routes.end());
    }
  }
  add_text(span.end);
  Datum joined = JoinData(parts);
  joined.routes.insert(joined.routes.end(), other_routes.begin(), other_routes.end());
  return joined;
}

Datum PageRenderer::Translate(const Datum& key, const TemplateScope& scope) {
  static const RE2 kKey(R"(\.?[\w-]+(?:(?:\.|::)[\w-]+)+|\.\w+|[a-z]+(?:_[a-z]+)+)");
  static const RE2 kPlaceholder(R"(%\(\w+\)[sd]|%\{\w+\}|%[sd]\b|\B:[a-z]\w+)");
  if (!key.Is(Datum::Kind::kText)) return key.IsWords() ? Datum() : key;
  std::string name = key.text;
  if (const std::string_view path = scope.use->source->path;
      name.starts_with('.') && Contains(path, "views/")) {
    const std::string_view view = path.substr(path.rfind("views/") + 6);
    name.insert(0, ReplaceAll(ReplaceAll(view.substr(0, view.find('.')), "/_", "/"), "/", "."));
  }
  Datum text{RE2::FullMatch(name, kKey) ? Datum::Kind::kKey : Datum::Kind::kText, name};
  if (text.Is(Datum::Kind::kText)) RE2::GlobalReplace(&text.text, kPlaceholder, "");
  text.passed_at = key.passed_at;
  return text;
}

/// Unknown and nameless if the call gives no address.
Datum PageRenderer::EvaluateAddress(const Term& call, const TemplateScope& scope) {
  static const FunctionNames kByName = {"url",     "url_for",  "route",  "path",
                                        "reverse", "to_route", "URLFor", "urlFor"};
  static const FunctionNames kOfFile = {"static",       "asset",           "mix",
                                        "secure_asset", "versioned_asset", "asset_path"};
  Datum first = Evaluate(call.At(0), scope);
  if (kOfFile.contains(call.text)) return first;
  if (first.text == "static" && call.text == "url_for")
    return Evaluate(call.Named("filename") ? call.Named("filename") : call.Named("path"), scope);
  std::string name;
  if (call.text.ends_with("_path") || call.text.ends_with("_url")) {
    if (site_ != nullptr && &site_->dialect() == &ErbDialect())
      name = call.text.substr(0, call.text.rfind('_'));
  } else if (site_ != nullptr && kByName.contains(call.text) && !first.text.starts_with('/')) {
    if (!first.Is(Datum::Kind::kText)) return {.passed_at = first.passed_at};
    const bool is_flask = site_->app().folder().stack == "flask";
    name = is_flask ? ReplaceAll(first.text, ".", ":") : first.text;
    // Laravel's `url` takes a path.
    if (call.text == "url" && &site_->dialect() == &BladeDialect())
      return JoinData({TextDatum("/"), first});
  }
  if (!name.empty()) {
    const ServerRoute* route = site_->app().RouteNamed(name, "POST");
    return {.kind = route != nullptr ? Datum::Kind::kPattern : Datum::Kind::kUnknown,
            .text = route != nullptr ? route->path : "",
            .routes = {name},
            .passed_at = first.IsWords() ? first.passed_at : Datum::kNowhere};
  }
  // An app's own function, such as `$page->getUrl("/edit")`, which adds to the path that it is
  // given.
  if (!first.IsWords() || !first.text.starts_with('/')) return {};
  return call.receiver() ? JoinData({Datum(), first}) : WithPlaceholders(std::move(first));
}

Datum PageRenderer::EvaluateCall(const Term& call, const TemplateScope& scope) {
  static const FunctionNames kTranslators = {
      "_",         "__",           "t",       "T",    "Tr",   "tr", "trans",
      "translate", "trans_choice", "gettext", "lang", "i18n", "_l", "plural"};
  static const FunctionNames kKeeping = {
      "safe",  "e",     "escape", "raw",  "html_safe", "title",   "capfirst", "capitalize",
      "upper", "lower", "trim",   "to_s", "freeze",    "safeURL", "ucfirst",  "presence"};
  const Term& subject = call.At(0) ? call.At(0) : call.receiver();
  if (kTranslators.contains(call.text)) {
    const bool is_filter = call.receiver().Is(Term::Kind::kText);
    return Translate(Evaluate(is_filter ? call.receiver() : subject, scope), scope);
  }
  if (kKeeping.contains(call.text))
    return Evaluate(call.receiver() ? call.receiver() : subject, scope);
  if (call.text == "default")
    return FirstKnown({Evaluate(call.receiver(), scope), Evaluate(call.At(0), scope)});
  if (call.text == "printf" || call.text == "sprintf")
    return WithPlaceholders(Evaluate(subject, scope));
  if (call.text == "dict") {
    Datum map{Datum::Kind::kMap};
    for (std::size_t at = 0; at < kMaxDatumEntries && call.At(at + 1); at += 2)
      AddEntry(map, call.At(at).text, Evaluate(call.At(at + 1), scope));
    return map;
  }
  if (call.receiver()) {
    Datum object = Evaluate(call.receiver(), scope);
    if (call.text == "merge" && object.Is(Datum::Kind::kMap)) {
      for (Datum& entry : Evaluate(call.At(0), scope).entries) {
        if (object.Find(entry.key) == nullptr) object.entries.push_back(std::move(entry));
      }
    }
    if (!object.places.empty() ||
        (NamesFormObject(object.text) && call.At(0).literal().find('/') != 0))
      return object;
  } else if (Datum called = Evaluate({Term::Kind::kName, call.text}, scope);
             called.text != call.text) {
    return called;
  }
  return EvaluateAddress(call, scope);
}

Datum PageRenderer::Evaluate(const Term& term, const TemplateScope& scope) {
  const auto evaluate_parts = [&] {
    std::vector<Datum> parts;
    for (const Term& part : term.parts) parts.push_back(Evaluate(part, scope));
    return parts;
  };
  switch (term.kind) {
    case Term::Kind::kText:
      return TextDatum(term.text);
    case Term::Kind::kName:
      for (const TemplateScope* around = &scope; around != nullptr; around = around->outer) {
        // A component's template has as an instance variable what it was given as an argument.
        const auto found = around->variables.find(
            std::string_view(term.text).substr(term.text.starts_with('@') ? 1 : 0));
        if (found != around->variables.end()) return found->second;
      }
      if (term.text.ends_with("_path") || term.text.ends_with("_url")) {
        if (Datum address = EvaluateAddress(term, scope); !address.text.empty()) return address;
      }
      return {.text = term.text};
    case Term::Kind::kMember:
      if (term.receiver().text == "local_assigns")
        return Evaluate({Term::Kind::kName, term.text}, scope);
      if (term.text == "html_safe") return Evaluate(term.receiver(), scope);
      return MemberOf(Evaluate(term.receiver(), scope), term.text);
    case Term::Kind::kCall:
      return EvaluateCall(term, scope);
    case Term::Kind::kList: {
      Datum map{Datum::Kind::kMap};
      for (const Term& part : term.parts) AddEntry(map, part.key, Evaluate(part, scope));
      return map;
    }
    case Term::Kind::kJoin:
      return JoinData(evaluate_parts());
    case Term::Kind::kChoice:
      return FirstKnown(evaluate_parts());
    default:
      return {};
  }
}

}  // namespace toolsweep
