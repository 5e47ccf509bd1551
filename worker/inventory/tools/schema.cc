#include "worker/inventory/tools/schema.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "support/text.h"

namespace toolsweep {
namespace {

constexpr double kLongestExample = 5000;

bool IsNumeric(const Field& field) {
  return field.type == Field::Type::kNumber || field.type == Field::Type::kInteger;
}

bool IsFreeText(const Field& field) {
  return field.type == Field::Type::kString && field.options.empty() && !field.has_live_options &&
         field.format.empty() && field.pattern.empty();
}

Json JsonNumber(double number) {
  return number == std::floor(number) ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

std::string_view TypeName(const Field& field) {
  if (field.type == Field::Type::kBoolean) return "boolean";
  if (field.type == Field::Type::kInteger) return "integer";
  return field.type == Field::Type::kNumber ? "number" : "string";
}

std::string DescribeField(const Field& field) {
  std::string text =
      field.label.empty() ? Capitalise(Join(SplitWords(field.param), " ")) : field.label;
  if (!field.placeholder.empty() && field.placeholder != text)
    text += " (" + field.placeholder + ")";
  if (field.has_live_options) text += ". One of the options that the page offers";
  return text;
}

Json PropertyOf(const Field& field) {
  Json property = {{"type", TypeName(field)}, {"description", DescribeField(field)}};
  if (field.type == Field::Type::kBoolean || field.has_live_options) return property;
  if (!field.options.empty()) {
    property["enum"] = field.options;
    return property;
  }
  const bool is_numeric = IsNumeric(field);
  std::optional<double> minimum = field.minimum;
  if (!is_numeric && field.is_required && !minimum) minimum = 1;
  if (minimum) property[is_numeric ? "minimum" : "minLength"] = JsonNumber(*minimum);
  if (field.maximum) property[is_numeric ? "maximum" : "maxLength"] = JsonNumber(*field.maximum);
  if (!is_numeric && !field.pattern.empty()) property["pattern"] = field.pattern;
  if (!is_numeric && !field.format.empty()) property["format"] = field.format;
  return property;
}

std::string SampleText(const Field& field) {
  if (field.format == "email" || HasWord(field.param, "email")) return "test@example.com";
  if (field.format == "uri" || HasWord(field.param, "url website"))
    return "https://example.com/test";
  if (field.format == "uuid") return "3f2b8c1e-5d4a-4b6f-9a7c-0e1d2c3b4a59";
  if (field.format == "date") return "2030-01-15";
  if (HasWord(field.param, "phone tel")) return "5555550100";
  std::string text = "Test " + Join(SplitWords(field.param), " ");
  const double least = std::clamp(field.minimum.value_or(0), 0.0, kLongestExample);
  const double most = std::clamp(field.maximum.value_or(kLongestExample), least, kLongestExample);
  text.resize(static_cast<std::size_t>(std::clamp(static_cast<double>(text.size()), least, most)),
              'x');
  // Forms trim what they are given.
  if (text.ends_with(' ')) text.back() = 'x';
  return text;
}

/// Tries the usual shapes of codes, slugs, colours and numbers.
std::optional<std::string> TextThatMatches(const Field& field) {
  const RE2 pattern(field.pattern, RE2::Quiet);
  std::vector<std::string> samples = {
      SampleText(field), "test",       "test-value",   "test_value",  "Test",
      "Test1234!",       "#336699",    "+15555550100", "example.com", "test@example.com",
      "12:30",           "2030-01-15", "ABC-123"};
  constexpr std::size_t kLongestRun = 20;
  for (std::size_t length = 1; length <= kLongestRun; ++length) {
    for (const char filler : {'1', 'a', 'A'}) samples.emplace_back(length, filler);
  }
  for (const std::string& sample : samples) {
    const auto length = static_cast<double>(sample.size());
    if (length >= field.minimum.value_or(0) && length <= field.maximum.value_or(length) &&
        RE2::PartialMatch(sample, pattern)) {
      return sample;
    }
  }
  return std::nullopt;
}

/// Null if we cannot make one up.
Json ExampleOf(const Field& field) {
  if (field.type == Field::Type::kBoolean) return true;
  if (field.has_live_options) return "*";
  // The first option is usually the one that is already chosen.
  if (!field.options.empty()) return field.options.back();
  if (IsNumeric(field)) {
    const double least = std::max(std::ceil(field.minimum.value_or(1)), 1.0);
    return JsonNumber(std::min(least, field.maximum.value_or(least)));
  }
  if (field.pattern.empty()) return SampleText(field);
  const std::optional<std::string> text = TextThatMatches(field);
  return text ? Json(*text) : Json();
}

/// Leaves a required value out, or gives one of the wrong type, or adds one that has no place.
Json InvalidExample(const Json& schema, Json example) {
  const Json& required = schema["required"];
  if (!required.empty()) {
    example.erase(required.back().get<std::string>());
  } else if (!example.empty()) {
    example.front() = example.front().is_string() ? Json(42) : Json("not valid");
  } else {
    example["unexpected"] = true;
  }
  return example;
}

}  // namespace

ToolInput InputOfTool(const std::vector<Field>& fields, bool is_row) {
  ToolInput input{.valid = Json::object()};
  Json properties = Json::object();
  Json required = Json::array();
  if (is_row) {
    properties["key"] = {{"type", "string"},
                         {"description", "The row's id, or text that only that row contains"},
                         {"minLength", 1}};
    required.push_back("key");
    input.valid["key"] = "*";
  }
  // One piece of free text lets verification recognise the result.
  const auto shown = std::find_if(fields.begin(), fields.end(), IsFreeText);
  // Where no field says that it is required, the handler may insist on any of them.
  const bool rules_unknown = std::none_of(fields.begin(), fields.end(),
                                          [](const Field& field) { return field.is_required; });
  for (const Field& field : fields) {
    if (field.type == Field::Type::kFile || properties.contains(field.param)) continue;
    properties[field.param] = PropertyOf(field);
    const bool must_be_given = field.is_required && !field.is_prefilled;
    if (must_be_given) required.push_back(field.param);
    // An address that is already there may be the one that the account signs in with.
    const bool keeps_address = field.is_prefilled && HasWord(field.param, "email");
    const bool is_shown = &field == (shown == fields.end() ? &fields.front() : &*shown);
    const bool may_be_needed = rules_unknown && !field.is_prefilled &&
                               field.type != Field::Type::kBoolean && !field.has_live_options;
    if (keeps_address || (!field.is_required && !is_shown && !may_be_needed)) continue;
    if (Json example = ExampleOf(field); !example.is_null()) {
      input.valid[field.param] = std::move(example);
    } else if (must_be_given) {
      input.unsolved.push_back(field.param);
      input.valid[field.param] = SampleText(field);
      properties[field.param].erase("pattern");
    }
  }
  input.schema = {{"type", "object"},
                  {"properties", properties},
                  {"required", required},
                  {"additionalProperties", false}};
  input.invalid = InvalidExample(input.schema, input.valid);
  return input;
}

}  // namespace toolsweep
