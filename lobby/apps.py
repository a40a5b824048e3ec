from importlib import import_module

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"
    verbose_name = "Go Fish"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_module("lobby.checks")
        for with_a_receiver in ("people.logins", "classes.class_decks", "classes.roster"):
            import_module(f"lobby.{with_a_receiver}")
        for feature in ("accounts", "classes", "decks", "replays", "rooms", "tournaments"):
            import_module(f"lobby.web.{feature}.admin")
        import_module("lobby.web.decks.media_admin")
