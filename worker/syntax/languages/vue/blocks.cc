#include "worker/syntax/languages/vue/blocks.h"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>

namespace toolsweep {
namespace {

std::string_view BlockNameAt(std::string_view text, std::size_t at) {
  return text.substr(at + 1, text.find_first_of(" \t\r\n<>/", at + 1) - at - 1);
}

/// The end tag of the template whose content starts at `at`. Templates nest.
std::size_t EndOfTemplateBlock(std::string_view text, std::size_t at) {
  int depth = 1;
  for (at = text.find('<', at); at < text.size(); at = text.find('<', at + 1)) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("</template") && --depth == 0) return at;
    if (rest.starts_with("<!--")) at = EndOfVueTag(text, at);
    if (!rest.starts_with("<template") || BlockNameAt(text, at) != "template") continue;
    at = EndOfVueTag(text, at);
    if (text[at - 1] != '/') ++depth;
  }
  return text.size();
}

}  // namespace

std::size_t EndOfVueTag(std::string_view text, std::size_t at) {
  if (text.substr(at).starts_with("<!--")) return std::min(text.find("-->", at), text.size());
  if (at + 1 == text.size() || std::isalpha(static_cast<unsigned char>(text[at + 1])) == 0)
    return at;
  for (at = text.find_first_of("\"'>", at); at < text.size() && text[at] != '>';
       at = text.find_first_of("\"'>", at + 1)) {
    at = std::min(text.find(text[at], at + 1), text.size());
  }
  return std::min(at, text.size());
}

std::string VueBlock::Attribute(std::string_view name) const {
  static const RE2 kAttribute(R"re(([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))re",
                              RE2::Latin1);
  re2::StringPiece rest(attributes);
  for (std::string key, double_quoted, single_quoted, bare;
       RE2::FindAndConsume(&rest, kAttribute, &key, &double_quoted, &single_quoted, &bare);) {
    if (key == name) return double_quoted.append(single_quoted).append(bare);
  }
  return {};
}

VueBlocks SplitVueBlocks(std::string_view text) {
  static const RE2 kSetup(R"((?:^|\s)setup\b)", RE2::Latin1);
  VueBlocks blocks;
  for (std::size_t at = text.find('<'); at < text.size(); at = text.find('<', at + 1)) {
    const std::string_view name = BlockNameAt(text, at);
    const std::size_t name_end = at + 1 + name.size();
    const std::size_t tag_end = EndOfVueTag(text, at);
    if (tag_end == text.size()) break;
    const bool is_block = tag_end > at && !name.starts_with('!');
    at = tag_end;
    if (!is_block) continue;
    std::size_t end = tag_end + 1;
    if (text[tag_end - 1] != '/') {
      end = name == "template"
                ? EndOfTemplateBlock(text, end)
                : std::min(text.find(std::string("</").append(name), end), text.size());
    }
    const VueBlock block{text.substr(name_end, tag_end - name_end),
                         text.substr(tag_end + 1, end - tag_end - 1)};
    if (name == "template") blocks.markup = block;
    if (name == "script")
      (RE2::PartialMatch(block.attributes, kSetup) ? blocks.setup : blocks.script) = block;
    at = end - 1;
  }
  return blocks;
}

}  // namespace toolsweep
