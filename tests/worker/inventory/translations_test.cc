#include <fmt/format.h>

#include "tests/worker/inventory/tiny_app.h"
#include "worker/inventory/elements/catalogue.h"

namespace toolsweep {
namespace {

using testing::HasSubstr;

/// The description of a button that shows `label`, given one catalogue.
std::string DescribedWith(const std::string& path, const std::string& catalogue,
                          const std::string& label, const std::string& setup = "") {
  const std::string page = fmt::format(
      "export function A() {{ {}\nreturn <button onClick={{() => fetch('/x', {{ method: 'PUT' "
      "}})}}>{}</button>; }}",
      setup, label);
  return StringAt(TinyApp(FileMap{{path, catalogue}, {"a.jsx", page}}).tool(), "description");
}

TEST(Translations, EveryFormatOfCatalogueIsRead) {
  const std::pair<const char*, const char*> catalogues[] = {
      {"locales/en.json", R"({"team.cta": "Invite member"})"},
      {"locales/en-US/team.json", R"({"cta": "Invite member"})"},
      {"_locales/en/messages.json", R"({"team.cta": {"message": "Invite member"}})"},
      {"i18n/en.ts", "export default { team: { cta: 'Invite member' } } as const;"},
      {"config/locales/en.yml",
       "\xEF\xBB\xBF"
       "en:\r\n  team:\r\n    cta: Invite member\r\n"},
      {"locale/en/app.po", "# note\nmsgid \"team.cta\"\nmsgstr \"\"\n\"Invite \"\n\"member\"\n"},
      {"lang/en/team.php",
       "<?php // it's\nreturn ['x' => ['cta' => 'No'], 'cta' => 'Invite member'];"},
      {"locale/locale_en-US.ini", "[team]\n; cta = No\ncta = Invite member\n"},
      {"messages_en.properties", "team.cta=Invite member\n"}};
  for (const auto& [path, text] : catalogues)
    EXPECT_THAT(DescribedWith(path, text, "{t('team.cta')}"), HasSubstr("Invite member")) << path;
}

TEST(Translations, OtherLanguagesAndBrokenFilesLeaveTheWordsOfTheKey) {
  for (const char* path : {"locales/de.json", "locales/en.yml"}) {
    EXPECT_THAT(
        DescribedWith(path, R"({"team": {"archiveTeam": "Nein"})", "{t('team.archiveTeam')}"),
        HasSubstr("Archive team"));
  }
}

TEST(Translations, TheNearestCatalogueWinsAndSparesThoseFurtherAway) {
  const TempRepo repo({{"admin/en.json", R"({"own": "No", "shared": "No", "far": "Admin"})"},
                       {"shop/i18n/en.json", R"({"own": "No", "shared": "Shop"})"},
                       {"shop/apps/web/en.json", R"({"own_one": "Web"})"}});
  const FileIndex files = repo.Index();
  Project project(files);
  const std::tuple<const char*, const char*, int> cases[] = {
      {"own", "Web", 1}, {"shared", "Shop", 2}, {"far", "Admin", 3}, {"absent", "", 3}};
  for (const auto& [key, text, expected_folders] : cases) {
    int folders = 0;
    const auto look_up = [&, key = key](const Catalogue& catalogue) {
      ++folders;
      return catalogue.Find(key);
    };
    EXPECT_EQ(NearestText(project, "shop/apps/web", look_up), text);
    EXPECT_EQ(folders, expected_folders) << key;
  }
}

TEST(Translations, EveryWayOfNamingAKeyIsRead) {
  const std::string catalogue = R"({"other": {"cta": "No"}, "noun": "member",
      "team": {"cta": "Invite member", "any": "Invite {{what}}", "link": "Invite @:noun",
               "many": "Invite {n, plural, one {# member} other {# members}}"}})";
  const std::pair<const char*, const char*> uses[] = {
      {"{t('cta')}", "const t = useTranslations('team');"},
      {"{say('cta')}", "const { t: say } = useTranslation(undefined, { keyPrefix: 'team' });"},
      {"{t('team:cta')}", ""},
      {"{t('team.any', { what: t('noun') })}", ""},
      {"{t('team.many', { n })}", ""},
      {"{t('team.link')}", ""},
      {"{m.team.cta()}", ""},
      {"{label}", "const t = (key) => table.get(key); const label = t('team.cta');"},
      {"{intl.formatMessage(texts.go)}", "const texts = { go: { id: 'team.cta' } };"},
      {"{t('absent', 'Invite member')}", ""},
      {"{_(msg`Invite ${name} member`)}", ""},
      {"<FormattedMessage id=\"team.cta\" />", ""},
      {"<Trans i18nKey=\"team.cta\" />", ""}};
  for (const auto& [label, setup] : uses) {
    EXPECT_THAT(DescribedWith("en.json", catalogue, label, setup), HasSubstr("\"Invite member\""))
        << label;
  }
}

}  // namespace
}  // namespace toolsweep
