from django.contrib import admin
from django.urls import include, path

from lobby.operations import views as operations

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", operations.healthz),
    path("readyz", operations.readyz),
    path("metrics", operations.metrics),
    path("account/", include("lobby.accounts.urls")),
    path("", include("lobby.urls")),
]
