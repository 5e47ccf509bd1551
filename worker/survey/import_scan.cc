#include "worker/survey/import_scan.h"

#include <algorithm>
#include <unordered_map>

#include "support/script_text.h"
#include "support/text.h"

namespace toolsweep {
namespace {

class ModuleScanner {
 public:
  explicit ModuleScanner(std::string_view text)
      : text_(text.substr(ByteOrderMarkSize(text))), tokens_(text_) {}

  ModuleOutline Scan() {
    // The head of a file is read token by token, to learn whether any other code follows.
    while (!has_code_ && !tokens_.Peek().empty()) {
      const std::string_view token = tokens_.Next();
      if (token != ";" && !IsStringToken(token) && !ReadStatement(token)) has_code_ = true;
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
    for (std::size_t at = tokens_.offset(); at < text_.size();) {
      const char c = text_[at];
      // The rarest letters of "import", "export" and "require".
      if ((c == 'p' || c == 'q') && IsThirdLetterOfKeyword(at)) {
        tokens_.MoveTo(at - 2);
        ReadStatement(tokens_.Next());
        at = tokens_.offset();
      } else if (MayOpenCommentOrString(c)) {
        at = std::max(at + 1, SkipCommentOrString(text_, at));
      } else {
        ++at;
      }
    }
  }

  bool IsThirdLetterOfKeyword(std::size_t at) const {
    if (at < 2) return false;
    const std::string_view word = text_.substr(at - 2, 6);
    if (word != "import" && word != "export" && word != "requir") return false;
    return at == 2 || (!IsIdentifierByte(text_[at - 3]) && text_[at - 3] != '.');
  }

  bool ReadStatement(std::string_view keyword) {
    if (keyword == "export") {
      ReadExport();
    } else if ((keyword == "import" || keyword == "require") && tokens_.Accept("(")) {
      has_code_ = true;
      AddImportOfString(kWholeModule);
    } else if (keyword != "import") {
      return false;
    } else if (IsStringToken(tokens_.Peek())) {
      AddImportOfString({});
    } else if (const ModuleClause clause = ReadImportClause(tokens_); !clause.specifier.empty()) {
      AddValues(clause, outline_.imports);
    }
    return true;
  }

  void AddImportOfString(std::string_view name) {
    const std::string_view specifier = tokens_.AcceptString();
    if (!specifier.empty()) outline_.imports.push_back({specifier, name});
  }

  void ReadExport() {
    const bool only_types = tokens_.Accept("type");
    if (tokens_.Peek() != "{" && tokens_.Peek() != "*") {
      has_code_ = true;
      return ReadDeclaration();
    }
    const ModuleClause clause = ReadExportClause(tokens_);
    if (!only_types) AddValues(clause, clause.specifier.empty() ? listed_ : outline_.reexports);
  }

  void ReadDeclaration() {
    constexpr std::string_view kKeywords[] = {"const", "let",   "var",  "async",     "function",
                                              "*",     "class", "enum", "interface", "abstract"};
    std::string_view token = tokens_.Next();
    while (std::ranges::find(kKeywords, token) != std::end(kKeywords)) token = tokens_.Next();
    if (token != "{" && token != "[") return outline_.exports.push_back(token);
    ModuleClause pattern;
    ReadNameList(tokens_, pattern);
    AddValues(pattern, listed_);
  }

  static void AddValues(const ModuleClause& clause, std::vector<ImportedName>& list) {
    for (const ModuleClause::Name& name : clause.names) {
      if (!name.is_type) list.push_back({clause.specifier, name.name, name.alias});
    }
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
  ScriptTokens tokens_;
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
