#!/usr/bin/env bash
# Adds an unpacked Warpbook to this user's menu of applications. Run it again after moving the folder.
set -euo pipefail

home=$(dirname "$(dirname "$(readlink -f "$0")")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
for file in icons/hicolor/scalable/apps/warpbook.svg mime/packages/warpbook.xml; do
    install -D -m 644 "$home/share/$file" "$data/$file"
done

# Exec quotes as a shell does, and the file's own escapes come on top of that.
# shellcheck disable=SC2016 # the dollar is sed's
program=$(sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g' <<<"$home/bin/warpbook")
entry=$(grep -v '^Exec=' "$home/share/applications/warpbook.desktop")
mkdir -p "$data/applications"
printf '%s\nExec="%s" %%f\n' "$entry" "$program" >"$data/applications/warpbook.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
echo "Warpbook is in the menu. To take it out, delete $data/applications/warpbook.desktop."
