<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpbook">
    <comment>Warpbook workbook</comment>
    <sub-class-of type="text/plain"/>
    <icon name="warpbook"/>
    <glob pattern="*.warpbook"/>
  </mime-type>
</mime-info>
