#include "worker/survey/import_scan.h"

#include <algorithm>

#include <unordered_map>

#include "support/script_text.h"
#include "support/text.h"

namespace toolsweep {
namespace {

bool IsStringToken(std::string_view token) {
  return token.size() >= 2 && (token[0] == '"' || token[0] == '\'' || token[0] == '`');
}

class ModuleScanner {
 public:
  explicit ModuleScanner(std::string_view text) : text_(text) {}

  ModuleOutline Scan() {
    text_.remove_prefix(ByteOrderMarkSize(text_));
    // The head of a file is read token by token, to learn whether any other code follows.
    for (std::string_view token = Next(); !token.empty(); token = Next()) {
      if (token == ";" || IsStringToken(token)) continue;
      if (!ReadStatement(token)) has_code_ = true;
      if (has_code_) break;
    }
    if (has_code_) {
      SkimRest();
    } else {
      ForwardExportedImports();
    }
    for (const ImportedName& name : listed_) outline_.exports.push_back(name.alias);
    return std::move(outline_);
  }

 private:
  void SkimRest() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      // The rarest letters of "import", "export" and "require".
      if ((c == 'p' || c == 'q') && AtThirdLetterOfKeyword()) {
        at_ -= 2;
        ReadStatement(Next());
      } else if (MayOpenCommentOrString(c)) {
        at_ = std::max(at_ + 1, SkipCommentOrString(text_, at_));
      } else {
        ++at_;
      }
    }
  }

  bool AtThirdLetterOfKeyword() const {
    if (at_ < 2) return false;
    const std::string_view word = text_.substr(at_ - 2, 6);
    if (word != "import" && word != "export" && word != "requir") return false;
    return at_ == 2 || (!IsIdentifierByte(text_[at_ - 3]) && text_[at_ - 3] != '.');
  }

  /// A word, a string with its quotes, or one other character. Empty at the end.
  std::string_view Next() {
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      if (IsIdentifierByte(text_[at_])) {
        while (at_ < text_.size() && IsIdentifierByte(text_[at_])) ++at_;
        return text_.substr(begin, at_ - begin);
      }
      at_ = std::max(at_ + 1, SkipCommentOrString(text_, at_));
      const bool is_comment = text_[begin] == '/' && at_ > begin + 1;
      if (!is_comment && text_[begin] > ' ') return text_.substr(begin, at_ - begin);
    }
    return {};
  }

  std::string_view Peek() {
    const std::size_t before = at_;
    const std::string_view token = Next();
    at_ = before;
    return token;
  }

  bool Accept(std::string_view token) { return Peek() == token && !Next().empty(); }

  std::string_view AcceptString() {
    if (!IsStringToken(Peek())) return {};
    const std::string_view token = Next();
    return token.substr(1, token.size() - 2);
  }

  bool ReadStatement(std::string_view keyword) {
    if (keyword == "export") {
      ReadExport();
    } else if ((keyword == "import" || keyword == "require") && Accept("(")) {
      has_code_ = true;
      Add(outline_.imports, {{.name = kWholeModule}}, AcceptString());
    } else if (keyword == "import") {
      ReadImport();
    } else {
      return false;
    }
    return true;
  }

  void ReadImport() {
    if (IsStringToken(Peek())) return Add(outline_.imports, {{}}, AcceptString());
    const bool only_types = Accept("type");
    std::vector<ImportedName> names;
    do {
      const std::string_view token = Next();
      if (token == "{") {
        ReadList(names);
      } else if (token == "*" && Accept("as")) {
        names.push_back({.name = kWholeModule, .alias = Next()});
      } else {
        names.push_back({.name = "default", .alias = token});
      }
    } while (Accept(","));
    const std::string_view specifier = Accept("from") ? AcceptString() : "";
    if (!only_types) Add(outline_.imports, names, specifier);
  }

  void ReadExport() {
    const bool only_types = Accept("type");
    std::vector<ImportedName> names;
    if (Accept("{")) {
      ReadList(names);
    } else if (Accept("*")) {
      names.push_back({.name = kWholeModule, .alias = Accept("as") ? Next() : kWholeModule});
    } else {
      has_code_ = true;
      return ReadDeclaration();
    }
    const std::string_view specifier = Accept("from") ? AcceptString() : "";
    if (only_types) return;
    if (specifier.empty()) listed_.insert(listed_.end(), names.begin(), names.end());
    Add(outline_.reexports, names, specifier);
  }

  void ReadDeclaration() {
    constexpr std::string_view kKeywords[] = {"const", "let",   "var",  "async",     "function",
                                              "*",     "class", "enum", "interface", "abstract"};
    std::string_view token = Next();
    while (std::ranges::find(kKeywords, token) != std::end(kKeywords)) token = Next();
    if (token == "{" || token == "[") {
      ReadList(listed_);
    } else {
      outline_.exports.push_back(token);
    }
  }

  /// `a, b as c, type D }`, and the simple forms of a destructuring pattern.
  void ReadList(std::vector<ImportedName>& names) {
    do {
      std::string_view name = Next();
      if (name == "}") return;
      const std::string_view after = Peek();
      const bool is_type = name == "type" && after != "," && after != "}" && after != "as";
      if (is_type) name = Next();
      const std::string_view alias = Accept("as") || Accept(":") ? Next() : name;
      if (!is_type) names.push_back({.name = name, .alias = alias});
    } while (Accept(","));
    Accept("}");
  }

  static void Add(std::vector<ImportedName>& list, const std::vector<ImportedName>& names,
                  std::string_view specifier) {
    if (specifier.empty()) return;
    for (const ImportedName& name : names) list.push_back({specifier, name.name, name.alias});
  }

  void ForwardExportedImports() {
    std::unordered_map<std::string_view, ImportedName> by_alias;
    for (const ImportedName& name : outline_.imports) by_alias[name.alias] = name;
    for (const ImportedName& exported : listed_) {
      const auto source = by_alias.find(exported.name);
      if (source == by_alias.end()) continue;
      outline_.reexports.push_back({source->second.specifier, source->second.name, exported.alias});
    }
    listed_.clear();
  }

  std::string_view text_;
  std::size_t at_ = 0;
  bool has_code_ = false;
  std::vector<ImportedName> listed_;  ///< By `export {...}` without `from`.
  ModuleOutline outline_;
};

}  // namespace

bool ModuleOutline::Exports(std::string_view name) const {
  return std::ranges::count(exports, name) > 0 ||
         std::ranges::count(reexports, name, &ImportedName::alias) > 0;
}

ModuleOutline ScanModule(std::string_view text) { return ModuleScanner(text).Scan(); }

}  // namespace toolsweep
