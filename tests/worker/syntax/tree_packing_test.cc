#include "worker/syntax/tree_packing.h"

#include <gmock/gmock.h>

#include <string>
#include <tuple>
#include <vector>

#include "tests/testing/temp_repo.h"
#include "worker/syntax/project.h"

namespace toolsweep {
namespace {

auto FactsOfTree(const FileIndex& files, SharedStore* trees, std::string_view path) {
  Project project(files, trees);
  std::vector<std::tuple<Syntax, std::string, bool, bool, int, int, int>> facts;
  for (Node node : project.Load(path).root().subtree()) {
    facts.emplace_back(node.kind(), node.text(), node.Has(NodeData::kArrow),
                       node.Has(NodeData::kGetter), node.begin(), node.end(),
                       node.parent() ? static_cast<int>(node.parent().index()) : -1);
  }
  return facts;
}

TEST(TreePacking, AKeptTreeIsTheOneThatParsingGives) {
  // A component is named after its file, so these two differ.
  const std::string svelte =
      R"(<script>export let rows; const drop = (row) => api.delete(row);</script>
      {#each rows as row}<button on:click={() => drop(row)}>Drop &amp; go</button>{/each})";
  const TempRepo repo({{"Cart.svelte", svelte},
                       {"List.svelte", svelte},
                       {"a.tsx", "export const A = () => <b title='&lt;'>{'\\n'}</b>;"},
                       {"b.ts", "class B { get size() { return `a${1}\\t`; } }"},
                       {"en.json", R"({"caf\u00e9": ""})"}});
  const FileIndex files = repo.Index();
  const fs::path store = repo.root() / "trees";
  SharedStore writer(store, 1);
  SharedStore reader(store, 1);
  for (const std::string& path : files.paths()) {
    const auto size_before = fs::file_size(store);
    const auto parsed = FactsOfTree(files, &writer, path);
    const auto size = fs::file_size(store);
    EXPECT_GT(size, size_before) << path;
    EXPECT_EQ(FactsOfTree(files, nullptr, path), parsed) << path;
    EXPECT_EQ(FactsOfTree(files, &reader, path), parsed) << path;
    EXPECT_EQ(fs::file_size(store), size) << path << " was parsed again";
  }
}

}  // namespace
}  // namespace toolsweep
