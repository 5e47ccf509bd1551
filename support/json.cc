#include "support/json.h"

#include <simdjson.h>
#include <algorithm>
#include <optional>
#include <unordered_set>

#include "support/error.h"
#include "support/paths.h"

namespace toolsweep {
namespace {

/// Builds the document, refusing the two things that the library lets through: a repeated key,
/// whose first value would be lost, and nesting deep enough to overflow the stack of a writer.
class StrictBuilder {
 public:
  explicit StrictBuilder(Json& document) : next_(&document) {}

  bool null() { return Add(nullptr); }
  bool boolean(bool value) { return Add(value); }
  bool number_integer(std::int64_t value) { return Add(value); }
  bool number_unsigned(std::uint64_t value) { return Add(value); }
  bool number_float(double value, const std::string& /*written*/) { return Add(value); }
  bool string(std::string& value) { return Add(value); }
  bool binary(Json::binary_t& value) { return Add(value); }
  bool start_object(std::size_t /*size*/) { return Enter(Json::object()); }
  bool start_array(std::size_t /*size*/) { return Enter(Json::array()); }
  bool end_object() { return Leave(); }
  bool end_array() { return Leave(); }

  bool key(std::string& name) {
    if (!open_.back().keys.insert(name).second) {
      return Refuse(fmt::format("the key \"{}\" appears twice in one object", name));
    }
    next_ = &open_.back().list->get_ref<Json::object_t&>().Append(name);
    return true;
  }

  bool parse_error(std::size_t, const std::string&, const Json::exception& error) {
    std::string_view text = error.what();
    // Drops the library's error code and position, since we give the line ourselves.
    std::size_t detail = text.find(" - ");
    return Refuse(std::string(
        text.substr(detail != std::string_view::npos ? detail + 3 : text.find("] ") + 2, 200)));
  }

  const std::string& cause() const { return cause_; }

 private:
  struct Level {
    Json* list;
    std::unordered_set<std::string> keys;
  };

  bool Add(Json value) {
    if (!open_.empty() && open_.back().list->is_array()) next_ = &open_.back().list->emplace_back();
    *next_ = std::move(value);
    return true;
  }
  bool Enter(Json list) {
    if (open_.size() == kMaxJsonDepth) {
      return Refuse(fmt::format("nested more than {} levels deep", kMaxJsonDepth));
    }
    Add(std::move(list));
    open_.push_back({next_});
    return true;
  }
  bool Leave() {
    open_.pop_back();
    return true;
  }
  bool Refuse(std::string cause) {
    cause_ = std::move(cause);
    return false;
  }

  Json* next_;
  std::vector<Level> open_;
  std::string cause_;
};

/// Shares its position with the caller, who thereby learns where the parser stopped.
struct TrackedCursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char** position;

  reference operator*() const { return **position; }
  TrackedCursor& operator++() {
    ++*position;
    return *this;
  }
  bool operator==(const TrackedCursor& other) const { return *position == *other.position; }
};

std::size_t LineOfLastRead(std::string_view text, const char* position) {
  return std::count(text.data(), position == text.data() ? position : position - 1, '\n') + 1;
}

bool RepeatsAKey(const Json::object_t& members) {
  constexpr std::size_t kFewKeys = 64;
  if (members.size() > kFewKeys) {
    std::unordered_set<std::string_view> keys(members.size());
    return std::any_of(members.begin(), members.end(),
                       [&](const auto& member) { return !keys.insert(member.first).second; });
  }
  for (auto member = members.begin(); member != members.end(); ++member) {
    const auto is_same = [&](const auto& earlier) { return earlier.first == member->first; };
    if (std::any_of(members.begin(), member, is_same)) return true;
  }
  return false;
}

/// False if an object repeats a key, which the careful parser then reports.
bool Convert(simdjson::dom::element element, Json& value) {
  using Type = simdjson::dom::element_type;
  switch (element.type()) {
    case Type::OBJECT: {
      const simdjson::dom::object object = element.get_object().value_unsafe();
      auto& members = (value = Json::object()).get_ref<Json::object_t&>();
      members.reserve(object.size());
      for (const auto [key, member] : object) {
        if (!Convert(member, members.Append(key))) return false;
      }
      return !RepeatsAKey(members);
    }
    case Type::ARRAY: {
      const simdjson::dom::array array = element.get_array().value_unsafe();
      auto& items = (value = Json::array()).get_ref<Json::array_t&>();
      items.reserve(array.size());
      return std::all_of(array.begin(), array.end(), [&](simdjson::dom::element item) {
        return Convert(item, items.emplace_back());
      });
    }
    case Type::STRING:
      value = element.get_string().value_unsafe();
      break;
    case Type::INT64:
    case Type::UINT64:
      // As the careful parser has it, only a negative number is signed.
      value = element.is_uint64() ? Json(element.get_uint64().value_unsafe())
                                  : Json(element.get_int64().value_unsafe());
      break;
    case Type::DOUBLE:
      value = element.get_double().value_unsafe();
      break;
    case Type::BOOL:
      value = element.get_bool().value_unsafe();
      break;
    case Type::NULL_VALUE:
      break;
  }
  return true;
}

std::optional<Json> ParsePlainJson(std::string_view text) {
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  std::optional<Json> document = Json();
  if (parser.allocate(text.size(), kMaxJsonDepth) != simdjson::SUCCESS ||
      parser.parse(text.data(), text.size()).get(root) != simdjson::SUCCESS ||
      !Convert(root, *document))
    document.reset();
  return document;
}

}  // namespace

