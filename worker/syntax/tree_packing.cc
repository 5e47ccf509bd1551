#include "worker/syntax/tree_packing.h"

#include <cstring>
#include <functional>

#include "support/cache_folder.h"
#include "support/hash.h"

namespace toolsweep {
namespace {

// The bytes are the nodes, of which the first tells their number, and then the texts that the
// source lacks.

struct PackedNode {
  std::uint32_t after;
  std::uint32_t begin;
  std::uint32_t end;
  /// Into the source, or past its end into the texts that it lacks.
  std::uint32_t text_begin;
  std::uint32_t text_size : 24;
  std::uint32_t kind : 6;
  std::uint32_t flags : 2;
};
static_assert(static_cast<int>(Syntax::kText) < 64 && NodeData::kGetter < 4);

}  // namespace

SharedStore TreeStoreOf(const fs::path& root) {
  return {fs::path("trees") / HashHex(root.native()), EditionOfProgram()};
}

std::string PackTree(const Tree& tree, std::string_view source) {
  std::string packed(tree.nodes.size() * sizeof(PackedNode), '\0');
  char* next = packed.data();
  std::string other_texts;
  for (const NodeData& node : tree.nodes) {
    const bool is_slice = std::less_equal()(source.begin(), node.text.begin()) &&
                          std::less_equal()(node.text.end(), source.end());
    PackedNode bytes{node.after, node.begin, node.end};
    bytes.text_begin =
        is_slice ? node.text.begin() - source.begin() : source.size() + other_texts.size();
    bytes.text_size = node.text.size();
    bytes.kind = static_cast<std::uint32_t>(node.kind);
    bytes.flags = node.flags;
    if (!is_slice && !node.text.empty()) other_texts += node.text;
    std::memcpy(next, &bytes, sizeof(bytes));
    next += sizeof(bytes);
  }
  return packed.append(other_texts);
}

void UnpackTree(std::string_view packed, std::string_view source, Tree& tree) {
  PackedNode bytes{};
  std::memcpy(&bytes, packed.data(), sizeof(bytes));
  const std::uint32_t count = bytes.after;
  const std::string_view other_texts =
      tree.decoded.emplace_back(packed.substr(count * sizeof(bytes)));
  tree.nodes.reserve(count);
  for (std::uint32_t index = 0; index < count; ++index) {
    std::memcpy(&bytes, packed.data() + index * sizeof(bytes), sizeof(bytes));
    // The parent is the nearest node before this one that has not ended yet.
    std::uint32_t parent = index == 0 ? 0 : index - 1;
    while (parent != 0 && tree.nodes[parent].after <= index) parent = tree.nodes[parent].parent;
    const std::string_view text =
        bytes.text_begin < source.size()
            ? source.substr(bytes.text_begin, bytes.text_size)
            : other_texts.substr(bytes.text_begin - source.size(), bytes.text_size);
    tree.nodes.push_back({static_cast<Syntax>(bytes.kind), static_cast<std::uint8_t>(bytes.flags),
                          parent, bytes.after, bytes.begin, bytes.end, text});
  }
}

}  // namespace toolsweep
