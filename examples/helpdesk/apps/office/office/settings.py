"""Settings for running on one's own machine only."""
from pathlib import Path

SECRET_KEY = "only-for-this-example"
DEBUG = True
ROOT_URLCONF = "office.urls"
INSTALLED_APPS = ["django.contrib.staticfiles", "supplies"]
MIDDLEWARE = ["django.middleware.csrf.CsrfViewMiddleware"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": Path(__file__).resolve().parent.parent / "office.sqlite3",
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
STATIC_URL = "static/"
