#include "shards/secrets.h"

#include <fmt/format.h>
#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>

#include "support/base64.h"
#include "support/json.h"
#include "support/text.h"

namespace toolsweep {
namespace {

constexpr const char* kSessionMask = "[session]";
constexpr const char* kTokenTail = R"((?:[\w.~+/=-]|%[0-9a-f]{2})*)";

/// This much of a token identifies it, also where a message has cut it short.
constexpr std::size_t kTokenHead = 16;
constexpr std::size_t kShortestToken = 6;

/// Every way in which a log, a URL, JSON or HTML writes a character that is no ASCII letter or
/// digit.
std::string SpellingsOfCharacter(std::string_view bytes, int code) {
  std::string percent;
  for (const unsigned char byte : bytes) percent += fmt::format("%(?:25)*{:02x}", byte);
  const int above_plane = code - 0x10000;
  const std::string escaped =
      above_plane < 0 ? fmt::format(R"(\\+(?:u{0:04x}|x{0:02x}))", code)
                      : fmt::format(R"(\\+u{:04x}\\+u{:04x})", 0xD800 + (above_plane >> 10),
                                    0xDC00 + (above_plane & 0x3FF));
  const char* by_name = std::isspace(static_cast<unsigned char>(bytes[0])) != 0 ? R"(|\+|\\+[nrt])"
                        : Contains("&<>\"'", bytes) ? "|&(?:amp|lt|gt|quot|apos);"
                                                    : "";
  return fmt::format(R"((?:{0}|{1}|&#0*{2};|&#x0*{2:x};{3}|\\*\x{{{2:x}}}))", percent, escaped,
                     code, by_name);
}

std::string SpellingsOf(std::string_view value) {
  std::string pattern;
  while (!value.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(value.data()),
                                         std::ssize(value), &code);
    const std::string_view bytes = value.substr(0, length > 0 ? length : 1);
    const bool is_plain = std::isalnum(static_cast<unsigned char>(bytes[0])) != 0;
    pattern += length <= 0 ? R"(\C{1,3})"
               : is_plain  ? std::string(bytes)
                           : SpellingsOfCharacter(bytes, code);
    value.remove_prefix(bytes.size());
  }
  return pattern;
}

/// Base64 spells a value in one of three ways, by how many bytes come before it.
std::string Base64SpellingsOf(const std::string& value) {
  std::string pattern;
  for (std::size_t skipped = 0; skipped < 3 && skipped + kShortestToken <= value.size();
       ++skipped) {
    const std::string whole_groups = value.substr(skipped, (value.size() - skipped) / 3 * 3);
    pattern += fmt::format(R"(|[\w+/]*(?-i:{})[\w+/=]*)", SpellingsOf(EncodeBase64(whole_groups)));
  }
  return pattern;
}

/// As a browser's btoa takes it. The value itself if it has other characters.
std::string InLatin1(const std::string& value) {
  std::string bytes;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const auto lead = static_cast<unsigned char>(value[at]);
    if (lead > 0xC3) return value;
    bytes += lead < 0xC2 ? value[at] : static_cast<char>((lead << 6) | (value[++at] & 0x3F));
  }
  return bytes;
}

class KnownSecrets {
 public:
  static KnownSecrets& OfProcess() {
    static KnownSecrets known;
    return known;
  }

  void Add(const std::string& value, const std::string& pattern, std::string mask) {
    static const RE2 word(R"([[:alpha:]_-]{1,12}|.{1,5})");
    Keep({value.size(), value}, fmt::format("()(?:{})", pattern), std::move(mask),
         RE2::FullMatch(value, word));
  }

  /// A server may replace a token at any time, and is then the only one to know the new value.
  void AddTokenName(const std::string& name) {
    Keep({0, name},
         fmt::format(R"((\b{}(?:=|\\*["']?: ?\\*["']))[\w.~+/%-]{{{}}}{})", RE2::QuoteMeta(name),
                     kTokenHead, kTokenTail),
         kSessionMask, /*spares_names=*/true);
  }

  std::string Hide(std::string text, bool is_name) {
    static const RE2 token(R"(\b([Bb]earer )[\w.~+/=-]{16,}|\beyJ[\w-]{8,}\.eyJ[\w.-]+)");
    const std::lock_guard lock(mutex_);
    // Replaced in two steps, so that no secret is found in another's mask.
    std::vector<const std::string*> masks;
    for (const auto& [key, entry] : entries_) {
      if (is_name && entry.spares_names) continue;
      if (RE2::GlobalReplace(&text, *entry.pattern, R"(\1)" + Placeholder(masks.size())) > 0)
        masks.push_back(&entry.mask);
    }
    for (std::size_t i = 0; i < masks.size(); ++i)
      text = ReplaceAll(text, Placeholder(i), *masks[i]);
    RE2::GlobalReplace(&text, token, fmt::format(R"(\1{})", kSessionMask));
    return text;
  }

 private:
  using Key = std::pair<std::size_t, std::string>;
  struct Entry {
    std::unique_ptr<RE2> pattern;  ///< Its first group stays in the text.
    std::string mask;
    bool spares_names = false;
  };

  void Keep(const Key& key, const std::string& pattern, std::string mask, bool spares_names) {
    const std::lock_guard lock(mutex_);
    Entry& entry = entries_[key];
    if (entry.pattern) return;
    entry = {std::make_unique<RE2>("(?i)" + pattern), std::move(mask), spares_names};
  }

  static std::string Placeholder(std::size_t number) {
    return fmt::format("\x02{}\x03", std::string(number + 1, '\x1A'));
  }

  std::mutex mutex_;
  /// Longest first, since one secret may be part of another.
  std::map<Key, Entry, std::greater<>> entries_;
};

