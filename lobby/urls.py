from django.urls import path

from lobby.views import pages

urlpatterns = [
    path("", pages.home, name="home"),
]
