#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

std::string GateOfSettingsForm(const std::string& inputs) {
  return StringAt(TinyApp(FileMap{{"a.jsx", R"(import { SensitiveInput } from 'widgets';
    export const A = () => <form onSubmit={() => fetch('/config', { method: 'POST' })}>)" +
                                                inputs + "<button>Save</button></form>;"}})
                      .tool(),
                  "gate");
}

TEST(Secrets, AFieldIsKnownByItsLabelNameOrWidget) {
  for (const char* inputs :
       {R"(<label>Weather API key<input name="weather" /></label>)", R"(<input name="botToken" />)",
        R"(<SensitiveInput name="bot" />)", R"(<input name="host" /><input name="key" />)"}) {
    EXPECT_EQ(GateOfSettingsForm(inputs), "credentials") << inputs;
  }
  for (const char* inputs : {R"(<input name="maxTokens" />)", R"(<input name="captchaToken" />)",
                             R"(<input name="title" /><input name="key" />)"}) {
    EXPECT_EQ(GateOfSettingsForm(inputs), "") << inputs;
  }
}

TEST(Secrets, ReplacingOneIsGatedWhateverItIsCalled) {
  const auto gate = [](const std::string& path, const std::string& neighbour) {
    return StringAt(TinyApp(FileMap{{"a.jsx", "export const A = () => <div><input readOnly id='" +
                                                  neighbour + "' /><button onClick={() => fetch('" +
                                                  path + "', { method: 'POST' })} /></div>;"}})
                        .tool(),
                    "gate");
  };
  EXPECT_EQ(gate("/regenFeedToken", "feed"), "credentials");
  EXPECT_EQ(gate("/main/regenerate", "apiKey"), "credentials");
  EXPECT_EQ(gate("/main/regenerate", "summary"), "");
}

TEST(Secrets, FetchingATokenIsGatedButFetchingWithOneIsNot) {
  EXPECT_EQ(ButtonApp("", "", "() => fetch('/admin_token')").tool()["gate"], "credentials");
  EXPECT_EQ(ButtonApp("", "", "() => fetch(`/shared/${token}`)").tool()["gate"], nullptr);
}

TEST(Secrets, AButtonThatSubmitsFromOutsideItsFormHasTheFormsFields) {
  const TinyApp app(FileMap{{"a.jsx", R"(import { useForm } from 'react-hook-form';
    export function A() { const form = useForm();
      return <div><input {...form.register('apiKey')} />
        <button onClick={form.handleSubmit((all) => fetch('/hooks', { method: 'POST', body: all }))}>Add</button></div>; })"}});
  EXPECT_TRUE(app.tool()["inputSchema"]["properties"].contains("apiKey"));
  EXPECT_EQ(app.tool()["gate"], "credentials");
}

}  // namespace
}  // namespace toolsweep
