#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

/// An editor whose handler goes on with `code`, in which `drop()` deletes and `keep()` saves.
Json EditorTool(const std::string& code) {
  return TinyApp(FileMap{{"a.jsx", R"(const drop = () => fetch('/notes/1', { method: 'DELETE' });
    const keep = () => fetch('/notes/1', { method: 'PUT' });
    export const A = ({ name }) => <input name="title" onKeyDown={(event) => {
      if (event.key !== 'Enter') return; const text = event.target.value.trim(); )" +
                                       code + "}} />;"}})
      .tool();
}

TEST(BlankText, AnEditorThatDeletesOnlyWhenEmptyIsOfferedWithoutBlankText) {
  for (const char* code : {"if (text.length === 0) drop(); else keep();", "text ? keep() : drop();",
                           "if (!text) { drop(); return; } keep();"}) {
    const Json tool = EditorTool(code);
    EXPECT_TRUE(tool["gate"].is_null()) << code;
    EXPECT_EQ(tool["inputSchema"]["properties"]["title"]["pattern"], "\\S") << code;
  }
}

TEST(BlankText, AnyOtherWayToTheDeletionKeepsTheGate) {
  for (const char* code : {"if (text.length) drop(); else keep();", "name ? keep() : drop();",
                           "if (!text || old) drop(); else keep();",
                           "const title = other(); title ? keep() : drop();"}) {
    EXPECT_EQ(EditorTool(code)["gate"], "destructive") << code;
  }
}

TEST(BlankText, ACallbackForBlankTextIsNoOtherActionOfTheControl) {
  const TinyApp app(FileMap{{"a.jsx", R"(const Row = ({ onEdit, onDrop }) =>
      <input name="title" onBlur={({ target: { value } }) => value ? onEdit(value) : onDrop()} />;
    export const A = () => <Row onEdit={() => fetch('/notes/1', { method: 'PUT' })}
                                onDrop={() => fetch('/notes/1', { method: 'DELETE' })} />;)"}});
  ASSERT_EQ(app.tools().size(), 2U);
  const Json& edit = app.tools()[app.tools()[0]["gate"].is_null() ? 0 : 1];
  EXPECT_EQ(StringAt(edit["drive"], "commit"), "change");
  EXPECT_EQ(edit["inputSchema"]["properties"]["title"]["pattern"], "\\S");
}

}  // namespace
}  // namespace toolsweep
