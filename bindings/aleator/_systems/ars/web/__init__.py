"""The ARS on the web page, whose form edits its armies."""

from aleator._systems.ars.web.form import ArsForm

WEB = ArsForm()
