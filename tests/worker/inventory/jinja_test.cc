// The templates of Django, Flask and Symfony.
#include "tests/worker/inventory/server_pages.h"

namespace toolsweep {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

FileMap DjangoProject(const FileMap& files) {
  return WithFiles({{"manage.py", "import django"},
                    {"site/urls.py", R"(
from django.urls import include, path
urlpatterns = [path("notes/", include("notes.urls"))])"},
                    {"notes/urls.py", R"(
from . import views
app_name = "notes"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.NoteCreate.as_view(), name="new"),
    path("<int:pk>/act/", views.act, name="act"),
    path("<int:pk>/drop/", views.delete_note, name="drop"),
    path("export/", views.export, name="export"),
    path("export/start/", views.start_export, name="start_export"),
])"},
                    {"notes/views.py", R"(
from .forms import NoteForm
def index(request):
    return render(request, "notes/index.html")
class NoteCreate(CreateView):
    model = Note
    form_class = NoteForm
def act(request, pk):
    return redirect("notes:index")
def delete_note(request, pk):
    return redirect("notes:index")
def export(request):
    return HttpResponse(rows())
def start_export(request):
    queue.add(request.user)
    return redirect("notes:index"))"},
                    {"notes/models.py", R"(
class Note(models.Model):
    LOW = "low"
    LEVELS = [(LOW, "Low"), ("high", "High")]
    title = models.CharField("Headline", max_length=40)
    level = models.CharField(choices=LEVELS, default=LOW)
    owner = models.ForeignKey(User))"},
                    {"notes/forms.py", R"(
from .models import Note
class NoteForm(forms.ModelForm):
    copies = forms.IntegerField(min_value=1, required=False)
    class Meta:
        model = Note
        fields = ["title", "level"])"}},
                   files);
}

TinyApp DjangoIndex(const std::string& markup) {
  return TinyApp(DjangoProject({{"notes/templates/notes/index.html", markup}}));
}

TEST(Django, AFormObjectGivesTheFieldsOfItsClassAndModel) {
  const TinyApp app(DjangoProject(
      {{"notes/templates/notes/note_form.html",
        R"(<form method="post">{% csrf_token %}{{ form.as_p }}<button>Add note</button></form>)"}}));
  const Json& schema = app.tool()["inputSchema"];
  EXPECT_THAT(PageToolsOf(app), ElementsAre("note_form.html:1 POST (title level copies)"));
  EXPECT_EQ(schema["required"], Json::array({"title"}));
  EXPECT_EQ(schema["properties"]["title"]["maxLength"], 40);
  EXPECT_THAT(StringAt(schema["properties"]["title"], "description"), HasSubstr("Headline"));
  EXPECT_EQ(schema["properties"]["level"]["enum"], Json::array({"low", "high"}));
  EXPECT_EQ(schema["properties"]["copies"]["minimum"], 1);
}

TEST(Django, FieldsComeFromIncludesFiltersAndAnAppsOwnTags) {
  const TinyApp app(DjangoProject(
      {{"notes/templates/notes/note_form.html",
        R"(<form method="post" action="{% url 'notes:new' %}">
{{ form.title|add_class:"wide" }} {{ form.title.errors }} {{ form.copies.label_tag }}
{% include "notes/more.html" with label="Tag" %}<button>Save</button></form>)"},
       {"notes/templates/notes/more.html",
        R"({% field_row form.level %}<input name="tag" aria-label="{{ label }}">)"}}));
  EXPECT_THAT(PageToolsOf(app), ElementsAre("note_form.html:1 POST /notes/new/ (title level tag)"));
}

