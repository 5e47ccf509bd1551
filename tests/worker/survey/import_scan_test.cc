#include "worker/survey/import_scan.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace toolsweep {
namespace {

std::vector<std::string> Spelled(const std::vector<ImportedName>& names) {
  std::vector<std::string> spelled;
  spelled.reserve(names.size());
  for (const ImportedName& name : names) {
    spelled.push_back(fmt::format("{}:{}>{}", name.specifier, name.name, name.alias));
  }
  return spelled;
}

constexpr std::string_view kEveryForm =
    "\xEF\xBB\xBF'use client'\r\n"
    "import A, { b as c, /* d, */ type E, type } from \"./1\"\r\n"
    "import type { F } from './2'; import * as g from './3'; import './4';\r\n"
    "export { h as default } from './5'; export * from './6'; export type * from './7';\r\n"
    "export async function é() { return <p>Don't</p> }\r\n"
    "export const { i, j: k } = require('./8'), l = lazy(() => import(/* chunk */ `./9`));";

TEST(ImportScan, ReadsEveryForm) {
  const ModuleOutline outline = ScanModule(kEveryForm);
  EXPECT_THAT(Spelled(outline.imports),
              testing::ElementsAre("./1:default>A", "./1:b>c", "./1:type>type", "./3:*>g", "./4:>",
                                   "./8:*>", "./9:*>"));
  EXPECT_THAT(Spelled(outline.reexports), testing::ElementsAre("./5:h>default", "./6:*>*"));
  EXPECT_THAT(outline.exports, testing::ElementsAre("é", "i", "k"));
}

TEST(ImportScan, IgnoresWhatOnlyLooksLikeAnImport) {
  EXPECT_THAT(ScanModule(R"(run(); // import a from './a'
                            const sample = `import b from './b'`; /* require('./c') */
                            loader.import('./d'); reimport('./e'); import(name); import.meta.url;
                            <p>We import from "abroad"</p>)")
                  .imports,
              testing::IsEmpty());
}

TEST(ImportScan, ATruncatedFileYieldsNothingNew) {
  const std::size_t whole = ScanModule(kEveryForm).imports.size();
  for (std::size_t size = 0; size < kEveryForm.size(); ++size) {
    EXPECT_LE(ScanModule(std::string(kEveryForm.substr(0, size))).imports.size(), whole);
  }
}

}  // namespace
}  // namespace toolsweep
