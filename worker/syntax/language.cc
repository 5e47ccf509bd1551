#include "worker/syntax/language.h"

#include <fmt/format.h>

#include <algorithm>

#include "worker/syntax/languages/catalogue.h"

namespace toolsweep {
namespace {

bool HasSuffixOf(const Language& language, std::string_view path) {
  return std::any_of(language.suffixes.begin(), language.suffixes.end(),
                     [&](std::string_view suffix) { return path.ends_with(suffix); });
}

}  // namespace

const Language* FindLanguage(const SourceText& source) {
  const Language* usual = nullptr;
  for (const auto entry : kLanguages) {
    const Language& language = entry();
    if (!HasSuffixOf(language, source.path)) continue;
    if (language.claims == nullptr) {
      usual = &language;
    } else if (language.claims(source)) {
      return &language;
    }
  }
  return usual;
}

bool IsParsable(std::string_view path) {
  return std::any_of(kLanguages.begin(), kLanguages.end(),
                     [&](const auto entry) { return HasSuffixOf(entry(), path); });
}

bool MayHoldMarkup(std::string_view path) {
  return std::any_of(kLanguages.begin(), kLanguages.end(), [&](const auto entry) {
    return entry().holds != Language::Holds::kCode && HasSuffixOf(entry(), path);
  });
}

bool MayBindAction(const SourceText& source) {
  const Language* language = FindLanguage(source);
  return language != nullptr && language->may_bind_action != nullptr &&
         language->may_bind_action(source);
}

std::string BracedAttribute(std::string_view name, std::string_view key) {
  return fmt::format("{}={{{}}}", name, key);
}

}  // namespace toolsweep
