#include "worker/inventory/tools/schema.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "support/text.h"
#include "worker/inventory/elements/patterns.h"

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
  if (!field.description.empty()) text += ". " + field.description;
  if (field.type == Field::Type::kFile) text += ". A file";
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
  // The limit itself stays too, for whatever does not know the exclusive form.
  if (is_numeric && minimum && field.excludes_minimum)
    property["exclusiveMinimum"] = JsonNumber(*minimum);
  if (is_numeric && field.maximum && field.excludes_maximum)
    property["exclusiveMaximum"] = JsonNumber(*field.maximum);
  if (is_numeric && field.multiple_of > 0) property["multipleOf"] = JsonNumber(*field.multiple_of);
  if (!is_numeric && !field.pattern.empty()) property["pattern"] = field.pattern;
  if (!is_numeric && !field.format.empty()) property["format"] = field.format;
  return property;
}

constexpr std::string_view kFutureDate = "2030-01-15";

/// Text of the form that the field's format or name asks for; empty if that is free.
std::string_view CustomaryText(const Field& field) {
  struct Custom {
    std::string_view format;
    NameSet last_words;
    std::string_view text;
  };
  static const Custom kCustoms[] = {
      {"email", "email emails mail", "test@example.com"},
      {"uri", "url uri website homepage link endpoint", "https://example.com/test"},
      {"uuid", "uuid", "3f2b8c1e-5d4a-4b6f-9a7c-0e1d2c3b4a59"},
      {"date", "date birthday birthdate birth dob", kFutureDate},
      {"date-time", "timestamp", "2030-01-15T12:30:00Z"},
      {"-", "time", "12:30"},
      {"-", "phone tel mobile", "5555550100"},
      {"-", "domain host hostname", "test.example.com"},
      {"-", "color colour", "#336699"},
      {"-", "zip zipcode postcode", "10001"},
      {"-", "amount price quantity", "12"}};
  static const NameSet kCustomSuffixes = "address number code";
  const Words words = SplitWords(field.param);
  for (const Custom& custom : kCustoms) {
    if (field.format == custom.format) return custom.text;
  }
  for (const Custom& custom : kCustoms) {
    const bool is_named =
        !words.empty() &&
        (custom.last_words.Has(words.back()) ||
         (words.size() == 2 && kCustomSuffixes.Has(words[1]) && custom.last_words.Has(words[0])));
    if (is_named) return custom.text;
  }
  return {};
}

bool FitsLength(std::string_view text, const Field& field) {
  const auto length = static_cast<double>(text.size());
  return length >= field.minimum.value_or(0) && length <= field.maximum.value_or(length);
}

/// Most dates that a form asks for lie ahead, but not a birthday, nor one that has an upper limit.
std::string_view SampleDate(const Field& field) {
  static const NameSet kBirth = "birthday birthdate birth born dob";
  if (!FindWord(SplitWords(field.param), kBirth).empty()) return "1990-01-15";
  return field.has_ceiling ? "2025-01-15" : kFutureDate;
}

std::string SampleText(const Field& field) {
  std::string_view customary = CustomaryText(field);
  if (customary == kFutureDate) customary = SampleDate(field);
  if (!customary.empty() && (FitsLength(customary, field) || !field.format.empty()))
    return std::string(customary);
  // Checks that are written as functions seldom let such names have spaces or capitals.
  static const NameSet kHandles = "slug username handle identifier subdomain";
  const Words words = SplitWords(field.param);
  std::string text =
      FindWord(words, kHandles).empty() ? "Test " + Join(words, " ") : "test" + Join(words, "");
  const double least = std::clamp(field.minimum.value_or(0), 0.0, kLongestExample);
  const double most = std::clamp(field.maximum.value_or(kLongestExample), least, kLongestExample);
  text.resize(static_cast<std::size_t>(std::clamp(static_cast<double>(text.size()), least, most)),
              'x');
  // Forms trim what they are given.
  if (text.ends_with(' ')) text.back() = 'x';
  return text;
}

/// Tries the usual shapes of text, then what the pattern itself spells out.
std::optional<std::string> TextThatMatches(const Field& field) {
  constexpr std::size_t kMostRepeats = 40;
  const RE2 pattern(field.pattern, RE2::Quiet);
  const auto fits = [&](const std::string& sample) {
    return !sample.empty() && FitsLength(sample, field) && RE2::PartialMatch(sample, pattern);
  };
  const std::vector<std::string> usual = {
      SampleText(field),  "test",       "test-value",      "Test1234!", "example.com",
      "test@example.com", "2030-01-15", "2030-01-15T12:30"};
  if (const auto sample = std::ranges::find_if(usual, fits); sample != usual.end()) return *sample;
  for (std::size_t repeats = 1; repeats <= kMostRepeats; ++repeats) {
    if (std::string sample = TextForPattern(field.pattern, repeats); fits(sample)) return sample;
  }
  return std::nullopt;
}

/// The allowed number nearest to 1, whole if it can be.
double SampleNumber(const Field& field) {
  const double step = field.multiple_of > 0 ? *field.multiple_of : 1;
  double steps = std::ceil(1 / step);
  if (field.minimum) {
    const double least = *field.minimum / step;
    steps = std::max(steps, field.excludes_minimum ? std::floor(least) + 1 : std::ceil(least));
  }
  if (!field.maximum) return steps * step;
  const double most = *field.maximum / step;
  const double number =
      std::min(steps, field.excludes_maximum ? std::ceil(most) - 1 : std::floor(most)) * step;
  const bool is_too_low =
      field.minimum && (field.excludes_minimum ? number <= field.minimum : number < field.minimum);
  return is_too_low ? (*field.minimum + *field.maximum) / 2 : number;
}

/// Null if we cannot make one up.
Json ExampleOf(const Field& field) {
  if (field.type == Field::Type::kBoolean) return true;
  if (field.has_live_options) return "*";
  // The first option is usually the one that is already chosen.
  if (!field.options.empty()) return field.options.back();
  if (IsNumeric(field)) return JsonNumber(SampleNumber(field));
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
    if (properties.contains(field.param)) continue;
    properties[field.param] = PropertyOf(field);
    const bool must_be_given = field.is_required && !field.is_prefilled;
    if (must_be_given) required.push_back(field.param);
    // An address that is already there may be the one that the account signs in with.
    const bool keeps_address = field.is_prefilled && HasWord(field.param, "email");
    const bool is_shown = &field == (shown == fields.end() ? &fields.front() : &*shown);
    // An optional field that is left empty may still be checked as "".
    const bool is_constrained = field.minimum > 0 || !field.pattern.empty();
    const bool may_be_needed = (rules_unknown || is_constrained) && !field.is_prefilled &&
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
