// Parses the files that it is given and walks their trees, so that the compiler learns which of
// tree-sitter's paths are taken.
#include <tree_sitter/api.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

extern "C" {
const TSLanguage* tree_sitter_typescript();
const TSLanguage* tree_sitter_tsx();
}

namespace {

void Walk(TSTreeCursor& cursor) {
  ts_node_end_byte(ts_tree_cursor_current_node(&cursor));
  if (!ts_tree_cursor_goto_first_child(&cursor)) return;
  do {
    Walk(cursor);
  } while (ts_tree_cursor_goto_next_sibling(&cursor));
  ts_tree_cursor_goto_parent(&cursor);
}

}  // namespace

int main(int argc, char** argv) {
  TSParser* parser = ts_parser_new();
  for (const std::string& path : std::vector<std::string>(argv + 1, argv + argc)) {
    std::ifstream file(path);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    ts_parser_set_language(parser,
                           path.ends_with(".tsx") ? tree_sitter_tsx() : tree_sitter_typescript());
    TSTree* tree = ts_parser_parse_string(parser, nullptr, text.data(), text.size());
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    Walk(cursor);
    ts_tree_cursor_delete(&cursor);
    ts_tree_delete(tree);
  }
  ts_parser_delete(parser);
}
