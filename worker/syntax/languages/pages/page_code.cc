#include "worker/syntax/languages/pages/page_code.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/paths.h"
#include "support/text.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

/// The Stimulus controllers of a repository, by the identifier that their file's name gives them.
class StimulusControllers {
 public:
  StimulusControllers(Project& project, std::string_view /*key*/) {
    static const RE2 kFile(R"((?:^|/)(?:controllers/(.+)|([^/]+))[_-]controller\.[jt]s$)");
    for (const std::string& path : project.files().paths()) {
      std::string nested;
      std::string name;
      if (!Contains(path, "controller.") || !RE2::PartialMatch(path, kFile, &nested, &name))
        continue;
      files_.emplace(ReplaceAll(ReplaceAll(nested + name, "/", "--"), "_", "-"), path);
    }
  }

  std::string_view Find(const std::string& identifier) const {
    const auto found = files_.find(identifier);
    return found == files_.end() ? std::string_view() : found->second;
  }

 private:
  std::map<std::string, std::string_view> files_;
};

std::string_view UsualEventOf(const Piece& element) {
  if (element.IsTag("form")) return "submit";
  if (element.IsTag("select")) return "change";
  return element.IsField() ? "input" : "click";
}

/// `click.prevent` or `keydown.enter`.
EventModifiers ModifiersOfEvent(std::string_view event) {
  return {Contains(event, "prevent"), Contains(event, ".stop"),
          Contains(event, ".enter") ? "Enter" : ""};
}

/// Such a listener is on the window, or waits for a key that dismisses.
bool ListensElsewhere(std::string_view event) {
  static const RE2 kElsewhere(R"([.@](?:window|document|outside|away|esc|escape)\b)");
  return RE2::PartialMatch(event, kElsewhere);
}

}  // namespace

void PageCode::AppendStatements(Span span, const TemplateUse& use) {
  if (IslandsIn(use.source->islands, span).empty())
    return AppendScript(builder_, span, Grammar::kTsx);
  const Tree script = builder_.Aside([&] {
    AppendScript(builder_, span, Grammar::kTsx, MaskIslands(builder_, span, use.source->islands));
  });
  const auto fill_in = [&](Node node) {
    const bool is_quoted = node.Is(Syntax::kString) &&
                           builder_.source().find_first_of("\"'`", node.begin()) == node.begin();
    const Span inside = is_quoted ? Span{node.begin() + 1, node.end() - 1} : node.span();
    if ((!node.Is(Syntax::kString) && !node.Is(Syntax::kIdentifier)) ||
        IslandsIn(use.source->islands, inside).empty())
      return false;
    const Datum value = renderer_.EvaluateSpan(inside, renderer_.ScopeOf(use));
    builder_.Leaf(value.IsWords() ? Syntax::kString : Syntax::kOther, node.span(),
                  builder_.Keep(value.text));
    return true;
  };
  for (Node statement : Node(&script, 0).children()) AppendCopy(builder_, statement, fill_in);
}

/// The handler sees the members of the nearest `x-data` as variables.
void PageCode::AppendAlpineHandler(std::string_view name, const Datum& code, const Datum* data) {
  const Span span = code.span;
  const std::string_view event = name.substr(name.find_first_of("@:") + 1);
  const std::string_view called = LeadingWord(Trim(builder_.Slice(span)));
  const bool has_scope = data != nullptr && data->span.size() > 0 && !called.empty() &&
                         !called.starts_with('$') &&
                         (!Trim(data->text).starts_with('{') || Contains(data->text, called));
  AppendNode(
      builder_, Syntax::kAttribute, span,
      builder_.Keep("on" + std::string(event.substr(0, event.find('.')))), [&] {
        AppendHandler(builder_, span, ModifiersOfEvent(event), [&] {
          if (has_scope) {
            AppendVariable(
                builder_, span, "const", [&] { builder_.Leaf(Syntax::kIdentifier, span, called); },
                [&] {
                  AppendNode(builder_, Syntax::kMember, span, called, [&] {
                    AppendExpression(builder_, data->span,
                                     MaskIslands(builder_, data->span, data->use->source->islands));
                  });
                });
          }
          // Alpine calls a function that is only named.
          called == Trim(builder_.Slice(span)) ? AppendCall(builder_, span, {called})
                                               : AppendStatements(span, *code.use);
        });
      });
}

