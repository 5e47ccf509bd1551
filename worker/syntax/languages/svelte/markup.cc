#include "worker/syntax/languages/svelte/markup.h"

#include <re2/re2.h>

#include <algorithm>

#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/braces.h"
#include "worker/syntax/languages/svelte/attributes.h"
#include "worker/syntax/languages/svelte/names.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

std::string_view LeadingSvelteName(std::string_view code) {
  return {code.begin(), std::find_if_not(code.begin(), code.end(), IsIdentifierByte)};
}

Island::Role RoleOfSvelteIsland(std::string_view code) {
  static const RE2 kClosing(R"(/\w+)");
  if (code.starts_with('#')) return Island::Role::kOpen;
  if (code.starts_with(':')) return Island::Role::kBranch;
  return code.starts_with('/') && RE2::FullMatch(code, kClosing) ? Island::Role::kClose
                                                                 : Island::Role::kValue;
}

/// `list as item, index (key)`
struct EachHead {
  std::string_view list;
  std::string_view parameters;
  std::string_view key;
};

EachHead SplitEachHead(std::string_view code) {
  // An earlier `as` is a cast.
  std::size_t as = std::string_view::npos;
  std::size_t comma = code.size();
  std::size_t group = 0;
  for (std::size_t at = 0; at < code.size(); at = SkipCodeToken(code, at)) {
    if (code[at] == '(') group = at;
    if (code[at] == ',') comma = at;
    if (at > 0 && Trim(code.substr(at - 1, 4)) == "as" && at + 2 < code.size()) as = at;
  }
  if (as == std::string_view::npos) return {code.substr(0, comma), code.substr(code.size())};
  const std::size_t end = group > as && code.ends_with(')') ? group : code.size();
  return {code.substr(0, as), code.substr(as + 2, end - as - 2),
          end == code.size() ? "" : code.substr(end + 1, code.size() - end - 2)};
}

/// Between the parentheses of `name<T>(parameters)`.
std::string_view ParametersOfSnippet(std::string_view code) {
  const std::size_t open = code.find('(');
  if (open == std::string_view::npos || !code.ends_with(')')) return code.substr(code.size());
  return code.substr(open + 1, code.size() - open - 2);
}

/// What React's libraries take as a prop, and the engine looks for there.
bool IsSlotOfWordsOrTrigger(std::string_view slot) {
  static const RE2 kSlots("title|heading|label|trigger|activator|tooltip");
  return RE2::FullMatch(slot, kSlots);
}

}  // namespace

SvelteMarkup::SvelteMarkup(TreeBuilder& builder, std::string_view component)
    : builder_(builder),
      component_(component),
      islands_(FindBracedIslands(builder, builder.whole(), QuotedBraces::kCode)) {
  for (Island& island : islands_) {
    if (island.role == Island::Role::kValue)
      island.role = RoleOfSvelteIsland(builder.Slice(InsideBraces(builder, island.span)));
  }
  nodes_ = ParseMarkup(builder, builder.whole(), islands_, TagCase::kComponents);
  NoteSnippets(nodes_, false);
}

SvelteMarkup::Head SvelteMarkup::HeadOf(const MarkupNode& node) const {
  if (node.kind == MarkupNode::Kind::kElement || node.kind == MarkupNode::Kind::kText) return {};
  const std::string_view code = builder_.Slice(InsideBraces(builder_, node.head));
  if (code.find_first_of("#:@") != 0) return {{}, code};
  const std::string_view keyword = LeadingSvelteName(code.substr(1));
  const Span rest = builder_.SpanOf(code.substr(1 + keyword.size()));
  return {keyword, builder_.Slice(builder_.Trimmed(rest))};
}

void SvelteMarkup::NoteSnippets(const std::vector<MarkupNode>& nodes, bool are_props) {
  for (const MarkupNode& node : nodes) {
    const Head head = HeadOf(node);
    const std::string_view name = LeadingSvelteName(head.code);
    if (node.kind == MarkupNode::Kind::kBlock && head.keyword == "snippet" && !are_props) {
      snippets_[name].block = &node;
      ++snippets_[name].definitions;
    } else if (head.keyword == "render") {
      Snippet& snippet = snippets_[name];
      snippet.uses += snippet.block != nullptr && snippet.block->span.end > node.span.begin ? 2 : 1;
    }
    NoteSnippets(node.children,
                 node.kind == MarkupNode::Kind::kElement && IsComponentTag(TagOf(node)));
  }
}

