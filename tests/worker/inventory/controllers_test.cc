#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

Json GateBehindController(const std::string& request, const std::string& work) {
  const TinyApp app(
      FileMap{{"page.jsx", "export const Page = () => <button onClick={() => fetch(" + request +
                               ")}>Rebuild</button>;"},
              {"api/boards.controller.ts", R"(
        import { Controller, Post } from '@nestjs/common';
        import { Boards } from './boards';
        @Controller('boards')
        export class BoardsController {
          constructor(private readonly boards: Boards) {}
          @Post(':id/rebuild') rebuild() { return this.boards.rebuild(); }
        })"},
              {"api/boards.ts", "export class Boards { async rebuild() { " + work + " } }"}});
  return app.tool()["gate"];
}

TEST(Controllers, ACommandIsDestructiveIfItsHandlerAlwaysDeletesInBulk) {
  const std::string request = "`/api/v1/boards/${id}/rebuild`, { method: 'POST' }";
  const std::string deletion = "await this.db.card.deleteMany({});";
  EXPECT_EQ(GateBehindController(request, deletion), "destructive");
  EXPECT_EQ(GateBehindController(request, "await this.db.card.updateMany({});"), nullptr);
  EXPECT_EQ(GateBehindController(request, "if (this.stale) " + deletion), nullptr);
  EXPECT_EQ(GateBehindController("`/api/boards/${id}/rebuild`, { method: 'PUT' }", deletion),
            nullptr);
  EXPECT_EQ(GateBehindController("'/api/boards/rebuild', { method: 'POST' }", deletion), nullptr);
}

}  // namespace
}  // namespace toolsweep
