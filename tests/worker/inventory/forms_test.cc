#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TinyApp FormApp(const std::string& top, const std::string& options, const std::string& fields) {
  return TinyApp(FileMap{
      {"order-form.tsx", "import { useForm, Controller } from 'react-hook-form';\n" + top +
                             "\nexport function OrderForm() {\nconst { register, control, "
                             "handleSubmit } = useForm(" +
                             options +
                             ");\nreturn <form onSubmit={handleSubmit(() => fetch('/orders', { "
                             "method: 'POST' }))}>" +
                             fields + "<button>Submit</button></form>; }"}});
}

TEST(Forms, ZodGivesTypesLimitsChoicesAndExamples) {
  const TinyApp app =
      FormApp(R"(import { z } from 'zod'; import { zodResolver } from '@hookform/resolvers/zod';
    const Base = z.object({ title: z.string().min(12).max(14), secretless: z.string().min(1) });
    const Order = Base.omit({ secretless: true }).extend({
      count: z.coerce.number().int().min(3), size: z.enum(['s', 'm']), code: z.string().regex(/^\d{4}$/),
      note: Base.shape.title.optional() });)",
              "{ resolver: zodResolver(Order) }", R"(
    <label>Title <input {...register('title')} /></label><input {...register('count')} />
    <Controller name="size" control={control} render={() => <Select />} />
    <input {...register('code')} /><textarea {...register('note')} />)");
  EXPECT_EQ(app.tool()["id"], "create_order");
  EXPECT_EQ(app.tool()["inputSchema"], Json::parse(R"({"type": "object", "properties": {
    "title": {"type": "string", "description": "Title", "minLength": 12, "maxLength": 14},
    "count": {"type": "integer", "description": "Count", "minimum": 3},
    "size": {"type": "string", "description": "Size", "enum": ["s", "m"]},
    "code": {"type": "string", "description": "Code", "minLength": 1, "pattern": "^\\d{4}$"},
    "note": {"type": "string", "description": "Note", "minLength": 12, "maxLength": 14}},
    "required": ["title", "count", "size", "code"], "additionalProperties": false})"));
  EXPECT_EQ(app.tool()["examples"], Json::parse(R"({
    "valid": {"title": "Test titlexx", "count": 3, "size": "m", "code": "1111", "note": "Test notexxx"},
    "invalid": {"title": "Test titlexx", "count": 3, "size": "m", "note": "Test notexxx"}})"));
}

TEST(Forms, YupAndRegisterRulesCountButAPrefilledFieldMayBeLeftOut) {
  const TinyApp app =
      FormApp("import * as yup from 'yup'; import { yupResolver } from '@hookform/resolvers/yup';",
              "{ defaultValues: { email: user.email }, resolver: yupResolver(yup.object().shape({"
              "email: yup.string().email().required(), name: yup.string().required() })) }",
              "<input {...register('email')} /><input {...register('name')} />"
              "<input {...register('city', { required: 'Needed', maxLength: { value: 5 } })} />");
  EXPECT_EQ(app.tool()["inputSchema"]["required"], Json({"name", "city"}));
  EXPECT_EQ(app.tool()["examples"]["valid"], Json({{"name", "Test name"}, {"city", "Testx"}}));
}

TEST(Forms, OptionsComeFromConstantsOrAreLeftToTheLivePage) {
  const TinyApp app = FormApp("const SIZES = [{ id: 's' }, { id: 'l' }];", "", R"(
    <select required {...register('size')}>{SIZES.map((s) => <option value={s.id} />)}</select>
    <select required {...register('shop')}>{shops.map((s) => <option value={s.id} />)}</select>
    <input type="hidden" name="token" /><input name="total" disabled />)");
  const Json& properties = app.tool()["inputSchema"]["properties"];
  EXPECT_EQ(properties.size(), 2U);
  EXPECT_EQ(properties["size"]["enum"], Json({"s", "l"}));
  EXPECT_FALSE(properties["shop"].contains("enum"));
  EXPECT_EQ(app.tool()["examples"]["valid"]["shop"], "*");
}