const MarkupNode* SvelteMarkup::InlinedSnippet(std::string_view name) const {
  const auto found = snippets_.find(name);
  const bool is_used_once =
      found != snippets_.end() && found->second.definitions == 1 && found->second.uses == 1;
  return is_used_once ? found->second.block : nullptr;
}

void SvelteMarkup::AppendAll(const std::vector<MarkupNode>& nodes) {
  for (const MarkupNode& node : nodes) AppendOne(node);
}

void SvelteMarkup::AppendOne(const MarkupNode& node) {
  switch (node.kind) {
    case MarkupNode::Kind::kElement:
      return AppendHostOrComponent(node);
    case MarkupNode::Kind::kText:
      return builder_.Text(node.span);
    case MarkupNode::Kind::kValue:
      return AppendTag(node);
    case MarkupNode::Kind::kBlock:
      return AppendBlock(node);
    default:
      // A branch or an end that belongs to no block, unless it is an empty script.
      if (builder_.Slice(node.span).starts_with('{')) builder_.NoteSyntaxError(node.span.begin);
  }
}

void SvelteMarkup::AppendBranch(const MarkupNode& branch) {
  const std::vector<MarkupNode>& content = branch.children;
  if (content.size() == 1 && content[0].kind == MarkupNode::Kind::kElement &&
      !TagOf(content[0]).empty()) {
    return AppendOne(content[0]);
  }
  AppendFragment(builder_, branch.span, [&] { AppendAll(content); });
}

void SvelteMarkup::AppendCode(std::string_view code) {
  AppendExpression(builder_, builder_.SpanOf(code));
}

void SvelteMarkup::AppendTag(const MarkupNode& node) {
  const Head head = HeadOf(node);
  const std::string_view word = head.keyword.empty() ? LeadingSvelteName(head.code) : head.keyword;
  if (word == "const" || word == "let") {
    const Span code{builder_.SpanOf(word).begin, node.head.end - 1};
    AppendScript(builder_, code, Grammar::kTypeScript);
  } else if (head.keyword == "render") {
    AppendRender(node, head.code);
  } else if (head.keyword != "debug" && HoldsCode(head.code)) {
    AppendCode(head.code);
  }
}

/// A snippet without arguments is markup, like React's `children`.
void SvelteMarkup::AppendRender(const MarkupNode& node, std::string_view code) {
  const Tree aside = builder_.Aside([&] { AppendCode(code); });
  const Node call = Node(&aside, 0).first();
  const bool has_arguments = call.Is(Syntax::kCall) && call.child(1);
  const MarkupNode* snippet = InlinedSnippet(LeadingSvelteName(code));
  if (snippet == nullptr)
    return AppendCopy(builder_, call.Is(Syntax::kCall) && !has_arguments ? call.first() : call);
  if (!has_arguments) return AppendBranch(snippet->children.front());
  AppendNode(builder_, Syntax::kCall, node.span, {}, [&] {
    AppendSnippetFunction(*snippet, {});
    for (Node argument = call.child(1); argument; argument = argument.next())
      AppendCopy(builder_, argument);
  });
}

void SvelteMarkup::AppendBlock(const MarkupNode& block) {
  const Head head = HeadOf(block);
  if (head.keyword == "if") return AppendIf(block.children);
  if (head.keyword == "each") return AppendEach(block);
  if (head.keyword != "snippet") {
    for (const MarkupNode& branch : block.children) AppendBranch(branch);
    return;
  }
  const std::string_view name = LeadingSvelteName(head.code);
  if (InlinedSnippet(name) == nullptr) AppendSnippetFunction(block, name);
}

void SvelteMarkup::AppendIf(std::span<const MarkupNode> branches) {
  const MarkupNode& branch = branches.front();
  const Head head = HeadOf(branch);
  std::string_view condition = head.code;
  if (head.keyword == "else") {
    if (!condition.starts_with("if")) return AppendBranch(branch);
    condition.remove_prefix(2);
  }
  const bool is_last = branches.size() == 1;
  AppendNode(builder_, is_last ? Syntax::kBinary : Syntax::kConditional,
             {branch.span.begin, branches.back().span.end}, is_last ? "&&" : "", [&] {
               AppendCode(condition);
               AppendBranch(branch);
               if (!is_last) AppendIf(branches.subspan(1));
             });
}

