<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tableside">
    <comment>Tableside campaign</comment>
    <comment xml:lang="de">Tableside-Kampagne</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="tableside"/>
    <glob pattern="*.tableside"/>
  </mime-type>
</mime-info>
