#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;

/// Whether the marker of one call site lands inside a control that drops unknown attributes.
bool MarksInsideConfirm(FileMap other_files) {
  other_files["ui/confirm.jsx"] =
      "export default function Confirm({ onYes }) { return <button onClick={onYes}>Yes</button>; }";
  other_files["archive.jsx"] = R"(import Confirm from './ui/confirm';
    export const Archive = () => <Confirm onYes={() => fetch('/archive', { method: 'POST' })} />;)";
  return testing::Value(TinyApp(other_files).marked().at("ui/confirm.jsx"),
                        testing::HasSubstr("data-mcp-archive"));
}

bool MarksInsideConfirmBeside(const std::string& code) {
  return MarksInsideConfirm(
      {{"ui/index.ts", "export { default as Ask, default } from './confirm';"},
       {"ui/other.jsx", "export default function Confirm() { return <p />; }"},
       {"purge.jsx", code}});
}

TEST(CallSites, ASecondOneUnderAnotherNameKeepsTheMarkerOut) {
  for (const char* code : {
           "import Danger from './ui/confirm'; export const P = () => <Danger onYes={go} />;",
           "import Danger from './ui'; export const P = () => <Danger onYes={go} />;",
           "import { Ask } from './ui'; export const P = () => <Ask onYes={go} />;",
           "import { Ask as Sure } from './ui'; export const P = () => <Sure onYes={go} />;",
           "import * as Ui from './ui'; export const P = () => <Ui.Ask onYes={go} />;",
           "import C from './ui/confirm'; const Fast = memo(C); export const P = () => <Fast />;",
       }) {
    EXPECT_FALSE(MarksInsideConfirmBeside(code)) << code;
  }
}

TEST(CallSites, AComponentThatIsPassedAsAValueMayBeRenderedAnywhere) {
  for (const char* code : {
           "import Confirm from './ui/confirm'; export const P = () => <Slot as={Confirm} />;",
           "import { Ask } from './ui'; export const dialogs = { Ask };",
           "import { Ask } from './ui'; export const p = () => createElement(Ask, { onYes: go });",
           "export const Late = lazy(() => import('./ui/confirm'));",
       }) {
    EXPECT_FALSE(MarksInsideConfirmBeside(code)) << code;
  }
}

TEST(CallSites, ANamesakeOrAnUnusedImportIsNone) {
  EXPECT_TRUE(MarksInsideConfirm({}));
  EXPECT_TRUE(
      MarksInsideConfirmBeside("import Confirm from './ui/other'; export const P = () => <Slot "
                               "as={Confirm}><Confirm /></Slot>;"));
  EXPECT_TRUE(MarksInsideConfirmBeside("import { Ask } from './ui'; Ask.displayName = 'Ask';"));
}

std::string GateOfSharedButton(const std::string& endpoint) {
  const TinyApp app(FileMap{{"a.jsx", R"(
    const Post = ({ endpoint, children }) =>
      <button onClick={() => fetch(endpoint, { method: 'POST' })}>{children}</button>;
    export const A = () => <><Post endpoint="/ping">Ping</Post><Post endpoint=")" +
                                          endpoint + R"(">Go</Post></>;)"}});
  return StringAt(app.tool(), "gate");
}

TEST(CallSites, WhatAnyOfThemMakesASharedButtonDoCountsForItsGate) {
  EXPECT_EQ(GateOfSharedButton("/account/delete"), "destructive");
  EXPECT_EQ(GateOfSharedButton("/account/touch"), "");
}

std::vector<std::string> ToolsOfConnected(const std::string& actions) {
  return TinyApp(FileMap{{"a.jsx", R"(import { connect } from 'react-redux';
    const pin = () => () => fetch('/pins', { method: 'POST' });
    const Note = ({ onPin }) => <button onClick={onPin}>Pin note</button>;
    export default connect(null, )" + actions +
                                       ")(Note);"}})
      .Summaries();
}

TEST(CallSites, AStoreMayGiveThePropInstead) {
  EXPECT_THAT(ToolsOfConnected("{ onPin: pin }"), ElementsAre("pin_note server"));
  EXPECT_THAT(ToolsOfConnected("(dispatch) => ({ onPin: () => dispatch(pin()) })"),
              ElementsAre("pin_note server"));
  EXPECT_THAT(ToolsOfConnected("{ onOther: pin }"), ElementsAre());
}

}  // namespace
}  // namespace toolsweep