TEST(Django, CarriageReturnsAloneEndTheLinesOfPython) {
  const TinyApp app(
      DjangoProject({{"notes/urls.py",
                      "from . import views\rapp_name = 'notes'\r"
                      "urlpatterns = [path('<int:pk>/act/', views.act, name='act')]\r"},
                     {"notes/templates/notes/index.html", R"(
<form method="post" action="{% url 'notes:act' note.pk %}"><button>Yes</button></form>)"}}));
  EXPECT_THAT(PageToolsOf(app), ElementsAre("index.html:2 POST /notes/:pk/act/"));
}

TEST(Django, TheHandlerBehindARoutesNameCallsForAGate) {
  EXPECT_THAT(PageToolsOf(DjangoIndex(R"(
<form method="post" action="{% url 'notes:drop' note.pk %}"><button>Yes</button></form>
<form method="post" action="{% url 'notes:act' note.pk %}"><button>Yes</button></form>)")),
              ElementsAre("index.html:2 POST /notes/:pk/drop/ destructive",
                          "index.html:3 POST /notes/:pk/act/"));
}

TEST(Django, EachButtonOfARowIsAnActionOfItsOwnAlsoInAPartial) {
  const TinyApp app(DjangoProject({{"notes/templates/notes/index.html", R"(<form method="post">
{% for note in notes %}{% include "notes/row.html" %}{% endfor %}</form>)"},
                                   {"notes/templates/notes/row.html", R"(<li>
<button name="archive" value="{{ note.id }}">Archive</button>
<button name="remove" value="{{ note.id }}">Remove</button>
<button type="button">Details</button></li>)"}}));
  EXPECT_THAT(PageToolsOf(app),
              ElementsAre("row.html:2 POST (key)", "row.html:3 POST destructive (key)"));
  EXPECT_THAT(app.Reasons(), Contains(HasSubstr("buttons of its rows")));
}

TEST(Django, ABulkFormIsGatedIfAnyOfItsCommandsDeletes) {
  const std::string form =
      R"(<form method="post"><select name="bulk_action"><option value="tag">Tag</option>{}</select>
<button>Go</button></form>)";
  EXPECT_EQ(
      DjangoIndex(ReplaceAll(form, "{}", R"(<option value="delete">Bin</option>)")).tool()["gate"],
      "destructive");
  EXPECT_EQ(DjangoIndex(ReplaceAll(form, "{}", "")).tool()["gate"], Json());
}

TEST(Django, ALinkIsAnActionOnlyIfItsRouteShowsNoPage) {
  const TinyApp app = DjangoIndex(R"(<a href="{% url 'notes:index' %}">Export help</a>
<a href="{% url 'notes:export' %}">Export</a>
<a href="{% url 'notes:start_export' %}">Export later</a>
<a href="{{ note.link }}">Archive</a>)");
  ASSERT_THAT(PageToolsOf(app), ElementsAre("index.html:2 GET /notes/export/",
                                            "index.html:3 GET /notes/export/start/"));
  EXPECT_EQ(app.tools()[0]["mutating"], false);
  EXPECT_EQ(app.tools()[1]["mutating"], "server");
}

TEST(Django, CommentsHideAFormAndAConditionDisablesNoField) {
  EXPECT_THAT(PageToolsOf(DjangoIndex(R"({# <form method="post"><button>A</button></form> #}
{% comment %}<form method="post"><button>B</button></form>{% endcomment %}
<form method="post"><input name="a" {% if locked %}disabled{% endif %}><input name="b" disabled>
<button>Save</button></form>)")),
              ElementsAre("index.html:3 POST (a)"));
}

TEST(Django, AFormInALayoutBelongsToThePageThatFillsIt) {
  const TinyApp app(DjangoProject(
      {{"notes/templates/dialog.html",
        R"(<form method="post">{% block fields %}{% endblock %}<button>OK</button></form>)"},
       {"notes/templates/notes/index.html", R"({% extends "dialog.html" %}
{% block fields %}<input type="password" name="secret_word">{% endblock %})"}}));
  EXPECT_THAT(PageToolsOf(app), Contains("index.html:1 POST credentials (secret_word)"));
}

TEST(Django, AScriptThatSubmitsAFormMakesThatFormsRequest) {
  EXPECT_THAT(PageToolsOf(DjangoIndex(R"(<button id="go">Proceed</button>
<form id="hidden" method="post" action="{% url 'notes:drop' 1 %}"></form>
<script>document.getElementById("go").onclick = () => document.getElementById("hidden").submit();</script>)")),
              Contains("index.html:1 POST /notes/:pk/drop/ destructive"));
}

TEST(Django, AddressesInScriptsAndHtmxAttributesAreResolved) {
  EXPECT_THAT(PageToolsOf(DjangoIndex(R"html(<button hx-post="{% url 'notes:act' 1 %}">Pin</button>
<button hx-get="{% url 'notes:new' %}">New</button><div hx-post="/seen" hx-trigger="load"></div>
<button onclick="pin({{ note.pk }})">Star</button>
<script>function pin(id) { fetch("{% url 'notes:act' note.pk %}", {method: "PUT"}); }</script>)html")),
              ElementsAre("index.html:1 POST /notes/:pk/act/", "index.html:3 PUT /notes/:pk/act/"));
}

TEST(Django, ADialogInAPartialIsOpenedByTheTriggerOnItsPage) {
  const TinyApp app(DjangoProject(
      {{"notes/templates/notes/index.html",
        R"(<button data-bs-toggle="modal" data-bs-target="#ask">New</button>{% include "ask.html" %})"},
       {"notes/templates/ask.html",
        R"(<div class="modal" id="ask"><form method="post"><input name="text"><button>Add</button></form></div>)"}}));
  EXPECT_EQ(app.tool()["drive"]["open"], Json::array({R"([data-bs-target="#ask"])"}));
  EXPECT_EQ(app.tool()["kind"], "imperative");
}

TEST(Django, BadTemplatesAreRefusedByName) {
  EXPECT_THAT(StringAt(DjangoIndex("<form>\n{% if a <button>").shard()["problems"][0], "reason"),
              HasSubstr("no %} closes what starts in line 2"));
  std::string deep = "<form></form>{% endif %}";
  for (int level = 0; level < 5000; ++level) deep += "{% if a %}";
  EXPECT_THAT(StringAt(DjangoIndex(deep).shard()["problems"][0], "reason"), HasSubstr("nested"));
}

TEST(Django, IncludesThatMultiplyOrFormACycleEnd) {
  FileMap files = {{"notes/templates/notes/index.html",
                    R"(<form method="post">{% include "p0.html" %}<button>Save</button></form>)"}};
  for (int level = 0; level < 12; ++level) {
    std::string& text = files[fmt::format("notes/templates/p{}.html", level)];
    for (int copy = 0; copy < 8; ++copy)
      text += fmt::format("{{% include 'p{}.html' %}}", (level + 1) % 12);
  }
  EXPECT_THAT(PageToolsOf(TinyApp(DjangoProject(files))), ElementsAre("index.html:1 POST"));
}

FileMap FlaskProject(const FileMap& files) {
  return WithFiles({{"requirements.txt", "Flask==3.0"},
                    {"app/__init__.py", R"(
from app.posts import bp as posts_bp
app.register_blueprint(posts_bp, url_prefix="/posts"))"},
                    {"app/posts.py", R"(
bp = Blueprint("posts", __name__)
class PostForm(FlaskForm):
    title = StringField(_l("Title"), validators=[DataRequired(), Length(max=20)])
    send = SubmitField("Publish post")
@bp.route("/new", methods=["GET", "POST"])
def new():
    form = PostForm()
    return render_template("new.html", form=form)
@bp.post("/<int:id>/delete")
def delete(id):
    pass)"}},
                   files);
}

TEST(Flask, AMacrosFormBelongsToEachCallThatTellsItWhatToDo) {
  const TinyApp app(FlaskProject({{"app/templates/forms.html", R"({% macro whole(form, action="") %}
<form method="post" action="{{ action }}">{% for field in form %}{{ field(class="wide") }}{% endfor %}</form>
{% endmacro %}
{% macro button(address, words) %}<form method="post" action="{{ address }}"><button>{{ words }}</button></form>{% endmacro %})"},
                                  {"app/templates/new.html", R"({% import "forms.html" as forms %}
{{ forms.whole(form) }}
{{ forms.button(url_for("posts.delete", id=1), "Yes") }})"}}));
  ASSERT_THAT(PageToolsOf(app), ElementsAre("new.html:2 POST (title)",
                                            "new.html:3 POST /posts/:id/delete destructive"));
  EXPECT_EQ(app.tools()[0]["id"], "publish_post");
  EXPECT_EQ(app.tools()[0]["source"][1], "app/templates/forms.html:2");
  EXPECT_EQ(app.tools()[0]["inputSchema"]["properties"]["title"]["maxLength"], 20);
  EXPECT_THAT(app.Reasons(), Contains(HasSubstr("each call site")));
}

TEST(Flask, WithoutAServersProjectAPageHasNoIslands) {
  EXPECT_THAT(TinyApp(FileMap{{"templates/a.html", "<form method=post>{{ form.title }}</form>"}})
                  .tool()["inputSchema"]["properties"],
              IsEmpty());
}

TEST(Symfony, AFormTypeGivesTheFieldsBetweenItsStartAndEnd) {
  const TinyApp app(FileMap{
      {"composer.json", R"({"require": {"symfony/twig-bundle": "*"}})"},
      {"src/Controller/PostController.php", R"(<?php
class PostController
{
    #[Route('/posts/new', name: 'post_new')]
    public function add()
    {
        $form = $this->createForm(PostType::class);
        return $this->render('post/new.html.twig');
    }
})"},
      {"src/Form/PostType.php", R"($builder->add('title')->add('draft', CheckboxType::class);)"},
      {"templates/post/new.html.twig", R"({{ form_start(form) }}{{ form_widget(form) }}
<button>{{ 'Save'|trans }}</button>{{ form_end(form) }})"}});
  EXPECT_THAT(PageToolsOf(app), ElementsAre("new.html.twig:1 POST (title draft)"));
}

TEST(Django, APatternMayBeMadeOfConstants) {
  const TinyApp app(DjangoProject(
      {{"notes/urls.py", R"py(
LOOP = rf"{LOOP}{LOOP}"
NOTE = r"^n/(?P<pk>\d+)"
urlpatterns = [re_path(rf"{NOTE}/pin/?$", views.act, name="pin"), re_path(LOOP, views.index)])py"},
       {"notes/templates/pin.html", R"(<form method="post" action="{% url 'pin' 1 %}"></form>)"}}));
  EXPECT_THAT(PageToolsOf(app), ElementsAre("pin.html:1 POST /notes/n/:pk/pin/"));
}

TEST(Django, AFormWithOnlyANameOfItsOwnIsALink) {
  const TinyApp app(DjangoProject(
      {{"notes/templates/open.html",
        R"(<form name="add" method="get" action="/new"><button type="submit">Add</button></form>
<form name="pick" method="get" action="/notes"><input name="tag"></form>)"}}));
  EXPECT_THAT(PageToolsOf(app), ElementsAre("open.html:2 GET /notes (tag)"));
}

TEST(Django, BlocksWhoseNamesDifferAfterAHyphenAreApart) {
  const TinyApp app(
      DjangoProject({{"notes/templates/modal.html",
                      "{% block modal-title %}{% endblock %}{% block modal-body %}{% endblock %}"},
                     {"notes/templates/sync.html",
                      R"({% extends "modal.html" %}{% block modal-title %}Sync{% endblock %}
{% block modal-body %}<form method="post" action="{{ target }}"></form>{% endblock %})"},
                     {"notes/templates/a.html", R"({% include "sync.html" with target="/a" %})"},
                     {"notes/templates/b.html", R"({% include "sync.html" with target="/b" %})"}}));
  EXPECT_THAT(PageToolsOf(app), ElementsAre("a.html:1 POST /a", "b.html:1 POST /b"));
}

}  // namespace
}  // namespace toolsweep
