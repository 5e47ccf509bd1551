#include <fmt/format.h>

#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

/// The tool of a form with the one input "v", whose schema has `rule` for it.
Json ToolWithRule(const std::string& rule) {
  const std::string library = rule.substr(0, rule.find('.'));
  const std::string page = fmt::format(
      "import {{ z }} from 'zod'; import * as yup from 'yup'; import * as v from 'valibot';"
      "import {{ useForm }} from 'react-hook-form'; import {{ adapt }} from '@hookform/resolvers';"
      "export function A() {{ const form = useForm({{ resolver: adapt({}.object({{ f: {} }})) }});"
      "return <form onSubmit={{form.handleSubmit(() => fetch('/n', {{ method: 'PUT' }}))}}>"
      "<input {{...form.register('f')}} /></form>; }}",
      library, rule);
  return TinyApp(FileMap{{"a.jsx", page}}).tool();
}

struct RuleCase {
  const char* rule;
  const char* property;
  const char* example;
  bool is_required;
};

const RuleCase kRuleCases[] = {
    {"v.pipe(v.string(), v.minLength(8), v.maxLength(9), v.description('Shown to all'))",
     R"({"type": "string", "description": "F. Shown to all", "minLength": 8, "maxLength": 9})",
     R"("Test fxx")", true},
    {"v.optional(v.picklist(['s', 'm']))",
     R"({"type": "string", "description": "F", "enum": ["s", "m"]})", R"("m")", false},
    {"v.pipe(v.number(), v.integer(), v.minValue(12), v.multipleOf(5))",
     R"({"type": "integer", "description": "F", "minimum": 12, "multipleOf": 5})", "15", true},
    {"z.coerce.number().positive().lt(1)",
     R"({"type": "number", "description": "F", "minimum": 0, "maximum": 1, "exclusiveMinimum": 0,
         "exclusiveMaximum": 1})",
     "0.5", true},
    {"z.union([z.literal('a'), z.literal('b')])",
     R"({"type": "string", "description": "F", "enum": ["a", "b"]})", R"("b")", true},
    {"z.union([z.url(), z.literal('')])",
     R"({"type": "string", "description": "F", "format": "uri"})", R"("https://example.com/test")",
     false},
    {"z.string().regex(/^[a-c]{2}-\\d+(?:x|y)$/i)",
     R"({"type": "string", "description": "F", "minLength": 1,
         "pattern": "^[A-Ca-c]{2}-\\d+(?:[xX]|[yY])$"})",
     R"("aa-1X")", true},
    {"z.string().startsWith('v1.')",
     R"({"type": "string", "description": "F", "minLength": 1, "pattern": "^v1\\."})", R"("v1.")",
     true},
    {"yup.string().email()", R"({"type": "string", "description": "F", "format": "email"})",
     R"("test@example.com")", false},
    {"yup.number().integer().moreThan(4).required()",
     R"({"type": "integer", "description": "F", "minimum": 4, "exclusiveMinimum": 4})", "5", true},
};

TEST(Schemas, RulesGiveTypesLimitsAndAnExampleWithinThem) {
  for (const RuleCase& given : kRuleCases) {
    SCOPED_TRACE(given.rule);
    const Json tool = ToolWithRule(given.rule);
    EXPECT_EQ(tool["inputSchema"]["properties"]["f"], Json::parse(given.property));
    EXPECT_EQ(tool["examples"]["valid"]["f"], Json::parse(given.example));
    EXPECT_EQ(tool["inputSchema"]["required"].size(), given.is_required ? 1 : 0);
  }
}

TEST(Schemas, ConformNamesItsFieldsByObjectAndHidesSome) {
  const TinyApp app(
      FileMap{{"a.jsx", R"(import { z } from 'zod'; import { Form } from 'react-router';
    import { useForm, getInputProps } from '@conform-to/react'; import { getZodConstraint } from '@conform-to/zod';
    const Note = z.object({ title: z.string().max(9), back: z.string() });
    export function A() { const [form, fields] = useForm({ constraint: getZodConstraint(Note) });
      return <Form method="POST"><input {...getInputProps(fields.back, { type: 'hidden' })} />
        <Field labelProps={{ children: 'Heading' }} inputProps={{ ...getInputProps(fields.title, { type: 'text' }) }} /></Form>; })"}});
  EXPECT_EQ(
      app.tool()["inputSchema"]["properties"],
      Json::parse(R"({"title": {"type": "string", "description": "Heading", "maxLength": 9}})"));
}

TEST(Schemas, OneThatAServerActionParsesLimitsTheFieldsButAddsNone) {
  const TinyApp app(FileMap{{"a.jsx", R"(import { z } from 'zod';
    const Note = z.object({ title: z.string().max(9), owner: z.string().min(1) });
    async function createNote(data) { 'use server'; await db.insert(Note.parse(data)) }
    export const A = () => <form action={createNote}><input name="title" /></form>;)"}});
  EXPECT_EQ(
      app.tool()["inputSchema"]["properties"],
      Json::parse(R"({"title": {"type": "string", "description": "Title", "maxLength": 9}})"));
}

TEST(Schemas, AnExampleDateLiesAheadUnlessItCannot) {
  const char* page = R"js(import * as yup from 'yup'; import { Formik } from 'formik';
    const rules = yup.object({ paidDate: yup.date().max(new Date()) });
    export function A() { return <Formik validationSchema={rules} onSubmit={() => fetch('/n', { method: 'PUT' })}>
      {({ handleSubmit }) => <form onSubmit={handleSubmit}>
        <input name="due" type="date" min={today} /> <input name="seen" type="date" max={today} />
        <input name="dateOfBirth" /> <input name="paidDate" /></form>}</Formik>; })js";
  EXPECT_EQ(TinyApp(FileMap{{"a.jsx", page}}).tool()["examples"]["valid"], Json::parse(R"({
    "due": "2030-01-15", "seen": "2025-01-15", "dateOfBirth": "1990-01-15", "paidDate": "2025-01-15"})"));
}

}  // namespace
}  // namespace toolsweep
