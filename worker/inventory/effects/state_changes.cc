// Tracer: assignments, and changes to the lists in which an app keeps its data.
#include <algorithm>
#include <array>

#include "support/folder_role.h"
#include "support/packages.h"
#include "support/paths.h"
#include "support/text.h"
#include "worker/inventory/declarations.h"
#include "worker/inventory/effects/libraries/angular/components.h"
#include "worker/inventory/effects/tracer.h"
#include "worker/inventory/effects/unknown_calls.h"
#include "worker/inventory/mentions.h"
#include "worker/inventory/words.h"
#include "worker/syntax/annotations.h"
#include "worker/syntax/cells.h"

namespace toolsweep {
namespace {

const Declaration* DeclarationOfRoot(Node expression) {
  return DeclarationOf(ChainRoot(expression));
}

/// At a script's top, or in a function that only runs once to start it.
bool LivesWithThePage(Node variable) {
  const Node function = variable.Enclosing(Syntax::kFunction);
  const Node call = function.parent();
  const bool starts_page = call.Is(Syntax::kCall) && !call.Enclosing(Syntax::kFunction) &&
                           (call.first() == function || call.child(1).text() == "DOMContentLoaded");
  return !function || starts_page;
}

/// The script of a component file runs once for each instance, so its variables are state.
bool LivesWithTheComponent(const Declaration* declaration) {
  return declaration != nullptr && !IsScriptPath(declaration->node.file().path()) &&
         IsComponent(declaration->node.Enclosing(Syntax::kFunction));
}

/// In an app with a server, a list in a component is a draft or a copy of what the server has.
bool OnlyMirrorsServer(Project& project, Node list) {
  const std::string& path = list.file().path();
  const auto is_used = [&](std::string_view word) {
    // A committed build has the bundler's own requests in it.
    return std::ranges::any_of(FilesMentioning(project, path, word), [](std::string_view user) {
      return std::ranges::none_of(Split(DirName(user), '/'), [](std::string_view folder) {
        return RoleOfFolder(folder) == FolderRole::kForeign;
      });
    });
  };
  return !IsScriptPath(path) &&
         std::ranges::any_of(
             std::array{"fetch(", "Fetch", "axios", "socket.io", "@inertiajs", "apollo", "'ky'",
                        "use:enhance", "$app/server", "pocketbase", "@supabase/", "appwrite"},
             is_used);
}

/// Null unless `target` is in a reactive cell. Most code has none, and is spared the evaluation.
const Value* CellContentAt(Evaluator& evaluator, Node target, const Frame* frame) {
  bool may_be_held = !IsScriptPath(target.file().path()) && !target.file().is_html();
  for (Node link = target; link.Is(Syntax::kMember) || link.Is(Syntax::kSubscript);
       link = link.first()) {
    may_be_held = may_be_held || link != Unboxed(link);
  }
  for (const Frame* outer = frame; outer != nullptr; outer = outer->outer) {
    may_be_held = may_be_held || (outer->self != nullptr && outer->self->Is(Value::Kind::kProxy));
  }
  if (const Declaration* declared = may_be_held ? nullptr : DeclarationOfRoot(target)) {
    static const NameSet kMakers = "*eactive";
    may_be_held = kMakers.Has(declared->node.next().first().text()) || declared->name == "state";
  }
  return may_be_held ? OptionInCell(evaluator.Evaluate(target, frame)) : nullptr;
}

/// The list that `todos.push(todo)`, `todos[0] = todo` or `todos = todos.filter(...)` changes.
Node ListChangedBy(Node node) {
  static const NameSet kChanging = "push unshift splice";
  static const NameSet kDeriving = "filter map concat";
  const Node target = node.first();
  if (node.Is(Syntax::kCall)) return kChanging.Has(target.text()) ? target.first() : Node();
  if (target.Is(Syntax::kSubscript)) return target.first();
  const Node value = node.child(1);
  if (value.Is(Syntax::kCall) && kDeriving.Has(value.first().text()))
    return value.first().first().source() == target.source() ? target : Node();
  for (Node item : value.Is(Syntax::kArray) ? value.children() : Node().children()) {
    if (item.Is(Syntax::kSpread) && item.first().source() == target.source()) return target;
  }
  return {};
}

/// Without a framework's state, a plain list is where a page keeps its data.
bool IsListOfPage(Node list, bool sets_entry) {
  const Declaration* declaration = DeclarationOfRoot(list);
  // An entry of an undeclared name, or of a member, may as well be an element's style.
  if (sets_entry && (declaration == nullptr || list != ChainRoot(list))) return false;
  return declaration == nullptr || LivesWithThePage(declaration->node);
}

bool ListsObjectsWith(Node component, std::string_view key) {
  for (Node object : component.subtree()) {
    if (!object.Is(Syntax::kObject) || !object.Find(Syntax::kProperty, key)) continue;
    const Node holder =
        object.parent().Is(Syntax::kArray) ? object.parent().parent() : object.parent();
    const Node list =
        holder.Is(Syntax::kCall) || holder.Is(Syntax::kAssign) ? ListChangedBy(holder) : Node();
    if (list && !NamesPresentation(Unboxed(list).text())) return true;
  }
  return false;
}

/// `todo.done = true`, where objects with that key are put into a list by the component itself, or
/// by the one that hands it `todo` as a prop.
bool EditsListedItem(Context& context, Node target) {
  const Declaration* declaration = DeclarationOfRoot(target);
  if (!target.Is(Syntax::kMember) || !target.first().Is(Syntax::kIdentifier) ||
      declaration == nullptr || NamesPresentation(target.text()) || target != Unboxed(target) ||
      IsScriptPath(target.file().path()) || target.file().is_html() ||
      OnlyMirrorsServer(context.project(), target)) {
    return false;
  }
  const Node owner = ComponentAround(target);
  if (!LivesWithTheComponent(declaration)) return ListsObjectsWith(owner, target.text());
  return declaration->scope == owner &&
         ListsObjectsWith(ComponentAround(context.SoleCallSite(owner)), target.text());
}

/// Nothing for a local variable.
std::optional<Effect::Kind> EffectOfAssigning(Node target, Node value) {
  if (const Declaration* declaration = DeclarationOf(target)) {
    if (!declaration->scope.Is(Syntax::kProgram) && !LivesWithTheComponent(declaration))
      return std::nullopt;
  }
  const std::string_view object = target.first().text();
  if (object == "localStorage" || object == "sessionStorage" ||
      (object == "document" && target.text() == "cookie")) {
    return Effect::Kind::kStorage;
  }
  if (object == "location" || target.text() == "location") return Effect::Kind::kNavigation;
  // A link's `download` takes a file name, where a setting of that name takes a flag.
  const bool downloads =
      target.text() == "download" && !value.Is(Syntax::kBoolean) && value.text() != "$event";
  return downloads ? Effect::Kind::kView : Effect::Kind::kState;
}

/// Tells the cell's library, whose rules describe `ref().set` and `ref().setPart`.
void ChangeCell(Tracer& tracer, const Value& content, bool replaces, const Operand& value) {
  Evaluator& evaluator = tracer.evaluator();
  const bool is_whole = replaces && content.held != Value::Held::kPart;
  tracer.Invoke(evaluator.Get(*content.cell, is_whole ? "set" : "setPart"),
                evaluator.Keep({value}));
}

}  // namespace

void Tracer::VisitListChange(Node node, const Frame* frame) {
  const Node list = ListChangedBy(node);
  // A router has a `push` too.
  static const NameSet kNoLists = "*outer history";
  if (!list || !ChainRoot(list) || kNoLists.Has(list.text())) return;
  const bool sets_entry = node.first().Is(Syntax::kSubscript);
  const std::string name(Unboxed(list).text());
  trail_.push_back({node, {}, frame});
  const Value* content = CellContentAt(evaluator_, list, frame);
  if (content != nullptr && node.Is(Syntax::kCall))
    ChangeCell(*this, *content, false, {node.child(1), frame});
  if (evaluator_.shares_globals()) {
    if (!NamesPresentation(name) && IsListOfPage(list, sets_entry))
      Record({.kind = Effect::Kind::kData});
  } else if (!sets_entry && (content != nullptr || LivesWithTheComponent(DeclarationOfRoot(list)) ||
                             IsAngularDataInMemory(evaluator_.project(), list))) {
    const bool may_mirror = content != nullptr || LivesWithTheComponent(DeclarationOfRoot(list));
    const bool is_data =
        !NamesPresentation(name) && (!may_mirror || !OnlyMirrorsServer(evaluator_.project(), list));
    Record({.kind = is_data ? Effect::Kind::kData : Effect::Kind::kState, .name = name});
  }
  trail_.pop_back();
}

/// True if the target is a property with a setter.
bool Tracer::InvokeSetter(Node assignment, const Frame* frame) {
  const Node target = assignment.first();
  if (!target.Is(Syntax::kMember) || !ChainRoot(target).Is(Syntax::kThis)) return false;
  const Value& object = evaluator_.Evaluate(target.first(), frame);
  for (Node type : ClassesOf(evaluator_, object)) {
    for (Node member : type.children()) {
      if (!member.Is(Syntax::kFunction) || member.text() != target.text() || !IsSetter(member))
        continue;
      Invoke(evaluator_.Make({.kind = Value::Kind::kFunction, .node = member, .self = &object}),
             evaluator_.Keep({{assignment.child(1), frame}}));
      return true;
    }
  }
  return false;
}

void Tracer::VisitAssignment(Node assignment, const Frame* frame) {
  const Node target = assignment.first();
  const Node value = assignment.child(1);
  trail_.push_back({assignment, {}, frame});
  if (IsCompletionEvent(target.text())) {
    Invoke(evaluator_.Evaluate(value, frame));
  } else if (const Value* content = CellContentAt(evaluator_, target, frame)) {
    const bool is_literal = value.Is(Syntax::kBoolean) || value.Is(Syntax::kNull);
    Record({.kind = Effect::Kind::kState,
            .name = std::string(Unboxed(target).text()),
            .value = is_literal ? &evaluator_.Evaluate(value) : &Evaluator::Unknown()});
    ChangeCell(*this, *content, true, {value, frame});
  } else if (InvokeSetter(assignment, frame)) {
    Record({.kind = Effect::Kind::kState, .name = std::string(target.text())});
  } else if (IsFieldOfAngularRecord(evaluator_.project(), target) ||
             EditsListedItem(context_, target)) {
    Record({.kind = Effect::Kind::kData, .name = std::string(target.text())});
  } else if (const std::optional<Effect::Kind> kind = EffectOfAssigning(target, value)) {
    Record(*kind == Effect::Kind::kNavigation
               ? NavigationEffect(evaluator_.Evaluate(value, frame))
               : Effect{.kind = *kind, .name = std::string(target.text())});
  }
  trail_.pop_back();
}

}  // namespace toolsweep