Json ParseJson(std::string_view text, std::string_view origin) {
  // simdjson is five times as fast, but knows no comments and cannot say where an error is.
  if (std::optional<Json> plain = ParsePlainJson(text)) return std::move(*plain);
  Json document;
  StrictBuilder builder(document);
  const char* position = text.data();
  const char* end = position + text.size();
  if (Json::sax_parse(TrackedCursor{&position}, TrackedCursor{&end}, &builder,
                      Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true)) {
    return document;
  }
  throw InputError("{}:{}: {}", origin, LineOfLastRead(text, position), builder.cause());
}

bool HasJsonComment(std::string_view text) {
  // No string spans lines, so only a line with the start of a comment has to be read.
  bool in_string = false;
  std::size_t at = 0;
  for (std::size_t slash = text.find('/'); slash < text.size(); slash = text.find('/', slash + 1)) {
    if (text.substr(slash, 2) != "//" && text.substr(slash, 2) != "/*") continue;
    if (const std::size_t line = text.substr(at, slash - at).rfind('\n');
        line != std::string_view::npos) {
      at += line;
      in_string = false;
    }
    for (; at < slash; ++at) {
      if (text[at] == '"') in_string = !in_string;
      if (text[at] == '\\' && at + 1 < slash) ++at;
    }
    if (!in_string) return true;
  }
  return false;
}

std::size_t LineOfJsonValue(std::string_view text, std::string_view pointer) {
  using Event = Json::parse_event_t;
  struct Level {
    std::string key;
    std::size_t values_seen = 0;
  };
  const char* position = text.data();
  const char* end = position + text.size();
  const char* nearest = position;
  std::vector<Level> levels(1);
  auto visit = [&](int depth, Event event, Json& parsed) {
    if (event == Event::object_end || event == Event::array_end) return true;
    levels.resize(depth + 1);
    if (event == Event::key) {
      levels.back().key = parsed.get<std::string>();
      return true;
    }
    ++levels.back().values_seen;
    std::string path;
    for (int i = 1; i <= depth; ++i) {
      const Level& level = levels[i];
      path.append("/").append(level.key.empty() ? std::to_string(level.values_seen - 1)
                                                : level.key);
    }
    if (IsWithin(pointer, path)) nearest = position;
    return true;
  };
  const Json unused = Json::parse(TrackedCursor{&position}, TrackedCursor{&end}, visit,
                                  /*allow_exceptions=*/false, /*ignore_comments=*/true);
  return LineOfLastRead(text, nearest);
}

const Json& Member(const Json& object, std::string_view key) {
  static const Json null;
  if (!object.is_object()) return null;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (name == key) return value;
  }
  return null;
}

std::string StringAt(const Json& object, std::string_view key, std::string_view fallback) {
  const Json& value = Member(object, key);
  return value.is_string() ? value.get<std::string>() : std::string(fallback);
}

std::vector<std::string> StringsAt(const Json& object, std::string_view key) {
  std::vector<std::string> strings;
  const Json& array = Member(object, key);
  if (!array.is_array()) return strings;
  for (const Json& item : array) {
    if (item.is_string()) strings.push_back(item.get<std::string>());
  }
  return strings;
}

bool IsTrue(const Json& object, std::string_view key) {
  const Json& value = Member(object, key);
  return value.is_boolean() && value.get<bool>();
}

}  // namespace toolsweep
