#pragma once

#include <tree_sitter/api.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace toolsweep {

/// A grammar whose whole parse table is one array. To save space, a generated grammar keeps most
/// of its states as lists, and the search through those takes a tenth of a parse.
class DenseLanguage {
 public:
  explicit DenseLanguage(const TSLanguage* generated);
  ~DenseLanguage();

  const TSLanguage* get() const { return language_.get(); }

 private:
  std::unique_ptr<TSLanguage> language_;
  std::vector<std::uint16_t> table_;
};

}  // namespace toolsweep
