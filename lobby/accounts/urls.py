from django.urls import path

from lobby.accounts import views

urlpatterns = [
    path("", views.overview, name="account"),
    path("sign-up", views.sign_up, name="sign_up"),
    path("log-in", views.log_in, name="log_in"),
    path("log-out", views.log_out, name="log_out"),
    path("password", views.change_password, name="change_password"),
    path("delete", views.delete, name="delete_account"),
    path("agents", views.agents, name="agents"),
    path("agents/revoke", views.revoke_key, name="revoke_key"),
]
