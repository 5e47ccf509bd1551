#include "tests/worker/inventory/tiny_app.h"

#include <fmt/format.h>

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// A component with `state`, whose `save` sends all of it.
Json ToolOfStatefulMarkup(const std::vector<std::string>& state, const std::string& markup) {
  std::string code = R"(import { useState } from 'react';
    import { DayPicker, Dropzone, Input, Setting, Slider } from 'widgets';
    export function A({ rows }) {)";
  std::string body;
  for (const std::string& name : state) {
    code += fmt::format("const [{0}, set{0}] = useState('');", name);
    body += name + ",";
  }
  code += "const save = () => fetch('/sites', { method: 'POST', body: {" + body + "} });";
  return TinyApp(FileMap{{"a.jsx", code + "return " + markup + "; }"}}).tool();
}

std::vector<std::string> ParamsInSchema(const Json& tool) {
  std::vector<std::string> names;
  for (const auto& entry : tool["inputSchema"]["properties"].items()) names.push_back(entry.key());
  return names;
}

Json ToolOfSavingForm(const std::vector<std::string>& state, const std::string& inputs,
                      const std::string& label = "Save") {
  return ToolOfStatefulMarkup(
      state, "<form onSubmit={save}>" + inputs + "<button>" + label + "</button></form>");
}

TEST(Params, ThePagesNameBeatsAVariables) {
  const Json tool =
      ToolOfSavingForm({"siteName"}, "<Input id='name' label='Name' value={siteName} />");
  EXPECT_THAT(ParamsInSchema(tool), ElementsAre("name"));
  EXPECT_EQ(tool["drive"]["fields"][0]["param"], "name");
  EXPECT_THAT(ParamsInSchema(ToolOfSavingForm({"siteName"},
                                              "<Input id='f1' label='Name' value={siteName} />")),
              ElementsAre("siteName"));
}

TEST(Params, WordsOfStateAreDroppedUnlessTwoFieldsWouldShareAName) {
  EXPECT_THAT(ParamsInSchema(
                  ToolOfSavingForm({"titleInput", "tempColumns"},
                                   "<input value={titleInput} /><Slider value={[tempColumns]} />")),
              UnorderedElementsAre("title", "columns"));
  EXPECT_THAT(ParamsInSchema(ToolOfSavingForm(
                  {"titleInput", "title"}, "<input value={titleInput} /><input value={title} />")),
              UnorderedElementsAre("titleInput", "title"));
}

TEST(Params, AShorterNameLiftsNoGate) {
  EXPECT_EQ(ToolOfSavingForm({"apiKey"}, "<Input id='key' label='Key' value={apiKey} />")["gate"],
            "credentials");
}

TEST(Params, OnlyAnUnwiredToolTakesAFile) {
  const Json upload = ToolOfSavingForm({}, "<input type='file' name='backup' />", "Import");
  EXPECT_EQ(upload["drive"], nullptr);
  EXPECT_THAT(ParamsInSchema(upload), ElementsAre("backup"));
  const Json wired =
      ToolOfSavingForm({}, "<input name='title' /><input type='file' name='cover' />");
  EXPECT_NE(wired["drive"], nullptr);
  EXPECT_THAT(ParamsInSchema(wired), ElementsAre("title"));
  EXPECT_THAT(ParamsInSchema(ToolOfStatefulMarkup({}, "<Dropzone onDrop={save} />")),
              ElementsAre("file"));
}

TEST(Params, AWidgetThatIsOnlyAboutAFileTakesNone) {
  EXPECT_THAT(ParamsInSchema(ToolOfStatefulMarkup({}, "<Setting onFileShared={save} />")),
              ElementsAre());
}

TEST(Params, ACalendarTakesOneDateOrTwo) {
  EXPECT_THAT(
      ParamsInSchema(ToolOfStatefulMarkup({}, "<DayPicker mode='range' onSelect={save} />")),
      UnorderedElementsAre("from", "to"));
  EXPECT_THAT(
      ParamsInSchema(ToolOfStatefulMarkup({}, "<DayPicker mode='single' onSelect={save} />")),
      ElementsAre("date"));
}

TEST(Params, AFieldCalledKeyIsNotFilledWithTheRowsKey) {
  const Json tool = ToolOfStatefulMarkup({}, R"(<ul>{rows.map((row) => <li key={row.id}>
    <form onSubmit={save}><input name='key' /><button>Save</button></form></li>)}</ul>)");
  EXPECT_THAT(ParamsInSchema(tool), UnorderedElementsAre("key", "key_field"));
  EXPECT_EQ(tool["drive"]["fields"][0]["param"], "key_field");
  EXPECT_THAT(ParamsInSchema(ToolOfSavingForm({}, "<input name='key' />")), ElementsAre("key"));
}