void RememberToken(const std::string& token) {
  static const RE2 ascii(R"([!-~]+)");
  const bool by_head = token.size() > kTokenHead && RE2::FullMatch(token, ascii);
  const std::string head = by_head ? token.substr(0, kTokenHead) : token;
  KnownSecrets::OfProcess().Add(head, SpellingsOf(head) + (by_head ? kTokenTail : ""),
                                kSessionMask);
}

/// Settings and ids are stored in the same places, and hiding "dark" would only garble messages.
void RememberIfToken(const std::string& name, const std::string& value, bool is_suspect) {
  static const RE2 secret_name("(?i)sess|token|auth|jwt|secret|pass|csrf|xsrf|sid$|api.?key");
  static const RE2 harmless(R"(https?(:|%3A).*|/.*|[\d.]{1,13}|[a-z]{1,13}|\S+@\S+)");
  static const RE2 opaque(R"([\w.~+/=%:|-]{24,})");
  static const RE2 id(
      R"([[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}|\d{4}-\d\d-\d\dT.*)");
  static const RE2 part(R"((?:%[[:xdigit:]]{2}|[^\w+/=-])*([\w+/=-]*))");
  if (value.size() < kShortestToken || RE2::FullMatch(value, harmless)) return;
  if (is_suspect || RE2::PartialMatch(name, secret_name)) {
    KnownSecrets::OfProcess().AddTokenName(name);
  } else if (!RE2::FullMatch(value, opaque) || RE2::FullMatch(value, id)) {
    return;
  }
  RememberToken(value);
  // A server may log the id without the signature or the prefix that the cookie has.
  re2::StringPiece rest(value);
  for (std::string piece; !rest.empty() && RE2::Consume(&rest, part, &piece);) {
    if (piece.size() >= kTokenHead) RememberToken(piece);
    if (piece.empty()) break;
  }
}

/// Apps store their tokens inside JSON, and that at times inside JSON again.
void RememberStored(const std::string& name, const Json& value, int depth = 0) {
  if (depth > kMaxJsonDepth) return;
  if (value.is_structured()) {
    for (const auto& item : value.items())
      RememberStored(value.is_array() || item.key() == "value" ? name : item.key(), item.value(),
                     depth + 1);
  } else if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    const Json inner = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    inner.is_structured() || inner.is_string() ? RememberStored(name, inner, depth + 1)
                                               : RememberIfToken(name, text, false);
  }
}

void HideInValue(Json& value, std::string_view key) {
  static const RE2 names(
      "id|role|outcome|checks?|diagnosis|browser|url|place|route|from|type|method");
  if (value.is_string()) {
    if (key == "screenshot") return;
    value = KnownSecrets::OfProcess().Hide(value, RE2::FullMatch(key, names));
  } else if (value.is_structured()) {
    for (const auto& item : value.items())
      HideInValue(item.value(), value.is_array() ? key : item.key());
  }
}

}  // namespace

std::vector<std::string> VariablesOf(const Json& fixture) {
  std::vector<std::string> named = StringsAt(fixture, "env");
  for (const Json& step : Member(Member(fixture, "login"), "steps")) {
    named.push_back(StringAt(step, "env"));
  }
  std::vector<std::string> variables;
  for (std::string& variable : named) {
    if (!variable.empty() && std::ranges::count(variables, variable) == 0)
      variables.push_back(std::move(variable));
  }
  return variables;
}

std::vector<Secret> SecretsOf(const Json& fixture) {
  std::vector<Secret> secrets;
  for (const std::string& variable : VariablesOf(fixture)) {
    const char* value = std::getenv(variable.c_str());
    if (value != nullptr && *value != '\0') secrets.push_back({variable, value});
  }
  return secrets;
}

void RememberSecret(const Secret& secret) {
  // A page shows a value without the white space around it.
  const std::string value(Trim(secret.value));
  if (value.empty()) return;
  KnownSecrets::OfProcess().Add(
      value, SpellingsOf(value) + Base64SpellingsOf(value) + Base64SpellingsOf(InLatin1(value)),
      "$" + secret.variable);
}

void RememberSession(const Json& state) {
  for (const Json& cookie : Member(state, "cookies"))
    RememberIfToken(StringAt(cookie, "name"), StringAt(cookie, "value"),
                    IsTrue(cookie, "httpOnly"));
  for (const Json& origin : Member(state, "origins")) {
    for (const char* store : {"localStorage", "sessionStorage"}) {
      for (const Json& item : Member(origin, store))
        RememberStored(StringAt(item, "name"), Member(item, "value"));
    }
    RememberStored("", Member(origin, "indexedDB"));
  }
}

std::string HideSecrets(std::string text) {
  return KnownSecrets::OfProcess().Hide(std::move(text), /*is_name=*/false);
}

void RememberSecretsOf(const Json& app) {
  for (const Json& fixture : Member(app, "authFixtures")) {
    for (const Secret& secret : SecretsOf(fixture)) RememberSecret(secret);
  }
}

std::string HideSecrets(std::string output, const Json& app) {
  RememberSecretsOf(app);
  return HideSecrets(std::move(output));
}

void HideSecretsIn(Json& result) { HideInValue(result, ""); }

}  // namespace toolsweep
