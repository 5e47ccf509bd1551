// What helps an agent to choose: names, descriptions, and no two tools for one action.
#include "tests/worker/inventory/tiny_app.h"

namespace toolsweep {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TinyApp IssuePanelWith(const std::string& markup) {
  return TinyApp(FileMap{{"issues/panel.jsx", R"(import { useState } from 'react';
    const updateIssue = (id, body) => fetch(`/issues/${id}`, { method: 'PATCH', body });
    const deleteView = () => fetch('/v', { method: 'DELETE' });
    export function Panel({ id }) { const [filters, setFilters] = useState({});
      return <>)" + markup + "</>; }"}});
}

TEST(Choosing, AControlThatSetsOneAttributeNamesIt) {
  const TinyApp app = IssuePanelWith(R"(
      <select onChange={(e) => updateIssue(id, { state_id: e.target.value })} />
      <button onClick={() => updateIssue(id, { a: 1, b: 2 })} />)");
  EXPECT_THAT(app.Summaries(), ElementsAre("update_issue_state server", "update_issue server"));
  EXPECT_THAT(StringAt(app.tools()[0], "description"), HasSubstr("(PATCH /issues/:id)"));
}

TEST(Choosing, AWeakNounGivesWayToTheSubjectOfThePlace) {
  EXPECT_THAT(
      IssuePanelWith("<button onClick={() => setFilters({})}>Clear all</button>").Summaries(),
      ElementsAre("clear_issue_filters read"));
}

TEST(Choosing, AProjectsPrefixIsNoSubjectAndTheCodeConfirmsAnUnknownVerb) {
  const TinyApp app(
      FileMap{{"job-queue.jsx", R"(const gatherAll = () => fetch('/g', { method: 'POST' });
    export const AbJobQueue = () => <><button onClick={() => fetch('/', { method: 'PUT' })}>Pause</button>
      <button onClick={gatherAll}>Gather prices</button></>;)"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("pause_job_queue server", "gather_prices server"));
}

TEST(Choosing, WithoutALabelTheComponentOrThePathGivesTheVerb) {
  const TinyApp app(FileMap{{"a.jsx", R"(export const NewCard = () => <form method="post" />;
    export const B = ({ id }) => <button onClick={() => fetch(`/articles/${id}/like`, { method: 'POST' })} />;)"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("create_card server", "like_article server"));
}

TEST(Choosing, ASwitchTakesTheLabelOfTheRowThatItIsAloneIn) {
  const std::string toggle = "<Switch onChange={() => updateIssue(id)} />";
  EXPECT_THAT(IssuePanelWith("<Row label='Public sharing'>" + toggle + "</Row>").Summaries(),
              ElementsAre("toggle_public_sharing server"));
  EXPECT_THAT(IssuePanelWith("<Row label='Public sharing'><p />" + toggle + "</Row>").Summaries(),
              ElementsAre("update_issue server"));
}

TEST(Choosing, ABareAttributeTakesItsOwnerFromTheFolder) {
  const TinyApp app(FileMap{{"teams/update-name.jsx", R"(export const UpdateName = () =>
    <form onSubmit={() => fetch('/', { method: 'PUT' })}><Button href="/">Cancel</Button><Button>Update</Button></form>;)"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("update_team_name server"));
}

TEST(Choosing, ConfirmingDoesWhatTheDialogIsFor) {
  const TinyApp app(
      FileMap{{"a.jsx", R"(const updateOrderStatus = () => fetch('/o', { method: 'PUT' });
    export const CancelOrderDialog = () => <button onClick={updateOrderStatus}>Confirm</button>;)"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("cancel_order server"));
}

TEST(Choosing, ReloadingAfterAnotherActionIsNoTool) {
  EXPECT_THAT(IssuePanelWith("<Inbox onSaved={() => query.refetch()} />").Summaries(),
              testing::IsEmpty());
  EXPECT_EQ(IssuePanelWith("<Inbox onRetry={() => query.refetch()} />").tools().size(), 1);
}

TEST(Choosing, AListOfStatusesSaysWhoseAndMereGroupsGetNoTool) {
  const auto readers_of = [](const std::string& list) {
    return IssuePanelWith("{id." + list + ".map((one) => <p key={one.id}>{one.text}</p>)}")
        .readers();
  };
  EXPECT_EQ(readers_of("statuses").at(0)["id"], "list_issue_statuses");
  EXPECT_THAT(readers_of("groups"), testing::IsEmpty());
}

TEST(Choosing, APagersButtonPagesEvenIfItRepeatsASearch) {
  EXPECT_THAT(
      IssuePanelWith(
          "<button onClick={() => { const search = () => fetch('/s'); search() }}>Next</button>")
          .Summaries(),
      ElementsAre("show_next_page_of_issues read"));
}

TEST(Choosing, ADialogLendsItsQuestionAndItsExplanation) {
  const TinyApp app =
      IssuePanelWith(R"(<Dialog><DialogTitle>Do you want to delete this view?</DialogTitle>
      <DialogDescription>Its links will break. Really.</DialogDescription>
      <button onClick={deleteView}>Confirm</button></Dialog>)");
  EXPECT_THAT(app.Summaries(), ElementsAre("delete_view server destructive"));
  EXPECT_THAT(StringAt(app.tool(), "description"), HasSubstr("says: \"Its links will break.\""));
}

TEST(Choosing, TwoControlsForOneActionAreOneToolThatCitesAndMarksBoth) {
  const TinyApp app =
      IssuePanelWith(R"(<button onClick={() => updateIssue(id, { open: 0 })}>Close issue</button>
      <button onClick={() => updateIssue(id, { open: 0 })}>Close issue</button>)");
  EXPECT_THAT(StringsAt(app.tool(), "source"),
              testing::IsSupersetOf({"issues/panel.jsx:5", "issues/panel.jsx:6"}));
  EXPECT_THAT(StringAt(app.tool()["drive"], "control"), HasSubstr("], ["));
  EXPECT_THAT(app.marked().at("issues/panel.jsx"), testing::Not(HasSubstr("<button onClick")));
}

TEST(Choosing, ControlsThatDifferInAnArgumentOrAGateStayApart) {
  EXPECT_EQ(IssuePanelWith(R"(<button onClick={() => updateIssue(1, {})}>Close issue</button>
      <button onClick={() => updateIssue(2, {})}>Close issue</button>)")
                .tools()
                .size(),
            2);
  EXPECT_THAT(IssuePanelWith(R"(<button onClick={() => updateIssue(1, {})}>Close issue</button>
      <button onClick={() => updateIssue(1, {})}>{mine ? 'Delete issue' : 'Close issue'}</button>)")
                  .Summaries(),
              ElementsAre("close_issue server", "close_issue server destructive"));
}

TEST(Choosing, StateThatAQueryDependsOnSelectsData) {
  const TinyApp app(FileMap{{"a.jsx", R"(import { useState } from 'react';
    export function Orders() { const [period, setPeriod] = useState(''), [tint, setTint] = useState('');
      useQuery({ queryKey: ['orders', period] });
      return <><select value={period} onChange={(e) => setPeriod(e.target.value)} />
        <select value={tint} onChange={(e) => setTint(e.target.value)} /></>; })"}});
  EXPECT_THAT(app.Summaries(), ElementsAre("filter_orders_by_period read"));
}

}  // namespace
}  // namespace toolsweep
