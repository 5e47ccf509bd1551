#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

Json UndoOfButtonThatDeletes(const std::string& path) {
  const TinyApp app(FileMap{{"author.jsx", R"(export const Author = ({ follows }) => (
    <button onClick={() => follows ? fetch(')" +
                                               path + R"(', { method: 'DELETE' })
                                   : fetch('/api/follow', { method: 'POST' })}>Follow</button>);)"}});
  return app.tools().at(0)["undo"];
}

TEST(UndoProposal, AButtonThatAddsOrDeletesOneThingIsPressedAgain) {
  EXPECT_EQ(UndoOfButtonThatDeletes("/api/follow"), Json({{"kind", "repeat"}}));
  EXPECT_EQ(UndoOfButtonThatDeletes("/api/drafts"), nullptr);
}

}  // namespace
}  // namespace toolsweep
