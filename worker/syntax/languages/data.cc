// Files that are read only for the values that others import. The TSX grammar reads JSON too.
#include "worker/syntax/language.h"
#include "worker/syntax/script_front_end.h"

namespace toolsweep {

const Language& DataLanguage() {
  static const Language kData{.suffixes = {".json", ".cjs"},
                              .is_cached = true,
                              .append = [](TreeBuilder& builder, const SourceText& /*source*/) {
                                AppendScript(builder, builder.whole(), Grammar::kTsx);
                              }};
  return kData;
}

}  // namespace toolsweep
