// Names and descriptions where the label says little or the code says something else.
#include "tests/worker/inventory/tiny_app.h"

#include <fmt/format.h>

namespace toolsweep {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The only tool of a component. `save` writes and `load` reads.
Json ToolNamedIn(const std::string& path, const std::string& component, const std::string& markup,
                 const std::string& top = "") {
  return TinyApp(FileMap{{path,
                          "const save = () => fetch('/', { method: 'PUT' });"
                          "const load = () => fetch('/');" +
                              top + "export const " + component + " = () => " + markup}})
      .tool();
}

Json IdOfSavingButton(const std::string& label) {
  return ToolNamedIn("a.jsx", "Shop", "<button onClick={save}>" + label + "</button>")["id"];
}

TEST(Naming, AnySpacePartsWords) {
  for (const std::string space : {" ", "\u00a0", "\u202f"})
    EXPECT_EQ(IdOfSavingButton(fmt::format("Toggle{0}dark{0}mode", space)), "toggle_dark_mode");
}

TEST(Naming, ALabelKeepsTheWordsThatMakeItsSense) {
  EXPECT_EQ(IdOfSavingButton("Remove item from cart"), "remove_item_from_cart");
  EXPECT_EQ(IdOfSavingButton("Remove item"), "remove_item");
  EXPECT_EQ(IdOfSavingButton("Discard changes"), "discard_changes");
  EXPECT_EQ(IdOfSavingButton("Rollback deployment"), "rollback_deployment");
}

TEST(Naming, StockPhrasesWithoutALeadingVerbAreUnderstood) {
  EXPECT_EQ(IdOfSavingButton("Not now"), "dismiss_prompt");
  EXPECT_EQ(IdOfSavingButton("Drop a file here to upload"), "upload_file");
  EXPECT_EQ(IdOfSavingButton("Make a copy"), "duplicate_shop");
  EXPECT_NE(IdOfSavingButton("Drop course"), "upload_file");
}

TEST(Naming, HelpersThatStoreOrDelayLendNoNoun) {
  const auto id_of = [](const std::string& function) {
    return ToolNamedIn("a.jsx", "Note", "<button onClick={() => " + function + "()} />",
                       "const " + function + " = () => save();")["id"];
  };
  EXPECT_EQ(id_of("scheduleSave"), "update_note");
  EXPECT_EQ(id_of("updateSessionStorageItem"), "update_note");
  EXPECT_EQ(id_of("saveSchedule"), "save_schedule");
}

TEST(Naming, TabsThatAreOnlyRememberedAreSwitched) {
  const auto id_of = [](const std::string& handler) {
    return ToolNamedIn("a.jsx", "Stats", "<Tabs onChange={" + handler + "} />",
                       "import { Tabs, prefs } from 'widgets';")["id"];
  };
  EXPECT_EQ(id_of("(tab) => prefs.update(tab)"), "switch_stat_tab");
  EXPECT_NE(id_of("save"), "switch_stat_tab");
}

TEST(Naming, ANounOnADownloadButtonSaysWhatIsDownloaded) {
  EXPECT_EQ(ToolNamedIn("a.jsx", "Invites", "<button onClick={() => download()}>Template</button>",
                        "const download = () => load();")["id"],
            "download_invite_template");
}

TEST(Naming, RemovingAPartDoesNotNameTheWhole) {
  const auto id_of = [](const std::string& function) {
    return ToolNamedIn("a.jsx", "Survey",
                       "<button onClick={() => " + function + "()}>Remove</button>",
                       "const " + function + " = () => save();")["id"];
  };
  EXPECT_EQ(id_of("updateFields"), "remove_survey_field");
  EXPECT_EQ(id_of("persist"), "remove_survey");
}

TEST(Naming, AFormForOnePartOfARecordNamesThePart) {
  const auto id_in = [](const std::string& component) {
    return ToolNamedIn("a.jsx", component, "<button onClick={updateSite}>Update</button>",
                       "const updateSite = () => save();")["id"];
  };
  EXPECT_EQ(id_in("UpdateBuildSettings"), "update_site_build_settings");
  EXPECT_EQ(id_in("UpdateSiteForm"), "update_site");
}

TEST(Naming, CodeWordsAreSaidPlainly) {
  const auto id_of = [](const std::string& function) {
    return ToolNamedIn("a.jsx", "A", "<button onClick={" + function + "} />",
                       "const " + function + " = () => save();")["id"];
  };
  EXPECT_EQ(id_of("createAndAddLabel"), "create_label");
  EXPECT_EQ(id_of("updateSignerMeta"), "update_signer_settings");
  EXPECT_EQ(id_of("updateMetaTitle"), "update_meta_title");
}

TEST(Naming, ASwitchForAColumnSaysSo) {
  const auto id_of = [](const std::string& value) {
    return ToolNamedIn("a.jsx", "A",
                       "<input type='checkbox' aria-label='Owner' checked={" + value +
                           "} onChange={save} />")["id"];
  };
  EXPECT_EQ(id_of("columns.owner"), "toggle_owner_column");
  EXPECT_EQ(id_of("user.owner"), "toggle_owner");
}

TEST(Naming, AnOrderSortsAndRetryingTakesItsObjectFromTheTitle) {
  EXPECT_EQ(ToolNamedIn("a.jsx", "Members", "<button onClick={load}>A-Z</button>")["id"],
            "sort_members");
  EXPECT_EQ(ToolNamedIn("a.jsx", "A", R"(<Dialog><DialogTitle>Retry verification</DialogTitle>
      <button onClick={save}>Retry</button></Dialog>)")["id"],
            "retry_verification");
}

TEST(Naming, DataIsPartOfTheNounOnlyAfterItsKind) {
  const auto id_in = [](const std::string& component) {
    return ToolNamedIn("a.jsx", component, "<button onClick={save}>Reset</button>")["id"];
  };
  EXPECT_EQ(id_in("MarketData"), "reset_market_data");
  EXPECT_EQ(id_in("UserData"), "reset_user");
  EXPECT_EQ(id_in("ProjectEmptyState"), "reset_project");
}

TEST(Naming, AnAttributeSaysWhoseItIs) {
  const auto id_of = [](const std::string& label) {
    return ToolNamedIn("buckets/a.jsx", "A", "<button onClick={save}>" + label + "</button>")["id"];
  };
  EXPECT_EQ(id_of("Update permissions"), "update_bucket_permissions");
  EXPECT_EQ(id_of("Update password"), "update_password");
}

TEST(Naming, ALabelTellsToolsApartOnlyWhereItIsAChoice) {
  const auto ids_of = [](const std::string& function) {
    return StringsAt(ToolNamedIn("a.jsx", "A", "<button onClick={" + function + "}>Dark</button>",
                                 "const " + function + " = () => save();"),
                     "candidateIds");
  };
  EXPECT_THAT(ids_of("updateTheme"), testing::Contains("update_dark_theme"));
  EXPECT_THAT(ids_of("publishTheme"), testing::Each(Not(HasSubstr("dark"))));
}

TEST(Naming, APagersPartsSayWhatTheyDo) {
  const auto tool_of = [](const std::string& markup) {
    return ToolNamedIn("a.jsx", "Orders", markup,
                       "const sortOrders = () => load(), setPageSize = () => load();");
  };
  EXPECT_EQ(tool_of("<button onClick={() => sortOrders()}>Previous page</button>")["id"],
            "show_previous_page_of_orders");
  EXPECT_EQ(tool_of("<select onChange={() => setPageSize()} />")["id"], "set_orders_per_page");
  EXPECT_EQ(tool_of("<button onClick={load}>Click to load more</button>")["id"],
            "load_more_orders");
}

TEST(Naming, ASharedTableActsOnItsRows) {
  const std::string box = "<input placeholder='Search' onChange={load} />";
  EXPECT_EQ(ToolNamedIn("table/search.jsx", "Search", box)["id"], "search_table_rows");
  EXPECT_EQ(ToolNamedIn("search.jsx", "Search", box)["id"], "search_results");
}

TEST(Naming, WithoutALabelTheDescriptionNamesTheWidget) {
  const auto description_of = [](const std::string& tag) {
    return StringAt(ToolNamedIn("a.jsx", "Issue", "<" + tag + " onPick={save} />",
                                "import { " + tag + " } from 'widgets';"),
                    "description");
  };
  EXPECT_THAT(description_of("DatePicker"), HasSubstr("uses the date picker"));
  EXPECT_THAT(description_of("DateWrapper"), Not(HasSubstr("uses")));
}

TEST(Naming, APickersTagSaysWhatItSets) {
  const auto id_of = [](const std::string& tag) {
    return ToolNamedIn(
        "a.jsx", "Issue", "<" + tag + " onPick={updateIssue} />",
        "import { " + tag + " } from 'widgets'; const updateIssue = () => save();")["id"];
  };
  EXPECT_EQ(id_of("StatusDropdown"), "update_issue_status");
  EXPECT_EQ(id_of("FancyDropdown"), "update_issue");
}

TEST(Naming, TheTextOfADialogInsideAControlIsNotQuotedAsItsLabel) {
  const auto description_of = [](const std::string& inside) {
    return StringAt(
        ToolNamedIn("a.jsx", "Note", "<button onClick={save}>Text" + inside + "</button>"),
        "description");
  };
  EXPECT_THAT(description_of("<Dialog>More words</Dialog>"), Not(HasSubstr("presses")));
  EXPECT_THAT(description_of(""), HasSubstr("presses \"Text\""));
}

TEST(Naming, ANameThatOnlyThePageKnowsIsShownAsAGap) {
  const Json tool =
      ToolNamedIn("a.jsx", "Team", R"(<Dialog><DialogTitle>Remove {user.name}?</DialogTitle>
      <button onClick={save}>Remove</button></Dialog>)");
  EXPECT_THAT(StringAt(tool, "description"), HasSubstr("in \"Remove …?\""));
}

}  // namespace
}  // namespace toolsweep
