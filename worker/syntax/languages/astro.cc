// Astro: https://docs.astro.build/en/reference/astro-syntax/
//
// The frontmatter and the markup become a component. The scripts run in the browser, so they stand
// beside it as those of an HTML page do.
#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <string>
#include <vector>

#include "support/paths.h"
#include "support/script_text.h"
#include "support/text.h"
#include "worker/syntax/braces.h"
#include "worker/syntax/language.h"
#include "worker/syntax/lowering.h"
#include "worker/syntax/page_notes.h"
#include "worker/syntax/project.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {
namespace {

bool OpensAstroTag(std::string_view code, std::size_t at) {
  return at + 1 < code.size() && code[at] == '<' &&
         (std::isalpha(static_cast<unsigned char>(code[at + 1])) != 0 || code[at + 1] == '>');
}

/// The end of the elements that start at `at` inside an expression, which may be several.
std::size_t EndOfAstroMarkup(std::string_view code, std::size_t at) {
  static const RE2 kVoid(R"(<(?:area|br|col|embed|hr|img|input|link|meta|source|track|wbr)[\s>])");
  int depth = 0;
  while (at < code.size()) {
    const std::string_view rest = code.substr(at);
    if (rest.starts_with("<!--")) {
      at = std::min(code.find("-->", at), code.size() - 3) + 3;
    } else if (rest.starts_with("</") || OpensAstroTag(code, at)) {
      re2::StringPiece tag(rest.substr(0, EndOfBracedTag(rest, 0)));
      at += tag.size();
      if (rest.starts_with("</")) {
        --depth;
      } else if (!tag.ends_with("/>") && !RE2::Consume(&tag, kVoid)) {
        ++depth;
      }
    } else if (depth <= 0 && std::isspace(static_cast<unsigned char>(code[at])) == 0) {
      break;
    } else {
      at = code[at] == '{' ? SkipCodeToken(code, at) : at + 1;
    }
  }
  return std::min(at, code.size());
}

/// With it, a script submits every form of the app.
struct AstroClientRouter {
  AstroClientRouter(Project& project, std::string_view folder) {
    for (const std::string& path : project.files().Under(folder)) {
      const std::string_view text = path.ends_with(".astro") ? project.Text(path) : "";
      is_used = is_used || Contains(text, "<ClientRouter") || Contains(text, "<ViewTransitions");
    }
  }

  bool is_used = false;
};

class AstroMarkup {
 public:
  AstroMarkup(TreeBuilder& builder, const SourceText& source)
      : builder_(builder), source_(source) {}

  void Append(Span span) {
    const NestingLevel level(depth_);
    const std::vector<Island> islands = FindBracedIslands(builder_, span, QuotedBraces::kText);
    for (const MarkupNode& node : ParseMarkup(builder_, span, islands, TagCase::kComponents))
      AppendOne(node, islands);
  }

  /// The scripts that Append came across, and a note of each file that they load.
  void AppendScripts() {
    static const RE2 kLoaded(R"re(^<script[^>]*\ssrc=["']([^"']+)|\bimport\s*["']([^"']+))re",
                             RE2::Latin1);
    for (const MarkupNode& script : scripts_) {
      const std::string_view text = builder_.Slice(script.span);
      if (Contains(text.substr(0, text.find('>')), "json")) continue;
      AppendElement(builder_, script, "script", [&] {
        if (!script.children.empty())
          AppendScript(builder_, script.children.front().span, Grammar::kTypeScript);
      });
      re2::StringPiece rest(text);
      for (std::string linked, imported; RE2::FindAndConsume(&rest, kLoaded, &linked, &imported);) {
        const Resolution& file =
            source_.project.resolver().Resolve(source_.path, linked + imported);
        if (file.kind != Resolution::Kind::kFile || !IsScriptPath(file.target)) continue;
        AppendElement(builder_, script, "script", [&] {
          AppendStringAttribute(builder_, script.head, note::kScriptFile,
                                builder_.Keep(file.target));
        });
      }
    }
  }

 private:
  bool AreFormsIntercepted() const {
    Project& project = source_.project;
    const std::string_view package = project.resolver().packages().Owner(DirName(source_.path));
    return project.Derived<AstroClientRouter>(package).is_used;
  }

  void AppendOne(const MarkupNode& node, std::span<const Island> islands) {
    if (node.kind == MarkupNode::Kind::kText) return builder_.Text(node.span);
    if (node.kind == MarkupNode::Kind::kStatement) return scripts_.push_back(node);
    if (node.kind != MarkupNode::Kind::kElement) {
      const Span code = InsideBraces(builder_, node.span);
      if (HoldsCode(builder_.Slice(code))) AppendCode(code);
      return;
    }
    const std::string_view tag = builder_.Slice(node.head);
    if (tag == "script") scripts_.push_back(node);
    if (tag == "script" || tag == "style") return;
    if (tag == "slot") AppendPath(builder_, node.span, {"Astro", "props", "children"});
    AppendElement(builder_, node, tag == "Fragment" || tag == "slot" ? "" : tag, [&] {
      for (const MarkupAttribute& attribute : node.attributes) AppendAttribute(attribute, islands);
      if (tag == "form" && AreFormsIntercepted())
        AppendStringAttribute(builder_, node.head, note::kIntercepted, "");
      for (const MarkupNode& child : node.children) AppendOne(child, islands);
    });
  }