TEST(Params, TheKeyOfAFilterSaysWhatItChooses) {
  const auto description = [](const std::string& item) {
    const Json tool = ToolOfStatefulMarkup(
        {}, "<ul>{rows.map((" + item + ") => <li key={" + item +
                "}><input type='checkbox' onChange={() => fetch('/sites?kind=' + " + item +
                ")} /></li>)}</ul>");
    return StringAt(tool["inputSchema"]["properties"]["key"], "description");
  };
  EXPECT_THAT(description("useCase"), HasSubstr("The use case"));
  EXPECT_THAT(description("item"), HasSubstr("The row's id"));
}

TEST(Params, AVariantOfAnInputIsAField) {
  EXPECT_THAT(ParamsInSchema(
                  ToolOfSavingForm({}, "<TextFieldWide name='host' /><FieldHint name='port' />")),
              ElementsAre("host"));
  EXPECT_EQ(ToolOfSavingForm({}, "<PasswordFieldWide name='pass' />")["gate"], "identity");
}

TEST(Params, ASecretAmongFieldsChosenAtRunTimeIsGated) {
  const auto tool =
      [](const std::string& type, const std::string& choice = "byKind[kind]") {
        return TinyApp(FileMap{{"a.jsx", "const Relay = () => <input name='pass' type='" + type +
                                             R"(' />;
      const byKind = { none: <p />, relay: <Relay /> };
      const fieldsFor = (kind) => (kind ? <Relay /> : null);
      export const A = ({ kind }) => <form onSubmit={() => fetch('/mail', { method: 'POST' })}>
        <input name="title" />{)" + choice + R"(}<button>Save</button></form>;)"}})
            .tool();
      };
  EXPECT_EQ(tool("password")["gate"], "identity");
  EXPECT_EQ(tool("password", "fieldsFor(kind)")["gate"], "identity");
  EXPECT_EQ(tool("text", "fieldsFor(kind)")["gate"], nullptr);
  EXPECT_EQ(tool("text")["gate"], nullptr);
  EXPECT_THAT(ParamsInSchema(tool("text")), ElementsAre("title"));
}

TEST(LoneInputs, AKeyAndTheAddressThatItIsSentToAreGated) {
  const auto gate = [](const std::string& acting, const std::string& other) {
    return ToolOfStatefulMarkup({acting, other}, "<div><input value={" + acting +
                                                     "} onChange={save} /><input value={" + other +
                                                     "} /></div>")["gate"];
  };
  EXPECT_EQ(gate("key", "host"), "credentials");
  EXPECT_EQ(gate("host", "key"), "credentials");
  EXPECT_EQ(gate("key", "title"), nullptr);
  EXPECT_EQ(gate("host", "port"), nullptr);
}

TEST(LoneInputs, AWrapperMaySayThatAKeyIsSecret) {
  const auto gate = [](const std::string& help) {
    return ToolOfStatefulMarkup(
        {"key"},
        "<Setting desc='" + help + "'><input value={key} onChange={save} /></Setting>")["gate"];
  };
  EXPECT_EQ(gate("API key of your server"), "credentials");
  EXPECT_EQ(gate("Prefix of ticket numbers"), nullptr);
}

TEST(QueryCommands, AGetThatCopiesARecordIsAWrite) {
  EXPECT_EQ(ButtonApp("", "", "() => fetch(url)", "Duplicate").tool()["mutating"], "server");
  EXPECT_EQ(ButtonApp("", "", "() => fetch(url)", "Find duplicates").tool()["mutating"], false);
}

TEST(QueryCommands, AGetThatCarriesOneIsAWrite) {
  const auto mutating = [](const std::string& code) {
    return ButtonApp("import axios from 'axios';", "", "() => {" + code + "}").tool()["mutating"];
  };
  for (const char* code : {"axios.get('/shelf', { params: { enable: id } })",
                           "axios({ url: '/shelf', params: { action: 'toggle' } })",
                           "const params = {}; params.enable = id; axios.get('/shelf', { params })",
                           "fetch(`/shelf?disable=${id}`)"}) {
    EXPECT_EQ(mutating(code), "server") << code;
  }
  EXPECT_EQ(mutating("axios.get('/shelf', { params: { enabled: true, start: 5, q: 'sync' } })"),
            false);
}

TEST(RefusedRequests, ForgettingTheUserIsNoPartOfTheAction) {
  const auto gate = [](const std::string& condition) {
    return TinyApp(FileMap{{"api.js", R"(import { defineStore } from 'pinia';
      const useUser = defineStore('user', { state: () => ({ user: null }),
        actions: { clearUser() { this.$reset(); } } });
      function logout() { useUser().clearUser(); localStorage.setItem('jwt', '');
        location.href = `${window.logoutPage}`; }
      export async function load(url) { const res = await fetch(url); if ()" +
                                          condition + ") logout(); }"},
                           {"a.jsx", R"(import { load } from './api';
      export const A = () => <button onClick={() => load('/files')}>Search</button>;)"}})
        .tool()["gate"];
  };
  EXPECT_EQ(gate("res.status == 401"), nullptr);
  EXPECT_EQ(gate("res.ok"), "identity");
}

}  // namespace
}  // namespace toolsweep
