#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "support/hash.h"

namespace toolsweep {

struct TextHash {
  using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name.
  std::size_t operator()(std::string_view text) const { return HashOf(text); }
};

/// A map that is asked with a view, without a copy of the key. Its values stay in place.
template <typename Value>
using TextMap = std::unordered_map<std::string, Value, TextHash, std::equal_to<>>;

/// The entry of `key`, and whether it is new.
template <typename Value>
auto EntryOf(TextMap<Value>& map, std::string_view key) {
  const auto known = map.find(key);
  return known != map.end() ? std::pair(known, false) : map.try_emplace(std::string(key));
}

}  // namespace toolsweep