TEST(Forms, AButtonWithItsOwnHandlerIsNotTheOneThatSubmits) {
  const TinyApp app = FormApp(
      "", "",
      "<Button onPress={() => {}}>Cancel</Button><FormSubmitButton>Send order</FormSubmitButton>");
  EXPECT_EQ(app.tool()["id"], "send_order");
}

TEST(Forms, FieldsOfASectionComponentBelongToTheForm) {
  const TinyApp app = FormApp(
      "const AddressFields = ({ register, prefix }) => <input {...register(`${prefix}.city`)} />;",
      "", "<AddressFields register={register} prefix='home' />");
  EXPECT_TRUE(app.tool()["inputSchema"]["properties"].contains("home.city"));
}

TEST(Forms, AButtonTakesOnlyTheInputsThatItsHandlerReads) {
  const TinyApp app(FileMap{{"a.jsx", R"(import { useState } from 'react';
    export function Rename() {
      const [title, setTitle] = useState(''), [other, setOther] = useState('');
      const trimmed = title.trim();
      return <div><input placeholder="Title" value={title} onChange={(e) => setTitle(e.target.value)} />
        <input value={other} onChange={(e) => setOther(e.target.value)} />
        <button onClick={() => fetch('/n', { method: 'PUT', body: trimmed })}>Rename note</button></div>; })"}});
  EXPECT_EQ(app.tool()["drive"]["fields"],
            Json::parse(R"([{"param": "title", "placeholder": "Title"}])"));
  EXPECT_EQ(app.tool()["undo"]["kind"], "restore");
}

TEST(Forms, ASearchBoxIsAReadButAPlainInputIsNothing) {
  const TinyApp app(FileMap{{"a.jsx", R"(import { useState } from 'react';
    export function People() {
      const [text, setText] = useState(''), [nick, setNick] = useState('');
      return <><input placeholder="Search people" value={text} onChange={(e) => setText(e.target.value)} />
        <button onClick={() => setText('')}>x</button>
        <input placeholder="Nickname" value={nick} onChange={(e) => setNick(e.target.value)} /></>; })"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("search_people read"));
  EXPECT_EQ(app.tool()["drive"]["commit"], "change");
  EXPECT_EQ(app.tool()["annotations"]["readOnlyHint"], true);
}

TEST(Forms, TranslationKeysGiveTheName) {
  const TinyApp app(
      FileMap{{"locales/en.json", R"({"team": {"cta": "Invite {{name}} member"}})"},
              {"a.jsx",
               "export const A = () => <button onClick={() => fetch('/x', { method: 'POST' "
               "})}>{t('team.cta')}</button>;"}});
  EXPECT_EQ(app.tool()["id"], "invite_member");
  EXPECT_THAT(StringAt(app.tool(), "description"), HasSubstr("\"Invite member\""));
}

TEST(Forms, NamesFitWhateverTheLabel) {
  for (const char* label :
       {"Créer un événement", "Create extraordinarily comprehensive quarterly spreadsheet",
        "日本語", "", "42"}) {
    const TinyApp app = ButtonApp("", "", "() => fetch('/events', { method: 'POST' })", label);
    for (const std::string& id : StringsAt(app.tool(), "candidateIds")) {
      EXPECT_THAT(id, testing::MatchesRegex("create_[a-z0-9_]{1,23}")) << label;
    }
  }
}

TEST(Sliders, TheEndOfADragTakesTheSlidersOwnValue) {
  const TinyApp app(FileMap{{"a.jsx", R"(import { Slider } from 'widgets';
    export const A = ({ size }) => <Slider value={size} min={1} max={6}
      onValueCommit={(next) => fetch('/size', { method: 'PUT', body: next })} />;)"}});
  EXPECT_EQ(app.tool()["inputSchema"]["properties"].at("size")["maximum"], 6);
}

}  // namespace
}  // namespace toolsweep
