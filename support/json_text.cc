// Writes JSON. The library's own writer checks and copies byte by byte, which made saving a large
// manifest the slowest step of a command, so it gets only the values that need care.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <functional>

#include "support/json.h"

namespace toolsweep {
namespace {

/// Whether eight bytes hold no quote, backslash or control character, and nothing beyond ASCII.
bool NeedsNoCare(std::uint64_t bytes) {
  constexpr std::uint64_t kEach = 0x0101010101010101;
  // A subtraction sets the top bit of a byte that was smaller.
  const std::uint64_t signs = bytes | (bytes - kEach * ' ') | ((bytes ^ kEach * '"') - kEach) |
                              ((bytes ^ kEach * '\\') - kEach);
  return (signs & kEach * 0x80) == 0;
}

class JsonPrinter {
 public:
  enum class Style { kCompact, kIndented, kSorted };

  static std::string TextOf(const Json& value, Style style) {
    JsonPrinter printer(style);
    printer.Print(value);
    if (style == Style::kIndented) printer.Put("\n");
    printer.text_.resize(printer.size_);
    return std::move(printer.text_);
  }

 private:
  using Entry = Json::object_t::value_type;

  explicit JsonPrinter(Style style) : style_(style) {}

  void Print(const Json& value) {
    if (value.is_string()) {
      PrintString(value.get_ref<const std::string&>());
    } else if (value.is_object()) {
      PrintObject(value.get_ref<const Json::object_t&>());
    } else if (value.is_array()) {
      PrintList("[", value.get_ref<const Json::array_t&>(), "]",
                [&](const Json& item) { Print(item); });
    } else if (value.is_number_integer()) {
      value.is_number_unsigned() ? PrintInteger(value.get<std::uint64_t>())
                                 : PrintInteger(value.get<std::int64_t>());
    } else if (value.is_boolean()) {
      Put(value.get<bool>() ? "true" : "false");
    } else {
      Put(value.is_null() ? "null" : value.dump());
    }
  }

  void PrintObject(const Json::object_t& members) {
    const auto print_member = [&](const Entry& member) {
      PrintString(member.first);
      Put(style_ == Style::kIndented ? ": " : ":");
      Print(member.second);
    };
    if (style_ != Style::kSorted) return PrintList("{", members, "}", print_member);
    std::vector<std::reference_wrapper<const Entry>> sorted(members.begin(), members.end());
    std::sort(sorted.begin(), sorted.end(),
              [](const Entry& a, const Entry& b) { return a.first < b.first; });
    PrintList("{", sorted, "}", print_member);
  }

  void PrintInteger(auto number) {
    const fmt::format_int digits(number);
    Put({digits.data(), digits.size()});
  }

  void PrintList(std::string_view open, const auto& items, std::string_view close,
                 const auto& print_item) {
    Put(open);
    ++depth_;
    for (const auto& item : items) {
      if (&item != &items.front()) Put(",");
      BreakLine();
      print_item(item);
    }
    --depth_;
    if (!items.empty()) BreakLine();
    Put(close);
  }

  void BreakLine() {
    if (style_ != Style::kIndented) return;
    char* line = Extend(1 + 2 * depth_);
    std::fill_n(line + 1, 2 * depth_, ' ');
    *line = '\n';
  }

  void PrintString(const std::string& string) {
    const std::size_t start = size_;
    // Enough even if each byte is escaped.
    char* out = Extend(2 * string.size() + 2);
    *out++ = '"';
    std::string_view rest = string;
    for (std::uint64_t bytes = 0; rest.size() >= sizeof(bytes); out += sizeof(bytes)) {
      std::memcpy(&bytes, rest.data(), sizeof(bytes));
      if (!NeedsNoCare(bytes)) break;
      std::memcpy(out, &bytes, sizeof(bytes));
      rest.remove_prefix(sizeof(bytes));
    }
    for (const char byte : rest) {
      // Control characters, and all beyond ASCII.
      if (static_cast<signed char>(byte) < ' ') {
        size_ = start;
        return Put(Json(string).dump(-1, ' ', false, Json::error_handler_t::replace));
      }
      if (byte == '"' || byte == '\\') *out++ = '\\';
      *out++ = byte;
    }
    *out++ = '"';
    size_ = out - text_.data();
  }

  void Put(std::string_view part) { std::copy(part.begin(), part.end(), Extend(part.size())); }

  /// Unlike std::string::append, this is inlined.
  char* Extend(std::size_t bytes) {
    if (size_ + bytes > text_.size())
      Grow(size_ + bytes + std::min<std::size_t>(size_ + 64, 1 << 16));
    size_ += bytes;
    return text_.data() + size_ - bytes;
  }

  /// Pages cost only once they are written, so a large text had better be moved seldom.
  void Grow(std::size_t size) {
    constexpr std::size_t kLargeText = std::size_t{1} << 20;
    if (size > text_.capacity() && size > kLargeText)
      text_.reserve(std::max(2 * size, 64 * kLargeText));
    text_.resize(size);
  }

  Style style_;
  std::string text_;
  std::size_t size_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

std::string CompactJson(const Json& value) {
  return JsonPrinter::TextOf(value, JsonPrinter::Style::kCompact);
}

std::string PrettyJson(const Json& value) {
  return JsonPrinter::TextOf(value, JsonPrinter::Style::kIndented);
}

std::string JsonAsText(const Json& value) {
  return value.is_string() ? value.get<std::string>() : CompactJson(value);
}

Json TextOrNull(std::string_view text) { return text.empty() ? Json() : Json(text); }

std::string CanonicalJson(const Json& value) {
  return JsonPrinter::TextOf(value, JsonPrinter::Style::kSorted);
}

}  // namespace toolsweep