/// `data-action="click->list#add"` becomes `onclick={() => new List().add($event)}`.
bool PageCode::AppendStimulusHandlers(const Piece& element, const Datum& actions, bool is_in_form) {
  static const RE2 kAction(R"((?:(\S+)->)?([\w-]+)#(\w+)(\S*))");
  // What a field of a form does as it changes is part of filling in that form.
  if (is_in_form && element.IsField()) return false;
  const Span span{element.span.begin, element.span.begin};
  bool is_handled = false;
  re2::StringPiece rest(actions.text);
  std::string event;
  std::string identifier;
  std::string method;
  for (std::string options;
       RE2::FindAndConsume(&rest, kAction, &event, &identifier, &method, &options);) {
    const std::string_view file =
        source_.project.Derived<StimulusControllers>("").Find(AsciiLower(identifier));
    if (file.empty() || ListensElsewhere(event)) continue;
    if (event.empty()) event = UsualEventOf(element);
    controllers_.insert(file);
    is_handled = true;
    AppendNode(builder_, Syntax::kAttribute, span,
               builder_.Keep("on" + event.substr(0, event.find('.'))), [&] {
                 AppendHandler(builder_, span, ModifiersOfEvent(event + options), [&] {
                   AppendNode(builder_, Syntax::kCall, span, {}, [&] {
                     AppendNode(builder_, Syntax::kMember, span, builder_.Keep(method), [&] {
                       AppendNode(builder_, Syntax::kNew, span, {},
                                  [&] { builder_.Leaf(Syntax::kIdentifier, span, file); });
                     });
                     builder_.Leaf(Syntax::kIdentifier, span, "$event");
                   });
                 });
               });
  }
  return is_handled;
}

bool PageCode::AppendHandlers(const Piece& element, const PieceAttribute& attribute,
                              const std::vector<const Piece*>& around) {
  constexpr std::string_view kScheme = "javascript:";
  const std::string& name = attribute.name;
  const Datum& code = attribute.value;
  if (name == "data-action") {
    const bool is_in_form =
        std::ranges::any_of(around, [](const Piece* piece) { return piece->IsTag("form"); });
    return element.use->is_subject && AppendStimulusHandlers(element, code, is_in_form);
  }
  if (code.use == nullptr || !code.use->is_subject || !attribute.has_value) return false;
  if (name.starts_with('@') || name.starts_with("x-on:")) {
    const Datum* data = element.Find("x-data");
    for (auto outer = around.rbegin(); data == nullptr && outer != around.rend(); ++outer)
      data = (*outer)->Find("x-data");
    if (!ListensElsewhere(name))
      AppendAlpineHandler(
          name, code,
          data != nullptr && data->use != nullptr && data->use->is_subject ? data : nullptr);
    return true;
  }
  Span span = code.span;
  const bool is_code_address = name == "href" && builder_.Slice(span).starts_with(kScheme);
  if (is_code_address) span.begin += kScheme.size();
  if (!name.starts_with("on") && !is_code_address) return false;
  AppendNode(builder_, Syntax::kAttribute, span, builder_.Keep(name), [&] {
    AppendNode(builder_, Syntax::kFunction, span, {}, [&] {
      builder_.Leaf(Syntax::kParameters, {span.begin, span.begin});
      AppendNode(builder_, Syntax::kBlock, span, {}, [&] { AppendStatements(span, *code.use); });
    });
  });
  return true;
}

void PageCode::AppendImports() {
  for (const std::string_view file : controllers_) {
    AppendImport(builder_, {}, builder_.Keep(RelativePath(DirName(source_.path), file)), "default",
                 file);
  }
}

}  // namespace toolsweep