  void AppendAttribute(const MarkupAttribute& attribute, std::span<const Island> islands) {
    std::string_view name = builder_.Slice(attribute.name);
    std::optional<Span> value = attribute.value;
    if (name.starts_with('{')) {
      const Span code = InsideBraces(builder_, attribute.name);
      name = builder_.Slice(code);
      value = attribute.name;
      if (name.starts_with("...")) {
        return AppendNode(builder_, Syntax::kSpread, attribute.span, {}, [&] {
          AppendCode({code.begin + 3, code.end});
        });
      }
    }
    AppendNode(builder_, Syntax::kAttribute, attribute.span, name, [&] {
      if (value) AppendValue(name, *value, !IslandsIn(islands, *value).empty());
    });
  }

  void AppendValue(std::string_view name, Span value, bool has_braces) {
    if (has_braces) {
      const bool is_braced = builder_.source()[value.begin] == '{';
      const auto append = [&] { AppendCode(is_braced ? InsideBraces(builder_, value) : value); };
      // On a page, code in `href` would be taken for a `javascript:` address.
      return name == "href" ? AppendNode(builder_, Syntax::kTemplate, value, {}, append) : append();
    }
    if (!name.starts_with("on"))
      return builder_.Leaf(Syntax::kString, value, builder_.DecodeMarkup(builder_.Slice(value)));
    AppendHandler(builder_, value, {},
                  [&] { AppendScript(builder_, value, Grammar::kTypeScript); });
  }

  /// The markup inside an expression is HTML, not JSX. It is parsed as a name, and then by itself.
  void AppendCode(Span span) {
    const std::string_view code = builder_.Slice(span);
    std::string masked(code);
    std::map<std::uint32_t, Span> markup;
    char before = '(';
    for (std::size_t at = 0, end = 0; at < code.size(); at = end) {
      const bool awaits_value = Contains("(?:&|>=,[", std::string_view(&before, 1)) ||
                                Trim(code.substr(0, at)).ends_with("return");
      if (awaits_value && OpensAstroTag(code, at)) {
        end = EndOfAstroMarkup(code, at);
        masked.replace(at, end - at, end - at, '_');
        const Span found = builder_.SpanOf(code.substr(at, end - at));
        markup[found.begin] = found;
      } else {
        end = std::max(at + 1, SkipCommentOrString(code, at));
      }
      if (code[at] != '/' && std::isspace(static_cast<unsigned char>(code[at])) == 0)
        before = masked[end - 1];
    }
    const Tree aside = builder_.Aside([&] { AppendExpression(builder_, span, masked); });
    AppendCopy(builder_, Node(&aside, 0).first(), [&](Node node) {
      const auto found = markup.find(node.begin());
      if (!node.Is(Syntax::kIdentifier) || found == markup.end()) return false;
      AppendFragment(builder_, found->second, [&] { Append(WithoutFragmentTags(found->second)); });
      return true;
    });
  }

  Span WithoutFragmentTags(Span span) const {
    const std::string_view text = builder_.Slice(builder_.Trimmed(span));
    if (!text.starts_with("<>") || !text.ends_with("</>")) return span;
    return builder_.SpanOf(text.substr(2, text.size() - 5));
  }

  TreeBuilder& builder_;
  const SourceText& source_;
  std::vector<MarkupNode> scripts_;
  int depth_ = 0;
};

void AppendAstro(TreeBuilder& builder, const SourceText& source) {
  static const RE2 kFrontmatter(R"((?s)(?:\xEF\xBB\xBF)?\s*---(.*?)\n[ \t]*---)", RE2::Latin1);
  re2::StringPiece rest(source.text);
  re2::StringPiece code;
  const bool has_frontmatter = RE2::Consume(&rest, kFrontmatter, &code);
  const Tree frontmatter = builder.Aside([&] {
    if (has_frontmatter) AppendScript(builder, builder.SpanOf(code), Grammar::kTypeScript);
  });
  AstroMarkup markup(builder, source);
  const Tree content = builder.Aside([&] { markup.Append(builder.SpanOf(rest)); });

  const auto copy = [&](Node top) {
    AppendCopy(builder, top, [&](Node node) {
      const bool is_props =
          node.Is(Syntax::kMember) && node.text() == "props" && node.first().text() == "Astro";
      if (is_props) AppendPath(builder, node.span(), {"$$props"});
      return is_props;
    });
  };
  const auto copy_statements = [&](bool of_module) {
    for (Node statement : Node(&frontmatter, 0).children()) {
      if ((statement.Is(Syntax::kImport) || statement.Is(Syntax::kExport)) == of_module)
        copy(statement);
    }
  };
  copy_statements(true);
  AppendComponent(
      builder, builder.Keep(ComponentNameOfFile(source.path)), "$$props",
      [&] { copy_statements(false); },
      [&] {
        for (Node node : Node(&content, 0).children()) copy(node);
      });
  markup.AppendScripts();
}

bool AstroMayBindAction(const SourceText& source) {
  static const RE2 kSigns(R"(<(?:form|button|input|select|script)\b|\son[a-z]+\s*=)", RE2::Latin1);
  return RE2::PartialMatch(source.text, kSigns);
}

}  // namespace

const Language& AstroLanguage() {
  static const Language kAstro{.suffixes = {".astro"},
                               .holds = Language::Holds::kPage,
                               .append = AppendAstro,
                               .may_bind_action = AstroMayBindAction,
                               .keyed_attribute = BracedAttribute};
  return kAstro;
}

}  // namespace toolsweep
