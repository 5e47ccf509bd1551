#pragma once

#include <algorithm>
#include <nlohmann/ordered_map.hpp>
#include <utility>

namespace toolsweep {

/// The members of a JSON object, in the order of their arrival. The library's own map copies every
/// value, with all that it holds, each time it grows. This one moves them.
template <typename Key, typename Value, typename Less, typename Allocator>
struct JsonObject : nlohmann::ordered_map<Key, Value, Less, Allocator> {
  using Base = nlohmann::ordered_map<Key, Value, Less, Allocator>;
  using Base::Base;
  using Base::operator[];

  template <typename Name>
  std::pair<typename Base::iterator, bool> emplace(Name&& name, Value value) {
    if (const auto known = this->find(name); known != this->end()) return {known, false};
    Append(std::forward<Name>(name)) = std::move(value);
    return {this->end() - 1, true};
  }

  Value& operator[](const Key& name) { return emplace(name, nullptr).first->second; }

  /// Adds a null member, without a search for one of that name.
  template <typename Name>
  Value& Append(Name&& name) {
    if (this->size() == this->capacity()) Grow();
    return this->emplace_back(std::forward<Name>(name), nullptr).second;
  }

 private:
  void Grow() {
    typename Base::Container larger;
    larger.reserve(std::max<std::size_t>(4, 2 * this->size()));
    for (auto& [name, value] : *this) larger.emplace_back(name, std::move(value));
    this->swap(larger);
  }
};

}  // namespace toolsweep
