#!/usr/bin/env bash
# A dialog in another language, and the way from it to the manual.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

# The browser is a script that notes what it is asked to show.
export XDG_DATA_HOME=$PWD/share
mkdir -p share/applications locales
# shellcheck disable=SC2016
printf '#!/bin/sh\necho "$1" >%q/shown.txt\n' "$PWD" >browser
chmod +x browser
printf '[Desktop Entry]\nType=Application\nName=Browser\nExec=%s/browser %%f\n' "$PWD" >share/applications/browser.desktop
printf '[Default Applications]\ntext/html=browser.desktop\n' >config/mimeapps.list

opens_in_german() {
  run_action 'Skizze'
  wait_for_window 'Inkpass.*Skizze'
  preview_to first.png
  fits_the_screen
}

help_shows_its_page() {
  press alt+h
  eventually test -s shown.txt
  grep '<title>Sketch</title>' "$(<shown.txt)"
  has_focus 'Inkpass.*Skizze'
}

has_lost_focus() { ! has_focus 'Inkpass.*Skizze'; }

help_tells_of_a_failure() {
  rm "$GIMP3_DIRECTORY/plug-ins/inkpass/manual"
  press 67 # The code of F1. By its name, xdotool adds Alt on newer keyboard maps.
  eventually has_lost_focus
  press Escape
  wait_for_window 'Inkpass.*Skizze'
}

# The decimal comma changes no number, so the drawing is that of a script in English.
draws_the_same() {
  press alt+o
  wait_for_window ' 8 Ebenen\).*GIMP'
  save_as_xcf drawn.xcf
  scheme <<'END'
(export (gimp-file-load RUN-NONINTERACTIVE "drawn.xcf") "drawn.png")
(let ((image (open-robot))) (plug-in-inkpass-sketch #:image image) (export image "scripted.png"))
END
  holds "$(difference drawn.png scripted.png) == 0"
}

localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
scheme <<<'(gimp-xcf-save RUN-NONINTERACTIVE (open-robot) "work.xcf")' >/dev/null
LOCPATH=$PWD/locales LC_ALL=de_DE.UTF-8 LANGUAGE=de start_gimp work.xcf
step "the dialog opens in German, and fits a small screen" opens_in_german
step "Help shows the style's page" help_shows_its_page
step "and F1 says so if it cannot" help_tells_of_a_failure
step "OK draws what it does in English" draws_the_same
finish