void SvelteMarkup::AppendEach(const MarkupNode& block) {
  const MarkupNode& row = block.children.front();
  const EachHead head = SplitEachHead(HeadOf(row).code);
  const auto append_row = [&] {
    if (!head.key.empty())
      AppendNode(builder_, Syntax::kAttribute, row.head, "key", [&] { AppendCode(head.key); });
    AppendAll(row.children);
  };
  AppendLoop(
      builder_, row.span, [&] { AppendCode(head.list); },
      [&] { AppendParameters(builder_, builder_.SpanOf(head.parameters)); },
      [&] { AppendFragment(builder_, row.span, append_row); });
  if (block.children.size() > 1) AppendBranch(block.children.back());
}

void SvelteMarkup::AppendSnippetFunction(const MarkupNode& block, std::string_view name) {
  AppendNode(builder_, Syntax::kFunction, block.span, name, [&] {
    AppendParameters(builder_, builder_.SpanOf(ParametersOfSnippet(HeadOf(block).code)));
    AppendBranch(block.children.front());
  });
}

/// Empty for an element that renders nothing of its own.
std::string_view SvelteMarkup::TagOf(const MarkupNode& element) {
  static const RE2 kUnseen("script|style|slot|svelte:.*");
  static const RE2 kPath(R"([A-Z]\w*|[\w$]+(?:\.\w+)+)");
  const std::string_view tag = builder_.Slice(element.head);
  const std::string_view chosen = SvelteAttributes(builder_, islands_, element).TextOf("this");
  if (tag == "svelte:self") return component_;
  if (tag == "svelte:element") return Contains(chosen, "button") ? "button" : "div";
  if (tag == "svelte:component") return RE2::FullMatch(chosen, kPath) ? chosen : "DynamicComponent";
  return tag.starts_with('s') && RE2::FullMatch(tag, kUnseen) ? "" : tag;
}

void SvelteMarkup::AppendHostOrComponent(const MarkupNode& element) {
  const std::string_view written = builder_.Slice(element.head);
  if (written == "slot") return AppendSlot(element);
  if (written == "svelte:fragment" || written == "svelte:boundary")
    return AppendFragment(builder_, element.span, [&] { AppendAll(element.children); });
  const std::string_view tag = TagOf(element);
  if (tag.empty()) return;
  AppendElement(builder_, element, tag, [&] {
    SvelteAttributes(builder_, islands_, element).Append(tag, IsComponentTag(tag));
    IsComponentTag(tag) ? AppendComponentContent(element) : AppendAll(element.children);
  });
}

std::string_view SvelteMarkup::SlotFilledBy(const MarkupNode& node) const {
  const Head head = HeadOf(node);
  if (head.keyword == "snippet") return LeadingSvelteName(head.code);
  return SvelteAttributes(builder_, islands_, node).TextOf("slot");
}

void SvelteMarkup::AppendComponentContent(const MarkupNode& element) {
  static const RE2 kRowSnippet(R"(\w*(?:[rR]ow|[iI]tem|[cC]ell))");
  const auto append_filling = [&](const MarkupNode& node) {
    const Head head = HeadOf(node);
    if (head.keyword != "snippet") return AppendOne(node);
    if (!HoldsCode(ParametersOfSnippet(head.code))) return AppendBranch(node.children.front());
    AppendSnippetFunction(node, RE2::FullMatch(SlotFilledBy(node), kRowSnippet) ? "renderRow" : "");
  };
  for (const MarkupNode& node : element.children) {
    if (const std::string_view slot = SlotFilledBy(node); IsSlotOfWordsOrTrigger(slot))
      AppendNode(builder_, Syntax::kAttribute, node.span, slot, [&] { append_filling(node); });
  }
  for (const MarkupNode& node : element.children) {
    if (!IsSlotOfWordsOrTrigger(SlotFilledBy(node))) append_filling(node);
  }
}

/// `$$props.name ?? <>fallback</>`
void SvelteMarkup::AppendSlot(const MarkupNode& slot) {
  const std::string_view name = SvelteAttributes(builder_, islands_, slot).TextOf("name");
  const auto append_given = [&] {
    AppendPath(builder_, slot.span, {kSvelteProps, name.empty() ? "children" : name});
  };
  if (slot.children.empty()) return append_given();
  AppendNode(builder_, Syntax::kBinary, slot.span, "??", [&] {
    append_given();
    AppendBranch(slot);
  });
}

}  // namespace toolsweep
