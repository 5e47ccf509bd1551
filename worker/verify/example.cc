#include "worker/verify/example.h"

#include <re2/re2.h>

#include <algorithm>
#include <random>

#include "support/text.h"
#include "worker/verify/failure.h"

namespace toolsweep {
namespace {

constexpr std::size_t kTokenLength = 8;
constexpr std::size_t kNoLimit = std::size_t{1} << 20;

/// Lower-case letters pass nearly any validation, and survive slugs and case changes.
std::string NewToken() {
  constexpr std::string_view kLetters = "bcdfghjklmnpqrstvwxz";
  std::random_device random;
  std::string token(kTokenLength, ' ');
  for (char& letter : token) letter = kLetters[random() % kLetters.size()];
  return token;
}

const Json& PropertyOf(const Json& tool, const std::string& param) {
  return Member(Member(Member(tool, "inputSchema"), "properties"), param);
}

/// An option that is offered, allowed by the schema and not chosen already, or null.
Json AnotherChoice(const Json& property, const Json& field) {
  const Json& allowed = Member(property, "enum");
  for (const Json& choice : allowed.is_array() ? allowed : Member(field, "choices")) {
    const std::string text = JsonAsText(choice);
    const bool is_current = AsciiLower(text) == AsciiLower(StringAt(field, "value"));
    if (!text.empty() && !is_current) return choice;
  }
  return nullptr;
}

/// An example that repeats what the page already holds would show no effect.
void MakeItChangeSomething(const Json& tool, const Json& fields, Json& input) {
  for (const auto& entry : input.items()) {
    const Json& field = Member(fields, entry.key());
    if (!field.is_null() && !HoldsAlready(field, entry.value())) return;
  }
  for (const auto& entry : input.items()) {
    const Json& field = Member(fields, entry.key());
    if (field.is_null()) continue;
    Json other = entry.value().is_boolean() ? Json(entry.value() == false)
                                            : AnotherChoice(PropertyOf(tool, entry.key()), field);
    if (other.is_null()) continue;
    entry.value() = std::move(other);
    return;
  }
}

/// An e-mail address that the form already holds may be the one that the account signs in with.
void KeepAddresses(const Json& tool, const Json& fields, Json& input) {
  static const RE2 address(R"(\S+@\S+\.\S+)");
  const std::vector<std::string> required = StringsAt(Member(tool, "inputSchema"), "required");
  for (const auto& field : fields.items()) {
    const bool is_optional =
        std::find(required.begin(), required.end(), field.key()) == required.end();
    if (is_optional && input.size() > 1 &&
        RE2::FullMatch(StringAt(field.value(), "value"), address))
      input.erase(field.key());
  }
}

/// How long a text the parameter takes, or 0 if it is not free text.
std::size_t RoomIn(const Json& property, const Json& field, const std::string& text,
                   bool has_drive) {
  static const RE2 words(R"([\pL][\pL\pN\s,.!?'_-]*)");
  static const RE2 dotted(R"(\w\.\w)");
  // A pattern that only forbids blank text leaves it free.
  const bool has_pattern = StringAt(property, "pattern", "\\S") != "\\S";
  if (property.contains("enum") || has_pattern || property.contains("format")) return 0;
  if (!RE2::FullMatch(text, words) || RE2::PartialMatch(text, dotted)) return 0;
  // With no field to look at, a single word might be an id.
  if (has_drive ? !IsTrue(field, "freeText") : !Contains(text, " ")) return 0;

  std::size_t room = kNoLimit;
  for (const Json* limit : {&Member(property, "maxLength"), &Member(field, "maxLength")}) {
    if (limit->is_number() && *limit >= 0) room = std::min(room, limit->get<std::size_t>());
  }
  return room;
}

/// Required parameters first: they are the ones that a page shows.
std::vector<std::string> TextParams(const Json& tool, const Json& input) {
  std::vector<std::string> params;
  for (const auto& entry : input.items()) {
    if (entry.value().is_string()) params.push_back(entry.key());
  }
  const std::vector<std::string> required = StringsAt(Member(tool, "inputSchema"), "required");
  std::stable_partition(params.begin(), params.end(), [&](const std::string& param) {
    return std::find(required.begin(), required.end(), param) != required.end();
  });
  return params;
}

void AddToken(const Json& tool, const Json& live, bool production, Example& example) {
  const std::string token = NewToken();
  const std::string mark = production ? fmt::format("{} {}", kProductionMarker, token) : token;
  bool takes_text = false;
  for (const std::string& param : TextParams(tool, example.input)) {
    const std::string text = example.input[param];
    const Json& field = Member(Member(live, "fields"), param);
    const std::size_t room = RoomIn(PropertyOf(tool, param), field, text, !live.is_null());
    takes_text = takes_text || room > 0 || IsTrue(field, "freeText");
    if (room > 0) example.free_texts.push_back(param);
    if (room < mark.size() || !example.token.empty()) continue;
    // A value without spaces may have to stay so.
    std::string marked =
        fmt::format("{}{}{}", text, production || Contains(text, " ") ? " " : "", mark);
    // As long as allowed, which no minimum length can object to.
    if (marked.size() > room) marked = mark + std::string(room - mark.size(), 'x');
    example.input[param] = marked;
    example.token = token;
  }
  if (production && example.token.empty() && takes_text)
    throw Untestable(Diagnosis::kExampleUnusable,
                     "no text of the example is plain words with room for the marker {}",
                     kProductionMarker);
}

}  // namespace

bool HoldsAlready(const Json& field, const Json& value) {
  const Json& held = Member(field, "value");
  if (value.is_string())
    return AsciiLower(StringAt(field, "value")) == AsciiLower(value.get<std::string>());
  return held == value || held == CompactJson(value);
}

Example PrepareExample(const Json& tool, const Json& live, bool production) {
  const Json& valid = Member(Member(tool, "examples"), "valid");
  if (!valid.is_object())
    throw Untestable(Diagnosis::kExampleUnusable, "examples.valid must be an object");
  Example example{.input = valid, .previous = Json::object()};
  const Json& fields = Member(live, "fields");

  KeepAddresses(tool, fields, example.input);
  for (const auto& entry : example.input.items()) {
    const Json& field = Member(fields, entry.key());
    if (field.is_null()) continue;
    example.previous[entry.key()] = Member(field, "value");
    if (entry.value() != "*") continue;
    entry.value() = AnotherChoice(PropertyOf(tool, entry.key()), field);
    if (!entry.value().is_null()) continue;
    const std::string only_option = StringAt(field, "value");
    if (only_option.empty())
      throw Untestable(Diagnosis::kNoTestData, "{} has no option to choose; add test data",
                       entry.key());
    entry.value() = only_option;
  }
  if (IsTrue(Member(tool, "drive"), "row")) example.input["key"] = StringAt(live, "key");

  if (MutationOf(tool) != Mutation::kNone) AddToken(tool, live, production, example);
  MakeItChangeSomething(tool, fields, example.input);
  return example;
}

}  // namespace toolsweep
