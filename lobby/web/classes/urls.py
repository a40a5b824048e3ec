"""The paths under /classes. A test walks them all, to check that only the class's teacher gets anything."""

from django.urls import include, path

from lobby.web.classes import homework_views, privacy_views, progress_views, roster_views

_of_a_class = [
    path("rename", roster_views.rename, name="rename_class"),
    path("cards", roster_views.cards, name="class_cards"),
    path("pupils.<sheet:format>", roster_views.pupils_file, name="class_pupils_file"),
    path("pupils/new", roster_views.add_pupils, name="add_pupils"),
    path("pupils/<int:pupil_id>", progress_views.pupil_page, name="class_pupil"),
    path("pupils/<int:pupil_id>/rename", roster_views.rename_pupil, name="rename_pupil"),
    path("pupils/<int:pupil_id>/code", roster_views.replace_code, name="replace_code"),
    path("pupils/<int:pupil_id>/export.xlsx", privacy_views.export_pupil, name="export_pupil"),
    path("pupils/<int:pupil_id>/erase", privacy_views.erase_pupil, name="erase_pupil"),
    path("export.zip", privacy_views.export_class, name="export_class"),
    path("erase", privacy_views.erase_class, name="erase_class"),
    path("homework", homework_views.index, name="all_homework"),
    path("homework/new", homework_views.new, name="new_homework"),
    path("homework/<slug:homework_id>", homework_views.page, name="class_homework"),
    path("homework/<slug:homework_id>/change", homework_views.change, name="change_homework"),
    path("homework/<slug:homework_id>/delete", homework_views.delete, name="delete_homework"),
    path("hardest", progress_views.hardest, name="class_hardest"),
    path("revise", progress_views.revise, name="revise"),
    path("progress.<sheet:format>", progress_views.progress_file, name="class_progress_file"),
]

urlpatterns = [
    path("classes", roster_views.index, name="classes"),
    path("classes/new", roster_views.new, name="new_class"),
    path("classes/<slug:class_id>", progress_views.class_page, name="class"),
    path("classes/<slug:class_id>/", include(_of_a_class)),
]
